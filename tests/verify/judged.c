/* Every verdict says how much it judged, and one that judged too little is no pass. */
#include "support/support.h"

enum { WIDTH = 320, HEIGHT = 180 };

static sconce_light lights[6];
static sconce_verify_options wanted;

static sconce_frame lit_frame(size_t count) {
    sconce_frame frame = sconce_frame_default(WIDTH, HEIGHT);
    frame.background = (sconce_color){0.8F, 0.8F, 0.8F};
    frame.ambient = (sconce_color){0.1F, 0.1F, 0.1F};
    frame.lights = lights;
    frame.light_count = count;
    for (int32_t i = 0; i < LENGTH(lights); i++) {
        lights[i] = sconce_light_default();
        lights[i].position = (sconce_vec2){i % 2 ? 240 : 80, 90};
        lights[i].radius = 70;
    }
    wanted = sconce_verify_options_default();
    return frame;
}

static sconce_verdict verdict_on_reference(const sconce_frame *frame) {
    return verdict_on(frame, rendered(frame, wanted.stage), &wanted);
}

static void ignore(sconce_rect area) {
    static sconce_rect areas[4];
    areas[wanted.ignore_count++] = area;
    wanted.ignore = areas;
}

static void assert_inconclusive(sconce_verdict verdict, const char *why) {
    ck_assert(!verdict.pass && verdict.inconclusive);
    ck_assert_str_eq(verdict.cause, "inconclusive");
    assert_contains(verdict.detail, why);
}

START_TEST(a_frame_that_shows_no_light_is_inconclusive) {
    sconce_frame frame = lit_frame(0);
    assert_inconclusive(verdict_on(&frame, rendered(&frame, SCONCE_STAGE_FINAL), NULL),
                        "no lights");
    frame = lit_frame(2);
    frame.camera.position.x = 1000;
    assert_inconclusive(verdict_on_reference(&frame), "no light is in view");
    frame = lit_frame(2);
    frame.ambient = (sconce_color){4, 4, 4};
    assert_inconclusive(verdict_on_reference(&frame), "ambient");
    frame = lit_frame(2);
    lights[0].radius = lights[1].radius = 10000;
    lights[0].intensity = lights[1].intensity = 3;
    assert_inconclusive(verdict_on_reference(&frame), "fill the buffer");
    frame.light_count = 1;
    assert_inconclusive(verdict_on_reference(&frame), "white out");
    frame = lit_frame(2);
    frame.background = (sconce_color){0.008F, 0.008F, 0.008F};
    assert_inconclusive(verdict_on_reference(&frame), "diffuse buffer is black");
    frame.background = (sconce_color){0, 0, 0};
    const sconce_verdict verdict = verdict_on_reference(&frame);
    assert_inconclusive(verdict, "diffuse buffer is black");
    ck_assert(verdict.judged_percent == 0 && verdict.not_judged_count == 2);

    wanted.stage = SCONCE_STAGE_LIGHT;
    ck_assert(verdict_on_reference(&frame).pass);
    wanted.stage = SCONCE_STAGE_DIFFUSE;
    ck_assert(verdict_on_reference(&frame).judged_percent == 100);
    frame = lit_frame(0);
    wanted.min_judged = 0;
    ck_assert(verdict_on_reference(&frame).pass);
}
END_TEST

START_TEST(lights_that_show_only_as_a_sum_are_judged) {
    sconce_frame frame = lit_frame(6);
    frame.light_buffer.scale = 16;
    frame.ambient = (sconce_color){0, 0, 0};
    for (int32_t i = 0; i < LENGTH(lights); i++) {
        lights[i].radius = 10000;
        lights[i].intensity = 0.021F; /* a third of a code */
    }
    assert_inconclusive(verdict_on_reference(&frame), "too f");
    /* Their sum is two codes, which is 26 on this art. */
    const sconce_verdict verdict =
        verdict_on(&frame, new_image(WIDTH, HEIGHT, 0x1a1a1aff), &wanted);
    ck_assert(verdict.pass && verdict.judged_percent == 100);
}
END_TEST

