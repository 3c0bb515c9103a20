/* All that a shader with stated errors may make of a formula: formula_value.h over intervals. */
#ifndef SCONCE_LIGHT_FORMULA_RANGE_H
#define SCONCE_LIGHT_FORMULA_RANGE_H

#include "light/formula.h"
#include "light/interval.h"

/* How far a correct shader's steps may be from the definition's. */
typedef struct shader_errors {
    double unit;               /* relative error of one step */
    double logarithm;          /* absolute error of log2 */
    double logarithm_near_one; /* and more, for values from 0.5 to 2 */
    double exponent;           /* relative error of the exponent that pow applies */
    double sine;               /* absolute error of sin and cos */
    double arctangent;         /* relative error of atan */
    double angle;   /* the least absolute error of an angle, which may come from acos instead */
    double texel;   /* texels by which a lookup may miss */
    double filter;  /* codes that an 8-bit value may lose in a step of a filter, or half gain */
    double sampled; /* relative error of one step with a sampled value */
    double mask;    /* absolute error of the share of a light that a partial shadow leaves */
    double stored_texel; /* codes by which a given texel may differ from the one that was read */
} shader_errors;

/* The absolute error of log2, for any value in the interval. */
static inline real logarithm_error(interval x, const shader_errors *errors) {
    const real_test is_near_one =
        both(is_at_most(real_of(0.5), x.high), is_at_most(x.low, real_of(2)));
    return errors->logarithm + errors->logarithm_near_one * real_of_test(is_near_one);
}

/* smoothstep's curve, with t limited to 0 .. 1. */
static inline interval smooth_over(interval t, const shader_errors *errors) {
    t = interval_clamped(t, 0, 1);
    const interval curve = {t.low * t.low * (3.0 - 2.0 * t.low),
                            t.high * t.high * (3.0 - 2.0 * t.high)};
    return choose_interval(is_equal(t.low, real_of(1)), t, with_error(curve, 5 * errors->unit, 0));
}

/* `named` has the intervals of OP_D to OP_N_DOT_L, by their ops. */
plain_interval sconce_formula_over(const formula *parsed, const plain_interval named[OP_NEGATE],
                                   const shader_errors *errors);

#endif
