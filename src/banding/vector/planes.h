/* Reals and shorts to and from the planes of a row. */
#ifndef SCONCE_BANDING_VECTOR_PLANES_H
#define SCONCE_BANDING_VECTOR_PLANES_H

#include "banding/loops.h"
#include "banding/vector/shorts.h"
#include "raster/composite.h"

enum { BLOCK_REALS = BLOCK / REAL_LANES };

#if REAL_LANES > 1

typedef uint16_t real_short __attribute__((vector_size(2 * REAL_LANES)));

INLINE real load_as_reals(const uint16_t *values) {
    uint32_t wide[REAL_LANES];
    for (int32_t lane = 0; lane < REAL_LANES; lane++)
        wide[lane] = values[lane];
    return real_of_word(load_words((const uint8_t *)wide, REAL_LANES));
}

INLINE void store_as_shorts(uint16_t *values, real whole) {
    const real_short narrow = __builtin_convertvector(truncated(whole), real_short);
    memcpy(values, &narrow, sizeof narrow);
}

INLINE bool any_at_most(real a, real b) {
    return vd_any_at_most((vd)a, (vd)b);
}

#else

REAL_INLINE bool any_at_most(real a, real b) {
    return a <= b;
}

REAL_INLINE real load_as_reals(const uint16_t *values) {
    return *values;
}

REAL_INLINE void store_as_shorts(uint16_t *values, real whole) {
    *values = (uint16_t)whole;
}

#endif

REAL_INLINE real value_if(real_test test, double value) {
    return choose(test, real_of(value), real_of(0));
}

/* One channel of a layer's L, around a row, and how it becomes output. */
typedef struct lit_channel {
    const double *above, *middle, *below;
    double scale;
    bool linear_light;
} lit_channel;

static inline lit_channel lit_channel_of(const row_view *row, const layer *of, int32_t channel) {
    return (lit_channel){light_along(row, ABOVE, of, channel),
                         light_along(row, MIDDLE, of, channel),
                         light_along(row, BELOW, of, channel), of->coding.scale,
                         row->stack->prepared.frame->linear_light};
}

REAL_INLINE real exact_under(const lit_channel *lit, real diffuse, real light) {
    return unrounded_output(diffuse, light, lit->scale, lit->linear_light);
}

REAL_INLINE real rounded_output(real exact) {
    return real_of_word(rounded_up_to(exact, 255));
}

REAL_INLINE real output_under(const lit_channel *lit, real diffuse, real light) {
    return rounded_output(exact_under(lit, diffuse, light));
}

/* Of a pixel and its four neighbours. The output never falls as light rises, so no other matters.
 */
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

/* One channel of a rung around a row, where the output follows straight from the codes. */
typedef struct coded_channel {
    shorts scale, largest, per_code; /* the last is 2^16 / M, rounded down */
    const uint16_t *above, *middle, *below;
    int32_t bits;
} coded_channel;

INLINE coded_channel coded_channel_with(int32_t scale, int32_t largest) {
    return (coded_channel){.scale = shorts_of(scale),
                           .largest = shorts_of(largest),
                           .per_code = shorts_of((1 << 16) / largest),
                           .bits = __builtin_ctz((uint32_t)largest + 1)};
}

INLINE coded_channel coded_channel_of(const row_view *row, const layer *of, int32_t channel) {
    coded_channel coded =
        coded_channel_with((int32_t)of->coding.scale, of->coding.largest[channel]);
    coded.above = stored_codes(row->stack, row->stored[ABOVE], of, channel);
    coded.middle = stored_codes(row->stack, row->stored[MIDDLE], of, channel);
    coded.below = stored_codes(row->stack, row->stored[BELOW], of, channel);
    return coded;
}

/* The composite, code * gain / M, for a gain of diffuse * S. Up to 256, the first quotient is short
 * by under 5/4. What it leaves over fits 16 bits even where the product does not. */
INLINE shorts output_of_code(const coded_channel *coded, shorts gain, shorts code) {
    const shorts quotient = high_product(code * coded->per_code, gain);
    const shorts rest = code * gain - quotient * coded->largest;
    return shorts_min(quotient + rounded_shift(rest, coded->bits), shorts_of(255));
}

/* All ones at the smooth pixels: those where the ideal output changes by at most 1 a pixel, or so
 * slowly that one code of the buffer, which adds `worth` to the output, lasts CHANGE_UNITS pixels.
 */
INLINE shorts where_smooth(const uint16_t *change, shorts worth) {
    return ~where_less(shorts_max(worth, shorts_of(CHANGE_UNITS)), load_shorts(change));
}

/* Sets `worths` to what one more code of the layer would add to each pixel's ideal output. */
static inline void find_worths(const row_view *row, const layer *of, int32_t channel,
                               uint16_t *worths) {
    const int32_t end = whole_blocks(frame_width(row));
    if (!has_codes(&of->coding)) {
        memset(worths, 0, (size_t)end * sizeof *worths);
        return;
    }
    const lit_channel ideal = lit_channel_of(row, &row->stack->layers[IDEAL_LAYER], channel);
    const double code = of->coding.scale / of->coding.largest[channel] / ideal.scale;
    for (int32_t x = 0; x < end; x += REAL_LANES) {
        const real raised = exact_under(&ideal, load_as_reals(row->diffuse[channel] + x),
                                        load_reals(ideal.middle + x) + code);
        store_as_shorts(worths + x, rounded_output(raised - load_reals(row->exact[channel] + x)));
    }
}

/* Sets `kept` to all ones where the layer does not clip, and to 0 where it does. */
static inline void find_unclipped(const row_view *row, const layer *of, uint16_t *restrict kept) {
    const int32_t end = whole_blocks(frame_width(row));
    const lit_channel lit = {.scale = of->coding.scale,
                             .linear_light = row->stack->prepared.frame->linear_light};
    if (has_whole_scale(&of->coding) && !lit.linear_light) {
        const shorts scale = shorts_of((int32_t)lit.scale);
        for (int32_t x = 0; x < end; x += SHORT_LANES) {
            shorts room = {0}; /* its sign is all that matters */
            for (int32_t c = 0; c < 3; c++)
                room |= load_shorts(row->diffuse[c] + x) * scale - load_shorts(row->wanted[c] + x);
            store_shorts(kept + x, (room >> 15) - 1);
        }
        return;
    }
    for (int32_t x = 0; x < end; x += REAL_LANES) {
        real excess = real_of(0);
        for (int32_t c = 0; c < 3; c++)
            excess = real_max(
                excess, load_as_reals(row->wanted[c] + x) -
                            output_under(&lit, load_as_reals(row->diffuse[c] + x), real_of(1)));
        store_as_shorts(kept + x, value_if(is_equal(excess, real_of(0)), UINT16_MAX));
    }
}

#endif
