/* A formula of d as a Taylor model. */
#ifndef SCONCE_RASTER_VECTOR_FORMULA_EXPANSION_H
#define SCONCE_RASTER_VECTOR_FORMULA_EXPANSION_H

#include "raster/vector/expansion.h"

#include "light/formula_value.h"
#include "raster/light_plan.h"

/* A node's value. One that does not depend on d is also a plain number: the model's own. */
typedef struct expanded {
    expansion value;
    bool is_number;
    int32_t step;         /* a number's in the model's run, on which the last bit of pow depends */
    bool may_be_negative; /* a polynomial that only touches 0 cannot show that it is not */
} expanded;

INLINE double number_in(const expanded *node) {
    return first_lane(node->value.terms[0]);
}

static expansion at_least(const expansion *a, double least) {
    const expansion bound = constant_expansion(least);
    return larger_of(a, &bound);
}

static expansion at_most(const expansion *a, double most) {
    const expansion bound = constant_expansion(most);
    return smaller_of(a, &bound);
}

static expansion saturation_of(const expansion *a) {
    const expansion positive = at_least(a, 0);
    return at_most(&positive, 1);
}

static expansion quotient_of(const expansion *a, const expansion *b) {
    const expansion reciprocal = reciprocal_of(b);
    return product_of(a, &reciprocal);
}

static expansion smoothstep_of(const expansion *from, const expansion *to, const expansion *x) {
    const expansion part = plus_scaled(x, -1, from), whole = plus_scaled(to, -1, from);
    const expansion ratio = quotient_of(&part, &whole), t = saturation_of(&ratio);
    const expansion three = constant_expansion(3), rest = plus_scaled(&three, -2, &t);
    const expansion square = product_of(&t, &t);
    return product_of(&square, &rest);
}

/* 1 or 0, where a surely keeps clear of the margin for ties on one side of 0. */
static expansion sign_step_of(const expansion *a) {
    const real clearance = spread_of(a) + a->error + 2 * TIE_MARGIN;
    return (expansion){{choose(is_less(a->terms[0], real_of(0)), real_of(0), real_of(1))},
                       error_if_below(clearance, real_abs(a->terms[0]), real_of(0))};
}

static expansion whole_part_of(const expansion *a) {
    const real whole = real_floor(a->terms[0]), rest = a->terms[0] - whole;
    const real clearance = spread_of(a) + a->error + 2 * TIE_MARGIN + STEP_ERROR * height_of(a);
    return (expansion){{whole}, error_if_below(clearance, real_min(rest, 1.0 - rest), real_of(0))};
}

/* sqrt and pow are 0 where their argument is surely negative. */
static expansion power_or_zero(const expansion *a, double exponent, double least) {
    const expansion power = raised_to(a, exponent, least), zero = constant_expansion(0);
    return chosen(is_less(a->terms[0] + spread_of(a) + a->error, real_of(0)), &zero, &power);
}

/* The definition's pow. Whole exponents are known down to 0, where its test hardly matters. */
static expansion pow_expansion(const expansion *a, double exponent) {
    if (!is_small_whole(exponent))
        return power_or_zero(a, exponent, 2 * TIE_MARGIN);
    const expansion base = at_least(a, 0);
    expansion power = base;
    for (int32_t i = 1; i < (int32_t)exponent; i++)
        power = product_of(&power, &base);
    power.error += TIE_MARGIN;
    return power;
}

