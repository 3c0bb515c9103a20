/* Adding a light to a vector of the light buffer, when its product is known only within bounds.
 * Where those leave a pixel's result in doubt, it is left as it was and its lane is returned. */
#ifndef SCONCE_RASTER_VECTOR_ADDING_H
#define SCONCE_RASTER_VECTOR_ADDING_H

#include "raster/vector/reals.h"

#include "raster/light_plan.h"
#include "raster/store.h"
#include "raster/vector/floats.h"
#include "raster/vector/shuffles.h"

/* The definition's value lies from `high - width` to `high`, with three roundings to spare at each
 * end for the steps in this file. */
typedef struct bracket {
    vf high, width;
} bracket;

/* Each channel's share is its gain times the product. */
typedef struct lane_gains {
    vf of[3], most;
} lane_gains;

/* From 128 to 256, a float's third byte is a whole number and the two below are its fraction. A
 * doubt is held in that way, and so is a dim share. */
#define FIXED_ONE 65536.0F
#define NO_DOUBT 128.0F

/* More would send so many pixels back that another way is faster. */
#define MOST_DOUBTFUL_CODES 0x1p-9F

INLINE vf doubt_for(const lane_gains *gain, vf width) {
    return V(min_ps)(vf_mad(width, gain->most, vf_all(NO_DOUBT)),
                     vf_all(NO_DOUBT + 1 - 1 / FIXED_ONE));
}

/* The low half of each of `fixed` is how far a channel has passed a rounding edge. Where that is
 * within the doubt, this puts `before` back into `after` and returns the lane. */
INLINE uint32_t undo_narrow_passes(const vi fixed[3], vf doubt, vi before, vi *after) {
    const vi least = halves_min(halves_min(fixed[0], fixed[1]), fixed[2]), low = vi_all(0xffff);
    if (__builtin_expect(!any_low_half_at_most(least, bits_of(doubt)), 1))
        return 0;
    const lane_test is_sure = vi_is_less(vi_and(bits_of(doubt), low), vi_and(least, low));
    *after = vi_choose(is_sure, *after, before);
    return ALL_LANES ^ lanes_of(is_sure);
}

/* A share that stays under this takes the short way. */
#define DIM_CODES 120

INLINE bool has_dim_codes(const light_coding *coding) {
    return coding->format == SCONCE_FORMAT_RGB8 && !coding->dither &&
           coding->blend == SCONCE_BLEND_ADD;
}

INLINE uint32_t add_dim_codes(vi *words, const lane_gains *gain, vf high, vf doubt) {
    vi fixed[3];
    for (int32_t c = 0; c < 3; c++)
        fixed[c] = bits_of(vf_mad(high, gain->of[c], vf_all(128.5F)));
    const vi before = *words;
    *words = V(adds_epu8)(before, third_bytes(fixed));
    return undo_narrow_passes(fixed, doubt, before, words);
}

INLINE vi field_of(const light_coding *coding, vi words, int32_t channel) {
    return vi_and(vi_right(words, field_bits(coding) * channel),
                  vi_all((1U << field_bits(coding)) - 1));
}

/* Words of a light buffer with codes added to them, each from 0 to M. */
INLINE vi with_codes(const light_coding *coding, bool in_bytes, vi words, const vi codes[3]) {
    if (in_bytes)
        return V(adds_epu8)(words,
                            vi_or(codes[0], vi_or(vi_left(codes[1], 8), vi_left(codes[2], 16))));
    vi sums = vi_all(UINT32_MAX << 30);
    for (int32_t c = 0; c < 3; c++) {
        const vi sum = V(add_epi32)(vi_and(vi_right(words, 10 * c), vi_all(1023)), codes[c]);
        sums = vi_or(sums, vi_left(halves_min(sum, vi_all((uint32_t)coding->largest[c])), 10 * c));
    }
    return sums;
}

/* A share in codes, with 16 bits of fraction. `rounding` is one half, and the dither's offset. */
INLINE vi fixed_share(bool in_bytes, vf product, vf gain, vf rounding) {
    const vf most = vf_all((in_bytes ? 255.75F : 1023.75F) * FIXED_ONE);
    return V(cvttps_epi32)(
        V(min_ps)(vf_mad(product * FIXED_ONE, gain, rounding * FIXED_ONE), most));
}

/* For any format with codes. */
INLINE uint32_t add_codes(const light_coding *coding, bool in_bytes, vi *words,
                          const lane_gains *gain, bracket product, vf rounding) {
    vi fixed[3], codes[3];
    for (int32_t c = 0; c < 3; c++) {
        fixed[c] = fixed_share(in_bytes, product.high, gain->of[c], rounding);
        codes[c] = vi_right(fixed[c], 16);
    }
    const vi before = *words;
    *words = with_codes(coding, in_bytes, before, codes);
    return undo_narrow_passes(fixed, doubt_for(gain, product.width), before, words);
}

/* The other blends add too: `max` what a share has over the stored code, and `screen` that share of
 * the room which is left. The latter takes three more roundings. */
