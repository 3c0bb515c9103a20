/* The interval twin contains the light that it stands beside. */
#include "light/twin.h"
#include "support/random.h"
#include "support/random_frame.h"
#include "support/support.h"
#include "verify/ranges/pipeline.h"

enum { FRAMES = 1500, POINTS = 40 };

static bool holds(interval range, double value) {
    return range.low <= value && value <= range.high;
}

/* Returns whether the light shows there. */
static bool check_point(const prepared_light *light, uint64_t *state, uint64_t seed) {
    const error_terms *terms = sconce_terms_of((sconce_profile)random_int(state, 1, PROFILE_COUNT));
    const double reach = light->radius * random_float(state, 0, 1.2);
    const point at = {light->centre.x + reach * random_float(state, -1, 1),
                      light->centre.y + reach * random_float(state, -1, 1)};
    const point moved = {at.x + terms->snap * random_float(state, -1, 1),
                         at.y + terms->snap * random_float(state, -1, 1)};
    const light_factors plain = sconce_light_at(light, moved);
    light_intervals twin = {0};
    if (sconce_light_around(light, at, M_SQRT2 * terms->snap, &terms->shader, &twin))
        ck_assert_msg(holds(twin.distance, plain.distance), "seed %d", (int)seed);
    for (int32_t c = 0; c < 3; c++)
        if (!holds(twin.product[c], plain.product[c]))
            ck_abort_msg("seed %d: %a is not from %a to %a", (int)seed, plain.product[c],
                         twin.product[c].low, twin.product[c].high);
    return plain.product[1] > 0.01;
}

START_TEST(the_twin_contains_the_light) {
    int32_t lit = 0;
    for (uint64_t seed = 1; seed <= FRAMES; seed++) {
        static random_frame made;
        make_random_frame(seed, &made);
        prepared_frame prepared;
        uint64_t state = seed;
        if (sconce_prepare(&made.frame, NULL, &prepared, NULL))
            for (size_t i = 0; i < POINTS; i++)
                lit += check_point(&prepared.lights[i % made.frame.light_count], &state, seed);
        sconce_prepared_free(&prepared);
    }
    ck_assert_int_gt(lit, FRAMES * POINTS / 4);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_twin_contains_the_light);
}