static expansion expand_op(formula_op op, const expanded in[3]) {
    const expansion *a = &in[0].value, *b = &in[1].value, *c = &in[2].value;
    expansion step;
    switch (op) {
    case OP_NEGATE:
        return negative_of(a);
    case OP_ADD:
        return plus_scaled(a, 1, b);
    case OP_SUBTRACT:
        return plus_scaled(a, -1, b);
    case OP_MULTIPLY:
        return product_of(a, b);
    case OP_DIVIDE:
        return quotient_of(a, b);
    case OP_ABS:
        step = negative_of(a);
        return larger_of(a, &step);
    case OP_MIN:
        return smaller_of(a, b);
    case OP_MAX:
        return larger_of(a, b);
    case OP_CLAMP:
        step = larger_of(a, b);
        return smaller_of(&step, c);
    case OP_SATURATE:
        return saturation_of(a);
    case OP_MIX:
        step = plus_scaled(b, -1, a);
        step = product_of(&step, c);
        return plus_scaled(a, 1, &step);
    case OP_SMOOTHSTEP:
        return smoothstep_of(a, b, c);
    case OP_STEP:
        step = plus_scaled(b, -1, a);
        return sign_step_of(&step);
    case OP_FLOOR:
        return whole_part_of(a);
    case OP_SQRT:
        return power_or_zero(a, 0.5, 0);
    case OP_POW:
        if (in[1].is_number)
            return pow_expansion(a, number_in(&in[1]));
        break;
    case OP_EXP:
        return exponential_of(a, LOG2_E);
    case OP_EXP2:
        return exponential_of(a, 1);
    default:
        break;
    }
    return (expansion){.error = real_of(HUGE_VAL)};
}

static bool may_be_negative(formula_op op, const expanded in[3]) {
    switch (op) {
    case OP_ABS:
    case OP_SATURATE:
    case OP_SMOOTHSTEP:
    case OP_STEP:
    case OP_SQRT:
    case OP_POW:
    case OP_EXP:
    case OP_EXP2:
        return false;
    case OP_ADD:
    case OP_MULTIPLY:
    case OP_DIVIDE:
    case OP_MIN:
        return in[0].may_be_negative || in[1].may_be_negative;
    case OP_MAX:
        return in[0].may_be_negative && in[1].may_be_negative;
    case OP_CLAMP:
        return (in[0].may_be_negative && in[1].may_be_negative) || in[2].may_be_negative;
    default:
        return true;
    }
}

static expanded expanded_number(double number, int32_t step) {
    return (expanded){constant_expansion(number), true, step, !(number >= 0)};
}

static expanded expand_node(formula_op op, const expanded in[3]) {
    bool is_number = true;
    for (int32_t i = 0; i < sconce_formula_ops[op].operands; i++)
        is_number &= in[i].is_number;
    if (is_number) {
        run_values numbers[3] = {{NULL, 0}};
        for (int32_t i = 0; i < sconce_formula_ops[op].operands; i++)
            numbers[i] = (run_values){in[i].value.terms, in[i].step};
        real number = real_of(0);
        apply_op(op, numbers, 1, &number);
        return expanded_number(first_lane(number), 1);
    }
    expanded found = {expand_op(op, in), false, 1, may_be_negative(op, in)};
    /* Far short of where the model could overflow. */
    found.value.error =
        error_if_below(height_of(&found.value), real_of(0x1p200), found.value.error);
    return found;
}

/* The falloff of a light that passes is_radial, where d is under 1. It has no upper limit yet. */
static expansion expand_falloff(const prepared_light *light, const expansion *d) {
    const light_shape *shape = shape_of(light);
    if (!shape->falloff) {
        expansion gap = negative_of(d);
        gap.terms[0] += 1.0;
        gap.error += STEP_ERROR;
        return pow_expansion(&gap, light->attenuation);
    }
    const double named[OP_NEGATE] = {
        [OP_P] = light->attenuation, [OP_H] = shape->height / light->radius, [OP_N_DOT_L] = 1};
    expanded waiting[RADIAL_SLOTS + 2];
    waiting[0] = (expanded){.value = *d};
    const formula_node *nodes = shape->falloff->nodes;
    for (const formula_node *node = nodes; node < nodes + shape->falloff->count; node++) {
        expanded *own = &waiting[node->slot];
        if (node->op == OP_D)
            *own = (expanded){.value = *d};
        else if (node->op < OP_NEGATE)
            *own = expanded_number(node->op == OP_NUMBER ? node->number : named[node->op], 0);
        else
            *own = expand_node(node->op, own);
    }
    return waiting[0].may_be_negative ? at_least(&waiting[0].value, 0) : waiting[0].value;
}

#endif
