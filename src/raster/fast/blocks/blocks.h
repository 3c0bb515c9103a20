/* Blocks: a round light's (1 - d)^p in binary32, for a block of pixels at a time.
 *
 * Binary32 has twice the lanes of the definition's binary64, and its logarithm and exponential need
 * far shorter polynomials. The result is a bracket, which codes.h turns into the exact codes. Only
 * the disc in which the light adds a code is drawn.
 *
 * Proof. Let u = 2^-24, g = 1 - d, and r be the radius in pixels. The power is exp2(p * log2(g)).
 *
 *     The offsets, the distance, its product with 1 / r, and 1 + delta    7u + u / r in g
 *     Rounding the logarithm, and its product with p                      as under 1.2u in g
 *     The subtraction, log2 itself (8u), and its first term               8.2u * p, relative
 *     exp2, and the 3u that codes.h needs to spare                        8u, relative
 *
 * So delta = 9u + u / r bounds the error in g, and c = 10u * (1 + p) the relative error after it.
 * The kernel adds delta to g and raises f by c. Then f is never too low, and its g is too high by
 * at most 2 * delta. Since (1 - x)^p >= 1 - max(p, 1) * x for x from 0 to 1, the bracket's width is
 *
 *     2 * f * (delta * max(p, 1) / g + c)
 *
 * Below attenuation 1 the slope has no bound at the rim. But this width grows as 1 / g, and within
 * 2 * delta of the rim, on either side, it is at least f. For a dim light one width serves every
 * pixel: f / g is largest at the centre, or else where the last code ends, and g is held there. */
#ifndef SCONCE_RASTER_FAST_BLOCKS_BLOCKS_H
#define SCONCE_RASTER_FAST_BLOCKS_BLOCKS_H

#include "raster/fast/blocks/lists.h"

/* 1 - d, or a little more. A centre has a fine part only if one float cannot hold it, as after a
 * zoom or a turn of the camera. */
INLINE vf gap_of(const block_drawing *drawing, bool has_fine_parts, uint32_t entry) {
    const block_lights *lights = &drawing->lights;
    const uint32_t light = tag_in(entry);
    vf dx = by_column(drawing->columns, entry) - lights->x.coarse[light];
    vf dy = by_row(drawing->rows, entry) - lights->y.coarse[light];
    if (has_fine_parts) {
        dx -= lights->x.fine[light];
        dy -= lights->y.fine[light];
    }
    return vf_mad(V(sqrt_ps)(vf_mad(dx, dx, dy * dy)), vf_all(lights->gap_per_pixel[light]),
                  vf_all(lights->gap_at_centre[light]));
}

INLINE vf exponent_of(const block_lights *lights, uint32_t entry, vf gap) {
    return vf_mad(vf_log2_less_middle(gap), vf_all(lights->attenuation[tag_in(entry)]),
                  vf_all(lights->lift[tag_in(entry)]));
}

/* Beyond its least gap a light adds no code, so the gap is held there. That keeps the logarithm's
 * argument above 0. */
INLINE vf dim_exponent_of(const block_lights *lights, uint32_t entry, vf gap) {
    return exponent_of(lights, entry, V(max_ps)(gap, vf_all(lights->least_gap[tag_in(entry)])));
}

/* The usual case, as a pipeline. A block has four steps: its gap, the logarithm, the exponential
 * and adding. Each waits for the one before, so each turn of the loop does one step of each of four
 * different blocks. Those do not wait for each other, and keep the divider, the multipliers and the
 * adders busy. */
INLINE void add_dim_powers(block_drawing *drawing, bool has_fine_parts) {
    const block_lights *lights = &drawing->lights;
    uint32_t *next = drawing->waiting.entries, *const end = next + drawing->waiting.count;
    vi *const sums = drawing->sums.blocks;
    for (int32_t i = 0; i < READ_AHEAD; i++)
        end[i] = *next;
    vf values[READ_AHEAD]; /* for the next six blocks: two falloffs, two exponents and two gaps */
#pragma GCC unroll 6
    for (int32_t i = 0; i < READ_AHEAD; i++) {
        values[i] = gap_of(drawing, has_fine_parts, next[i]);
        if (i < 4)
            values[i] = dim_exponent_of(lights, next[i], values[i]);
        if (i < 2)
            values[i] = vf_exp2(values[i]);
    }
    doubt_list doubts;
    doubts.count = 0;
    for (; next < end; next++) {
        const uint32_t entry = *next;
        const vf f = values[0];
        values[0] = values[1];
        values[1] = vf_exp2(values[2]);
        values[2] = values[3];
        values[3] = dim_exponent_of(lights, next[4], values[4]);
        values[4] = values[5];
        values[5] = gap_of(drawing, has_fine_parts, next[READ_AHEAD]);
        const lane_gains gain = gains_at(lights, tag_in(entry));
        note_doubt(
            &doubts, entry,
            add_dim_codes(block_of(sums, entry), &gain, f, vf_all(lights->margin[tag_in(entry)])));
    }
    queue_doubtful(drawing, &doubts);
}

