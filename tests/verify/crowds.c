/* Naming a mistake among thousands of lights or occluders. */
#include "support/random.h"
#include "support/support.h"

enum { WIDTH = 400, HEIGHT = 300, LIGHTS = 5000, OCCLUDERS = 300 };

static sconce_light lights[LIGHTS];

static sconce_frame lit_frame(size_t count, float radius) {
    sconce_frame frame = sconce_frame_default(WIDTH, HEIGHT);
    uint64_t seed = 1;
    frame.background = (sconce_color){0.6F, 0.6F, 0.6F};
    frame.lights = lights;
    frame.light_count = count;
    for (size_t i = 0; i < count; i++) {
        lights[i] = sconce_light_default();
        lights[i].position.x = random_float(&seed, 0, WIDTH);
        lights[i].position.y = random_float(&seed, 0, HEIGHT);
        lights[i].radius = radius;
        lights[i].color.r = random_float(&seed, 0.1F, 0.5F);
        lights[i].color.g = random_float(&seed, 0.1F, 0.5F);
        lights[i].color.b = random_float(&seed, 0.1F, 0.5F);
    }
    return frame;
}

static sconce_verdict failure_of(const sconce_frame *frame, sconce_image capture) {
    const sconce_verdict verdict = verdict_on(frame, capture, NULL);
    ck_assert(!verdict.pass);
    return verdict;
}

START_TEST(more_lights_are_missing_than_the_samples_meet) {
    sconce_frame frame = lit_frame(LIGHTS, 5);
    for (size_t i = 0; i < LIGHTS; i += 2)
        lights[i].radius = 0;
    const sconce_image capture = rendered(&frame, SCONCE_STAGE_FINAL);
    frame = lit_frame(LIGHTS, 5);
    const sconce_verdict verdict = failure_of(&frame, capture);
    ck_assert_str_eq(verdict.cause, "missing-light");
    ck_assert_uint_eq(verdict.light_count, LIGHTS / 2);
    for (size_t i = 0; i < verdict.light_count; i++)
        ck_assert_uint_eq(verdict.lights[i], 2 * i);
}
END_TEST

/* Each is far smaller than the source, so it casts only a penumbra. */
START_TEST(a_speck_is_missing_under_a_soft_light) {
    sconce_frame frame = lit_frame(1, 120);
    lights[0].position = (sconce_vec2){200, 150};
    lights[0].intensity = 4;
    lights[0].shadow = 1;
    lights[0].source_radius = 4;
    static sconce_occluder specks[OCCLUDERS];
    uint64_t seed = 2;
    for (size_t i = 0; i < OCCLUDERS; i++) {
        specks[i] = sconce_occluder_default();
        const float x = random_float(&seed, 0, WIDTH), y = random_float(&seed, 0, HEIGHT);
        specks[i].rect = (sconce_area){x, y, 1, 1};
    }
    specks[OCCLUDERS - 1].rect = (sconce_area){230.2F, 160.3F, 1, 1};
    frame.occluders = specks;
    frame.occluder_count = OCCLUDERS - 1;
    const sconce_image capture = rendered(&frame, SCONCE_STAGE_FINAL);
    frame.occluder_count = OCCLUDERS;
    const sconce_verdict verdict = failure_of(&frame, capture);
    ck_assert_str_eq(verdict.cause, "missing-occluder");
    ck_assert(verdict.occluder_count == 1 && verdict.occluders[0] == OCCLUDERS - 1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, more_lights_are_missing_than_the_samples_meet);
    tcase_add_test(tests, a_speck_is_missing_under_a_soft_light);
}
