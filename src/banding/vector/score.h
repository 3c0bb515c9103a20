/* Holding a row of a layer against the ideal one: steps, clipping and error. */
#ifndef SCONCE_BANDING_VECTOR_SCORE_H
#define SCONCE_BANDING_VECTOR_SCORE_H

#include "banding/vector/planes.h"

static void find_ideal(const row_view *row, const uint8_t *pixels) {
    const int32_t width = frame_width(row), end = whole_blocks(width);
    for (int32_t c = 0; c < 3; c++) {
        uint16_t *restrict shades = row->diffuse[c];
        uint16_t *wanted = row->wanted[c], *smooth = row->smooth[c];
        double *exacts = row->exact[c];
        for (int32_t x = 0; x < width; x++)
            shades[x] = load_word(pixels, x) >> 8 * c & 255;
        const lit_channel ideal = lit_channel_of(row, &row->stack->layers[IDEAL_LAYER], c);
        for (int32_t x = 0; x < end; x += REAL_LANES) {
            const light_range light = light_around(&ideal, x);
            const real diffuse = load_shorts(shades + x);
            const real exact = exact_under(&ideal, diffuse, light.own);
            const real change = real_max(exact_under(&ideal, diffuse, light.most) - exact,
                                         exact - exact_under(&ideal, diffuse, light.least));
            store_reals(exacts + x, exact);
            store_shorts(wanted + x, rounded_output(exact));
            store_shorts(smooth + x,
                         value_if(is_at_most(change, real_of(1 + TIE_MARGIN)), UINT16_MAX));
        }
    }
}

REAL_INLINE int16_t lesser_short(int16_t a, int16_t b) {
    return (int16_t)(a < b ? a : b);
}

REAL_INLINE int16_t greater_short(int16_t a, int16_t b) {
    return (int16_t)(a > b ? a : b);
}

/* Counts one height at a time, from the highest down, since few lie above the floor. */
static void count_steps(const row_view *row, const int16_t *steps, tally *counts) {
    const int32_t end = whole_blocks(frame_width(row));
    uint16_t uncounted = 0;
    int16_t height = 0;
    for (int32_t x = 0; x < end; x++) {
        uncounted = (uint16_t)(uncounted + (steps[x] != 0));
        height = greater_short(height, steps[x]);
    }
    while (height > counts->floor) {
        uint16_t count = 0;
        int16_t next = 0;
        for (int32_t x = 0; x < end; x++) {
            count = (uint16_t)(count + (steps[x] == height));
            next = greater_short(next, (int16_t)(steps[x] & -(steps[x] < height)));
        }
        counts->steps[height] += count;
        counts->above_floor += count;
        uncounted = (uint16_t)(uncounted - count);
        height = next;
    }
    counts->steps[counts->floor] += uncounted;
    const int64_t samples = 3 * box_area(frame_box(row->stack->prepared.frame));
    while (100 * counts->above_floor > (100 - STEP_PERCENTILE) * samples)
        counts->above_floor -= counts->steps[++counts->floor];
}

static void count_errors(const row_view *row, int32_t channel, const int16_t *outputs,
                         const uint16_t *kept, tally *counts) {
    const uint16_t *wanted = row->wanted[channel];
    int32_t squares = 0;
    int16_t most = 0;
    for (int32_t x = 0, end = whole_blocks(frame_width(row)); x < end; x++) {
        const int16_t error = (int16_t)((outputs[x] - wanted[x]) & kept[x]);
        most = greater_short(most, greater_short(error, (int16_t)-error));
        squares += error * error;
    }
    counts->max_error = greater_int(counts->max_error, most);
    counts->squared_error += squares;
}

static void find_steps(const row_view *row, const layer *of, int32_t channel, uint16_t *outputs,
                       uint16_t *steps) {
    const lit_channel lit = lit_channel_of(row, of, channel);
    const uint16_t *shades = row->diffuse[channel], *smooth = row->smooth[channel];
    for (int32_t x = 0, end = whole_blocks(frame_width(row)); x < end; x += REAL_LANES) {
        const light_range light = light_around(&lit, x);
        const real diffuse = load_shorts(shades + x);
        const real output = output_under(&lit, diffuse, light.own);
        const real step = real_max(output_under(&lit, diffuse, light.most) - output,
                                   output - output_under(&lit, diffuse, light.least));
        store_shorts(outputs + x, output);
        store_shorts(steps + x, real_min(step, load_shorts(smooth + x)));
    }
}

/* The composite at a whole scale. It is a whole number over an odd M, so it lies at least 1 / 2M
 * from a tie, and binary32 is near enough. */
REAL_INLINE int16_t rung_output(float gain, int16_t code) {
    const float output = gain * (float)code + 0.5F;
    return lesser_short((int16_t)(int32_t)output, 255);
}

