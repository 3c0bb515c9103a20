/* Runs of round lights give the ranges that single pixels do. */
#include "support/random.h"
#include "support/support.h"
#include "verify/ranges/pipeline.h"

enum { LIGHTS = 40, WIDTH = 93, HEIGHT = 40 };

/* Some are on pixel centres with whole radii, so that pixels lie on their rims. */
static sconce_light random_light(uint64_t *seed) {
    sconce_light light = sconce_light_default();
    light.position.x = random_float(seed, -20, WIDTH + 20);
    light.position.y = random_float(seed, -20, HEIGHT + 20);
    light.radius = random_float(seed, 8, one_in(seed, 8) ? 3000 : 40);
    if (one_in(seed, 4)) {
        light.position =
            (sconce_vec2){floorf(light.position.x) + 0.5F, floorf(light.position.y) + 0.5F};
        light.radius = floorf(light.radius);
    }
    light.color.r = random_float(seed, 0, 1);
    light.color.g = random_float(seed, 0, one_in(seed, 20) ? 40 : 0.2);
    light.color.b = one_in(seed, 2) ? 0 : 0.5F;
    light.attenuation = exp2f(random_float(seed, -4, 4.9));
    return light;
}

/* Returns at how many pixels the run was sure enough to be used. */
static int32_t compare_ranges(const pipeline *plain) {
    light_cache cache = {0};
    pipeline quick = *plain;
    quick.cache = &cache;
    int32_t sure = 0;
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = 0; x < WIDTH; x++) {
            interval expected[3], found[3];
            sconce_light_range(plain, x, y, false, expected);
            sconce_light_range(&quick, x, y, false, found);
            sure += cache.run.is_usable && cache.run.error[x % ROUND_RUN] < 0.25;
            for (int32_t c = 0; c < 3; c++)
                if (found[c].low != expected[c].low || found[c].high != expected[c].high)
                    ck_abort_msg("(%d, %d): %g to %g, not %g to %g", x, y, found[c].low,
                                 found[c].high, expected[c].low, expected[c].high);
        }
    return sure;
}

START_TEST(a_run_changes_no_range) {
    uint64_t seed = (uint64_t)_i;
    sconce_light lights[LIGHTS];
    for (int32_t i = 0; i < LIGHTS; i++)
        lights[i] = random_light(&seed);
    sconce_frame frame = sconce_frame_default(WIDTH, HEIGHT);
    frame.lights = lights;
    frame.light_count = LIGHTS;
    frame.ambient = (sconce_color){0.1F, 0.27F, 0};
    frame.light_buffer.format = _i % 4 ? SCONCE_FORMAT_RGB8 : SCONCE_FORMAT_RGB10;
    prepared_frame prepared;
    coverage covered;
    sconce_error error;
    assert_ok(sconce_prepare(&frame, NULL, &prepared, &error) &&
                  sconce_cover_lights(&covered, &prepared, SIZE_MAX, &error),
              error);
    int32_t sure = 0;
    for (sconce_profile profile = SCONCE_PROFILE_TIGHT; profile <= SCONCE_PROFILE_ROUND_ONCE;
         profile++)
        sure += compare_ranges(&(pipeline){&covered, &covered, .terms = *sconce_terms_of(profile)});
    ck_assert_int_gt(sure, WIDTH * HEIGHT); /* or the comparison would say little */
    sconce_coverage_free(&covered);
    sconce_prepared_free(&prepared);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_run_changes_no_range, 0, 24);
}
