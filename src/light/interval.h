/* Intervals. Carrying both ends through a monotonic step is exact even where its slope has no
 * bound, as at a light's rim. */
#ifndef SCONCE_LIGHT_INTERVAL_H
#define SCONCE_LIGHT_INTERVAL_H

#include "core/geometry.h"

typedef struct interval {
    double low, high;
} interval;

static inline interval exactly(double value) {
    return (interval){value, value};
}

static inline interval around(double value, double error) {
    return (interval){value - error, value + error};
}

static inline interval padded(interval a, double error) {
    return (interval){a.low - error, a.high + error};
}

/* Where a hull starts. */
#define NO_INTERVAL ((interval){HUGE_VAL, -HUGE_VAL})

static inline interval hull(interval a, interval b) {
    return (interval){lesser(a.low, b.low), greater(a.high, b.high)};
}

static inline double middle_of(interval a) {
    return (a.low + a.high) / 2;
}

static inline interval interval_plus(interval a, interval b) {
    return (interval){a.low + b.low, a.high + b.high};
}

static inline interval one_minus(interval a) {
    return (interval){1 - a.high, 1 - a.low};
}

static inline interval interval_max(interval a, interval b) {
    return (interval){greater(a.low, b.low), greater(a.high, b.high)};
}

static inline interval interval_clamped(interval a, double low, double high) {
    return (interval){clamp(a.low, low, high), clamp(a.high, low, high)};
}

/* The next three are for ends of 0 or more. */

static inline interval interval_times(interval a, interval b) {
    return (interval){a.low * b.low, a.high * b.high};
}

static inline interval interval_scaled(interval a, double factor) {
    return interval_times(a, exactly(factor));
}

static inline interval with_error(interval a, double relative, double absolute) {
    return (interval){a.low * (1 - relative) - absolute, a.high * (1 + relative) + absolute};
}

/* The codes from 0 to `largest` within `reach` of it: rounding, for a reach of one half. */
static inline interval codes_near(interval a, double reach, double largest) {
    const double low = clamp(a.low + 1 - reach, 0, largest);
    const double from_top = clamp(largest - a.high + 1 - reach, 0, largest);
    return (interval){(int32_t)low, largest - (int32_t)from_top};
}

#endif
