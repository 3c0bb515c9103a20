/* Intervals. Every step of the pipeline is monotonic, so carrying the two ends through it is exact
 * even where slopes are unbounded, as at a light's rim. */
#ifndef SCONCE_VERIFY_ENVELOPE_SPAN_H
#define SCONCE_VERIFY_ENVELOPE_SPAN_H

#include "verify/envelope/port.h"

typedef struct span {
    double low, high;
} span;

static inline span span_at(double value) {
    return (span){value, value};
}

static inline span span_hull(span a, span b) {
    return (span){lesser(a.low, b.low), greater(a.high, b.high)};
}

static inline span span_plus(span a, span b) {
    return (span){a.low + b.low, a.high + b.high};
}

/* For ends of 0 or more. */
static inline span span_times(span a, span b) {
    return (span){a.low * b.low, a.high * b.high};
}

static inline span span_scaled(span a, double factor) {
    return span_times(a, span_at(factor));
}

static inline span span_widened(span a, double relative, double absolute) {
    return (span){a.low * (1 - relative) - absolute, a.high * (1 + relative) + absolute};
}

static inline span span_clamped(span a, double low, double high) {
    return (span){clamp(a.low, low, high), clamp(a.high, low, high)};
}

/* The codes from 0 to `largest` within `reach` of the span: rounding, for a reach of one half. */
static inline span span_rounded(span a, double reach, double largest) {
    const double low = clamp(a.low + 1 - reach, 0, largest);
    const double from_top = clamp(largest - a.high + 1 - reach, 0, largest);
    return (span){(int32_t)low, largest - (int32_t)from_top};
}

static inline double transferred(transfer curve, double value) {
    switch (curve) {
    case SRGB_ENCODE:
        return value <= 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055;
    case SRGB_DECODE:
        return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
    case GAMMA_ENCODE:
        return pow(value, 1 / 2.2);
    case GAMMA_DECODE:
        return pow(value, 2.2);
    default:
        return value;
    }
}

/* For values from 0 to 255, which may be rounded before the curve and after it. */
static inline span span_transferred(span a, transfer curve) {
    if (curve == AS_STORED)
        return a;
    a = span_scaled(span_clamped(span_hull(a, span_rounded(a, 0.6, 255)), 0, 255), 1 / 255.0);
    a = span_scaled((span){transferred(curve, a.low), transferred(curve, a.high)}, 255);
    return span_clamped(span_widened(a, 0, 0.6), 0, 255);
}

#endif
