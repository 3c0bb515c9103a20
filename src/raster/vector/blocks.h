/* The block path: a light's share in binary32, a little too high by a known amount. A lane where
 * that amount could cross a rounding edge is redone by the definition.
 *
 * The blocks of many lights wait in one queue. Loops over one small light's blocks would be too
 * short for the CPU to predict. */
#ifndef SCONCE_RASTER_VECTOR_BLOCKS_H
#define SCONCE_RASTER_VECTOR_BLOCKS_H

#include "raster/vector/power.h"
#include "raster/vector/sums.h"

/* A flush reads a few entries ahead, and a push writes a whole vector of them. */
enum { QUEUE_LENGTH = 256, LOOK_AHEAD = 3, QUEUE_ROOM = QUEUE_LENGTH + 2 * LANES };

typedef struct block_queue {
    uint32_t light[QUEUE_ROOM];           /* an index into `lights` */
    uint32_t block[QUEUE_ROOM];           /* an index into the sums' */
    float dx[QUEUE_ROOM], dy[QUEUE_ROOM]; /* from the light to the block's first pixel */
    int32_t count;
    const strip_sums *sums;
    block_light lights[PLANNED_LIGHTS];
    /* With dithering: what rounding adds, in fixed point, by phase and pixel of the pattern. */
    float rounding[DITHER_LEVELS][DITHER_SIDE * DITHER_SIDE];
} block_queue;

static void open_queue(block_queue *queue, const strip_sums *sums) {
    queue->count = 0;
    queue->sums = sums;
    for (int32_t phase = 0; sums->coding->dither && phase < DITHER_LEVELS; phase++)
        for (int32_t i = 0; i < DITHER_SIDE * DITHER_SIDE; i++)
            queue->rounding[phase][i] =
                (float)(FIXED_ONE * (0.5 + dither_offset(phase, i % DITHER_SIDE, i / DITHER_SIDE)));
}

INLINE const block_light *light_of(const block_queue *queue, int32_t i) {
    return &queue->lights[queue->light[i]];
}

INLINE int32_t top_of(const block_queue *queue, int32_t i) {
    return queue->sums->box.top +
           (int32_t)queue->block[i] / queue->sums->blocks_across * BLOCK_HEIGHT;
}

/* --- The four steps for block i --- */

/* 1 - d, or a little more. */
INLINE vf gap_of(const block_queue *queue, int32_t i) {
    const vf dx = V(add_ps)(vf_all(queue->dx[i]), block_columns()),
             dy = V(add_ps)(vf_all(queue->dy[i]), block_rows());
    const block_light *light = light_of(queue, i);
    return vf_mad(V(sqrt_ps)(vf_mad(dx, dx, V(mul_ps)(dy, dy))), vf_all(light->slope),
                  vf_all(light->top));
}

INLINE vf exponent_of(const block_queue *queue, int32_t i, vf gap) {
    return V(mul_ps)(vf_log2(gap), vf_all(light_of(queue, i)->attenuation));
}

INLINE vf rounding_for(const block_queue *queue, uint32_t light, int32_t top, bool dither) {
    return dither ? vf_of_bits(vi_load(queue->rounding[dither_phase(light)] +
                                       top % DITHER_SIDE * DITHER_SIDE))
                  : vf_all(FIXED_ONE / 2.0F);
}

typedef struct fixed_shares {
    block_sums codes;
    vi past_edge; /* the least fraction of a code by which a channel has passed a rounding edge */
} fixed_shares;

INLINE fixed_shares fixed_shares_of(const block_light *light, vf f, vf rounding) {
    const vi red = V(cvttps_epi32)(vf_mad(f, vf_all(light->gain[0]), rounding));
    const vi green = V(cvttps_epi32)(vf_mad(f, vf_all(light->gain[1]), rounding));
    const vi blue = V(cvttps_epi32)(vf_mad(f, vf_all(light->gain[2]), rounding));
    return (fixed_shares){{vi_or(vi_right(red, 16), vi_and(green, vi_halves(0, 0xffff))), blue},
                          vi_and(halves_min(halves_min(red, green), blue), vi_halves(0xffff, 0))};
}

