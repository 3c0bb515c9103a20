/* A formula's value along a run of points. */
#ifndef SCONCE_LIGHT_FORMULA_VALUE_H
#define SCONCE_LIGHT_FORMULA_VALUE_H

#include "core/coding.h"
#include "core/elementary.h"
#include "light/formula.h"

/* In reals. Short loops over a run keep more steps in flight than one long one would. */
enum { RUN_LENGTH = REAL_LANES == 1 ? 1 : 128 / REAL_LANES };

/* A value for each real of a run, or one for all of them if `step` is 0. */
typedef struct run_values {
    const real *values;
    int32_t step;
} run_values;

typedef struct formula_stack {
    real slots[FORMULA_SLOTS][RUN_LENGTH];
    real constants[FORMULA_SLOTS];
} formula_stack;

/* These two hand a NaN on, from either side. */

REAL_INLINE real formula_min(real a, real b) {
    return choose(is_equal(a, a), choose(is_less(a, b), a, b), a);
}

REAL_INLINE real formula_max(real a, real b) {
    return choose(is_equal(a, a), choose(is_less(b, a), a, b), a);
}

REAL_INLINE real smooth(real t) {
    t = limited(t, real_of(0), real_of(1));
    return t * t * (3.0 - 2.0 * t);
}

REAL_INLINE real formula_step(real threshold, real x) {
    return choose(is_at_most(threshold - TIE_MARGIN, x), real_of(1), real_of(0));
}

REAL_INLINE real past_pows_test(real x, real power) {
    return choose(is_less(real_of(TIE_MARGIN), x), power, real_of(0));
}

REAL_INLINE real formula_pow(real x, real y) {
    const real one = real_of(1);
    const real power =
        real_exp2(y * choose(is_equal(x, real_of(HUGE_VAL)), x, real_log2(real_abs(x))));
    return past_pows_test(
        x, choose(is_equal(x, one), one, choose(is_equal(y, real_of(0)), one, power)));
}

enum { MOST_MULTIPLIED = 4 };

static inline bool is_small_whole(double exponent) {
    return exponent >= 1 && exponent <= MOST_MULTIPLIED && exponent == (int32_t)exponent;
}

/* pow for an exponent that passes is_small_whole. */
REAL_INLINE real whole_pow(real x, int32_t exponent) {
    real power = x;
    for (int32_t i = 1; i < exponent; i++)
        power *= x;
    return past_pows_test(x, power);
}

/* Applies one operator or function to each real of the run. */
REAL_INLINE void apply_op(formula_op op, const run_values in[3], int32_t count, real *out) {
#define A in[0].values[i * in[0].step]
#define B in[1].values[i * in[1].step]
#define C in[2].values[i * in[2].step]
#define EACH(expression)                                                                           \
    for (int32_t i = 0; i < count; i++)                                                            \
        out[i] = (expression);                                                                     \
    break
    switch (op) {
    case OP_NEGATE:
        EACH(-A);
    case OP_ADD:
        EACH(A + B);
    case OP_SUBTRACT:
        EACH(A - B);
    case OP_MULTIPLY:
        EACH(A * B);
    case OP_DIVIDE:
        EACH(A / B);
    case OP_ABS:
        EACH(real_abs(A));
    case OP_MIN:
        EACH(formula_min(A, B));
    case OP_MAX:
        EACH(formula_max(A, B));
    case OP_CLAMP:
        EACH(formula_min(formula_max(A, B), C));
    case OP_SATURATE:
        EACH(limited(A, real_of(0), real_of(1)));
    case OP_MIX:
        EACH(mixed(A, B, C));
    case OP_SMOOTHSTEP:
        EACH(smooth((C - A) / (B - A)));
    case OP_STEP:
        EACH(formula_step(A, B));
    case OP_FLOOR:
        EACH(real_floor(A + TIE_MARGIN));
    case OP_SQRT:
        EACH(real_sqrt(formula_max(A, real_of(0))));
    case OP_POW:
        if (in[1].step == 0 && is_small_whole(first_lane(*in[1].values))) {
            EACH(whole_pow(A, (int32_t)first_lane(*in[1].values)));
        }
        EACH(formula_pow(A, B));
    case OP_EXP:
        EACH(real_exp2(A * LOG2_E));
    case OP_EXP2:
        EACH(real_exp2(A));
    case OP_SIN:
        EACH(real_sin(A));
    case OP_COS:
        EACH(real_cos(A));
    default:
        break;
    }
#undef A
#undef B
#undef C
#undef EACH
}

/* `named` has the values of OP_D to OP_N_DOT_L, by their ops. */
static inline void evaluate_formula(const formula *parsed, const run_values named[OP_NEGATE],
                                    int32_t count, formula_stack *stack, real *out) {
    run_values waiting[FORMULA_SLOTS];
    waiting[0] = named[OP_D];
    for (const formula_node *node = parsed->nodes; node < parsed->nodes + parsed->count; node++) {
        run_values *own = &waiting[node->slot];
        if (node->op == OP_NUMBER) {
            stack->constants[node->slot] = real_of(node->number);
            *own = (run_values){&stack->constants[node->slot], 0};
        } else if (node->op < OP_NEGATE) {
            *own = named[node->op];
        } else {
            apply_op(node->op, own, count, stack->slots[node->slot]);
            *own = (run_values){stack->slots[node->slot], 1};
        }
    }
    for (int32_t i = 0; i < count; i++) {
        const real value = waiting[0].values[i * waiting[0].step];
        out[i] = choose(is_less(real_of(0), value), real_min(value, real_of(LARGEST_FALLOFF)),
                        real_of(0));
    }
}

#endif
