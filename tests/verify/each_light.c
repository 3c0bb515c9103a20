/* A pass vouches for each light by itself, also for one whose ranges would hold its absence. */
#include "support/random.h"
#include "support/support.h"
#include "verify/verification.h"
#include "verify/vouch/light_samples.h"

enum { WIDTH = 320, HEIGHT = 180, DIM_LIGHTS = 300 };

enum { ON_WALL, ON_CORNER, SOFT_ON_WALL, IN_BEARER, NARROW_CONE, UNBOUNDED, KINDS };

static sconce_light lights[DIM_LIGHTS + 1];
static sconce_occluder wall;

/* The first light is of that kind, and the second is plain. */
static sconce_frame two_lights(int32_t kind) {
    sconce_frame frame = sconce_frame_default(WIDTH, HEIGHT);
    frame.background = (sconce_color){200 / 255.0F, 200 / 255.0F, 200 / 255.0F};
    frame.lights = lights;
    frame.light_count = 2;
    frame.occluders = &wall;
    frame.occluder_count = 1;
    lights[0] = lights[1] = sconce_light_default();
    lights[0].position = (sconce_vec2){80, 96};
    lights[1].position = (sconce_vec2){250, 90};
    lights[0].radius = lights[1].radius = 80;
    lights[0].shadow = kind <= IN_BEARER ? 1 : 0;
    lights[0].source_radius = kind == IN_BEARER ? 12.0F : kind == SOFT_ON_WALL ? 4.0F : 0.0F;
    lights[0].has_cone = kind == NARROW_CONE;
    lights[0].cone.inner = lights[0].cone.outer = 8;
    lights[0].falloff = kind == UNBOUNDED ? "saturate((1.0 - d) / (1.0 - p))" : NULL;
    wall = (sconce_occluder){.rect = {0, 80, kind == ON_CORNER ? 80 : 160, 16}};
    if (kind == IN_BEARER)
        wall = (sconce_occluder){.rect = {74, 88, 12, 16}, .faces = SCONCE_FACES_FRONT};
    return frame;
}

/* The frame, drawn with this in place of its first light. */
static sconce_verdict verdict_with(const sconce_frame *frame, sconce_light drawn) {
    const sconce_light meant = lights[0];
    lights[0] = drawn;
    const sconce_image capture = rendered(frame, SCONCE_STAGE_FINAL);
    lights[0] = meant;
    return verdict_on(frame, capture, NULL);
}

static void assert_blames_first_light(sconce_verdict verdict, const char *cause) {
    ck_assert(!verdict.pass && !verdict.inconclusive && verdict.pixels_outside > 0);
    ck_assert_pstr_eq(verdict.cause, cause);
    ck_assert(verdict.light_count == 1 && verdict.lights[0] == 0);
}

START_TEST(a_light_with_wide_ranges_must_be_there) {
    const sconce_frame frame = two_lights(_i);
    sconce_light drawn = lights[0];
    sconce_verdict verdict = verdict_with(&frame, drawn);
    ck_assert(verdict.pass && verdict.judged_percent == 100 && !verdict.not_judged_count);
    drawn.radius = 0;
    verdict = verdict_with(&frame, drawn);
    assert_blames_first_light(verdict, "missing-light");
    ck_assert_int_eq(strstr(verdict.detail, "lies on the edge") != NULL, _i <= SOFT_ON_WALL);
}
END_TEST

START_TEST(and_have_its_colour_and_size) {
    const sconce_frame frame = two_lights(_i);
    sconce_light red = lights[0], small = lights[0];
    red.color = (sconce_color){1, 0, 0};
    small.radius /= 2;
    ck_assert(!verdict_with(&frame, red).pass);
    ck_assert(!verdict_with(&frame, small).pass);
}
END_TEST

START_TEST(a_wall_torch_or_a_lantern_must_have_its_strength) {
    const sconce_frame frame = two_lights(_i ? IN_BEARER : ON_WALL);
    sconce_light dimmer = lights[0];
    dimmer.intensity = _i ? 0.6F : 0.8F;
    assert_blames_first_light(verdict_with(&frame, dimmer), "wrong-light");
}
END_TEST

