/* What occluders leave of a light: 1 - shadow * hidden, where `hidden` is how much of its source a
 * point cannot see. */
#ifndef SCONCE_LIGHT_FACTORS_SHADOW_H
#define SCONCE_LIGHT_FACTORS_SHADOW_H

#include "light/factors/factor.h"
#include "light/shadow_range.h"
#include "light/weight.h"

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

static inline interval hidden_over(shadow_source source, const range_point *here) {
    const range_span *span = here->span;
    if (!span->around)
        return here->surface->hidden;
    const view *eye = &span->around->eye;
    const point target = shadow_target(eye, here->at);
    if (here->moved == 0)
        return exactly(sconce_hidden_share_quickly(span->around->edges, source, target));
    return sconce_hidden_around(span->around->edges, source, target,
                                (here->moved + span->shadow_margin) / eye->zoom,
                                span->drift / eye->zoom);
}

static inline void shadow_range(const prepared_light *light, const double own[4],
                                const range_point *here, interval *out) {
    (void)own;
    const double strength = light->shape->shadow;
    const interval hidden = here->found->hidden = hidden_over(light->shape->source, here);
    /* A mask of 8 bits may hold what a partial shadow leaves. */
    const double error = strength < 1 && hidden.high > 0 ? here->errors->mask : 0;
    *out = interval_clamped(padded(one_minus(interval_scaled(hidden, strength)), error), 0, 1);
}

static inline const factor_glsl *shadow_glsl(const prepared_light *light, const double own[4],
                                             draw_setting setting) {
    (void)light, (void)own;
    static const factor_glsl stencil = {
        .declarations =
            "uniform float u_shadow; // the strength; the stencil keeps this draw in shadow\n",
        .statements = "light *= 1.0 - u_shadow;\n",
    };
    static const factor_glsl masks = {
        .shared = {"sizes"},
        .declarations =
            "uniform float u_shadow; // the strength\n"
            "uniform mediump sampler2D u_hidden0, u_hidden1, u_hidden2, u_hidden3;\n"
            "\n"
            "// Each channel of each mask holds how much of a sixteenth of the source is hidden.\n"
            "float hidden() {\n"
            "    vec2 at = gl_FragCoord.xy / u_buffer_size;\n"
            "    vec4 sum = texture2D(u_hidden0, at);\n"
            "    sum += texture2D(u_hidden1, at);\n"
            "    sum += texture2D(u_hidden2, at);\n"
            "    sum += texture2D(u_hidden3, at);\n"
            "    return dot(sum, vec4(1.0 / 16.0));\n"
            "}\n",
        .statements = "light *= 1.0 - u_shadow * hidden();\n",
    };
    return setting.shadows == SHADOWS_NONE      ? NULL
           : setting.shadows == SHADOWS_STENCIL ? &stencil
                                                : &masks;
}

static const light_factor SHADOW_FACTOR = {
    .key = "shadow",
    .name = "unshadowed",
    .label = "shadow",
    .is_in = has_shadow,
    .value = shadow_value,
    .weigh = weigh_by_shadow,
    .range = shadow_range,
    .roundings = 2,
    .glsl = shadow_glsl,
};

#endif
