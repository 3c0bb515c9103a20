/* A spotlight's cone: 1 inside the inner angle, 0 outside the outer, and a smooth step between. */
#ifndef SCONCE_LIGHT_FACTORS_CONE_H
#define SCONCE_LIGHT_FACTORS_CONE_H

#include "light/factors/factor.h"

static inline bool has_cone(const sconce_light *given, bool has_edges) {
    (void)has_edges;
    return given->has_cone;
}

/* Its numbers are the cosines of half of each angle. */
enum { COS_OUTER, COS_INNER };

static inline factor_numbers cone_numbers(const sconce_light *given, const prepared_light *light) {
    (void)light;
    if (!given->has_cone)
        return (factor_numbers){{0}};
    return (factor_numbers){{[COS_OUTER] = sconce_turn(given->cone.outer / 2.0).cosine,
                             [COS_INNER] = sconce_turn(given->cone.inner / 2.0).cosine}};
}

static inline void cone_value(const prepared_light *light, const double own[4], lit_span *span,
                              span_row *out) {
    (void)light;
    const double outer = own[COS_OUTER], width = own[COS_INNER] - outer;
    const double per_width = width == 0 ? 0 : 1 / width;
    const footprint space = span->space;
    const real *const d = distances_in(span);
    FOR_SPAN(span) {
        const real cosine = choose(is_equal(d[i], real_of(0)), real_of(1),
                                   in_own_space(&space, span->x[i], span->y[i]).x / d[i]);
        (*out)[i] = width == 0 ? formula_step(real_of(outer), cosine)
                               : smooth((cosine - outer) * per_width);
    }
}

/* cos(angle). Near the centre, a small move turns the direction a long way. */
static inline interval cosine_over(const uncertain_point *place, const shader_errors *errors) {
    const real length = real_length(place->u), off = place->most + 2 * errors->unit * length;
    const real_test has_direction = is_less(off, length);
    const real d = choose(has_direction, length, off + 1.0), turn_sine = off / d;
    const real turn_cosine = real_sqrt(1.0 - turn_sine * turn_sine), cosine = place->u.x / d;
    const interval turned_by = around(cosine * turn_cosine, real_abs(place->u.y) / d * turn_sine);
    return (interval){
        choose(both(has_direction, is_less(-turn_cosine, cosine)), turned_by.low, real_of(-1)),
        choose(both(has_direction, is_less(cosine, turn_cosine)), turned_by.high, real_of(1))};
}

static inline void cone_range(const prepared_light *light, const double own[4],
                              const range_point *here, interval *out) {
    (void)light;
    const shader_errors *errors = here->errors;
    /* The length, the division, and the cone's own two cosines. */
    const interval cosine = padded(cosine_over(&here->place, errors), 4 * errors->unit);
    const double outer = own[COS_OUTER], width = own[COS_INNER] - outer;
    const real side_cosine = real_of(outer - TIE_MARGIN);
    if (outer == -1 && width == 0)
        *out = exactly(1);
    else if (width == 0)
        *out = (interval){real_of_test(is_at_most(side_cosine, cosine.low)),
                          real_of_test(is_at_most(side_cosine, cosine.high))};
    else
        *out = smooth_over((interval){(cosine.low - outer) / width, (cosine.high - outer) / width},
                           errors);
}

static inline const factor_glsl *cone_glsl(const prepared_light *light, const double own[4],
                                           draw_setting setting) {
    (void)light, (void)setting;
    static const char cosine[] = "float cosine() {\n"
                                 "    float d = length(v_local);\n"
                                 "    return d > 0.0 ? clamp(v_local.x / d, -1.0, 1.0) : 1.0;\n"
                                 "}\n";
    static const factor_glsl hard = {
        .reads = "cone", .declarations = cosine, COVERING_BY("step(v_cone.x, cosine())")};
    static const factor_glsl soft = {.reads = "cone",
                                     .declarations = cosine,
                                     COVERING_BY("smoothstep(v_cone.x, v_cone.y, cosine())")};
    return (float)own[COS_INNER] == (float)own[COS_OUTER] ? &hard : &soft;
}

static const light_factor CONE_FACTOR = {
    .key = "cone",
    .name = "cone",
    .label = "cone",
    .is_in = has_cone,
    .numbers = cone_numbers,
    .value = cone_value,
    .cover = COVERS_BY_VALUE,
    .range = cone_range,
    .roundings = 1,
    .glsl = cone_glsl,
    .attribute = "cone",
    .attribute_holds = "the cosines of half the outer and half the inner angle",
};

#endif
