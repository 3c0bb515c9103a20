/* pixel.h over intervals, for verify. Amounts here run from 0 to 255, also with a curve. */
#ifndef SCONCE_COMPOSE_PIXEL_RANGE_H
#define SCONCE_COMPOSE_PIXEL_RANGE_H

#include "core/curves.h"
#include "light/interval.h"

#include <math.h>

/* The curves, for the diagnosis' estimates. They take the C library's power, which is faster than
 * our own on single numbers. */
static inline double decoded_end(double gamma, double value) {
    if (gamma > 0)
        return pow(value, gamma);
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static inline double encoded_end(double gamma, double value) {
    if (gamma > 0)
        return pow(value, 1 / gamma);
    return value <= 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055;
}

/* As amount_of_code. */
static inline interval amounts_of_codes(color_curve curve, interval codes) {
    codes = interval_clamped(codes, 0, 255);
    if (!curve.is_used)
        return codes;
    return (interval){255.0 * gamma_decoded(curve.gamma, codes.low / 255.0),
                      255.0 * gamma_decoded(curve.gamma, codes.high / 255.0)};
}

/* As code_of_amount, but a curve stops at white. */
static inline interval codes_of_amounts(color_curve curve, interval amounts) {
    if (!curve.is_used)
        return amounts;
    amounts = interval_clamped(amounts, 0, 255);
    return (interval){255.0 * gamma_encoded(curve.gamma, amounts.low / 255.0),
                      255.0 * gamma_encoded(curve.gamma, amounts.high / 255.0)};
}

/* As laid_over. It rises with both amounts and is linear in `shown`, so its extremes are at the
 * ends. */
static inline interval laid_over_range(interval under, interval over, interval shown) {
    under = interval_clamped(under, 0, 255);
    over = interval_clamped(over, 0, 255);
    const real low = over.low - under.low, high = over.high - under.high;
    return (interval){under.low + real_min(low * shown.low, low * shown.high),
                      under.high + real_max(high * shown.low, high * shown.high)};
}

#endif