/* A fade leaves one code of the art, and three of one bright spot, where the lights add up to 5. */
START_TEST(lights_behind_a_fade_prove_nothing) {
    sconce_frame frame = lit_frame(6);
    const sconce_image art = new_image(WIDTH, HEIGHT, 0x010101ff),
                       grey = new_image(WIDTH, HEIGHT, 0x141414ff);
    const sconce_layer fade = {.name = "fade", .diffuse = &grey, .ambient = {1, 1, 1}};
    for (int32_t pixel = 0; pixel < 25; pixel++)
        memset(sconce_image_at(&art, 151 + pixel % 5, 37 + pixel / 5), 3, 3);
    for (int32_t i = 0; i < LENGTH(lights); i++) {
        lights[i].radius = 10000;
        lights[i].intensity = 0.28F;
        lights[i].skipped_layers = 1 << 1;
    }
    frame.diffuse = &art;
    frame.layers = &fade;
    frame.layer_count = 1;
    frame.light_buffer.format = SCONCE_FORMAT_IDEAL;
    frame.light_buffer.scale = 1;
    wanted.profile = SCONCE_PROFILE_FORWARD_FILTERED;
    const sconce_verdict verdict = verdict_on_reference(&frame);
    assert_inconclusive(verdict, "too faint");
    ck_assert(verdict.judged_percent == 100);
    assert_contains(verdict.lights_not_judged[0].reason, "black, or nearly");
}
END_TEST

START_TEST(one_lit_pixel_is_too_few) {
    sconce_frame frame = lit_frame(1);
    const sconce_image mask = new_image(WIDTH, HEIGHT, 0xffffffff),
                       art = new_image(WIDTH, HEIGHT, 0x000000ff);
    memset(sconce_image_at(&mask, 80, 90), 0, 3);
    memset(sconce_image_at(&art, 80, 90), 200, 3);
    wanted.ignore_mask = &mask;
    assert_inconclusive(verdict_on_reference(&frame), "only 0.0% of the lit pixels");
    wanted.ignore_mask = NULL;
    frame.diffuse = &art;
    assert_inconclusive(verdict_on_reference(&frame), "too few pixels");
}
END_TEST

/* Most of the lit pixels of so steep a light lie outside the mask, but little of its light does. */
START_TEST(a_rim_is_too_little) {
    sconce_frame frame = lit_frame(1);
    lights[0].falloff = "0.02 + step(d, 0.4)";
    ignore((sconce_rect){50, 60, 60, 60});
    const sconce_verdict verdict = verdict_on_reference(&frame);
    assert_inconclusive(verdict, "rims");
    ck_assert(verdict.judged_percent > 50);
}
END_TEST

START_TEST(half_must_be_judged_unless_another_share_is_asked_for) {
    const sconce_frame frame = lit_frame(2);
    ignore((sconce_rect){0, 0, 80, HEIGHT});
    sconce_verdict verdict = verdict_on_reference(&frame);
    ck_assert(verdict.pass && verdict.judged_percent == 75 && !verdict.not_judged_count);
    wanted.min_judged = 80;
    assert_inconclusive(verdict_on_reference(&frame), "only 75.0% of the lit pixels");

    wanted.min_judged = sconce_verify_options_default().min_judged;
    ignore((sconce_rect){0, 0, 240, HEIGHT});
    verdict = verdict_on_reference(&frame);
    ck_assert(verdict.inconclusive && verdict.judged_percent == 25);
    assert_contains(verdict.fix, "Ignore less");
    wanted.min_judged = 25;
    ck_assert(verdict_on_reference(&frame).pass);

    verdict = verdict_on(&frame, new_image(WIDTH, HEIGHT, 0xff0000ff), &wanted);
    ck_assert(!verdict.pass && !verdict.inconclusive && verdict.judged_percent == 25);
    ck_assert(verdict.not_judged_count == 1 && verdict.lights_not_judged[0].index == 0);

    sconce_error error;
    const sconce_image capture = rendered(&frame, SCONCE_STAGE_FINAL);
    wanted.min_judged = 101;
    ck_assert(!sconce_verify(&frame, NULL, &capture, &wanted, &verdict, &error));
    assert_contains(error.message, "min_judged");
}
END_TEST

