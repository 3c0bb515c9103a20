/* Taylor models. Each is a function of one variable s, from -1 to 1, held as a polynomial and a
 * bound on all that the polynomial leaves out. Each lane has a function of its own. The plain
 * model's result lies within the bound, and a bound that is infinite or a NaN means that nothing is
 * known. */
#ifndef SCONCE_RASTER_FAST_PIECES_TAYLOR_H
#define SCONCE_RASTER_FAST_PIECES_TAYLOR_H

#include "core/geometry.h"
#include "light/formula_value.h"

enum { DEGREE = 7 };

typedef struct expansion {
    real terms[DEGREE + 1], error;
} expansion;

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares k. */
#define FOR_TERMS(k, first) _Pragma("GCC unroll 8") for (int32_t k = (first); k <= DEGREE; k++)

/* Relative. Far more than binary64 loses in any one step, here or in the plain model. */
static const double STEP_ERROR = 0x1p-36;

/* How far the polynomial strays from its first term. */
INLINE real spread_of(const expansion *a) {
    real spread = real_abs(a->terms[1]);
    FOR_TERMS(k, 2) {
        spread += real_abs(a->terms[k]);
    }
    return spread;
}

INLINE real height_of(const expansion *a) {
    return real_abs(a->terms[0]) + spread_of(a);
}

INLINE real steepness_of(const expansion *a) {
    real slope = real_abs(a->terms[1]);
    FOR_TERMS(k, 2) {
        slope = real_mad(real_abs(a->terms[k]), real_of(k), slope);
    }
    return slope;
}

/* The bound holds only where `measure` is under `limit`. */
INLINE real error_if_below(real measure, real limit, real error) {
    return choose(is_less(measure, limit), error, real_of(HUGE_VAL));
}

/* What cutting a product off at DEGREE loses, and what rounding it does. */
INLINE real lost_from_product(const expansion *a, const expansion *b) {
    real lost = real_of(0), tail = real_of(0);
    FOR_TERMS(k, 1) {
        tail += real_abs(b->terms[DEGREE + 1 - k]);
        lost = real_mad(real_abs(a->terms[k]), tail, lost);
    }
    return lost + STEP_ERROR * height_of(a) * (tail + real_abs(b->terms[0])) + 0x1p-900;
}

/* Its bound is the terms that were cut off, and each operand's bound times the other's size. */
static expansion product_of(const expansion *a, const expansion *b) {
    expansion product;
    FOR_TERMS(k, 0) {
        real sum = a->terms[0] * b->terms[k];
        FOR_TERMS(i, 1) {
            if (i <= k)
                sum = real_mad(a->terms[i], b->terms[k - i], sum);
        }
        product.terms[k] = sum;
    }
    product.error =
        lost_from_product(a, b) + (height_of(a) + a->error) * b->error + height_of(b) * a->error;
    return product;
}

/* a^p, known only where a is surely above the margin at which the definition's pow gives 0.
 *
 * The series y solves a y' = p a' y, but for the terms that were cut off. Integrating those bounds
 * the error by their sum, times max(p, 1) / min(a), times 8 / (7 - rate). Here `rate` bounds
 * p a' / a, and must be under 4. */
static expansion raised_to(const expansion *a, double p) {
    const real least = a->terms[0] - spread_of(a) - a->error;
    const real per_first = 1.0 / a->terms[0], per_least = 1.0 / least;
    expansion y = {.terms = {real_of(1)}};
    real rates[DEGREE + 1], falls[DEGREE + 1];
    FOR_TERMS(k, 1) {
        falls[k] = a->terms[k] * per_first;
        rates[k] = falls[k] * ((p + 1) * k);
        real rise = rates[k], fall = falls[k];
        FOR_TERMS(i, 1) { /* the newest term comes last, since it is ready last */
            if (i < k) {
                rise = real_mad(rates[k - i], y.terms[i], rise);
                fall = real_mad(falls[k - i], y.terms[i], fall);
            }
        }
        y.terms[k] = real_mad(rise, real_of(1.0 / k), -fall);
    }
    const double gain = greater(p, 1);
    const real rate = p * steepness_of(a) * per_least, carried = gain * a->error * per_least;
    const real cut = gain * lost_from_product(a, &y) * per_least * (DEGREE + 1.0) / (DEGREE - rate);
    const real error = real_mad(height_of(&y) + cut, 1.1 * carried + STEP_ERROR, cut);
    const real first = real_power(real_clamp(a->terms[0], 0x1p-100, 0x1p100), real_of(p));
    FOR_TERMS(k, 0) {
        y.terms[k] *= first;
    }
    y.error = error_if_below(
        real_max(rate, 100.0 * carried), real_of(4),
        error_if_below(real_of(2 * TIE_MARGIN), least, real_mad(error, first, real_of(0x1p-900))));
    return y;
}

/* (1 - d)^p, where d is at most 1. A small whole power is a product, and so is known up to the rim.
 */
static expansion falloff_expansion(const expansion *d, double p) {
    expansion gap = {.error = d->error + STEP_ERROR};
    FOR_TERMS(k, 0) {
        gap.terms[k] = (k == 0 ? 1.0 : 0.0) - d->terms[k];
    }
    if (!is_small_whole(p))
        return raised_to(&gap, p);
    expansion power = gap;
    for (int32_t i = 1; i < (int32_t)p; i++)
        power = product_of(&power, &gap);
    power.error += TIE_MARGIN;
    return power;
}

INLINE expansion chosen(real_test test, const expansion *if_so, const expansion *if_not) {
    expansion either;
    FOR_TERMS(k, 0) {
        either.terms[k] = choose(test, if_so->terms[k], if_not->terms[k]);
    }
    either.error = choose(test, if_so->error, if_not->error);
    return either;
}

/* The root of middle + s * half_range, by the binomial series. Its terms fall at least as fast as a
 * geometric series' do. */
INLINE expansion root_expansion(real middle, real half_range) {
    const real ratio = half_range / middle;
    expansion root = {.terms = {real_sqrt(middle)}};
    FOR_TERMS(k, 1) {
        root.terms[k] = root.terms[k - 1] * (ratio * ((1.5 - k) / k));
    }
    const real tail = real_abs(root.terms[DEGREE]) * ratio / (1.0 - ratio);
    root.error = error_if_below(ratio, real_of(0.99), tail + STEP_ERROR * root.terms[0]);
    return root;
}

#endif
