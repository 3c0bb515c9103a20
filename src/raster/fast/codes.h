/* Adding a light's codes to a vector of pixels, when its product is known only within bounds.
 *
 * Blocks, pieces and columns work in binary32, so they find a bracket for the product and not its
 * exact value. That is nearly always enough, because a share is rounded to a whole code. The high
 * end is rounded, and if the low end would round the same way, that code is the definition's.
 * Otherwise the pixel is in doubt. It is left as it was, and the short cut works it out again by
 * the definition.
 *
 * Proof. Let u = 2^-24, and K be the codes of the light's brightest channel at a product of 1. Each
 * channel's high end becomes a fixed-point number with 16 bits of fraction, with the half for
 * rounding added. Its whole part is the code, and its fraction is how far it has passed the last
 * rounding edge. The low end is at most width * K lower, which is the margin. So a pixel is sure if
 * every fraction is above the margin. The bracket has 3u to spare at each end, for the roundings
 * here. */
#ifndef SCONCE_RASTER_FAST_CODES_H
#define SCONCE_RASTER_FAST_CODES_H

#include "raster/fast/buffer.h"
#include "raster/general/blend.h"
#include "simd/floats.h"
#include "simd/shuffles.h"

/* The definition's value lies from `high - width` to `high`. */
typedef struct bracket {
    vf high, width;
} bracket;

/* Each channel's share is its gain times the product. */
typedef struct lane_gains {
    vf of[3], most;
} lane_gains;

/* From 128 to 256, a float's third byte is a whole number and the two below are its fraction. So
 * adding 128 makes a number fixed-point with no conversion. Margins are held in that way. */
#define FIXED_ONE 65536.0F
#define NO_MARGIN 128.0F

/* In codes. A wider margin would leave so many pixels in doubt that another way is faster. */
#define WIDEST_MARGIN 0x1p-9F

INLINE vf margin_for(const lane_gains *gain, vf width) {
    return V(min_ps)(vf_mad(width, gain->most, vf_all(NO_MARGIN)),
                     vf_all(NO_MARGIN + 1 - 1 / FIXED_ONE));
}

/* The low half of each of `fixed` is how far a channel has passed a rounding edge. Where that is
 * within the margin, this puts `before` back into `after`, and returns those lanes. */
INLINE uint32_t undo_doubtful(const vi fixed[3], vf margin, vi before, vi *after) {
    const vi least = halves_min(halves_min(fixed[0], fixed[1]), fixed[2]), low = vi_all(0xffff);
    if (__builtin_expect(!any_low_half_at_most(least, bits_of(margin)), 1))
        return 0;
    const lane_test is_sure = vi_is_less(vi_and(bits_of(margin), low), vi_and(least, low));
    *after = vi_choose(is_sure, *after, before);
    return ALL_LANES ^ lanes_of(is_sure);
}

/* A light is dim if it adds fewer codes than this. Its shares fit between 128 and 256 too. */
#define DIM_CODES 120

INLINE bool has_dim_codes(const light_coding *coding) {
    return coding->format == SCONCE_FORMAT_RGB8 && !coding->dither &&
           coding->blend == SCONCE_BLEND_ADD;
}

/* For a dim light, in a buffer that has_dim_codes. Returns the lanes in doubt. */
INLINE uint32_t add_dim_codes(vi *words, const lane_gains *gain, vf high, vf margin) {
    vi fixed[3];
    for (int32_t c = 0; c < 3; c++)
        fixed[c] = bits_of(vf_mad(high, gain->of[c], vf_all(128.5F)));
    const vi before = *words;
    *words = V(adds_epu8)(before, third_bytes(fixed));
    return undo_doubtful(fixed, margin, before, words);
}

/* A share in codes, with 16 bits of fraction. `rounding` is one half, and the dither's offset. */
INLINE vi fixed_share(bool in_bytes, vf product, vf gain, vf rounding) {
    const vf most = vf_all((in_bytes ? 255.75F : 1023.75F) * FIXED_ONE);
    return V(cvttps_epi32)(
        V(min_ps)(vf_mad(product * FIXED_ONE, gain, rounding * FIXED_ONE), most));
}

/* For any light, and any format with codes. Returns the lanes in doubt. */
INLINE uint32_t add_codes(const light_coding *coding, bool in_bytes, vi *words,
                          const lane_gains *gain, bracket product, vf rounding) {
    vi fixed[3], codes[3];
    for (int32_t c = 0; c < 3; c++) {
        fixed[c] = fixed_share(in_bytes, product.high, gain->of[c], rounding);
        codes[c] = vi_right(fixed[c], 16);
    }
    const vi before = *words;
    *words = with_codes(coding, in_bytes, before, codes);
    return undo_doubtful(fixed, margin_for(gain, product.width), before, words);
}

#endif
