#include "light/formula_range.h"

#include "core/coding.h"
#include "core/elementary.h"

#include <float.h>

/* What a node may be. A step that may give a NaN may give anything else too. */
typedef struct operand {
    interval value;
    bool may_be_nan;
} operand;

static const operand ANYTHING = {{-HUGE_VAL, HUGE_VAL}, true};

static double size_within(interval a) {
    return greater(fabs(a.low), fabs(a.high));
}

static bool holds(interval a, double value) {
    return a.low <= value && value <= a.high;
}

/* Widens an interval, whose ends may have either sign, by one rounding. An end that overflows
 * binary32 becomes infinite. */
static operand rounded(interval a, double relative) {
    if (!(a.low <= a.high))
        return ANYTHING;
    a = (interval){a.low * (a.low < 0 ? 1 + relative : 1 - relative),
                   a.high * (a.high < 0 ? 1 - relative : 1 + relative)};
    return (operand){{a.low < -FLT_MAX ? -HUGE_VAL : lesser(a.low, FLT_MAX),
                      a.high > FLT_MAX ? HUGE_VAL : greater(a.high, -FLT_MAX)},
                     false};
}

static interval negated(interval a) {
    return (interval){-a.high, -a.low};
}

static operand sum(interval a, interval b, double unit) {
    return isinf(size_within(a)) && isinf(size_within(b)) ? ANYTHING
                                                          : rounded(interval_plus(a, b), unit);
}

static operand product(interval a, interval b, double unit) {
    if ((isinf(size_within(a)) && holds(b, 0)) || (isinf(size_within(b)) && holds(a, 0)))
        return ANYTHING;
    return rounded(hull(hull(exactly(a.low * b.low), exactly(a.low * b.high)),
                        hull(exactly(a.high * b.low), exactly(a.high * b.high))),
                   unit);
}

/* A shader may divide by taking a reciprocal and then a product, which is two roundings. */
static operand quotient(interval a, interval b, double unit) {
    return holds(b, 0) ? ANYTHING : product(a, (interval){1 / b.high, 1 / b.low}, 2.5 * unit);
}

static interval interval_min(interval a, interval b) {
    return negated(interval_max(negated(a), negated(b)));
}

static operand power_of_two(operand exponent, const shader_errors *errors) {
    if (exponent.may_be_nan)
        return ANYTHING;
    const interval y = rounded(exponent.value, errors->exponent).value;
    const double low = exp2(y.low);
    return rounded((interval){low < FLT_MIN ? 0 : low, greater(exp2(y.high), FLT_MIN)},
                   2 * errors->unit);
}

static operand power(operand x, operand y, const shader_errors *errors) {
    if (x.value.high <= TIE_MARGIN)
        return (operand){exactly(0), false};
    const interval logarithm = {log2(greater(x.value.low, TIE_MARGIN)), log2(x.value.high)};
    operand found =
        y.may_be_nan
            ? ANYTHING
            : power_of_two(product(padded(logarithm, logarithm_error(x.value, errors)), y.value, 0),
                           errors);
    if (x.may_be_nan || x.value.low <= TIE_MARGIN)
        found.value = hull(found.value, exactly(0));
    return found;
}

static operand sine(interval x, const shader_errors *errors) {
    if (isinf(size_within(x)))
        return ANYTHING;
    x = padded(x, errors->unit * size_within(x)); /* bringing it into one turn */
    interval found = hull(exactly(sin(x.low)), exactly(sin(x.high)));
    for (int32_t peak = -1; peak <= 1; peak += 2)
        if (floor(x.high / (2 * PI) - peak / 4.0) >= x.low / (2 * PI) - peak / 4.0)
            found = hull(found, exactly(peak));
    return (operand){padded(found, greater(errors->sine, errors->unit)), false};
}

/* A driver may also take a * (1 - s) + b * s. */
static operand mix(interval a, interval b, interval s, double unit) {
    const double size = (size_within(a) + size_within(b)) * greater(size_within(s), 1);
    if (!(size < FLT_MAX))
        return ANYTHING;
    const interval change = product(interval_plus(b, negated(a)), s, 0).value;
    return (operand){padded(interval_plus(a, change), 2 * unit * size), false};
}