/* An engine may take a light on an edge to be on either side, with or without a second light. */
START_TEST(a_torch_passes_on_the_open_side_of_its_wall) {
    sconce_frame frame = two_lights(_i % 2 ? ON_CORNER : ON_WALL);
    frame.light_count = (size_t)(2 - _i / 2);
    sconce_light outside = lights[0], inside = lights[0];
    outside.position.y += 1e-5F;
    inside.position = (sconce_vec2){80 - 1e-5F, 96 - 1e-5F};
    ck_assert(verdict_with(&frame, outside).pass);
    const sconce_verdict verdict = verdict_with(&frame, inside);
    assert_blames_first_light(verdict, "missing-light");
    assert_contains(verdict.detail, "lights[0] lies on the edge of an occluder");
}
END_TEST

/* By the definition the wall's far side, which faces away, lets it through. */
START_TEST(a_light_that_shines_through_its_wall_need_not) {
    const sconce_frame frame = two_lights(ON_WALL);
    wall.faces = SCONCE_FACES_FRONT;
    sconce_light outside = lights[0];
    outside.position.y += 1e-5F;
    const sconce_verdict verdict = verdict_with(&frame, outside);
    ck_assert(verdict.pass && !verdict.not_judged_count);
}
END_TEST

/* Half of the source is in the wall, so a hard shadow gives twice the light. So would a mistake. */
START_TEST(another_penumbra_passes_but_is_not_vouched_for) {
    const sconce_frame frame = two_lights(SOFT_ON_WALL);
    sconce_light hard = lights[0];
    hard.source_radius = 0;
    hard.position.y += 1e-5F;
    const sconce_verdict verdict = verdict_with(&frame, hard);
    ck_assert(verdict.pass && verdict.not_judged_count == 1);
    assert_contains(verdict.lights_not_judged[0].reason, "penumbra");
}
END_TEST

START_TEST(two_torches_do_not_vouch_for_each_other) {
    sconce_frame frame = two_lights(ON_WALL);
    lights[2] = lights[0];
    lights[2].position.x = 96;
    frame.light_count = 3;
    sconce_light off = lights[0];
    off.radius = 0;
    assert_blames_first_light(verdict_with(&frame, off), "missing-light");
    sconce_light small = lights[0];
    small.radius /= 2;
    ck_assert_pstr_eq(verdict_with(&frame, small).cause, "wrong-light");
    frame.light_count = 2;
    lights[0].radius = 0;
    const sconce_image neither = rendered(&frame, SCONCE_STAGE_FINAL);
    frame.light_count = 3;
    lights[0].radius = 80;
    ck_assert(!verdict_on(&frame, neither, NULL).pass);
}
END_TEST

/* Each dim light may round either way, which together is more than the one light is worth. */
START_TEST(one_light_among_hundreds_of_dim_ones_must_be_there) {
    sconce_frame frame = two_lights(UNBOUNDED);
    uint64_t seed = 1;
    frame.light_count = DIM_LIGHTS + 1;
    for (size_t i = 0; i <= DIM_LIGHTS; i++) {
        lights[i] = sconce_light_default();
        lights[i].position.x = random_float(&seed, 0, WIDTH);
        lights[i].position.y = random_float(&seed, 0, HEIGHT);
        lights[i].radius = i ? 100 : 24;
        lights[i].intensity = i ? 0.01F : 0.14F;
    }
    lights[0].position = (sconce_vec2){160, 90};
    sconce_frame driver = frame;
    driver.light_buffer.format = _i ? SCONCE_FORMAT_IDEAL : SCONCE_FORMAT_RGB8;
    sconce_verify_options wanted = sconce_verify_options_default();
    wanted.profile = SCONCE_PROFILE_ROUND_BATCHES;
    ck_assert(verdict_on(&frame, rendered(&driver, SCONCE_STAGE_FINAL), &wanted).pass);
    driver.lights++;
    driver.light_count--;
    assert_blames_first_light(verdict_on(&frame, rendered(&driver, SCONCE_STAGE_FINAL), &wanted),
                              "missing-light");
}
END_TEST

