/* How the passes store their results, as docs/arithmetic.md defines it. */
#ifndef SCONCE_RASTER_STORE_H
#define SCONCE_RASTER_STORE_H

#include "core/coding.h"
#include "core/real.h"

/* --- Diffuse pass --- */

/* round(n / 255), which is never a tie. */
static inline uint8_t over_255(int32_t n) {
    return (uint8_t)((n + 127) / 255);
}

static inline void blend_texel(const uint8_t texel[4], const uint8_t tint[4], uint8_t pixel[4]) {
    const int32_t alpha = over_255(texel[3] * tint[3]);
    for (int32_t c = 0; c < 3; c++)
        pixel[c] = over_255(over_255(texel[c] * tint[c]) * alpha + pixel[c] * (255 - alpha));
}

/* --- Light pass --- */

/* round(value), but no more than `most`. The value is above -1/2. */
REAL_INLINE real_word rounded_up_to(real value, double most) {
    return truncated(real_min(value + 0.5 + TIE_MARGIN, real_of(most)));
}

#define LARGEST_HALF 65504

/* The gap between binary16 numbers at a value of 0 or more. */
REAL_INLINE real half_spacing(real value) {
    const real power_of_two = real_of_bits(bits_of_real(value) & 0x7ff0000000000000);
    return real_max(power_of_two * 0x1p-10, real_of(0x1p-24));
}

REAL_INLINE real half(real value) {
    const real spacing = half_spacing(value);
    const real per_spacing = real_of_bits(0x7fe0000000000000 - bits_of_real(spacing)); /* exact */
    return real_min(real_floor(value * per_spacing + 0.5 + TIE_MARGIN) * spacing,
                    real_of(LARGEST_HALF));
}

/* In each of these, `share` is a light's share over the buffer's scale. */

/* q: what a light adds, in codes. `offset` is the dither's. */
REAL_INLINE real_word added_codes(double largest, real share, real offset) {
    return rounded_up_to(largest * share + offset, largest);
}

/* A channel's code after a light is blended into it. */
REAL_INLINE real_word blended_code(double largest, real_word code, real share, real offset) {
    return truncated(
        real_min(real_of_word(code + added_codes(largest, share, offset)), real_of(largest)));
}

/* The same for a format without codes. */
REAL_INLINE real blended_value(const light_coding *coding, real value, real share) {
    return coding->format == SCONCE_FORMAT_RGB16F ? half(value + share) : value + share;
}

/* --- Composite --- */

REAL_INLINE real_word composite(real diffuse, real light, double scale) {
    return rounded_up_to(diffuse * light * scale, 255);
}

#endif