static operand smoothstep(interval from, interval to, interval x, const shader_errors *errors) {
    const operand t = quotient(sum(x, negated(from), errors->unit).value,
                               sum(to, negated(from), errors->unit).value, errors->unit);
    return (operand){smooth_over(t.value, errors), t.may_be_nan};
}

/* For the operations whose result is a NaN if an operand is. */
static operand apply_op(formula_op op, interval a, interval b, interval c,
                        const shader_errors *errors) {
    const double unit = errors->unit;
    switch (op) {
    case OP_NEGATE:
        return (operand){negated(a), false};
    case OP_ADD:
        return sum(a, b, unit);
    case OP_SUBTRACT:
        return sum(a, negated(b), unit);
    case OP_MULTIPLY:
        return product(a, b, unit);
    case OP_DIVIDE:
        return quotient(a, b, unit);
    case OP_ABS:
        return (operand){{greater(greater(a.low, -a.high), 0), size_within(a)}, false};
    case OP_MIN:
        return (operand){interval_min(a, b), false};
    case OP_MAX:
        return (operand){interval_max(a, b), false};
    case OP_CLAMP:
        return (operand){interval_min(interval_max(a, b), c), false};
    case OP_SATURATE:
        return (operand){interval_clamped(a, 0, 1), false};
    case OP_MIX:
        return mix(a, b, c, unit);
    case OP_SMOOTHSTEP:
        return smoothstep(a, b, c, errors);
    case OP_FLOOR:
        return (operand){{floor(a.low), floor(a.high + TIE_MARGIN)}, false};
    case OP_SQRT:
        return rounded((interval){sqrt(greater(a.low, 0)), sqrt(greater(a.high, 0))}, 2 * unit);
    case OP_EXP:
        return power_of_two(product(a, exactly(LOG2_E), 0), errors);
    case OP_EXP2:
        return power_of_two((operand){a, false}, errors);
    case OP_SIN:
        return sine(a, errors);
    default:
        return sine(interval_plus(a, exactly(PI / 2)), errors);
    }
}

static operand apply_node(formula_op op, const operand in[3], const shader_errors *errors) {
    const int32_t count = sconce_formula_ops[op].operands;
    const operand a = in[0], b = in[count > 1], c = in[count - 1];
    const bool may_be_nan = a.may_be_nan || b.may_be_nan || c.may_be_nan;
    if (op == OP_POW)
        return power(a, b, errors);
    if (op == OP_STEP)
        return (operand){
            {!may_be_nan && b.value.low >= a.value.high, b.value.high >= a.value.low - TIE_MARGIN},
            false};
    operand found = apply_op(op, a.value, b.value, c.value, errors);
    found.may_be_nan |= may_be_nan;
    return found;
}

/* Every format holds a number of few bits exactly. */
static operand number_in_shader(float number, double unit) {
    int exponent = 0;
    const float bits = ldexpf(frexpf(number, &exponent), 11);
    return rounded(exactly(number), bits == floorf(bits) ? 0 : unit);
}

interval sconce_formula_over(const formula *parsed, const interval named[OP_NEGATE],
                             const shader_errors *errors) {
    /* Each slot is written before it is read, but compilers cannot see that. */
    operand waiting[FORMULA_SLOTS];
    waiting[0] = ANYTHING;
    for (int32_t slot = 1; slot < parsed->count && slot < FORMULA_SLOTS; slot++)
        waiting[slot] = ANYTHING;
    for (const formula_node *node = parsed->nodes; node < parsed->nodes + parsed->count; node++) {
        operand *own = &waiting[node->slot];
        *own = node->op == OP_NUMBER  ? number_in_shader(node->number, errors->unit)
               : node->op < OP_NEGATE ? (operand){named[node->op], false}
                                      : apply_node(node->op, own, errors);
    }
    const interval found = interval_clamped(waiting[0].value, 0, LARGEST_FALLOFF);
    return waiting[0].may_be_nan ? hull(found, exactly(0)) : found;
}
