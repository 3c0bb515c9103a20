/* A formula in binary32, with a bound on its error, down a column of vectors. */
#ifndef SCONCE_RASTER_VECTOR_FORMULA_ESTIMATE_H
#define SCONCE_RASTER_VECTOR_FORMULA_ESTIMATE_H

#include "raster/vector/reals.h"

#include "light/formula_value.h"
#include "raster/kernels.h"
#include "raster/vector/estimate.h"

enum { ESTIMATE_SLOTS = 24 };

typedef struct estimate_stack {
    estimate slots[ESTIMATE_SLOTS][STRIP_ROWS];
    estimate constants[ESTIMATE_SLOTS];
} estimate_stack;

_Static_assert(sizeof(estimate_stack) <= FORMULA_SCRATCH_SIZE, "a workspace holds the stack");

/* An estimate for each vector of a column, or one for all of them if `step` is 0. */
typedef struct column_values {
    const estimate *values;
    int32_t step;
} column_values;

static bool can_estimate_formula(const formula *parsed) {
    return parsed->slots <= ESTIMATE_SLOTS && !formula_uses(parsed, OP_ANGLE) &&
           !formula_uses(parsed, OP_SIN) && !formula_uses(parsed, OP_COS);
}

INLINE bool is_exact_small_whole(column_values exponent) {
    return exponent.step == 0 && exponent.values->error[0] == 0 &&
           is_small_whole(exponent.values->value[0]);
}

INLINE void estimate_op(formula_op op, const column_values in[restrict 3], int32_t count,
                        estimate *out) {
    switch (op) {
    case OP_NEGATE:
        FOR_EACH_1(negated(a));
    case OP_ADD:
        FOR_EACH_2(plus(a, b));
    case OP_SUBTRACT:
        FOR_EACH_2(minus(a, b));
    case OP_MULTIPLY:
        FOR_EACH_2(times(a, b));
    case OP_DIVIDE:
        FOR_EACH_2(divided(a, b));
    case OP_ABS:
        FOR_EACH_1(((estimate){vf_abs(a.value), a.error}));
    case OP_MIN:
        FOR_EACH_2(least_of(a, b));
    case OP_MAX:
        FOR_EACH_2(most_of(a, b));
    case OP_CLAMP:
        FOR_EACH_3(least_of(most_of(a, b), c));
    case OP_SATURATE:
        FOR_EACH_1(saturated(a));
    case OP_MIX:
        FOR_EACH_3(plus(a, times(minus(b, a), c)));
    case OP_SMOOTHSTEP:
        FOR_EACH_3(smoothed(divided(minus(c, a), minus(b, a))));
    case OP_STEP:
        FOR_EACH_2(stepped(a, b));
    case OP_FLOOR:
        FOR_EACH_1(floored(a));
    case OP_SQRT:
        FOR_EACH_1(root_of(a));
    case OP_POW:
        if (is_exact_small_whole(in[1])) {
            const int32_t exponent = (int32_t)in[1].values->value[0];
            FOR_EACH_1(whole_power_of(a, exponent));
        }
        FOR_EACH_2(power_of(a, b));
    case OP_EXP:
        FOR_EACH_1(exp2_of(times(a, estimate_of(LOG2_E))));
    case OP_EXP2:
        FOR_EACH_1(exp2_of(a));
    default:
        break;
    }
}

/* `named` has the values of OP_D to OP_N_DOT_L, by their ops. The result is not yet limited. */
INLINE column_values estimate_formula(const formula *parsed, const column_values named[OP_NEGATE],
                                      int32_t count, estimate_stack *stack) {
    column_values waiting[ESTIMATE_SLOTS + 2];
    waiting[0] = named[OP_D];
    for (const formula_node *node = parsed->nodes; node < parsed->nodes + parsed->count; node++) {
        column_values *own = &waiting[node->slot];
        if (node->op == OP_NUMBER) {
            stack->constants[node->slot] = exactly(node->number);
            *own = (column_values){&stack->constants[node->slot], 0};
        } else if (node->op < OP_NEGATE) {
            *own = named[node->op];
        } else {
            estimate_op(node->op, own, count, stack->slots[node->slot]);
            *own = (column_values){stack->slots[node->slot], 1};
        }
    }
    return waiting[0];
}

#endif
