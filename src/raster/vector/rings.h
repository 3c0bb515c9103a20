/* The ring path. A light's rounded share is a staircase, so a row needs only the places where it
 * crosses each step's circle: add a code there going in, take it away coming out, and sum along the
 * row. A row with a pixel too near a circle to call is redone by the definition. */
#ifndef SCONCE_RASTER_VECTOR_RINGS_H
#define SCONCE_RASTER_VECTOR_RINGS_H

#include "raster/vector/sums.h"

enum { RING_FIELD_MAX = (1 << RING_FIELD_BITS) - 1 };

/* The steps of one row of blocks: a word for each pixel, laid out like the blocks. A word's three
 * fields borrow from each other, but every running sum is within them. */
typedef struct step_row {
    const strip_sums *sums;
    uint32_t *steps; /* all zero after a flush */
    int32_t top;
    int32_t left, right; /* the pixels that may have steps, both included */
    int32_t peak;        /* no running sum is higher */
} step_row;

static void flush_steps(step_row *row) {
    block_sums *block = block_at(row->sums, 0, row->top);
    const vi field = vi_all(RING_FIELD_MAX), high_field = vi_halves(0, RING_FIELD_MAX);
    vi carried = vi_all(0);
    for (int32_t i = row->left / BLOCK_WIDTH; row->peak && i <= row->right / BLOCK_WIDTH; i++) {
        const vi within = running_sum_in_quarters(vi_load(row->steps + i * LANES));
        const vi codes = V(add_epi32)(within, carried);
        carried = V(add_epi32)(carried, last_of_quarters(within));
        vi_store(row->steps + i * LANES, vi_all(0));
        const vi green = vi_and(vi_left(codes, 16 - RING_FIELD_BITS), high_field);
        add_to_block(block + i, vi_or(vi_and(codes, field), green),
                     vi_right(codes, 2 * RING_FIELD_BITS - 16));
    }
    row->left = row->sums->box.right;
    row->right = row->peak = 0;
}

/* How far the pixel nearest a crossing is from the ring, in squared distance, squared. */
INLINE vd clearance(vd crossing, vd centre, vd squared_half_width) {
    const vd rounder = vd_all(0x1.8p52);
    const vd dx = V(sub_pd)(V(sub_pd)(V(add_pd)(crossing, rounder), rounder), centre);
    const vd miss = V(sub_pd)(V(mul_pd)(dx, dx), squared_half_width);
    return V(mul_pd)(miss, miss);
}

/* Lists where row y enters and leaves each ring that it crosses, as indices into a row of steps:
 * DOUBLE_LANES entries, then as many exits, and so on. Returns the number of rings, rounded up to
 * whole vectors, or -1 if a pixel is too near one. */
INLINE int32_t find_crossings(const light_plan *plan, const ring_light *rings, pixel_box box,
                              int32_t y, uint32_t *crossings) {
    const double *squares = plan->ring_squares + rings->first;
    const double dy = y - rings->centre.y, least_square = dy * dy - rings->doubt;
    /* One pixel on, so that truncating a crossing gives the first pixel past it. */
    const vd centre = vd_all(rings->centre.x + 1);
    vd least_clearance = vd_all(HUGE_VAL);
    int32_t count = 0;
    for (; squares[count] >= least_square; count += DOUBLE_LANES) {
        const vd squared = V(sub_pd)(V(loadu_pd)(squares + count), vd_all(dy * dy));
        const vd half_width = V(sqrt_pd)(V(max_pd)(squared, vd_all(0)));
        const vd entry = V(sub_pd)(centre, half_width), exit = V(add_pd)(centre, half_width);
        least_clearance = V(min_pd)(least_clearance, V(min_pd)(clearance(entry, centre, squared),
                                                               clearance(exit, centre, squared)));
        const vi x =
            vi_truncated(vd_clamp(entry, box.left, box.right), vd_clamp(exit, box.left, box.right));
        const vi block = vi_left(vi_right(x, 2), __builtin_ctz(LANES));
        vi_store(crossings + 2 * count, vi_or(block, vi_and(x, vi_all(BLOCK_WIDTH - 1))));
    }
    return vd_any_at_most(least_clearance, vd_all(rings->doubt * rings->doubt)) ? -1 : count;
}

/* Adds one light to the rows of `box`, which lie within the row of blocks. */
static void add_rings(step_row *row, const ring_light *rings, pixel_box box) {
    const light_plan *plan = row->sums->plan;
    if (row->peak + rings->peak > RING_FIELD_MAX)
        flush_steps(row);
    row->peak += rings->peak;
    row->left = lesser_int(row->left, box.left);
    row->right = greater_int(row->right, box.right);
    const uint32_t *ring_steps = plan->ring_steps + rings->first;
    for (int32_t y = box.top; y < box.bottom; y++) {
        uint32_t crossings[2 * MAX_RINGS];
        const int32_t count = find_crossings(plan, rings, box, y, crossings);
        if (count < 0) {
            add_plainly(row->sums, rings->index, (pixel_box){box.left, y, box.right, y + 1});
            row->sums->workspace->taken.redone_rows++;
        }
        uint32_t *steps = row->steps + (y - row->top) * BLOCK_WIDTH;
        for (int32_t first = 0; first < count; first += DOUBLE_LANES)
            for (int32_t i = 0; i < DOUBLE_LANES; i++) {
                const uint32_t step = ring_steps[first + i];
                steps[crossings[2 * first + i]] += step;
                steps[crossings[2 * first + DOUBLE_LANES + i]] -= step;
            }
    }
}

/* Adds those of `lights` that take this path. */
static void add_ring_lights(const strip_sums *sums, index_list lights, uint32_t *steps) {
    const light_plan *plan = sums->plan;
    memset(steps, 0, sizeof(vi) * (size_t)sums->blocks_across);
    for (int32_t top = sums->box.top; top < sums->box.bottom; top += BLOCK_HEIGHT) {
        step_row row = {.sums = sums, .steps = steps, .top = top, .left = sums->box.right};
        const pixel_box rows = {0, top, sums->box.right, top + BLOCK_HEIGHT};
        for (size_t i = 0; i < lights.count; i++) {
            const ring_light *rings = rings_of(plan, lights.items[i]);
            if (rings && !box_is_empty(box_overlap(rings->box, rows)))
                add_rings(&row, rings, box_overlap(rings->box, rows));
        }
        flush_steps(&row);
    }
}

#endif
