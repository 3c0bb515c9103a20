/* Holding a row of a layer against the ideal one: steps, clipping and error. */
#ifndef SCONCE_BANDING_VECTOR_SCORE_H
#define SCONCE_BANDING_VECTOR_SCORE_H

#include "banding/vector/planes.h"

static void find_ideal(const row_view *row, const uint8_t *pixels) {
    const int32_t width = frame_width(row), end = whole_blocks(width);
    for (int32_t c = 0; c < 3; c++) {
        uint16_t *restrict shades = row->diffuse[c];
        uint16_t *wanted = row->wanted[c], *changes = row->change[c];
        double *exacts = row->exact[c];
        for (int32_t x = 0; x < width; x++)
            shades[x] = load_word(pixels, x) >> 8 * c & 255;
        const lit_channel ideal = lit_channel_of(row, &row->stack->layers[IDEAL_LAYER], c);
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

/* The lanes of a vector of steps that lie above the floor. */
typedef struct high_steps {
    uint32_t lanes;
    int32_t x;
} high_steps;

/* Of one channel of a row. */
typedef struct row_tally {
    shorts floor, stepped, max_error;
    vi squared_errors;
    const uint16_t *wanted, *kept;
    uint16_t *steps;
    high_steps *high_end;
} row_tally;

INLINE void count_errors(row_tally *counts, int32_t x, shorts output) {
    const shorts error =
        distance_between(output, load_shorts(counts->wanted + x)) & load_shorts(counts->kept + x);
    counts->max_error = shorts_max(counts->max_error, error);
    counts->squared_errors =
        V(add_epi32)(counts->squared_errors, V(madd_epi16)((vi)error, (vi)error));
}

INLINE void count_steps(row_tally *counts, int32_t x, shorts step) {
    counts->stepped += shorts_min(step, shorts_of(1));
    store_shorts(counts->steps + x, step);
    const uint32_t lanes = short_lanes_less(counts->floor, step);
    *counts->high_end = (high_steps){lanes, x};
    counts->high_end += lanes != 0;
}

INLINE void count_coded(const row_view *row, const layer *of, int32_t channel, row_tally *counts) {
    const coded_channel coded = coded_channel_of(row, of, channel);
    const uint16_t *shades = row->diffuse[channel];
    for (int32_t x = 0, end = whole_blocks(frame_width(row)); x < end; x += SHORT_LANES) {
        const shorts own = load_shorts(coded.middle + x);
        const shorts gain = load_shorts(shades + x) * coded.scale;
        const shorts output = output_of_code(&coded, gain, own);
        count_errors(counts, x, output);
        const shorts smooth =
            where_smooth(row->change[channel] + x, output_of_code(&coded, gain, shorts_of(1)));
        if (!any_is_all_ones(smooth))
            continue;
        const shorts left = load_shorts(coded.middle + x - 1);
        const shorts right = load_shorts(coded.middle + x + 1);
        const shorts above = load_shorts(coded.above + x), below = load_shorts(coded.below + x);
        const shorts least = shorts_min(shorts_min(left, right), shorts_min(above, below));
        const shorts most = shorts_max(shorts_max(left, right), shorts_max(above, below));
        count_steps(counts, x,
                    smooth & shorts_max(output_of_code(&coded, gain, most) - output,
                                        output - output_of_code(&coded, gain, least)));
    }
}

INLINE void count_lit(const row_view *row, const layer *of, int32_t channel, row_tally *counts) {
    const lit_channel lit = lit_channel_of(row, of, channel);
    const int32_t end = whole_blocks(frame_width(row));
    uint16_t *outputs = row->spare[2], *worths = row->spare[3];
    find_worths(row, of, channel, worths);
    for (int32_t x = 0; x < end; x += REAL_LANES) {
        const light_range light = light_around(&lit, x);
        const real diffuse = load_as_reals(row->diffuse[channel] + x);
        const real output = output_under(&lit, diffuse, light.own);
        store_as_shorts(outputs + x, output);
        store_as_shorts(counts->steps + x,
                        real_max(output_under(&lit, diffuse, light.most) - output,
                                 output - output_under(&lit, diffuse, light.least)));
    }
    for (int32_t x = 0; x < end; x += SHORT_LANES) {
        count_errors(counts, x, load_shorts(outputs + x));
        count_steps(counts, x,
                    load_shorts(counts->steps + x) &
                        where_smooth(row->change[channel] + x, load_shorts(worths + x)));
    }
}

/* Takes a step from each vector in turn, which needs no branch. Returns how many it counted. */
static int64_t count_high_steps(const uint16_t *steps, high_steps *high, const high_steps *end,
                                tally *counts) {
    int64_t counted = 0;
    while (high < end) {
        counted += end - high;
        high_steps *remaining = high;
        for (const high_steps *next = high; next < end; next++) {
            high_steps taken = *next;
            counts->steps[steps[taken.x + __builtin_ctz(taken.lanes) / BITS_PER_LANE]]++;
            taken.lanes &= taken.lanes - 1;
            *remaining = taken;
            remaining += taken.lanes != 0;
        }
        end = remaining;
    }
    return counted;
}

static void score_channel(const row_view *row, const layer *of, int32_t channel,
                          const uint16_t *kept, tally *counts) {
    high_steps high[SCONCE_MAX_SIDE / SHORT_LANES];
    row_tally found = {.floor = shorts_of(counts->floor),
                       .wanted = row->wanted[channel],
                       .kept = kept,
                       .steps = row->spare[1],
                       .high_end = high};
    if (of->shows_codes)
        count_coded(row, of, channel, &found);
    else
        count_lit(row, of, channel, &found);

    const int64_t above_floor = count_high_steps(found.steps, high, found.high_end, counts);
    counts->above_floor += above_floor;
    counts->steps[counts->floor] += sum_of_shorts(found.stepped) - above_floor;
    counts->squared_error += sum_of_words(found.squared_errors);
    if (short_lanes_less(shorts_of(counts->max_error), found.max_error))
        counts->max_error = greatest_short(found.max_error);
    const int64_t samples = 3 * box_area(frame_box(row->stack->prepared.frame));
    while (100 * counts->above_floor > (100 - STEP_PERCENTILE) * samples)
        counts->above_floor -= counts->steps[++counts->floor];
}

static int32_t count_clipped(const row_view *row, const uint16_t *kept) {
    uint16_t clipped = 0;
    for (int32_t x = 0, end = whole_blocks(frame_width(row)); x < end; x++)
        clipped = (uint16_t)(clipped + !kept[x]);
    return clipped;
}

/* Clipping depends on the scale alone, so the layers are taken a scale at a time. */
static void score(const row_view *row, size_t end, tally *tallies) {
    const layer *layers = row->stack->layers;
    uint16_t *kept = row->spare[0];
    bool is_scored[MAX_LAYERS] = {0};
    for (size_t first = IDEAL_LAYER + 1; first < end; first++) {
        if (is_scored[first])
            continue;
        find_unclipped(row, &layers[first], kept);
        const int32_t clipped = count_clipped(row, kept);
        for (size_t i = first; i < end; i++) {
            if (layers[i].coding.scale != layers[first].coding.scale)
                continue;
            is_scored[i] = true;
            tallies[i].clipped += clipped;
            for (int32_t c = 0; c < 3; c++)
                score_channel(row, &layers[i], c, kept, &tallies[i]);
        }
    }
}

#endif
