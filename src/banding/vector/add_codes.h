/* A short cut that adds a light to many buffers in 16-bit whole numbers, where light/blend.h would
 * take doubles for each. It accepts the buffers that can_have_short_codes in buffers.c names, under
 * any light, and gives the very same codes.
 *
 * A light that is worth v = M * share codes at scale 1 adds round(v / S) codes at scale S. For a
 * whole S that is (floor(2v) + S) / 2S, by division of whole numbers. So floor(2v), the light's
 * "half codes", is found once for a format and serves all its scales. Dithering replaces the S that
 * is added with some sixteenths of it, so it needs the first four bits of 2v's fraction too.
 *
 * The definition adds TIE_MARGIN before it rounds. That can matter only where 2v is just short of a
 * sixteenth, so the few vectors with such a pixel are left to the definition. */
#ifndef SCONCE_BANDING_VECTOR_ADD_CODES_H
#define SCONCE_BANDING_VECTOR_ADD_CODES_H

#include "banding/loops.h"
#include "banding/vector/shorts.h"
#include "light/blend.h"

/* So much light fills any buffer that is accepted, and its half codes still fit in 15 bits. */
#define FILLING_SHARE (HIGHEST_WHOLE_SCALE - 0x1p-12)

/* One channel of one light, along a row. */
typedef struct light_row {
    const double *shares, *weights;
    sconce_blend blend;
    pixel_run run; /* whole vectors of shorts */
    int32_t y, channel, dither_phase;
    int32_t largest; /* the M of the format that `half` is for, or 0 before the first */
    half_codes half;
} light_row;

/* The definition, for REAL_LANES pixels from x on. */
REAL_INLINE real blended_at(const light_row *light, const light_coding *coding, int32_t x,
                            real stored) {
    const real offset =
        coding->dither ? dither_offsets(light->dither_phase, x, light->y) : real_of(0);
    const real weight =
        coding->blend == SCONCE_BLEND_MIX ? load_reals(light->weights + x) : real_of(0);
    return blended_sample(coding, light->channel, stored,
                          load_reals(light->shares + x) * (1 / coding->scale), weight, offset);
}

static void find_half_codes(light_row *light, int32_t largest) {
    const pixel_run run = light->run;
    half_codes half = light->half;
    for (int32_t x = run.left; x < run.right; x += REAL_LANES) {
        const real share = real_min(load_reals(light->shares + x), real_of(FILLING_SHARE));
        const real_word fixed = truncated(share * (largest * 0x1p17));
        memcpy(half.fixed + x, &fixed, sizeof fixed);
    }
    half.near_tie_count = 0;
    for (int32_t x = run.left; x < run.right; x += SHORT_LANES) {
        shorts whole = halves_of_words(half.fixed + x, 1),
               fraction = halves_of_words(half.fixed + x, 0);
        if (bytes_above((vi)((fraction & 0xfff) == 0xfff), 0)) {
            half.near_ties[half.near_tie_count++] = x;
            whole = fraction = shorts_of(0);
        }
        store_shorts(half.whole + x, whole);
        store_shorts(half.fractions + x, fraction);
    }
    light->half = half;
    light->largest = largest;
}

/* What is added before rounding down, in 32nds of a code: the half that rounds, and the dither. */
INLINE shorts dither_levels(const light_row *light) {
    uint16_t levels[SHORT_LANES];
    for (int32_t x = 0; x < DITHER_SIDE; x++)
        levels[x] = (uint16_t)(32 * (dither_offset(light->dither_phase, x, light->y) + 0.5));
    for (int32_t x = DITHER_SIDE; x < SHORT_LANES; x++)
        levels[x] = levels[x - DITHER_SIDE];
    return load_shorts(levels);
}

INLINE void add_short_codes(light_row *light, const light_coding *coding, uint16_t *codes) {
    const int32_t largest = coding->largest[light->channel], scale = (int32_t)coding->scale;
    if (light->largest != largest)
        find_half_codes(light, largest);
    const bool dither = coding->dither;
    const shorts sixteenths = dither ? dither_levels(light) * shorts_of(scale) : shorts_of(0);
    const uint16_t *whole = light->half.whole, *fractions = light->half.fractions;
    const divisor twice_scale = divisor_of(2 * scale);
#pragma GCC unroll 2
    for (int32_t x = light->run.left, end = light->run.right; x < end; x += SHORT_LANES) {
        const shorts bias =
            dither ? ((load_shorts(fractions + x) >> 12) + sixteenths) >> 4 : shorts_of(scale);
        const shorts added = divided(load_shorts(whole + x) + bias, twice_scale);
        store_shorts(codes + x, shorts_min(load_shorts(codes + x) + added, shorts_of(largest)));
    }
    for (int32_t i = 0; i < light->half.near_tie_count; i++)
        for (int32_t x = light->half.near_ties[i]; x < light->half.near_ties[i] + SHORT_LANES;
             x += REAL_LANES)
            store_as_shorts(codes + x, blended_at(light, coding, x, load_as_reals(codes + x)));
}

#endif
