/* How the diffuse pass and the composite store their results. See docs/reference/arithmetic.md. */
#ifndef SCONCE_RASTER_STORE_H
#define SCONCE_RASTER_STORE_H

#include "light/blend.h"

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

/* --- Composite --- */

REAL_INLINE real_word composite(real diffuse, real light, double scale) {
    return rounded_up_to(diffuse * light * scale, 255);
}

#endif