/* The same as find_steps, straight from the codes. */
static void find_rung_steps(const row_view *row, const layer *of, int32_t channel,
                            int16_t *restrict outputs, int16_t *restrict steps) {
    const layer_stack *stack = row->stack;
    const int16_t *above = (int16_t *)stored_codes(stack, row->stored[ABOVE], of, channel);
    const int16_t *codes = (int16_t *)stored_codes(stack, row->stored[MIDDLE], of, channel);
    const int16_t *below = (int16_t *)stored_codes(stack, row->stored[BELOW], of, channel);
    const uint16_t *shades = row->diffuse[channel], *smooth = row->smooth[channel];
    const float per_code = (float)(of->coding.scale / of->coding.largest[channel]);
    for (int32_t x = 0, end = whole_blocks(frame_width(row)); x < end; x++) {
        const int16_t own = codes[x], left = codes[x - 1], right = codes[x + 1];
        const int16_t least = lesser_short(
            lesser_short(lesser_short(left, right), lesser_short(above[x], below[x])), own);
        const int16_t most = greater_short(
            greater_short(greater_short(left, right), greater_short(above[x], below[x])), own);
        const float gain = (float)shades[x] * per_code;
        const int16_t output = rung_output(gain, own);
        outputs[x] = output;
        steps[x] = (int16_t)(greater_short((int16_t)(rung_output(gain, most) - output),
                                           (int16_t)(output - rung_output(gain, least))) &
                             smooth[x]);
    }
}

/* The same as find_unclipped, at a whole scale. */
static void find_rung_unclipped(const row_view *row, const layer *of, uint16_t *restrict kept) {
    const int16_t scale = (int16_t)of->coding.scale;
    for (int32_t x = 0, end = whole_blocks(frame_width(row)); x < end; x++) {
        int16_t excess = 0;
        for (int32_t c = 0; c < 3; c++)
            excess =
                greater_short(excess, (int16_t)(row->wanted[c][x] - row->diffuse[c][x] * scale));
        kept[x] = excess ? 0 : UINT16_MAX;
    }
}

static void score(const row_view *row, const layer *of, tally *counts) {
    const prepared_frame *prepared = &row->stack->prepared;
    const bool from_codes = of->rung >= 0 && composites_plainly(prepared);
    uint16_t *kept = row->spare[0], *outputs = row->spare[1], *steps = row->spare[2];
    (from_codes ? find_rung_unclipped : find_unclipped)(row, of, kept);
    uint16_t clipped = 0;
    for (int32_t x = 0, end = whole_blocks(frame_width(row)); x < end; x++)
        clipped = (uint16_t)(clipped + !kept[x]);
    counts->clipped += clipped;
    for (int32_t c = 0; c < 3; c++) {
        if (from_codes)
            find_rung_steps(row, of, c, (int16_t *)outputs, (int16_t *)steps);
        else
            find_steps(row, of, c, outputs, steps);
        count_steps(row, (int16_t *)steps, counts);
        count_errors(row, c, (int16_t *)outputs, kept, counts);
    }
}

REAL_INLINE void add_reals(double *sums, real amount) {
    store_reals(sums, load_reals(sums) + amount);
}

static void add_errors(const row_view *row, const layer *own, const layer *switched, double *sums) {
    const size_t pitch = row->stack->pitch;
    const int32_t width = frame_width(row);
    const uint16_t *kept = row->spare[0];
    find_unclipped(row, own, row->spare[0]);
    for (int32_t c = 0; c < 3; c++) {
        const lit_channel ideal = lit_channel_of(row, &row->stack->layers[IDEAL_LAYER], c);
        const lit_channel lit = lit_channel_of(row, own, c);
        const lit_channel other = lit_channel_of(row, switched, c);
        const uint16_t *shades = row->diffuse[c], *wanted = row->wanted[c];
        const double *exacts = row->exact[c], to_own_scale = ideal.scale / lit.scale;
        for (int32_t x = 0; x < width; x += REAL_LANES) {
            double *column = sums + x;
            const real weight = real_min(load_shorts(kept + x), real_of(1));
            const real diffuse = load_shorts(shades + x), light = load_reals(lit.middle + x);
            const real exact = real_min(load_reals(exacts + x), real_of(255));
            const real error = (output_under(&lit, diffuse, light) - exact) * weight;
            const real ideal_error = (load_shorts(wanted + x) - exact) * weight;
            add_reals(column + SUM_SQUARED_ERROR * pitch, error * error);
            add_reals(column + SUM_SQUARED_IDEAL_ERROR * pitch, ideal_error * ideal_error);
            add_reals(column + SUM_IDEAL_LIGHT * pitch,
                      real_min(load_reals(ideal.middle + x) * to_own_scale, real_of(1)) * weight);
            add_reals(column + SUM_STORED_LIGHT * pitch, real_min(light, real_of(1)) * weight);
            add_reals(column + (size_t)(SUM_ERROR + c) * pitch, error);
            add_reals(column + (size_t)(SUM_SWITCHED_ERROR + c) * pitch,
                      (output_under(&other, diffuse, load_reals(other.middle + x)) - exact) *
                          weight);
        }
    }
    for (int32_t x = 0; x < width; x += REAL_LANES) {
        const real most =
            real_max(real_max(load_reals(row->exact[0] + x), load_reals(row->exact[1] + x)),
                     load_reals(row->exact[2] + x));
        add_reals(sums + SUM_PIXELS * pitch + x, real_min(load_shorts(kept + x), real_of(1)));
        add_reals(sums + SUM_PAST_WHITE * pitch + x,
                  value_if(is_at_most(real_of(256), most + 0.5 + TIE_MARGIN), 1));
    }
}

#endif