START_TEST(each_light_that_was_not_judged_has_its_reason) {
    static const char *const reasons[] = {"ignored", "off", "in view", "faint", "shadow"};
    sconce_frame frame = lit_frame(6);
    const sconce_occluder box = {.rect = {150.1F, 20.1F, 0.2F, 0.2F}};
    frame.occluders = &box;
    frame.occluder_count = 1;
    lights[1] = lights[0];
    lights[0].position.x = 240;
    lights[1].radius = 20;
    lights[1].name = "under the HUD";
    lights[2].intensity = 0;
    lights[3].position.x = 1000;
    lights[4].intensity = 0.001F;
    lights[5].position = (sconce_vec2){150.2F, 20.2F};
    lights[5].shadow = 1;
    ignore((sconce_rect){60, 70, 40, 40});
    const sconce_verdict verdict = verdict_on_reference(&frame);
    ck_assert(verdict.pass && verdict.not_judged_count == LENGTH(reasons));
    ck_assert_pstr_eq(verdict.lights_not_judged[0].name, "under the HUD");
    for (size_t i = 0; i < verdict.not_judged_count; i++) {
        ck_assert_uint_eq(verdict.lights_not_judged[i].index, i + 1);
        assert_contains(verdict.lights_not_judged[i].reason, reasons[i]);
    }
}
END_TEST

/* The engine draws two lights, and the exporter describes only the first. */
START_TEST(a_light_that_an_exporter_left_out_counts_as_not_judged) {
    sconce_frame frame = lit_frame(2);
    lights[0].radius = 35;
    const sconce_image capture = rendered(&frame, SCONCE_STAGE_FINAL);
    static const sconce_left_out_light left_out = {
        "Torch", "it mixes", {160, 0, 160, HEIGHT}, false};
    frame.light_count = 1;
    ignore(left_out.area);
    wanted.left_out = &left_out;
    wanted.left_out_count = 1;
    wanted.ignored_by_exporter = true;
    sconce_verdict verdict = verdict_on(&frame, capture, &wanted);
    ck_assert(verdict.inconclusive && verdict.not_judged_count == 1);
    ck_assert_float_eq_tol(verdict.judged_percent, 20, 0.5);
    ck_assert(verdict.lights_not_judged[0].is_left_out);
    ck_assert_str_eq(verdict.lights_not_judged[0].reason, "it mixes");
    ck_assert(strstr(verdict.fix, "exporter") && !strstr(verdict.fix, "Ignore less"));

    frame.light_count = wanted.left_out_count = 0;
    ignore((sconce_rect){0, 0, 160, HEIGHT});
    assert_inconclusive(verdict_on(&frame, capture, &wanted), "exporter");
}
END_TEST

/* The HUD covers more than half of the light, and the engine draws it the same with the lights off.
 */
START_TEST(a_hud_that_an_exporter_masked_is_not_lit) {
    sconce_frame frame = lit_frame(1);
    const sconce_image art = new_image(WIDTH, HEIGHT, 0xc0c0c0ff);
    frame.diffuse = &art;
    const sconce_image capture = rendered(&frame, SCONCE_STAGE_FINAL);
    memcpy(capture.pixels, art.pixels, 100 * art.stride);
    ignore((sconce_rect){0, 0, WIDTH, 100});
    wanted.ignored_by_exporter = true;
    const sconce_verdict verdict = verdict_on(&frame, capture, &wanted);
    ck_assert(verdict.pass && verdict.judged_percent == 100);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_frame_that_shows_no_light_is_inconclusive);
    tcase_add_test(tests, lights_that_show_only_as_a_sum_are_judged);
    tcase_add_test(tests, lights_behind_a_fade_prove_nothing);
    tcase_add_test(tests, one_lit_pixel_is_too_few);
    tcase_add_test(tests, a_rim_is_too_little);
    tcase_add_test(tests, half_must_be_judged_unless_another_share_is_asked_for);
    tcase_add_test(tests, each_light_that_was_not_judged_has_its_reason);
    tcase_add_test(tests, a_light_that_an_exporter_left_out_counts_as_not_judged);
    tcase_add_test(tests, a_hud_that_an_exporter_masked_is_not_lit);
}
