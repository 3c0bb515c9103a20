/* Intervals. Carrying both ends through a monotonic step is exact even where its slope has no
 * bound, as at a light's rim.
 *
 * The ends are reals, so a file that is built for an instruction set has an interval in each lane.
 */
#ifndef SCONCE_LIGHT_INTERVAL_H
#define SCONCE_LIGHT_INTERVAL_H

#include "core/geometry.h"
#include "simd/lane_tests.h"

typedef struct interval {
    real low, high;
} interval;

/* One interval, in any file. It is what passes between files of the two kinds. */
#if REAL_LANES == 1
typedef interval plain_interval;
#else
typedef struct plain_interval {
    double low, high;
} plain_interval;
#endif

REAL_INLINE plain_interval interval_in_lane(interval a, int32_t lane) {
    return (plain_interval){lane_of(&a.low, lane), lane_of(&a.high, lane)};
}

/* For each of `count` channels. */
REAL_INLINE void set_interval_lanes(interval *channels, int32_t lane, const plain_interval *values,
                                    int32_t count) {
    for (int32_t c = 0; c < count; c++) {
        set_lane(&channels[c].low, lane, values[c].low);
        set_lane(&channels[c].high, lane, values[c].high);
    }
}

REAL_INLINE int32_t whole_in_lane(real a, int32_t lane) {
    return (int32_t)lane_of(&a, lane);
}

REAL_INLINE point point_in_lane(real_point p, int32_t lane) {
    return (point){lane_of(&p.x, lane), lane_of(&p.y, lane)};
}

REAL_INLINE real_point at_every_lane(point p) {
    return (real_point){real_of(p.x), real_of(p.y)};
}

REAL_INLINE interval from_to(double low, double high) {
    return (interval){real_of(low), real_of(high)};
}

REAL_INLINE interval exactly(double value) {
    return from_to(value, value);
}

REAL_INLINE interval interval_of(real value) {
    return (interval){value, value};
}

REAL_INLINE interval around(real value, real error) {
    return (interval){value - error, value + error};
}

REAL_INLINE interval widened_by(interval a, real error) {
    return (interval){a.low - error, a.high + error};
}

REAL_INLINE interval padded(interval a, double error) {
    return widened_by(a, real_of(error));
}

REAL_INLINE interval choose_interval(real_test test, interval if_so, interval if_not) {
    return (interval){choose(test, if_so.low, if_not.low), choose(test, if_so.high, if_not.high)};
}

/* Where a hull starts. */
#define NO_INTERVAL from_to(HUGE_VAL, -HUGE_VAL)

REAL_INLINE interval hull(interval a, interval b) {
    return (interval){real_min(a.low, b.low), real_max(a.high, b.high)};
}

REAL_INLINE real middle_of(interval a) {
    return (a.low + a.high) / 2.0;
}

REAL_INLINE interval interval_plus(interval a, interval b) {
    return (interval){a.low + b.low, a.high + b.high};
}

REAL_INLINE interval one_minus(interval a) {
    return (interval){1.0 - a.high, 1.0 - a.low};
}

REAL_INLINE interval interval_max(interval a, interval b) {
    return (interval){real_max(a.low, b.low), real_max(a.high, b.high)};
}

REAL_INLINE interval interval_clamped(interval a, double low, double high) {
    return (interval){real_clamp(a.low, low, high), real_clamp(a.high, low, high)};
}

REAL_INLINE interval interval_floor(interval a) {
    return (interval){real_floor(a.low), real_floor(a.high)};
}

/* The next three are for ends of 0 or more. */

REAL_INLINE interval interval_times(interval a, interval b) {
    return (interval){a.low * b.low, a.high * b.high};
}

REAL_INLINE interval interval_scaled(interval a, double factor) {
    return interval_times(a, exactly(factor));
}

REAL_INLINE interval with_error(interval a, double relative, double absolute) {
    return (interval){a.low * (1 - relative) - absolute, a.high * (1 + relative) + absolute};
}

/* For a value from 0 to 2^31, where it needs no call to floor. */
REAL_INLINE real whole_part(real value) {
    return real_of_word(truncated(value));
}

/* The codes from 0 to `largest` within `reach` of it: rounding, for a reach of one half. */
REAL_INLINE interval codes_near(interval a, double reach, double largest) {
    const real low = real_clamp(a.low + 1.0 - reach, 0, largest);
    const real from_top = real_clamp(largest - a.high + 1.0 - reach, 0, largest);
    return (interval){whole_part(low), largest - whole_part(from_top)};
}

#endif
