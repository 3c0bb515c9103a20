/* A falloff that the user writes as an expression of d and a few other names. */
#ifndef SCONCE_LIGHT_FACTORS_FORMULA_H
#define SCONCE_LIGHT_FACTORS_FORMULA_H

#include "light/factors/cone.h"
#include "light/factors/n_dot_l.h"

static inline bool has_formula(const sconce_light *given, bool has_edges) {
    (void)has_edges;
    return given->falloff != NULL;
}

static inline void formula_value(const prepared_light *light, const double own[4], lit_span *span,
                                 span_row *out) {
    const light_shape *shape = light->shape;
    span_row angle, n_dot_l;
    if (formula_uses(shape->falloff, OP_ANGLE))
        FOR_SPAN(span) {
            const real_point u = in_own_space(&span->space, span->x[i], span->y[i]);
            angle[i] = real_atan2(real_abs(u.y), u.x);
        }
    const bool reads_n_dot_l = shape->height > 0 && formula_uses(shape->falloff, OP_N_DOT_L);
    if (reads_n_dot_l)
        n_dot_l_value(light, own, span, &n_dot_l);
    const real *const d = distances_in(span);
    const real p = real_of(light->attenuation), h = real_of(shape->height / light->radius);
    const real one = real_of(1);
    const span_values named[OP_NEGATE] = {[OP_D] = {d, 1},
                                          [OP_P] = {&p, 0},
                                          [OP_H] = {&h, 0},
                                          [OP_ANGLE] = {angle, 1},
                                          [OP_N_DOT_L] = reads_n_dot_l ? (span_values){n_dot_l, 1}
                                                                       : (span_values){&one, 0}};
    evaluate_formula(shape->falloff, named, span->count, span->stack, *out);
    /* A picture ends the light at the sides of its square. Without one, it ends at the rim. */
    if (!shape->is_square)
        FOR_SPAN(span) {
            (*out)[i] = zero_unless_positive(1.0 - d[i], (*out)[i]);
        }
}

static inline interval angle_over(const uncertain_point *place, const shader_errors *errors) {
    const interval cosine = interval_clamped(cosine_over(place, errors), -1, 1);
    interval angle = exactly(0);
    FOR_LANES(lane) {
        const plain_interval one = interval_in_lane(cosine, lane);
        set_interval_lanes(&angle, lane, &(plain_interval){acos(one.high), acos(one.low)}, 1);
    }
    return widened_by(with_error(angle, errors->unit, 0),
                      real_max(errors->arctangent * angle.high, real_of(errors->angle)));
}

static inline void formula_range(const prepared_light *light, const double own[4],
                                 const range_point *here, interval *out) {
    const light_shape *shape = light->shape;
    const shader_errors *errors = here->errors;
    const interval d = interval_clamped(here->found->distance, 0, shape->is_square ? HUGE_VAL : 1);
    const interval p = with_error(exactly(light->attenuation), errors->unit, 0);
    const interval h = with_error(exactly(shape->height / light->radius), errors->unit, 0);
    interval n_dot_l = exactly(1);
    if (shape->height > 0 && formula_uses(shape->falloff, OP_N_DOT_L))
        n_dot_l_range(light, own, here, &n_dot_l);
    const interval angle =
        formula_uses(shape->falloff, OP_ANGLE) ? angle_over(&here->place, errors) : exactly(0);
    *out = exactly(0);
    FOR_LANES(lane) {
        const plain_interval named[OP_NEGATE] = {[OP_D] = interval_in_lane(d, lane),
                                                 [OP_P] = interval_in_lane(p, lane),
                                                 [OP_H] = interval_in_lane(h, lane),
                                                 [OP_ANGLE] = interval_in_lane(angle, lane),
                                                 [OP_N_DOT_L] = interval_in_lane(n_dot_l, lane)};
        const plain_interval found = sconce_formula_over(shape->falloff, named, errors);
        set_interval_lanes(out, lane, &found, 1);
    }
}

/* gpu/formula_glsl.c prints the function `falloff`, and N.L or the highlight declares `facing`. */
static inline const factor_glsl *formula_glsl(const prepared_light *light, const double own[4],
                                              draw_setting setting) {
    (void)own, (void)setting;
    static const char declarations[] =
        "float formula(float n_dot_l) {\n"
        "    float d = length(v_local);\n"
        "    float angle = d > 0.0 ? atan(abs(v_local.y), v_local.x) : 0.0;\n"
        "    return falloff(d, v_color.a, v_place.w, angle, n_dot_l);\n"
        "}\n";
#define MULTIPLIED_BY(value)                                                                       \
    { .reads = "place", .declarations = declarations, COVERING_BY(value) }
    static const factor_glsl in_disc = MULTIPLIED_BY("length(v_local) < 1.0 ? formula(1.0) : 0.0");
    static const factor_glsl raised_in_disc =
        MULTIPLIED_BY("length(v_local) < 1.0 ? formula(facing()) : 0.0");
    static const factor_glsl in_square = MULTIPLIED_BY("formula(1.0)");
    static const factor_glsl raised_in_square = MULTIPLIED_BY("formula(facing())");
#undef MULTIPLIED_BY
    if (light->shape->is_square)
        return light->shape->height > 0 ? &raised_in_square : &in_square;
    return light->shape->height > 0 ? &raised_in_disc : &in_disc;
}

static const light_factor FORMULA_FACTOR = {
    .key = "falloff",
    .name = "falloff",
    .label = "f",
    .is_in = has_formula,
    .value = formula_value,
    .cover = COVERS_BY_VALUE,
    .range = formula_range,
    .glsl = formula_glsl,
};

#endif