typedef struct block_shares {
    block_sums codes;
    uint32_t doubtful; /* a bit for each lane */
} block_shares;

INLINE block_shares shares_of(const block_queue *queue, int32_t i, vf gap, vf f, bool dither) {
    const block_light *light = light_of(queue, i);
    const fixed_shares shares =
        fixed_shares_of(light, f, rounding_for(queue, light->index, top_of(queue, i), dither));
    const vf excess =
        vf_mad(V(mul_ps)(f, vf_reciprocal_or_more(gap)), vf_all(light->doubt), vf_all(1));
    /* Positive floats are ordered as their bits are. */
    return (block_shares){shares.codes,
                          lanes_less(bits_of(V(cvtepi32_ps)(shares.past_edge)), bits_of(excess))};
}

/* --- The queue --- */

/* Adds block i with the definition's share in each doubtful lane. */
static void add_redone(const block_queue *queue, int32_t i) {
    const strip_sums *sums = queue->sums;
    const vf gap = gap_of(queue, i);
    const block_shares shares =
        shares_of(queue, i, gap, falloff_of(gap, exponent_of(queue, i, gap)), sums->coding->dither);
    const int32_t left = (int32_t)queue->block[i] % sums->blocks_across * BLOCK_WIDTH;
    uint16_t halves[2][2 * LANES];
    memcpy(halves, &shares.codes, sizeof halves);
    for (uint32_t lanes = shares.doubtful; lanes; lanes &= lanes - 1) {
        const int32_t lane = __builtin_ctz(lanes);
        int32_t share[3];
        find_plain_codes(sums, light_of(queue, i)->index, left + lane % BLOCK_WIDTH,
                         top_of(queue, i) + lane / BLOCK_WIDTH, share);
        halves[0][2 * lane] = (uint16_t)share[0];
        halves[0][2 * lane + 1] = (uint16_t)share[1];
        halves[1][2 * lane + 1] = (uint16_t)share[2];
        sums->workspace->taken.redone_pixels++;
    }
    add_to_block(sums->blocks + queue->block[i], vi_load(halves[0]), vi_load(halves[1]));
}

/* Each turn takes four blocks one step on. One block's steps wait on each other, but these do not,
 * and together they keep the divider, the multipliers and the adders busy at once. */
INLINE void add_queued(const block_queue *queue, bool dither) {
    block_sums *const sums = queue->sums->blocks;
    int32_t doubtful[QUEUE_ROOM], doubtful_count = 0;
    vf gap0 = gap_of(queue, 0), gap1 = gap_of(queue, 1), gap2 = gap_of(queue, 2);
    vf f0 = falloff_of(gap0, exponent_of(queue, 0, gap0)), exponent1 = exponent_of(queue, 1, gap1);
    for (int32_t i = 0, count = queue->count; i < count; i++) {
        const block_shares shares = shares_of(queue, i, gap0, f0, dither);
        f0 = falloff_of(gap1, exponent1);
        exponent1 = exponent_of(queue, i + 2, gap2);
        gap0 = gap1;
        gap1 = gap2;
        gap2 = gap_of(queue, i + LOOK_AHEAD);
        if (__builtin_expect(shares.doubtful != 0, 0))
            doubtful[doubtful_count++] = i;
        else
            add_to_block(sums + queue->block[i], shares.codes.red_green, shares.codes.blue);
    }
    while (doubtful_count > 0)
        add_redone(queue, doubtful[--doubtful_count]);
}

__attribute__((noinline)) static void flush_queue(block_queue *queue) {
    if (queue->count == 0)
        return;
    for (int32_t i = queue->count; i < queue->count + LOOK_AHEAD; i++) { /* harmless to look at */
        queue->light[i] = queue->light[0];
        queue->dx[i] = queue->dy[i] = 0;
    }
    if (queue->sums->coding->dither)
        add_queued(queue, true);
    else
        add_queued(queue, false);
    queue->count = 0;
}

