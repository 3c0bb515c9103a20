/* For code over `real` in which the lanes go different ways: joining tests, and visiting lanes. */
#ifndef SCONCE_SIMD_LANE_TESTS_H
#define SCONCE_SIMD_LANE_TESTS_H

#include "simd/real.h"

/* A test is a bit for each lane or, in these two widths, a whole lane of equal bits. */
#if REAL_LANES == 2 || REAL_LANES == 4
#define BITS_OF_TEST(test) ((real_bits)(test))
#else
#define BITS_OF_TEST(test) (test)
#endif

REAL_INLINE real_test both(real_test a, real_test b) {
    return (real_test)(BITS_OF_TEST(a) & BITS_OF_TEST(b));
}

REAL_INLINE real_test either(real_test a, real_test b) {
    return (real_test)(BITS_OF_TEST(a) | BITS_OF_TEST(b));
}

REAL_INLINE real_test but_not(real_test a, real_test b) {
    return (real_test)(BITS_OF_TEST(a) ^ BITS_OF_TEST(both(a, b)));
}

REAL_INLINE real_test in_every_lane(bool holds) {
    return is_less(real_of(0), real_of(holds));
}

REAL_INLINE bool any_lane(real_test test) {
    return lanes_passing(test) != 0;
}

REAL_INLINE bool every_lane(real_test test) {
    return lanes_passing(test) == (1U << REAL_LANES) - 1;
}

REAL_INLINE real_test is_positive(real a) {
    return is_less(real_of(0), a);
}

/* 1 where it passes, and 0 elsewhere. */
REAL_INLINE real real_of_test(real_test test) {
    return choose(test, real_of(1), real_of(0));
}

/* The bits that any lane has. */
REAL_INLINE uint32_t bits_in_any_lane(real_word words) {
    uint32_t each[REAL_LANES], bits = 0;
    memcpy(each, &words, sizeof each);
    for (int32_t lane = 0; lane < REAL_LANES; lane++)
        bits |= each[lane];
    return bits;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `lane` is declared here. */
#define FOR_LANES(lane) for (int32_t lane = 0; lane < REAL_LANES; lane++)
#define FOR_LANES_PASSING(lane, test) FOR_LANES(lane) if (lanes_passing(test) >> lane & 1)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
