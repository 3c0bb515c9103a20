/* N.L: how squarely the surface faces a light that hangs at a height above it. */
#ifndef SCONCE_LIGHT_FACTORS_N_DOT_L_H
#define SCONCE_LIGHT_FACTORS_N_DOT_L_H

#include "light/facing.h"

static inline bool has_n_dot_l(const sconce_light *given, bool has_edges) {
    (void)has_edges;
    return given->height > 0;
}

static inline factor_numbers n_dot_l_numbers(const sconce_light *given,
                                             const prepared_light *light) {
    (void)given;
    const light_way way = way_of(light);
    return (factor_numbers){
        {way.from.x, way.from.y, way.height, light->radius > 0 ? way.height / light->radius : 0}};
}

static inline void n_dot_l_value(const prepared_light *light, const double own[4], lit_span *span,
                                 span_row *out) {
    (void)own;
    const light_way way = way_of(light);
    const bool is_mapped = find_normals(span);
    FOR_SPAN(span) {
        const real_triple v = toward_light(&way, span->x[i], span->y[i]);
        if (!is_mapped) {
            (*out)[i] = v.z / real_sqrt(triple_dot(v, v));
            continue;
        }
        const real_triple normal = normal_of(span->normal[i]);
        const real cosine =
            triple_dot(normal, v) / real_sqrt(triple_dot(v, v) * triple_dot(normal, normal));
        /* A pixel with no normal faces every light. */
        (*out)[i] =
            choose(has_no_normal(span->normal[i]), real_of(1), real_max(cosine, real_of(0)));
    }
}

static inline void n_dot_l_range(const prepared_light *light, const double own[4],
                                 const range_point *here, interval *out) {
    (void)own;
    const uncertain_way way = way_over(light, here);
    interval found = NO_INTERVAL;
    for (int32_t i = 0; i < count_normals(here->surface); i++) {
        const uncertain_normal normal = normal_over(here->surface, i);
        found = hull_over_normal(found, &normal, cosine_between(&normal, &way), 1);
    }
    *out = shaded_cosine(found, here->errors);
}

static inline const factor_glsl *n_dot_l_glsl(const prepared_light *light, const double own[4],
                                              draw_setting setting) {
    (void)own;
#define FACING(...)                                                                                \
    { .shared = {__VA_ARGS__, "facing"}, .reads = "place", .statements = "light *= facing();\n" }
    static const factor_glsl variants[2][2] = FACING_VARIANTS(FACING);
#undef FACING
    return &variants[is_placed_sun(light)][setting.has_normal_buffer];
}

static const light_factor N_DOT_L_FACTOR = {
    .key = "height",
    .name = "n_dot_l",
    .label = "n.l",
    .is_in = has_n_dot_l,
    .value = n_dot_l_value,
    .range = n_dot_l_range,
    .roundings = 1,
    .glsl = n_dot_l_glsl,
    .numbers = n_dot_l_numbers,
    .attribute = "place",
    .attribute_holds = "on screen: the source or the way to a sun, the height, and height / radius",
};

#endif
