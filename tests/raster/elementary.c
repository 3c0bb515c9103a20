/* Our own powers and trigonometry, against the C library's. */
#include "core/elementary.h"
#include "support/random.h"
#include "support/support.h"

enum { SAMPLES = 200000 };

static double between(uint64_t *seed, double low, double high) {
    return low + (high - low) * (double)(random_bits(seed) >> 11) * 0x1p-53;
}

START_TEST(powers_are_good_to_their_exponents_last_bits) {
    uint64_t seed = 1;
    double worst = 0;
    for (int32_t i = 0; i < SAMPLES; i++) {
        const double x = i % 2 ? exp2(between(&seed, -30, 30)) : 1 - exp2(between(&seed, -50, 0));
        const double exponent = between(&seed, -200, 200), y = exponent / log2(x);
        worst = fmax(worst, fabs(real_power(x, y) / pow(x, y) - 1) / (1 + fabs(exponent)));
    }
    ck_assert_double_lt(worst, 0x1p-50);
}
END_TEST

START_TEST(powers_of_two_are_exact_and_end_in_zero_and_infinity) {
    for (int32_t n = -1021; n < 1024; n++)
        ck_assert(real_exp2(n) == ldexp(1, n) && real_log2(ldexp(1, n)) == n);
    ck_assert(real_exp2(-1100) == 0 && real_exp2(-HUGE_VAL) == 0);
    ck_assert(real_exp2(1024) == HUGE_VAL && real_exp2(HUGE_VAL) == HUGE_VAL);
    ck_assert(isfinite(real_exp2(1023.9)) && isnan(real_exp2(NAN)));
}
END_TEST

START_TEST(sines_and_cosines_are_good_up_to_a_billion) {
    uint64_t seed = 2;
    double worst = 0;
    for (int32_t i = 0; i < SAMPLES; i++) {
        const double x = between(&seed, -1, 1) * exp2(between(&seed, -10, 30));
        worst = fmax(worst, fmax(fabs(real_sin(x) - sin(x)), fabs(real_cos(x) - cos(x))));
    }
    ck_assert_double_lt(worst, 0x1p-49);
    ck_assert(fabs(real_sin(1e300)) <= 1 && fabs(real_cos(-1e38)) <= 1);
    ck_assert(isnan(real_sin(HUGE_VAL)) && isnan(real_cos(NAN)));
}
END_TEST

START_TEST(angles_are_good_all_round) {
    uint64_t seed = 3;
    double worst = 0;
    for (int32_t i = 0; i < SAMPLES; i++) {
        const double y = between(&seed, 0, 1), x = between(&seed, -1, 1) * exp2(i % 9 - 4);
        worst = fmax(worst, fabs(real_atan2(y, x) - atan2(y, x)));
    }
    ck_assert_double_lt(worst, 0x1p-49);
    ck_assert(real_atan2(0, 0) == 0 && real_atan2(0, -0.0) == 0 && real_atan2(0, -1) == PI);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, angles_are_good_all_round);
    tcase_add_test(tests, powers_are_good_to_their_exponents_last_bits);
    tcase_add_test(tests, powers_of_two_are_exact_and_end_in_zero_and_infinity);
    tcase_add_test(tests, sines_and_cosines_are_good_up_to_a_billion);
}
