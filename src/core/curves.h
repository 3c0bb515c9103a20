/* The curve between a picture's codes and the amounts that light multiplies: none, sRGB's, or a
 * plain power. */
#ifndef SCONCE_CORE_CURVES_H
#define SCONCE_CORE_CURVES_H

#include "core/elementary.h"

#include <sconce/frame.h>

typedef struct color_curve {
    bool is_used; /* if not, light multiplies the codes as they are */
    double gamma; /* 0 for sRGB */
} color_curve;

static inline color_curve curve_of(const sconce_frame *frame) {
    return (color_curve){frame->linear_light, frame->gamma};
}

/* These five take and give values from 0 to 1. */

REAL_INLINE real srgb_decoded(real value) {
    return choose(is_at_most(value, real_of(0.04045)), value / 12.92,
                  real_power((value + 0.055) / 1.055, real_of(2.4)));
}

REAL_INLINE real srgb_encoded(real value) {
    const real curved = real_power(real_max(value, real_of(0.003)), real_of(1 / 2.4));
    return choose(is_at_most(value, real_of(0.0031308)), 12.92 * value, 1.055 * curved - 0.055);
}

/* A value under 2^-100 counts as 0, which no gamma that is allowed lifts to half a code. */
REAL_INLINE real plain_power(real value, double exponent) {
    const real least = real_of(0x1p-100);
    return choose(is_less(value, least), real_of(0),
                  real_power(real_max(value, least), real_of(exponent)));
}

/* A gamma of 0 stands for sRGB. */
REAL_INLINE real gamma_decoded(double gamma, real value) {
    return gamma == 0 ? srgb_decoded(value) : plain_power(value, gamma);
}

REAL_INLINE real gamma_encoded(double gamma, real value) {
    return gamma == 0 ? srgb_encoded(value) : plain_power(value, 1 / gamma);
}

/* An amount is what light multiplies, and what layers add up: the code itself or, with a curve, its
 * linear value from 0 to 1. */

static inline double amount_of_white(color_curve curve) {
    return curve.is_used ? 1 : 255;
}

REAL_INLINE real amount_of_code(color_curve curve, real code) {
    return curve.is_used ? gamma_decoded(curve.gamma, code / 255.0) : code;
}

/* Not yet rounded, and past 255 for an amount past white. */
REAL_INLINE real code_of_amount(color_curve curve, real amount) {
    if (!curve.is_used)
        return amount;
    const real encoded = gamma_encoded(curve.gamma, real_min(amount, real_of(1)));
    return 255.0 * choose(is_less(amount, real_of(1)), encoded, amount);
}

#endif
