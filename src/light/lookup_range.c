#include "light/lookup_range.h"

enum { MOST_TEXELS_ALONG = 32 };

static interval mixture(interval a, interval b, double weight) {
    return (interval){a.low + (b.low - a.low) * weight, a.high + (b.high - a.high) * weight};
}

/* Between four texels a filter is linear each way, so its extremes are at the weights' ends. */
static void add_cell(const texture *source, int32_t i, int32_t j, interval across, interval down,
                     interval found[4]) {
    interval texels[4][4];
    for (int32_t corner = 0; corner < 4; corner++)
        source->fetch(source->context, i + (corner & 1 && across.high > 0),
                      j + (corner & 2 && down.high > 0), texels[corner]);
    for (int32_t c = 0; c < source->channels; c++) {
        interval mixed = NO_INTERVAL, unmixed = NO_INTERVAL;
        for (int32_t corner = 0; corner < 4; corner++) {
            const double x = corner & 1 ? across.high : across.low;
            mixed = hull(mixed, mixture(mixture(texels[0][c], texels[1][c], x),
                                        mixture(texels[2][c], texels[3][c], x),
                                        corner & 2 ? down.high : down.low));
            unmixed = hull(unmixed, texels[corner][c]);
        }
        /* No rounding takes a mixture past the values that it mixes. */
        mixed = (interval){mixed.low - 2 * source->step_error, mixed.high + source->step_error};
        found[c] = hull(found[c], interval_clamped(mixed, unmixed.low, unmixed.high));
    }
}

static void add_texel(const texture *source, int32_t i, int32_t j, interval found[4]) {
    interval texel[4];
    source->fetch(source->context, i, j, texel);
    for (int32_t c = 0; c < source->channels; c++)
        found[c] = hull(found[c], texel[c]);
}

static interval weights_in(interval position, int32_t cell) {
    return interval_clamped(interval_plus(position, exactly(-cell)), 0, 1);
}

bool sconce_look_up_over(const texture *source, interval x, interval y, interval found[4]) {
    const bool linear = source->filter == SCONCE_FILTER_LINEAR;
    const interval to_centres = exactly(linear ? -0.5 : 0);
    x = interval_clamped(interval_plus(x, to_centres), 0, source->size.width - 1);
    y = interval_clamped(interval_plus(y, to_centres), 0, source->size.height - 1);
    if (!(x.high - x.low < MOST_TEXELS_ALONG && y.high - y.low < MOST_TEXELS_ALONG))
        return false;
    found[0] = found[1] = found[2] = found[3] = NO_INTERVAL;
    for (int32_t j = (int32_t)y.low; j <= y.high; j++)
        for (int32_t i = (int32_t)x.low; i <= x.high; i++)
            if (linear)
                add_cell(source, i, j, weights_in(x, i), weights_in(y, j), found);
            else
                add_texel(source, i, j, found);
    return true;
}