INLINE void bracket_powers(const block_drawing *drawing, block_run *run) {
    const block_lights *lights = &drawing->lights;
    const uint32_t *const entries = run->entries;
    vf gaps[RUN_BLOCKS], exponents[RUN_BLOCKS];
    enum { LEAD = 4 }; /* the roots keep the divider busy while earlier logarithms are taken */
    for (int32_t i = -LEAD, count = run->count; i < count; i++) {
        if (i + LEAD < count)
            gaps[i + LEAD] = gap_of(drawing, true, entries[i + LEAD]);
        if (i >= 0)
            exponents[i] = exponent_of(lights, entries[i], gaps[i]);
    }
    FOR_BLOCKS(run) {
        const vf f = falloff_of(gaps[i], exponents[i]);
        const uint32_t light = tag_in(entries[i]);
        const vf width = vf_mad(vf_reciprocal_or_more(gaps[i]), vf_all(lights->gap_width[light]),
                                vf_all(lights->power_width[light]));
        run->f[i] = (bracket){f, vf_mad(f, width, vf_all(2 * LEAST_FALLOFF))};
    }
}

static void add_any_powers(block_drawing *drawing) {
    const block_list *list = &drawing->waiting;
    block_run run;
    for (int32_t first = 0; first < list->count; first += RUN_BLOCKS) {
        run.entries = list->entries + first;
        run.count = lesser_int(list->count - first, RUN_BLOCKS);
        bracket_powers(drawing, &run);
        add_run(drawing, &run);
    }
}

__attribute__((noinline)) static void flush_blocks(block_drawing *drawing) {
    if (drawing->waiting.count == 0)
        return;
    if (!drawing->is_dim || drawing->is_alone)
        add_any_powers(drawing);
    else if (drawing->lights.have_fine_parts)
        add_dim_powers(drawing, true);
    else
        add_dim_powers(drawing, false);
    drawing->sums.workspace->taken.plain_blocks += drawing->waiting.count;
    drawing->waiting.count = 0;
}

/* Along one axis, the squared distance from each lane's light to a block of its box. It is
 * infinite past the box. */
INLINE vf squared_clearance(const centre_places *centres, uint32_t first, int32_t offset,
                            int32_t block_side) {
    const vi start = V(add_epi32)(vi_load(centres->first + first), vi_all((uint32_t)offset));
    const float half = (float)(block_side - 1) / 2;
    const vf middle = V(cvtepi32_ps)(start) + half - vf_load(centres->coarse + first) -
                      vf_load(centres->fine + first);
    const vf clearance = V(max_ps)(vf_abs(middle) - half, vf_all(0));
    return vf_of_bits(vi_choose(vi_is_less(start, vi_load(centres->end + first)),
                                bits_of(clearance * clearance), bits_of(vf_all(INFINITY))));
}

/* Lists all the blocks of a vector of the batch's lights, from `first` on, or of those in `lanes`.
 * The lights go through their boxes together. */
static inline void list_blocks(block_drawing *drawing, uint32_t first, uint32_t lanes) {
    const block_lights *lights = &drawing->lights;
    const vf infinity = vf_all(INFINITY), squared_reach = vf_load(lights->squared_reach + first);
    vf down[BLOCK_ROWS];
    int32_t rows = 0;
    for (; rows < BLOCK_ROWS; rows++) {
        down[rows] = squared_clearance(&lights->y, first, rows * BLOCK_HEIGHT, BLOCK_HEIGHT);
        if (!(lanes & lanes_below(down[rows], infinity)))
            break;
        down[rows] = squared_reach - down[rows];
    }
    const vi blocks = V(add_epi32)(
        vi_left(vi_load(lights->x.first + first), __builtin_ctz(BLOCK_ROWS) - 2 + TAG_BITS),
        vi_left(vi_load(lights->y.first + first), TAG_BITS - __builtin_ctz(BLOCK_HEIGHT)));
    vi column = V(add_epi32)(blocks, V(add_epi32)(lane_numbers(), vi_all(first)));
    for (int32_t x = 0;; x += BLOCK_WIDTH) {
        const vf across = squared_clearance(&lights->x, first, x, BLOCK_WIDTH);
        if (!(lanes & lanes_below(across, infinity)))
            break;
        uint32_t *end = drawing->waiting.entries + drawing->waiting.count;
        vi entries = column;
        for (int32_t row = 0; row < rows; row++) {
            end += store_lanes(end, lanes & lanes_below(across, down[row]), entries);
            entries = V(add_epi32)(entries, vi_all(1 << TAG_BITS));
        }
        column = V(add_epi32)(column, vi_all(BLOCK_ROWS << TAG_BITS));
        drawing->waiting.count = (int32_t)(end - drawing->waiting.entries);
        if (drawing->waiting.count >= LIST_LENGTH)
            flush_blocks(drawing);
    }
}

#endif
