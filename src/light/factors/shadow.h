/* What occluders leave of a light: 1 - shadow * hidden, where `hidden` is how much of its source a
 * point cannot see. */
#ifndef SCONCE_LIGHT_FACTORS_SHADOW_H
#define SCONCE_LIGHT_FACTORS_SHADOW_H

#include "light/factors/factor.h"

static inline bool has_shadow(const sconce_light *given, bool has_edges) {
    return given->shadow > 0 && has_edges;
}

static inline void find_hidden(shadow_source source, lit_span *span) {
    const light_surroundings *around = span->around;
    for (int32_t n = 0; n < span->count * REAL_LANES; n++) {
        const point at = {lane_of(span->x, n), lane_of(span->y, n)};
        set_lane(span->hidden, n,
                 around ? sconce_hidden_share_quickly(around->edges, source,
                                                      shadow_target(&around->eye, at))
                        : 0);
    }
}

static inline void shadow_value(const prepared_light *light, const double own[4], lit_span *span,
                                span_row *out) {
    (void)own;
    const double strength = light->shape->shadow;
    if (!span->has_hidden)
        find_hidden(light->shape->source, span);
    FOR_SPAN(span) {
        (*out)[i] = 1.0 - strength * span->hidden[i];
    }
}

static const light_factor SHADOW_FACTOR = {
    .key = "shadow",
    .is_in = has_shadow,
    .value = shadow_value,
};

#endif
