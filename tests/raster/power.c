/* The polynomials' errors, for every binary32 input that matters, fused and not. The kernels'
 * exactness rests on these two bounds; see raster/fast/blocks/blocks.h. */
#include "support/support.h"

#include "simd/lanes.h"

#include <math.h>

static bool fused;

static vf chosen_mad(vf a, vf b, vf c) {
    vf result;
    for (int32_t lane = 0; lane < LANES; lane++)
        result[lane] = fused ? fmaf(a[lane], b[lane], c[lane]) : a[lane] * b[lane] + c[lane];
    return result;
}

#define vf_mad chosen_mad
#include "simd/power.h"

static const double UNIT = 0x1p-24;

/* A logarithm that is off by e is the logarithm of a number that is off by x * e * ln 2. Below 1/4
 * the same mantissas come again, and x shrinks faster than the exponent's rounding grows. */
START_TEST(log2_is_that_of_a_number_within_7_units) {
    fused = _i;
    double worst = 0;
    for (uint32_t bits = 0x3e800000; bits < 0x3f8d0000; bits += LANES) {
        const vf x = vf_of_bits(V(add_epi32)(vi_all(bits), lane_numbers())), y = vf_log2(x);
        for (int32_t lane = 0; lane < LANES; lane++)
            worst = fmax(worst, fabs(y[lane] - log2((double)x[lane])) * M_LN2 * x[lane]);
    }
    ck_assert_double_lt(worst, 7 * UNIT);
}
END_TEST

/* Any other x has one of these mantissas, and one more rounding. */
START_TEST(log2_is_within_its_absolute_error) {
    fused = _i;
    double worst = 0;
    for (uint32_t bits = 0x3f3504f0; bits < 0x3fb504f4; bits += LANES) {
        const vf x = vf_of_bits(V(add_epi32)(vi_all(bits), lane_numbers())), y = vf_log2(x);
        const vf less_middle = vf_log2_less_middle(x);
        for (int32_t lane = 0; lane < LANES; lane++) {
            const double wanted = log2((double)x[lane]);
            worst = fmax(worst, fabs(y[lane] - wanted));
            worst = fmax(worst, fabs((double)less_middle[lane] + LOG2_MIDDLE - wanted));
        }
    }
    ck_assert_double_lt(worst, LOG2_ERROR);
}
END_TEST

/* Its reduction is exact. Rounding the argument to a step of 2^-24 adds at most 0.35 units. */
START_TEST(exp2_is_within_5_units) {
    fused = _i;
    double worst = 0;
    for (int32_t step = -(1 << 23); step <= 1 << 23; step += LANES) {
        const vi steps = V(add_epi32)(vi_all((uint32_t)step), lane_numbers());
        const vf y = V(mul_ps)(V(cvtepi32_ps)(steps), vf_all(0x1p-24F)), power = vf_exp2(y);
        for (int32_t lane = 0; lane < LANES; lane++)
            worst = fmax(worst, fabs(power[lane] / exp2((double)y[lane]) - 1));
    }
    ck_assert_double_lt(worst, 4.6 * UNIT);
    ck_assert_double_eq_tol(vf_exp2(vf_all(-60))[0] * 0x1p60, 1, 5 * UNIT);
}
END_TEST

START_TEST(the_reciprocal_is_never_too_small) {
    double least = 2, most = 0;
    for (uint32_t bits = 0x3f000000; bits <= 0x3f800000; bits++) {
        const vf x = vf_of_bits(vi_all(bits));
        const double product = (double)vf_reciprocal_or_more(x)[0] * x[0];
        least = fmin(least, product);
        most = fmax(most, product);
    }
    ck_assert(least >= 1 && most <= 1.125);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, log2_is_that_of_a_number_within_7_units, 0, 2);
    tcase_add_loop_test(tests, log2_is_within_its_absolute_error, 0, 2);
    tcase_add_loop_test(tests, exp2_is_within_5_units, 0, 2);
    tcase_add_test(tests, the_reciprocal_is_never_too_small);
}
