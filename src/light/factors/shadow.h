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

/* shadow * hidden. A mask of 8 bits may hold what a partial shadow leaves. */
static inline interval taken_over(double strength, interval hidden, const shader_errors *errors) {
    const real error =
        choose(is_positive(hidden.high), real_of(strength < 1 ? errors->mask : 0), real_of(0));
    return interval_clamped(widened_by(interval_scaled(hidden, strength), error), 0, 1);
}

static inline void shadow_range(const prepared_light *light, const double own[4],
                                const range_point *here, interval *out) {
    (void)own;
    *out = one_minus(taken_over(light->shape->shadow, here->found->hidden, here->errors));
}

static inline const factor_glsl *shadow_glsl(const prepared_light *light, const double own[4],
                                             draw_setting setting) {
    (void)light, (void)own;
#define SHADED(...)                                                                                \
    {                                                                                              \
        {.shared = {__VA_ARGS__}, .statements = "light *= 1.0 - u_shadow * hidden();\n"}, {        \
            .shared = {__VA_ARGS__, "shade"}, .statements = "shade(light, weight);\n"              \
        }                                                                                          \
    }
    static const factor_glsl variants[][2] = {[SHADOWS_STENCIL] = SHADED("stencilled shadow"),
                                              [SHADOWS_MASKS] = SHADED("sizes", "masked shadow")};
#undef SHADED
    return setting.shadows == SHADOWS_NONE ? NULL : &variants[setting.shadows][setting.is_weighed];
}

static const light_factor SHADOW_FACTOR = {
    .key = "shadow",
    .name = "unshadowed",
    .label = "shadow",
    .is_in = has_shadow,
    .value = shadow_value,
    .range = shadow_range,
    .roundings = 2,
    .glsl = shadow_glsl,
};

#endif
