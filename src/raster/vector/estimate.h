/* Binary32 arithmetic that carries a bound on its own error. The plain model's result lies within
 * `error` of `value`. An error that is infinite or a NaN means that nothing is known. */
#ifndef SCONCE_RASTER_VECTOR_ESTIMATE_H
#define SCONCE_RASTER_VECTOR_ESTIMATE_H

#include "raster/vector/power.h"

#include <math.h>

typedef struct estimate {
    vf value, error;
} estimate;

/* One rounding, with a little over for the roundings of the bounds themselves and of the model. */
#define ROUNDING (1.01F * 0x1p-24F)

/* Covers underflow, and keeps the bounds themselves clear of subnormals, which are slow. */
#define LEAST_ERROR 0x1p-50F

/* More than the margin by which the definition settles ties. */
#define NEAR_TIE 0x1p-29F

INLINE estimate exactly(float value) {
    return (estimate){vf_all(value), vf_all(0)};
}

/* A result that was rounded once, from operands whose errors add up to `carried`. */
INLINE estimate rounded_once(vf value, vf carried) {
    return (estimate){value, vf_mad(vf_abs(value), vf_all(ROUNDING), carried)};
}

INLINE estimate estimate_of(double value) {
    return rounded_once(vf_all((float)value), vf_all(LEAST_ERROR));
}

/* The bound holds only where `measure` is under `limit`. */
INLINE estimate known_below(vf measure, float limit, estimate a) {
    return (estimate){a.value, vf_if_less(measure, vf_all(limit), a.error, vf_all(INFINITY))};
}

INLINE estimate negated(estimate a) {
    return (estimate){-a.value, a.error};
}

INLINE estimate plus(estimate a, estimate b) {
    return rounded_once(a.value + b.value, a.error + b.error);
}

INLINE estimate minus(estimate a, estimate b) {
    return rounded_once(a.value - b.value, a.error + b.error);
}

INLINE estimate times(estimate a, estimate b) {
    const vf from_a = vf_mad(vf_abs(b.value) + b.error, a.error, vf_all(LEAST_ERROR));
    return rounded_once(a.value * b.value, vf_mad(vf_abs(a.value), b.error, from_a));
}

INLINE estimate divided(estimate a, estimate b) {
    const vf reciprocal = vf_reciprocal(b.value), per_size = vf_abs(reciprocal);
    const vf value = a.value * reciprocal, doubt = b.error * per_size;
    const vf error = vf_mad(vf_abs(value), doubt + 4 * ROUNDING, a.error * per_size);
    /* The second term rules out a divisor so large that its reciprocal underflows. */
    return known_below(vf_mad(vf_abs(b.value), vf_all(0x1p-100F), doubt), 0x1p-8F,
                       (estimate){value, vf_mad(error, vf_all(1.01F), vf_all(LEAST_ERROR))});
}

/* Where one is surely the less, only its error counts. */
INLINE estimate least_of(estimate a, estimate b) {
    const vf both = a.error + b.error, gap = b.value - a.value;
    return (estimate){vf_if_less(a.value, b.value, a.value, b.value),
                      vf_if_less(both, gap, a.error, vf_if_less(both, -gap, b.error, both))};
}

INLINE estimate most_of(estimate a, estimate b) {
    return negated(least_of(negated(a), negated(b)));
}

INLINE estimate saturated(estimate a) {
    return least_of(most_of(a, exactly(0)), exactly(1));
}

INLINE estimate smoothed(estimate t) {
    t = saturated(t);
    const vf value = t.value * t.value * vf_mad(t.value, vf_all(-2), vf_all(3));
    return (estimate){value, vf_mad(value, vf_all(5 * ROUNDING),
                                    vf_mad(t.error, vf_all(1.51F), vf_all(LEAST_ERROR)))};
}

INLINE estimate stepped(estimate threshold, estimate x) {
    const estimate past = minus(x, threshold);
    return known_below(
        past.error + NEAR_TIE - vf_abs(past.value), 0,
        (estimate){vf_if_less(past.value, vf_all(0), vf_all(0), vf_all(1)), vf_all(0)});
}

INLINE estimate floored(estimate a) {
    const vf nearest = vf_nearest(a.value), rest = a.value - nearest;
    const vf margin = vf_mad(vf_abs(a.value), vf_all(0x1p-21F), a.error + NEAR_TIE);
    return known_below(margin - vf_abs(rest), 0,
                       (estimate){vf_if_less(rest, vf_all(0), nearest - 1.0F, nearest), vf_all(0)});
}

/* sqrt and pow are exactly 0 where their argument is surely negative. */
INLINE estimate zero_if_negative(estimate argument, estimate result) {
    const vf most = argument.value + argument.error, zero = vf_all(0);
    return (estimate){vf_if_less(most, zero, zero, result.value),
                      vf_if_less(most, zero, zero, result.error)};
}

INLINE estimate root_of(estimate a) {
    const vf root = V(sqrt_ps)(vf_if_less(a.value, vf_all(0), vf_all(0), a.value));
    return zero_if_negative(a, rounded_once(root, a.error * 1.01F / (root + 0x1p-100F)));
}

INLINE estimate exp2_of(estimate a) {
    const vf low = vf_all(-60), high = vf_all(60);
    const vf value =
        vf_exp2(vf_if_less(low, a.value, vf_if_less(a.value, high, a.value, high), low));
    const vf error =
        vf_mad(value, vf_mad(a.error, vf_all(0.72F), vf_all(5 * ROUNDING)), vf_all(LEAST_ERROR));
    return known_below(a.value, 60, known_below(a.error, 0x1p-5F, (estimate){value, error}));
}

INLINE estimate power_of(estimate x, estimate y) {
    const vf doubt = x.error * vf_reciprocal_or_more(x.value);
    estimate logarithm =
        rounded_once(vf_log2(x.value), vf_mad(doubt, vf_all(1.5F), vf_all(LOG2_ERROR)));
    logarithm = known_below(doubt, 0x1p-6F, known_below(-x.value, -NEAR_TIE, logarithm));
    return zero_if_negative(x, exp2_of(times(y, known_below(x.value, 0x1p60F, logarithm))));
}

/* At and under the tie margin, the model's 0 is within that margin of this. */
INLINE estimate whole_power_of(estimate x, int32_t exponent) {
    x.value = vf_if_less(x.value, vf_all(0), vf_all(0), x.value);
    estimate power = x;
    for (int32_t i = 1; i < exponent; i++)
        power = times(power, x);
    return (estimate){power.value, power.error + NEAR_TIE};
}

#endif
