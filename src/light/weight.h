/* A light's cover is F * cone * alpha: how much of it lies over a point, whatever the surface there
 * and whatever hides it. Two things are made from that.
 *
 * Its weight is how much a mixing light replaces of the light buffer, and how much a light-only
 * layer shows. With `taken` = shadow * hidden:
 *
 *     w = min(opacity * cover * (1 - taken * (1 - shadow_opacity)), 1)
 *
 * And the colour of its shadows adds shadow_color * cover * taken * shadow_opacity to its share. */
#ifndef SCONCE_LIGHT_WEIGHT_H
#define SCONCE_LIGHT_WEIGHT_H

#include "light/factors/table.h"

/* A specular layer shows only highlights, and so none of the shadows' colour. */
static inline bool shows_shadow_color(feature_set features) {
    return (features & (HAS_SHADOW_COLOR | HAS_SHADOW | HAS_SPECULAR)) ==
           (HAS_SHADOW_COLOR | HAS_SHADOW);
}

/* --- Values. Until close_weight, span->weight holds the cover. --- */

static inline void open_weight(lit_span *span) {
    FOR_SPAN(span) {
        span->weight[i] = real_of(1);
    }
}

static inline void cover_by(const real *value, lit_span *span) {
    FOR_SPAN(span) {
        span->weight[i] *= value[i];
    }
}

static inline void add_shadow_color(const light_shape *shape, feature_set features,
                                    lit_span *span) {
    const bool shows = shows_shadow_color(features);
    /* Red goes last, since the other channels may still share its row. */
    for (int32_t c = 2; c >= 0; c--) {
        const real *const before = span->product[c];
        const double lit = shape->lit_part[c];
        const double shade = shape->shade_part[c] * shape->shadow * shape->shadow_opacity;
        FOR_SPAN(span) {
            span->products[c][i] =
                lit * before[i] + (shows ? shade * span->hidden[i] * span->weight[i] : real_of(0));
        }
        span->product[c] = span->products[c];
    }
}

static inline void close_weight(const light_shape *shape, feature_set features, lit_span *span) {
    if (features & HAS_SHADOW_COLOR)
        add_shadow_color(shape, features, span);
    const double opacity = shape->opacity, lost = shape->shadow * (1 - shape->shadow_opacity);
    FOR_SPAN(span) {
        const real left = features & HAS_SHADOW ? 1.0 - lost * span->hidden[i] : real_of(1);
        span->weight[i] = real_min(opacity * span->weight[i] * left, real_of(1));
    }
}

/* --- Ranges --- */

/* taken * shadow_opacity. An engine may instead fade the colour and the weight apart, and then
 * multiply them. In a penumbra that gives taken * (1 - taken * (1 - shadow_opacity)), which is
 * more, and is greatest where taken is 1 / (2 - 2 * shadow_opacity). */
static inline interval shade_over(const light_shape *shape, interval hidden, interval taken) {
    const interval defined = interval_scaled(taken, shape->shadow_opacity);
    const double lost = 1 - shape->shadow_opacity;
    const real peak = real_min(real_max(real_of(0.5 / greater(lost, 0.5)), taken.low), taken.high);
    return (interval){defined.low, choose(is_less(hidden.low, hidden.high),
                                          peak * (1.0 - peak * lost), defined.high)};
}

/* close_weight over intervals, for the product and the hidden share that are in `found`. */
static inline void close_weight_over(const light_shape *shape, feature_set features, interval cover,
                                     const shader_errors *errors, light_intervals *found) {
    const interval taken = taken_over(shape->shadow, found->hidden, errors);
    const interval shade = shows_shadow_color(features)
                               ? interval_times(cover, shade_over(shape, found->hidden, taken))
                               : exactly(0);
    for (int32_t c = 0; features & HAS_SHADOW_COLOR && c < 3; c++)
        found->product[c] = interval_plus(interval_scaled(found->product[c], shape->lit_part[c]),
                                          interval_scaled(shade, shape->shade_part[c]));
    /* In a shadow, each of two subtractions from 1 may leave an error of a step. */
    const double error = shape->shadow_opacity > 0 ? 2 * errors->unit : 0;
    const interval left = widened_by(one_minus(interval_scaled(taken, 1 - shape->shadow_opacity)),
                                     choose(is_positive(taken.high), real_of(error), real_of(0)));
    found->weight =
        interval_scaled(interval_times(cover, interval_clamped(left, 0, 1)), shape->opacity);
}

#endif
