/* A falloff that the user writes as an expression of d and a few other names. */
#ifndef SCONCE_LIGHT_FACTORS_FORMULA_H
#define SCONCE_LIGHT_FACTORS_FORMULA_H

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
            const real_point u = in_own_space(&span->print, span->x[i], span->y[i]);
            angle[i] = real_atan2(real_abs(u.y), u.x);
        }
    const bool reads_n_dot_l = shape->height > 0 && formula_uses(shape->falloff, OP_N_DOT_L);
    if (reads_n_dot_l)
        n_dot_l_value(light, own, span, &n_dot_l);
    const real *const d = distances_in(span);
    const real p = real_of(light->attenuation), h = real_of(shape->height / light->radius);
    const real one = real_of(1);
    const run_values named[OP_NEGATE] = {[OP_D] = {d, 1},
                                         [OP_P] = {&p, 0},
                                         [OP_H] = {&h, 0},
                                         [OP_ANGLE] = {angle, 1},
                                         [OP_N_DOT_L] = reads_n_dot_l ? (run_values){n_dot_l, 1}
                                                                      : (run_values){&one, 0}};
    evaluate_formula(shape->falloff, named, span->count, span->stack, *out);
    /* A picture ends the light at the sides of its square. Without one, it ends at the rim. */
    if (!shape->is_square)
        FOR_SPAN(span) {
            (*out)[i] = past_pows_test(1.0 - d[i], (*out)[i]);
        }
}

static const light_factor FORMULA_FACTOR = {
    .key = "falloff",
    .is_in = has_formula,
    .value = formula_value,
};

#endif
