/* All that a lookup may give when its position is known only within bounds: lookup.h over
 * intervals. */
#ifndef SCONCE_LIGHT_LOOKUP_RANGE_H
#define SCONCE_LIGHT_LOOKUP_RANGE_H

#include "light/interval.h"

enum { MOST_TEXELS_ALONG = 32 };

/* A position in texels, as the indices of the texels that it reads or lies between. */
REAL_INLINE interval position_over(interval position, int32_t size, sconce_filter filter) {
    const interval to_centres = exactly(filter == SCONCE_FILTER_LINEAR ? -0.5 : 0);
    return interval_clamped(interval_plus(position, to_centres), 0, size - 1);
}

/* A lookup among more texels than this is taken to give anything. */
REAL_INLINE real_test holds_few_texels(interval x, interval y) {
    return is_less(real_max(x.high - x.low, y.high - y.low), real_of(MOST_TEXELS_ALONG));
}

REAL_INLINE interval weights_in_cell(interval position, int32_t cell) {
    return interval_clamped(interval_plus(position, exactly(-cell)), 0, 1);
}

REAL_INLINE interval mixture(interval a, interval b, real weight) {
    return (interval){mixed(a.low, b.low, weight), mixed(a.high, b.high, weight)};
}

/* Between four texels a filter is linear each way, so its extremes are at the weights' ends.
 * `step_error` is what a value may lose in each of the filter's two steps, or half gain. */
REAL_INLINE interval filtered_over(const interval corners[4], interval across, interval down,
                                   double step_error) {
    const interval top_left = mixture(corners[0], corners[1], across.low),
                   top_right = mixture(corners[0], corners[1], across.high),
                   bottom_left = mixture(corners[2], corners[3], across.low),
                   bottom_right = mixture(corners[2], corners[3], across.high);
    const interval found = hull(
        hull(mixture(top_left, bottom_left, down.low), mixture(top_left, bottom_left, down.high)),
        hull(mixture(top_right, bottom_right, down.low),
             mixture(top_right, bottom_right, down.high)));
    /* No rounding takes a mixture past the values that it mixes. */
    const interval unmixed = hull(hull(corners[0], corners[1]), hull(corners[2], corners[3]));
    return (interval){real_min(real_max(found.low - 2 * step_error, unmixed.low), unmixed.high),
                      real_min(real_max(found.high + step_error, unmixed.low), unmixed.high)};
}

#endif