/* Blocks are queued a patch at a time. A patch has a block for each lane, laid out as a block's
 * pixels are. */
enum { PATCH_WIDTH = BLOCK_WIDTH * BLOCK_WIDTH, PATCH_HEIGHT = BLOCK_HEIGHT * BLOCK_HEIGHT };

/* From a light to the first pixel of blocks that are `steps` blocks on from pixel `start`. Whole
 * offsets are exact, so a far centre costs no precision. */
INLINE vf offsets_of(vi steps, int32_t block_side, int32_t start, int32_t centre, float shift) {
    const vi pixels = vi_left(steps, __builtin_ctz((uint32_t)block_side));
    return V(sub_ps)(V(cvtepi32_ps)(V(add_epi32)(pixels, vi_all((uint32_t)(start - centre)))),
                     vf_all(shift));
}

/* Queues the first `count` lanes' blocks, so many columns and rows on from pixel (x, y). */
INLINE void push_blocks(block_queue *queue, uint32_t index, int32_t x, int32_t y, vi columns,
                        vi rows, int32_t count) {
    const block_light *light = &queue->lights[index];
    const vi within =
        V(add_epi32)(V(madd_epi16)(rows, vi_halves(queue->sums->blocks_across, 0)), columns);
    const int32_t end = queue->count;
    vi_store(queue->light + end, vi_all(index));
    vi_store(queue->block + end, V(add_epi32)(within, vi_all(block_index(queue->sums, x, y))));
    vi_store(queue->dx + end,
             bits_of(offsets_of(columns, BLOCK_WIDTH, x, light->x, light->shift_x)));
    vi_store(queue->dy + end, bits_of(offsets_of(rows, BLOCK_HEIGHT, y, light->y, light->shift_y)));
    queue->count = end + count;
    if (queue->count >= QUEUE_LENGTH)
        flush_queue(queue);
}

/* The squared distance along one axis from a light to each block's nearest point. */
INLINE vf squared_clearance(vf offsets, int32_t block_side) {
    const vf nearest =
        V(min_ps)(V(max_ps)(offsets, vf_all(0)), V(add_ps)(offsets, vf_all((float)block_side - 1)));
    return V(mul_ps)(nearest, nearest);
}

/* Queues the blocks of `box`, which lies within the strip, that the light reaches. */
INLINE void queue_blocks(block_queue *queue, uint32_t index, pixel_box box) {
    const block_light *light = &queue->lights[index];
    const vi columns = column_of(lane_numbers()), rows = row_in_block(lane_numbers());
    const vi squared_reach = bits_of(vf_all(light->reach * light->reach));
    for (int32_t y = box.top & -BLOCK_HEIGHT; y < box.bottom; y += PATCH_HEIGHT) {
        const vf down = squared_clearance(
            offsets_of(rows, BLOCK_HEIGHT, y, light->y, light->shift_y), BLOCK_HEIGHT);
        const uint32_t above_bottom =
            lanes_less(rows, vi_all((uint32_t)(box.bottom - y + BLOCK_HEIGHT - 1) / BLOCK_HEIGHT));
        for (int32_t x = box.left & -BLOCK_WIDTH; x < box.right; x += PATCH_WIDTH) {
            const vf across = squared_clearance(
                offsets_of(columns, BLOCK_WIDTH, x, light->x, light->shift_x), BLOCK_WIDTH);
            const uint32_t in_box =
                above_bottom &
                lanes_less(columns,
                           vi_all((uint32_t)(box.right - x + BLOCK_WIDTH - 1) / BLOCK_WIDTH));
            const uint32_t reached =
                in_box & lanes_less(bits_of(V(add_ps)(across, down)), squared_reach);
            const vi lanes = lanes_listed(reached);
            push_blocks(queue, index, x, y, column_of(lanes), row_in_block(lanes),
                        lane_count(reached));
        }
    }
}

#endif
