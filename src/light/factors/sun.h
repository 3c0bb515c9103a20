/* A sun's falloff, which is 1 everywhere. What else sets a sun apart is its source. */
#ifndef SCONCE_LIGHT_FACTORS_SUN_H
#define SCONCE_LIGHT_FACTORS_SUN_H

#include "light/factors/factor.h"

static inline bool has_sun(const sconce_light *given, bool has_edges) {
    (void)has_edges;
    return is_sun(given);
}

static inline void sun_value(const prepared_light *light, const double own[4], lit_span *span,
                             span_row *out) {
    (void)light, (void)own;
    FOR_SPAN(span) {
        (*out)[i] = real_of(1);
    }
}

static inline void sun_range(const prepared_light *light, const double own[4],
                             const range_point *here, interval *out) {
    (void)light, (void)own, (void)here;
    *out = exactly(1);
}

static inline const factor_glsl *sun_glsl(const prepared_light *light, const double own[4],
                                          draw_setting setting) {
    (void)light, (void)own, (void)setting;
    return NULL;
}

static const light_factor SUN_FACTOR = {
    .key = "direction",
    .name = "falloff",
    .is_in = has_sun,
    .value = sun_value,
    .range = sun_range,
    .glsl = sun_glsl,
};

#endif