/* The torch shows only through a hole in a mask, which is a small part of its quad. */
START_TEST(a_hundred_judged_pixels_are_enough) {
    const sconce_frame frame = two_lights(ON_WALL);
    lights[0].radius = lights[1].radius = 900;
    lights[0].intensity = lights[1].intensity = 0.12F;
    const sconce_rect around_hole[] = {
        {0, 0, WIDTH, 120}, {0, 130, WIDTH, 50}, {0, 0, 33, HEIGHT}, {43, 0, WIDTH, HEIGHT}};
    sconce_verify_options wanted = sconce_verify_options_default();
    wanted.ignore = around_hole;
    wanted.ignore_count = LENGTH(around_hole);
    wanted.min_judged = 0;
    ck_assert(verdict_on(&frame, rendered(&frame, SCONCE_STAGE_FINAL), &wanted).pass);
    sconce_frame without = frame;
    without.lights++;
    without.light_count--;
    assert_blames_first_light(verdict_on(&frame, rendered(&without, SCONCE_STAGE_FINAL), &wanted),
                              "missing-light");
}
END_TEST

static int64_t count_strong_samples(light_sampler *sampler) {
    int64_t count = 0;
    sample_of_light sample;
    while (sconce_next_light_sample(sampler, (sampling_limit){INT64_MAX, INT64_MAX}, &sample))
        count += sample.is_strong;
    return count;
}

/* Drawing a pixel takes all its lights. To do that for each of a crowd of dim lights, at each of
 * its pixels, would take the square of the frame's work. */
START_TEST(the_search_for_strong_samples_draws_few_others) {
    const sconce_frame frame = two_lights(UNBOUNDED);
    lights[1].intensity = 0.033F * (float)(1 + _i);
    const sconce_image capture = rendered(&frame, SCONCE_STAGE_FINAL);
    watched_search watch;
    sconce_search_begin(&watch, NULL);
    sconce_error error;
    verification run = {.wanted = sconce_verify_options_default(), .error = &error};
    assert_ok(sconce_verification_open(&run, &frame, &capture, &watch), error);
    pipeline exact = sconce_pipeline_of(&run, SCONCE_PROFILE_TIGHT);
    exact.terms = exact_terms(ROUND_EACH);
    light_sampler all = sconce_light_sampler(&exact, &capture, 1), strong = all;
    strong.only_strong = true;
    const int64_t count = count_strong_samples(&all);
    ck_assert_int_eq(count > 0, _i > 0);
    ck_assert_int_eq(count_strong_samples(&strong), count);
    ck_assert_int_lt(strong.pixels_drawn, all.pixels_drawn);
    ck_assert(count || !strong.pixels_drawn);
    sconce_verification_close(&run);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_light_with_wide_ranges_must_be_there, 0, KINDS);
    tcase_add_loop_test(tests, and_have_its_colour_and_size, 0, KINDS);
    tcase_add_loop_test(tests, a_wall_torch_or_a_lantern_must_have_its_strength, 0, 2);
    tcase_add_test(tests, a_light_that_shines_through_its_wall_need_not);
    tcase_add_test(tests, another_penumbra_passes_but_is_not_vouched_for);
    tcase_add_loop_test(tests, a_torch_passes_on_the_open_side_of_its_wall, 0, 4);
    tcase_add_test(tests, two_torches_do_not_vouch_for_each_other);
    tcase_add_loop_test(tests, one_light_among_hundreds_of_dim_ones_must_be_there, 0, 2);
    tcase_add_test(tests, a_hundred_judged_pixels_are_enough);
    tcase_add_loop_test(tests, the_search_for_strong_samples_draws_few_others, 0, 3);
}
