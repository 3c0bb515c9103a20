/* A formula's value over a span of points. */
#ifndef SCONCE_LIGHT_FORMULA_VALUE_H
#define SCONCE_LIGHT_FORMULA_VALUE_H

#include "core/coding.h"
#include "core/elementary.h"
#include "light/formula.h"

/* How many reals are worked on together. Each step is a short loop over all of them, which keeps
 * more work in flight than one long loop would. With vectors, it is a whole column of column.h. */
enum { SPAN_LENGTH = REAL_LANES == 1 ? 1 : 64 };

/* A formula takes fewer at a time, so that its stack stays small. */
enum { FORMULA_BATCH = REAL_LANES == 1 ? 1 : 128 / REAL_LANES };

/* A value for each real of a span, or one for all of them if `step` is 0. */
typedef struct span_values {
    const real *values;
    int32_t step;
} span_values;

typedef struct formula_stack {
    real slots[FORMULA_SLOTS][FORMULA_BATCH];
    real constants[FORMULA_SLOTS];
} formula_stack;

/* A formula's min and max give a NaN if either operand is one. */

REAL_INLINE real formula_min(real a, real b) {
    return choose(is_equal(a, a), choose(is_less(a, b), a, b), a);
}

REAL_INLINE real formula_max(real a, real b) {
    return choose(is_equal(a, a), choose(is_less(b, a), a, b), a);
}

/* The curve of smoothstep, with t held between 0 and 1. */
REAL_INLINE real smooth(real t) {
    t = limited(t, real_of(0), real_of(1));
    return t * t * (3.0 - 2.0 * t);
}

REAL_INLINE real formula_step(real threshold, real x) {
    return choose(is_at_most(threshold - TIE_MARGIN, x), real_of(1), real_of(0));
}

/* The definition's pow is 0 unless its base x is above the margin for ties. */
REAL_INLINE real zero_unless_positive(real x, real power) {
    return choose(is_less(real_of(TIE_MARGIN), x), power, real_of(0));
}

REAL_INLINE real formula_pow(real x, real y) {
    const real one = real_of(1);
    const real power =
        real_exp2(y * choose(is_equal(x, real_of(HUGE_VAL)), x, real_log2(real_abs(x))));
    return zero_unless_positive(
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
    return zero_unless_positive(x, power);
}

/* The body of a case: sets each of `count` of `out` from the operands a, b and c of `in`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): these arguments are declarations. */
#define OPERAND(name, n) const __typeof__(*out) name = in[n].values[i * in[n].step]
#define FOR_EACH(operands, result)                                                                 \
    _Pragma("GCC unroll 2") for (int32_t i = 0; i < count; i++) {                                  \
        operands;                                                                                  \
        out[i] = (result);                                                                         \
    }                                                                                              \
    break
/* NOLINTEND(bugprone-macro-parentheses) */
#define FOR_EACH_1(result) FOR_EACH(OPERAND(a, 0), result)
#define FOR_EACH_2(result) FOR_EACH(OPERAND(a, 0); OPERAND(b, 1), result)
#define FOR_EACH_3(result) FOR_EACH(OPERAND(a, 0); OPERAND(b, 1); OPERAND(c, 2), result)

/* Applies one operator or function to each real of the span. */
REAL_INLINE void apply_op(formula_op op, const span_values in[restrict 3], int32_t count,
                          real *out) {
    switch (op) {
    case OP_NEGATE:
        FOR_EACH_1(-a);
    case OP_ADD:
        FOR_EACH_2(a + b);
    case OP_SUBTRACT:
        FOR_EACH_2(a - b);
    case OP_MULTIPLY:
        FOR_EACH_2(a * b);
    case OP_DIVIDE:
        FOR_EACH_2(a / b);
    case OP_ABS:
        FOR_EACH_1(real_abs(a));
    case OP_MIN:
        FOR_EACH_2(formula_min(a, b));
    case OP_MAX:
        FOR_EACH_2(formula_max(a, b));
    case OP_CLAMP:
        FOR_EACH_3(formula_min(formula_max(a, b), c));
    case OP_SATURATE:
        FOR_EACH_1(limited(a, real_of(0), real_of(1)));
    case OP_MIX:
        FOR_EACH_3(mixed(a, b, c));
    case OP_SMOOTHSTEP:
        FOR_EACH_3(smooth((c - a) / (b - a)));
    case OP_STEP:
        FOR_EACH_2(formula_step(a, b));
    case OP_FLOOR:
        FOR_EACH_1(real_floor(a + TIE_MARGIN));
    case OP_SQRT:
        FOR_EACH_1(real_sqrt(formula_max(a, real_of(0))));
    case OP_POW:
        if (in[1].step == 0 && first_lane(*in[1].values) == 2) { /* the usual one */
            FOR_EACH_1(whole_pow(a, 2));
        }
        if (in[1].step == 0 && is_small_whole(first_lane(*in[1].values))) {
            const int32_t exponent = (int32_t)first_lane(*in[1].values);
            FOR_EACH_1(whole_pow(a, exponent));
        }
        FOR_EACH_2(formula_pow(a, b));
    case OP_EXP:
        FOR_EACH_1(real_exp2(a * LOG2_E));
    case OP_EXP2:
        FOR_EACH_1(real_exp2(a));
    case OP_SIN:
        FOR_EACH_1(real_sin(a));
    case OP_COS:
        FOR_EACH_1(real_cos(a));
    default:
        break;
    }
}

static inline void evaluate_batch(const formula *parsed, const span_values named[OP_NEGATE],
                                  int32_t first, int32_t count, formula_stack *stack, real *out) {
    span_values waiting[FORMULA_SLOTS];
    waiting[0] = named[OP_D];
    for (const formula_node *node = parsed->nodes; node < parsed->nodes + parsed->count; node++) {
        span_values *own = &waiting[node->slot];
        if (node->op == OP_NUMBER) {
            stack->constants[node->slot] = real_of(node->number);
            *own = (span_values){&stack->constants[node->slot], 0};
        } else if (node->op < OP_NEGATE) {
            *own = named[node->op];
            own->values += first * own->step;
        } else {
            apply_op(node->op, own, count, stack->slots[node->slot]);
            *own = (span_values){stack->slots[node->slot], 1};
        }
    }
    for (int32_t i = 0; i < count; i++) {
        const real value = waiting[0].values[i * waiting[0].step];
        out[i] = choose(is_less(real_of(0), value), real_min(value, real_of(LARGEST_FALLOFF)),
                        real_of(0));
    }
}

/* `named` has the values of OP_D to OP_N_DOT_L, by their ops. */
static inline void evaluate_formula(const formula *parsed, const span_values named[OP_NEGATE],
                                    int32_t count, formula_stack *stack, real *out) {
    for (int32_t first = 0; first < count; first += FORMULA_BATCH)
        evaluate_batch(parsed, named, first,
                       count - first < FORMULA_BATCH ? count - first : FORMULA_BATCH, stack,
                       out + first);
}

#endif
