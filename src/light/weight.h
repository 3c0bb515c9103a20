/* A light's weight: how much it covers what was there before. A mixing light replaces that much of
 * the light buffer, and a light-only layer shows that much.
 *
 *     w = min(opacity * F * cone * alpha * (1 - shadow * hidden * (1 - shadow_opacity)), 1)
 *
 * Each factor that has a part in it names one of these functions as its `weigh`. */
#ifndef SCONCE_LIGHT_WEIGHT_H
#define SCONCE_LIGHT_WEIGHT_H

#include "light/factors/factor.h"

static inline void weigh_by_value(const prepared_light *light, const real *value, lit_span *span) {
    (void)light;
    FOR_SPAN(span) {
        span->weight[i] *= value[i];
    }
}

static inline void weigh_by_alpha(const prepared_light *light, const real *value, lit_span *span) {
    (void)value;
    weigh_by_value(light, span->alpha, span);
}

static inline void weigh_by_shadow(const prepared_light *light, const real *value, lit_span *span) {
    (void)value;
    const double taken = light->shape->shadow * (1 - light->shape->shadow_opacity);
    FOR_SPAN(span) {
        span->weight[i] *= 1.0 - taken * span->hidden[i];
    }
}

/* These two come before the factors and after them. */

static inline void open_weight(const prepared_light *light, lit_span *span) {
    const real opacity = real_of(light->shape->opacity);
    FOR_SPAN(span) {
        span->weight[i] = opacity;
    }
}

static inline void limit_weight(lit_span *span) {
    FOR_SPAN(span) {
        span->weight[i] = real_min(span->weight[i], real_of(1));
    }
}

#endif
