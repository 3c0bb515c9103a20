/* From a buffer's light along a row to its output: what the other loops have in common. */
#ifndef SCONCE_BANDING_VECTOR_OUTPUT_H
#define SCONCE_BANDING_VECTOR_OUTPUT_H

#include "banding/loops.h"
#include "banding/vector/shorts.h"
#include "raster/composite.h"

REAL_INLINE real value_if(real_test test, double value) {
    return choose(test, real_of(value), real_of(0));
}

/* One channel of a buffer's light on a row and its two neighbours, and how it becomes output. */
typedef struct lit_channel {
    const double *above, *middle, *below;
    double scale;
    color_curve curve;
} lit_channel;

static inline lit_channel lit_channel_of(const row_view *row, const trial_buffer *of,
                                         int32_t channel) {
    return (lit_channel){light_along(row, ABOVE, of, channel),
                         light_along(row, MIDDLE, of, channel),
                         light_along(row, BELOW, of, channel), of->coding.scale,
                         curve_of(row->set->prepared->frame)};
}

REAL_INLINE real exact_under(const lit_channel *lit, real diffuse, real light) {
    return unrounded_output(diffuse, light, lit->scale, lit->curve);
}

REAL_INLINE real rounded_output(real exact) {
    return real_of_word(rounded_up_to(exact, 255));
}

REAL_INLINE real output_under(const lit_channel *lit, real diffuse, real light) {
    return rounded_output(exact_under(lit, diffuse, light));
}

/* One channel of a row in one buffer. Each is a plane. */
typedef struct channel_results {
    uint16_t *outputs, *steps; /* a step is 0 where the pixel is not smooth */
} channel_results;

/* All ones at the smooth pixels: those where the ideal output changes by at most 1 a pixel, or so
 * slowly that one code of the buffer, which adds `worth` to the output, lasts CHANGE_UNITS pixels.
 */
INLINE shorts where_smooth(const uint16_t *change, shorts worth) {
    return ~where_less(shorts_max(worth, shorts_of(CHANGE_UNITS)), load_shorts(change));
}

/* Sets `worths` to what one more code of the buffer would add to each pixel's ideal output. */
static inline void find_worths(const row_view *row, const trial_buffer *of, int32_t channel,
                               uint16_t *worths) {
    const int32_t end = whole_blocks(frame_width(row));
    if (!has_codes(&of->coding)) {
        memset(worths, 0, (size_t)end * sizeof *worths);
        return;
    }
    const lit_channel ideal = lit_channel_of(row, &row->set->buffers[IDEAL_BUFFER], channel);
    const double code = of->coding.scale / of->coding.largest[channel] / ideal.scale;
    for (int32_t x = 0; x < end; x += REAL_LANES) {
        const real raised = exact_under(&ideal, load_as_reals(row->diffuse[channel] + x),
                                        load_reals(ideal.middle + x) + code);
        store_as_shorts(worths + x,
                        rounded_output(raised - load_reals(row->unrounded[channel] + x)));
    }
}

/* At a whole scale and with no curve, the most that a buffer can give is diffuse * S. */
static inline void find_unclipped_in_shorts(const row_view *row, shorts scale, uint16_t *kept) {
    for (int32_t x = 0, end = whole_blocks(frame_width(row)); x < end; x += SHORT_LANES) {
        shorts clipped = {0};
        for (int32_t c = 0; c < 3; c++)
            clipped |= where_less(load_shorts(row->diffuse[c] + x) * scale,
                                  load_shorts(row->ideal_output[c] + x));
        store_shorts(kept + x, ~clipped);
    }
}

/* Sets `kept` to 0 where a buffer of this scale clips, and to all ones elsewhere. A pixel clips if
 * its ideal output is above what the buffer's most light, an L of 1, would give. */
static inline void find_unclipped(const row_view *row, double scale, uint16_t *kept) {
    const int32_t end = whole_blocks(frame_width(row));
    const lit_channel lit = {.scale = scale, .curve = curve_of(row->set->prepared->frame)};
    if (is_small_and_whole(scale) && !lit.curve.is_used) {
        find_unclipped_in_shorts(row, shorts_of((int32_t)scale), kept);
        return;
    }
    for (int32_t x = 0; x < end; x += REAL_LANES) {
        real excess = real_of(0);
        for (int32_t c = 0; c < 3; c++)
            excess = real_max(
                excess, load_as_reals(row->ideal_output[c] + x) -
                            output_under(&lit, load_as_reals(row->diffuse[c] + x), real_of(1)));
        store_as_shorts(kept + x, value_if(is_equal(excess, real_of(0)), UINT16_MAX));
    }
}

#endif
