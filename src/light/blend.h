/* How a light's share enters a light buffer: exactly as docs/reference/arithmetic.md defines it,
 * and over ranges, for verify. */
#ifndef SCONCE_LIGHT_BLEND_H
#define SCONCE_LIGHT_BLEND_H

#include "core/coding.h"
#include "light/factors/table.h"
#include "light/interval.h"
#include "simd/real.h"

/* What multiplies the light's product to give its share over the scale. */
static inline double gain_of(const light_coding *coding, const prepared_light *light,
                             int32_t channel) {
    return light->color[channel] / coding->scale;
}

/* The buffer's coding, with this light's blend. */
static inline light_coding coding_for(const light_coding *buffer, const prepared_light *light) {
    light_coding coding = *buffer;
    coding.blend = blend_of_light(light, buffer->blend);
    return coding;
}

/* What dithering adds at the pixels of row y, from x on. */
REAL_INLINE real dither_offsets(int32_t phase, int32_t x, int32_t y) {
    double offsets[REAL_LANES];
    for (int32_t lane = 0; lane < REAL_LANES; lane++)
        offsets[lane] = dither_offset(phase, x + lane, y);
    return load_reals(offsets);
}

/* Its whole part is round(value), but no more than `most`. The value is above -1/2. */
REAL_INLINE real ready_to_truncate(real value, double most) {
    return real_min(value + 0.5 + TIE_MARGIN, real_of(most));
}

REAL_INLINE real_word rounded_up_to(real value, double most) {
    return truncated(ready_to_truncate(value, most));
}

#define LARGEST_HALF 65504

/* The gap between binary16 numbers at a value of 0 or more. */
REAL_INLINE real half_spacing(real value) {
    const real power_of_two = real_of_bits(bits_of_real(value) & 0x7ff0000000000000);
    return real_max(power_of_two * 0x1p-10, real_of(0x1p-24));
}

/* It is odd: half(-v) is -half(v). */
REAL_INLINE real half(real value) {
    const real size = real_abs(value), spacing = half_spacing(size);
    const real per_spacing = real_of_bits(0x7fe0000000000000 - bits_of_real(spacing)); /* exact */
    const real rounded = real_min(real_floor(size * per_spacing + 0.5 + TIE_MARGIN) * spacing,
                                  real_of(LARGEST_HALF));
    return real_of_bits(bits_of_real(rounded) | (bits_of_real(value) ^ bits_of_real(size)));
}

/* In each of these, `share` is a light's share over the buffer's scale. Only `mix` reads its
 * `weight`. */

REAL_INLINE real screened(real full, real amount, real share) {
    return amount + real_min(share, real_of(1)) * real_max(full - amount, real_of(0));
}

/* A stored amount after a light is blended into it, unrounded. `full` is what a share of 1 is. */
REAL_INLINE real blended_amount(sconce_blend blend, double full, real amount, real share,
                                real weight) {
    if (blend == SCONCE_BLEND_MAX)
        return real_max(amount, full * share);
    if (blend == SCONCE_BLEND_SCREEN)
        return screened(real_of(full), amount, share);
    if (blend == SCONCE_BLEND_SUBTRACT)
        return amount - full * share;
    if (blend == SCONCE_BLEND_MIX)
        return amount + full * share - weight * amount;
    return amount + full * share;
}

/* An added light is rounded by itself, with the dither's `offset`. Its codes are this, truncated.
 */
REAL_INLINE real added_codes(int32_t largest, real share, real offset) {
    return ready_to_truncate((double)largest * share + offset, largest);
}

/* A channel's code after a light is blended into it. */
REAL_INLINE real_word blended_code(sconce_blend blend, int32_t largest, real_word code, real share,
                                   real weight, real offset) {
    if (blend == SCONCE_BLEND_ADD)
        return word_min(code + truncated(added_codes(largest, share, offset)), largest);
    const real amount = blended_amount(blend, largest, real_of_word(code), share, weight);
    return rounded_up_to(real_max(amount, real_of(0)), largest);
}

/* The same for a format without codes, which may go below 0. */
REAL_INLINE real blended_value(const light_coding *coding, real value, real share, real weight) {
    const real sum = blended_amount(coding->blend, 1, value, share, weight);
    return coding->format == SCONCE_FORMAT_RGB16F ? half(sum) : sum;
}

/* Either of those, for a code or a value held as a real. */
REAL_INLINE real blended_sample(const light_coding *coding, int32_t channel, real sample,
                                real share, real weight, real offset) {
    if (!has_codes(coding))
        return blended_value(coding, sample, share, weight);
    return real_of_word(blended_code(coding->blend, coding->largest[channel], truncated(sample),
                                     share, weight, offset));
}

/* What a sample becomes once all the lights are in. */
REAL_INLINE real settled_sample(real sample) {
    return real_max(sample, real_of(0));
}

/* --- Over ranges. Here a share is in the buffer's own units, as its amounts are. --- */

/* What a mixing light leaves of an amount, which may be below 0. The weight is from 0 to 1. */
static inline interval left_by_mix(interval amount, interval weight) {
    const interval left = one_minus(weight);
    const real zero = real_of(0);
    return (interval){amount.low * choose(is_less(amount.low, zero), left.high, left.low),
                      amount.high * choose(is_less(amount.high, zero), left.low, left.high)};
}

/* As blended_amount. A mixing light's share and weight are taken to vary apart. So the range also
 * holds an engine that dims the one faster than the other in a penumbra, where the picture is then
 * darkest between hidden and whole. */
REAL_INLINE interval blended_range(sconce_blend blend, interval full, interval amount,
                                   interval share, interval weight) {
    if (blend == SCONCE_BLEND_MAX)
        return interval_max(amount, share);
    if (blend == SCONCE_BLEND_SUBTRACT)
        return (interval){amount.low - share.high, amount.high - share.low};
    if (blend != SCONCE_BLEND_SCREEN)
        return interval_plus(blend == SCONCE_BLEND_MIX ? left_by_mix(amount, weight) : amount,
                             share);
    /* It rises with the amount and with the share, so each end comes from the same end of each. */
    return (interval){screened(full.low, amount.low, share.low / full.low),
                      screened(full.high, amount.high, share.high / full.high)};
}

/* Which of the two binary16 numbers around a value a store may take. */
typedef enum half_rounding { HALF_NEAREST, HALF_TOWARD_ZERO, HALF_EITHER } half_rounding;

/* As half. */
static inline interval half_range(interval value, half_rounding rounding) {
    if (rounding == HALF_NEAREST)
        return (interval){half(value.low), half(value.high)};
    const real below = half_spacing(value.low), above = half_spacing(value.high);
    const real_test cuts = in_every_lane(rounding == HALF_TOWARD_ZERO);
    const real low = value.low / below, high = value.high / above;
    const real bottom =
                   choose(both(cuts, is_less(low, real_of(0))), -real_floor(-low), real_floor(low)),
               top = choose(both(cuts, is_positive(high)), real_floor(high), -real_floor(-high));
    return interval_clamped((interval){bottom * below, top * above}, -LARGEST_HALF, LARGEST_HALF);
}

#endif
