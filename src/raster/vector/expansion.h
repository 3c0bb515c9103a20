/* Taylor models: a function of one variable s, from -1 to 1, as a polynomial and a bound on what
 * that leaves out. Each lane has a function of its own. The plain model's result lies within the
 * bound, and one that is infinite or a NaN means that nothing is known. docs/kernels.md derives
 * the rules. */
#ifndef SCONCE_RASTER_VECTOR_EXPANSION_H
#define SCONCE_RASTER_VECTOR_EXPANSION_H

#include "raster/vector/reals.h"

#include "core/elementary.h"

enum { DEGREE = 7 };

typedef struct expansion {
    real terms[DEGREE + 1], error;
} expansion;

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares k. */
#define FOR_TERMS(k, first) _Pragma("GCC unroll 8") for (int32_t k = (first); k <= DEGREE; k++)

/* Relative. Far more than binary64 loses in any one step, here or in the plain model. */
static const double STEP_ERROR = 0x1p-36;

INLINE expansion constant_expansion(double value) {
    return (expansion){.terms = {real_of(value)}};
}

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

/* No value is lower. A polynomial that only rises or only falls is lowest at an end. */
INLINE real floor_of(const expansion *a) {
    real even = a->terms[0], odd = real_of(0);
    FOR_TERMS(k, 1) {
        *(k % 2 ? &odd : &even) += a->terms[k];
    }
    const real_test is_monotonic = is_less(steepness_of(a), 2.0 * real_abs(a->terms[1]));
    return choose(is_monotonic, even - real_abs(odd), a->terms[0] - spread_of(a)) - a->error -
           STEP_ERROR * height_of(a);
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

/* a + factor * b, for a factor that is exact. */
static expansion plus_scaled(const expansion *a, double factor, const expansion *b) {
    expansion sum;
    FOR_TERMS(k, 0) {
        sum.terms[k] = a->terms[k] + factor * b->terms[k];
    }
    sum.error = a->error + STEP_ERROR * (height_of(a) + fabs(factor) * height_of(b)) +
                fabs(factor) * b->error;
    return sum;
}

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

/* The y that starts at `first` and has y' / y = p * a' / a, or p * a' if it is an exponential. */
INLINE expansion grown(real first, double p, const expansion *a, bool is_exponential) {
    const real one = real_of(1);
    const real least = is_exponential ? one : real_abs(a->terms[0]) - spread_of(a) - a->error;
    const real per_first = is_exponential ? one : 1.0 / a->terms[0], per_least = 1.0 / least;
    expansion y = {.terms = {one}};
    real rates[DEGREE + 1], falls[DEGREE + 1];
    FOR_TERMS(k, 1) {
        falls[k] = a->terms[k] * per_first;
        rates[k] = falls[k] * (is_exponential ? p * k : (p + 1) * k);
        real rise = rates[k], fall = falls[k];
        FOR_TERMS(i, 1) { /* the newest term comes last, since it is ready last */
            if (i < k) {
                rise = real_mad(rates[k - i], y.terms[i], rise);
                fall = real_mad(falls[k - i], y.terms[i], fall);
            }
        }
        y.terms[k] = real_mad(rise, real_of(1.0 / k), is_exponential ? real_of(0) : -fall);
    }
    const double gain = greater(fabs(p), 1);
    const real rate = fabs(p) * steepness_of(a) * per_least, doubt = gain * a->error * per_least;
    const real cut = gain * lost_from_product(a, &y) * per_least * (DEGREE + 1.0) / (DEGREE - rate);
    const real error = real_mad(height_of(&y) + cut, 1.1 * doubt + STEP_ERROR, cut);
    FOR_TERMS(k, 0) {
        y.terms[k] *= first;
    }
    y.error = error_if_below(real_max(rate, 100.0 * doubt), real_of(4),
                             error_if_below(real_of(0x1p-100), least,
                                            real_mad(error, real_abs(first), real_of(0x1p-900))));
    return y;
}

static expansion reciprocal_of(const expansion *a) {
    return grown(1.0 / a->terms[0], -1, a, false);
}

/* Known only where a is surely above `least`, which is 0 or more. */
static expansion raised_to(const expansion *a, double exponent, double least) {
    const real base = real_clamp(a->terms[0], 0x1p-100, 0x1p100);
    expansion power = grown(real_power(base, real_of(exponent)), exponent, a, false);
    power.error = error_if_below(least + spread_of(a) + a->error, a->terms[0],
                                 error_if_below(a->terms[0], real_of(0x1p100), power.error));
    return power;
}

/* 2^(factor * a) */
static expansion exponential_of(const expansion *a, double factor) {
    return grown(real_exp2(factor * a->terms[0]), factor * LN_2, a, true);
}

static expansion negative_of(const expansion *a) {
    expansion negative = *a;
    FOR_TERMS(k, 0) {
        negative.terms[k] = -a->terms[k];
    }
    return negative;
}

INLINE expansion chosen(real_test test, const expansion *if_so, const expansion *if_not) {
    expansion either;
    FOR_TERMS(k, 0) {
        either.terms[k] = choose(test, if_so->terms[k], if_not->terms[k]);
    }
    either.error = choose(test, if_so->error, if_not->error);
    return either;
}

/* The one that is larger in the middle, off by as much as the other may rise above it. */
static expansion larger_of(const expansion *a, const expansion *b) {
    const real_test takes_a = is_less(b->terms[0], a->terms[0]);
    expansion larger = chosen(takes_a, a, b);
    const expansion smaller = chosen(takes_a, b, a), lead = plus_scaled(&larger, -1, &smaller);
    const real least_lead = floor_of(&lead);
    larger.error += choose(is_less(real_of(0), least_lead), real_of(0), -least_lead);
    return larger;
}

static expansion smaller_of(const expansion *a, const expansion *b) {
    const expansion minus_a = negative_of(a), minus_b = negative_of(b);
    const expansion larger = larger_of(&minus_a, &minus_b);
    return negative_of(&larger);
}

/* The root of middle + s * half_range, by the binomial series. */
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
