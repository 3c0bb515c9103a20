/* Holding a row of a buffer against the ideal one: its steps, its clipping and its error. */
#ifndef SCONCE_BANDING_VECTOR_SCORE_H
#define SCONCE_BANDING_VECTOR_SCORE_H

#include "banding/vector/score_codes.h"

/* A pixel's light, and the extremes among it and its four neighbours. The output never falls as
 * light rises, so the largest step is to one of those extremes. */
typedef struct light_range {
    real own, least, most;
} light_range;

REAL_INLINE light_range light_around(const lit_channel *lit, int32_t x) {
    const real own = load_reals(lit->middle + x);
    const real left = load_reals(lit->middle + x - 1), right = load_reals(lit->middle + x + 1);
    const real above = load_reals(lit->above + x), below = load_reals(lit->below + x);
    return (light_range){own,
                         real_min(real_min(real_min(left, right), real_min(above, below)), own),
                         real_max(real_max(real_max(left, right), real_max(above, below)), own)};
}

static void find_ideal(const row_view *row, const uint8_t *pixels) {
    const int32_t width = frame_width(row), end = whole_blocks(width);
    for (int32_t c = 0; c < 3; c++) {
        uint16_t *restrict shades = row->diffuse[c];
        uint16_t *wanted = row->ideal_output[c], *changes = row->change[c];
        double *exacts = row->unrounded[c];
        for (int32_t x = 0; x < width; x++)
            shades[x] = load_word(pixels, x) >> 8 * c & 255;
        const lit_channel ideal = lit_channel_of(row, &row->set->buffers[IDEAL_BUFFER], c);
        for (int32_t x = 0; x < end; x += REAL_LANES) {
            const light_range light = light_around(&ideal, x);
            const real diffuse = load_as_reals(shades + x);
            const real exact = exact_under(&ideal, diffuse, light.own);
            const real change = real_max(exact_under(&ideal, diffuse, light.most) - exact,
                                         exact - exact_under(&ideal, diffuse, light.least));
            store_reals(exacts + x, exact);
            store_as_shorts(wanted + x, rounded_output(exact));
            store_as_shorts(changes + x,
                            real_min((change - TIE_MARGIN) * (double)CHANGE_UNITS + 1.0,
                                     real_of(256 * CHANGE_UNITS)));
        }
    }
}

static void results_from_light(const row_view *row, const trial_buffer *of, int32_t channel,
                               channel_results found) {
    const lit_channel lit = lit_channel_of(row, of, channel);
    const int32_t end = whole_blocks(frame_width(row));
    for (int32_t x = 0; x < end; x += REAL_LANES) {
        const light_range light = light_around(&lit, x);
        const real diffuse = load_as_reals(row->diffuse[channel] + x);
        const real output = output_under(&lit, diffuse, light.own);
        store_as_shorts(found.outputs + x, output);
        store_as_shorts(found.steps + x,
                        real_max(output_under(&lit, diffuse, light.most) - output,
                                 output - output_under(&lit, diffuse, light.least)));
    }
    uint16_t *worths = row->spare[3];
    find_worths(row, of, channel, worths);
    for (int32_t x = 0; x < end; x += SHORT_LANES)
        store_shorts(found.steps + x,
                     load_shorts(found.steps + x) &
                         where_smooth(row->change[channel] + x, load_shorts(worths + x)));
}

/* Most steps are 0 or 1, so only the others are counted one by one. They are taken many pixels at a
 * time, because the end of each such loop is hard to predict. */
static void count_steps(uint16_t *steps, int32_t end, tally *counts) {
    enum { AT_ONCE = 64 };
    memset(steps + end, 0, (AT_ONCE - BLOCK) * sizeof *steps);
    int64_t ones = 0;
    for (int32_t x = 0; x < end; x += AT_ONCE) {
        uint8_t bytes[AT_ONCE];
        uint64_t any = 0, larger = 0;
#pragma GCC unroll 4
        for (int32_t i = 0; i < AT_ONCE; i += 2 * SHORT_LANES) {
            const vi packed =
                packed_bytes(load_shorts(steps + x + i), load_shorts(steps + x + i + SHORT_LANES));
            vi_store(bytes + i, packed);
            any |= bytes_above(packed, 0) << i;
            larger |= bytes_above(packed, 1) << i;
        }
        ones += __builtin_popcountll(any ^ larger);
        for (; larger; larger &= larger - 1)
            counts->steps[bytes[__builtin_ctzll(larger)]]++;
    }
    counts->steps[1] += ones;
}

static void count_errors(const uint16_t *outputs, const uint16_t *ideal_output,
                         const uint16_t *kept, int32_t end, tally *counts) {
    shorts max_error = {0};
    vi squared_errors = {0};
    for (int32_t x = 0; x < end; x += SHORT_LANES) {
        const shorts error =
            load_shorts(kept + x) &
            distance_between(load_shorts(outputs + x), load_shorts(ideal_output + x));
        max_error = shorts_max(max_error, error);
        squared_errors = V(add_epi32)(squared_errors, V(madd_epi16)((vi)error, (vi)error));
    }
    counts->squared_error += sum_of_words(squared_errors);
    counts->max_error = greater_int(counts->max_error, greatest_short(max_error));
}

static int32_t find_clipping(const row_view *row, double scale) {
    uint16_t *kept = row->spare[0], clipped = 0;
    find_unclipped(row, scale, kept);
    for (int32_t x = 0, end = whole_blocks(frame_width(row)); x < end; x++)
        clipped = (uint16_t)(clipped + !kept[x]);
    return clipped;
}

static void score(const row_view *row, const trial_buffer *of, tally *counts) {
    const int32_t end = whole_blocks(frame_width(row));
    const uint16_t *kept = row->spare[0];
    const channel_results found = {row->spare[1], row->spare[2]};
    for (int32_t c = 0; c < 3; c++) {
        (of->is_scored_by_codes ? results_from_codes : results_from_light)(row, of, c, found);
        count_steps(found.steps, end, counts);
        count_errors(found.outputs, row->ideal_output[c], kept, end, counts);
    }
}

#endif