INLINE uint32_t add_blended_codes(const light_coding *coding, vi *words, const lane_gains *gain,
                                  bracket product) {
    const bool in_bytes = field_bits(coding) == 8, is_max = coding->blend == SCONCE_BLEND_MAX;
    const vf high = product.high * (1 + 4 * 0x1p-24F);
    const vf width = vf_mad(high, vf_all(10 * 0x1p-24F), product.width);
    const vi before = *words;
    vi fixed[3], codes[3];
#pragma GCC unroll 3
    for (int32_t c = 0; c < 3; c++) {
        const vi stored = field_of(coding, before, c);
        const float full = (float)coding->largest[c];
        vf own_gain = gain->of[c];
        if (!is_max)
            own_gain *= (full - V(cvtepi32_ps)(stored)) * (1 / full);
        fixed[c] = fixed_share(in_bytes, high, own_gain, vf_all(0.5F));
        codes[c] = V(subs_epu16)(vi_right(fixed[c], 16), is_max ? stored : vi_all(0));
    }
    *words = with_codes(coding, in_bytes, before, codes);
    return undo_narrow_passes(fixed, doubt_for(gain, width), before, words);
}

/* For rgb16f, where both ends of each sum are rounded and compared. Neither function stops at the
 * largest binary16. */

#define LEAST_NORMAL_HALF 0x1p-14F

/* Adding 2^13 times a number's power of two rounds it. Each end first takes a step outwards, so
 * that no tie can matter. */
INLINE uint32_t round_any_halves(vi planes[3], const vf least[3], const vf most[3]) {
    vi after[3], differences = vi_all(0);
    for (int32_t c = 0; c < 3; c++) {
        const vf lower = least[c] * (1 - 0x1p-24F), higher = most[c] * (1 + 0x1p-23F);
        const vf power = V(max_ps)(vf_of_bits(vi_and(bits_of(lower), vi_all(0x7f800000))),
                                   vf_all(LEAST_NORMAL_HALF));
        const vf raised = vf_mad(power, vf_all(0x1p13F), higher);
        differences = vi_or(
            differences, vi_xor(bits_of(raised), bits_of(vf_mad(power, vf_all(0x1p13F), lower))));
        after[c] = bits_of(vf_mad(power, vf_all(-0x1p13F), raised));
    }
    const lane_test is_sure = vi_is_less(differences, vi_all(1));
    for (int32_t c = 0; c < 3; c++)
        planes[c] = vi_choose(is_sure, after[c], planes[c]);
    return ALL_LANES ^ lanes_of(is_sure);
}

/* Usually every sum is normal, and rounding only drops its last 13 bits. */
INLINE uint32_t add_halves(vi planes[3], const lane_gains *least_gain, const lane_gains *gain,
                           bracket product) {
    enum { DROPPED = 1 << 13 };
    const vf low = product.high - product.width;
    vf least[3], most[3];
    vi raised[3], differences = vi_all(0);
    for (int32_t c = 0; c < 3; c++) {
        least[c] = vf_mad(low, least_gain->of[c], vf_of_bits(planes[c]));
        most[c] = vf_mad(product.high, gain->of[c], vf_of_bits(planes[c]));
        raised[c] = V(add_epi32)(bits_of(most[c]), vi_all(DROPPED / 2));
        const vi lower = V(add_epi32)(bits_of(least[c]), vi_all(DROPPED / 2 - 1));
        differences = vi_or(differences, vi_xor(raised[c], lower));
    }
    const vf smallest = V(min_ps)(V(min_ps)(least[0], least[1]), least[2]);
    const lane_test is_sure = vi_is_less(differences, vi_all(DROPPED));
    const uint32_t normal = lanes_less(bits_of(vf_all(LEAST_NORMAL_HALF)), bits_of(smallest));
    if (__builtin_expect((HAS_MASKED_STORES ? normal : normal & lanes_of(is_sure)) != ALL_LANES, 0))
        return round_any_halves(planes, least, most);
    for (int32_t c = 0; c < 3; c++)
        vi_store_at_least(planes + c, is_sure, vi_and(raised[c], vi_all(-(uint32_t)DROPPED)));
    return HAS_MASKED_STORES ? ALL_LANES ^ lanes_of(is_sure) : 0;
}

/* For an estimate of `ideal`, which has no edges. A fourth plane sums the errors. */
INLINE uint32_t add_estimate(vi planes[4], const lane_gains *gain, bracket product) {
    const vf middle = vf_mad(product.width, vf_all(-0.5F), product.high);
    vf largest = vf_all(0);
    for (int32_t c = 0; c < 3; c++) {
        const vf sum = vf_mad(middle, gain->of[c], vf_of_bits(planes[c]));
        planes[c] = bits_of(sum);
        largest = c ? vf_larger_size(largest, sum) : sum;
    }
    /* Twice the bound. */
    planes[3] = bits_of(vf_mad(product.width, gain->most,
                               vf_mad(largest, vf_all(0x1p-23F), vf_of_bits(planes[3]))));
    return 0;
}

#endif
