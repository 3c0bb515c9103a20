/* A sun is the same everywhere, so all that can move is its shadows' edges. */
#include "support/support.h"

static sconce_light sun;

static sconce_frame sunny_frame(float rotation) {
    static const sconce_occluder POSTS[] = {{.rect = {20.3F, 15.1F, 9, 14}},
                                            {.rect = {41.6F, 70.4F, 12, 8}},
                                            {.rect = {120.2F, 30.7F, 7, 11}}};
    sconce_frame frame = sconce_frame_default(320, 160);
    frame.background = (sconce_color){0.7F, 0.6F, 0.5F};
    frame.ambient = (sconce_color){0.2F, 0.2F, 0.2F};
    sun = sconce_light_default();
    sun.direction = (sconce_vec2){1, 0.37F};
    sun.rotation = rotation;
    sun.shadow = 1;
    frame.lights = &sun;
    frame.light_count = 1;
    frame.occluders = POSTS;
    frame.occluder_count = LENGTH(POSTS);
    return frame;
}

START_TEST(a_slight_turn_is_one_wrong_light) {
    sconce_frame frame = sunny_frame(_i ? 0.2F : -0.2F);
    const sconce_image capture = rendered(&frame, SCONCE_STAGE_FINAL);
    frame = sunny_frame(0);
    const sconce_verdict verdict = verdict_on(&frame, capture, NULL);
    ck_assert_pstr_eq(verdict.cause, "wrong-light");
    ck_assert_uint_eq(verdict.cause_count, 1);
    const char *words = strstr(verdict.detail, "turned by ");
    ck_assert_ptr_nonnull(words);
    ck_assert_double_eq_tol(strtod(words + strlen("turned by "), NULL), _i ? 0.2 : -0.2, 0.06);
}
END_TEST

START_TEST(sharpness_counts_the_shadows_edges) {
    const sconce_frame frame = sunny_frame(0);
    const float shift =
        verdict_on(&frame, rendered(&frame, SCONCE_STAGE_FINAL), NULL).sharpness.shift;
    ck_assert(shift > 0 && shift <= 0.5F);
    sconce_frame shifted = frame;
    shifted.camera.offset.x = shift;
    ck_assert(!verdict_on(&frame, rendered(&shifted, SCONCE_STAGE_FINAL), NULL).pass);
}
END_TEST

START_TEST(a_sun_without_shadows_has_no_shift_to_tell_of) {
    write_text("a.json", "{\"size\": [32, 32], \"background\": \"#808080\", "
                         "\"lights\": [{\"direction\": [1, 0]}]}");
    run_expecting(0, "sconce render a.json -o a.png");
    run_expecting(0, "sconce verify a.json a.png > said.txt");
    assert_contains(read_text("said.txt"), "caught: gain");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_slight_turn_is_one_wrong_light, 0, 2);
    tcase_add_test(tests, sharpness_counts_the_shadows_edges);
    tcase_add_test(tests, a_sun_without_shadows_has_no_shift_to_tell_of);
}
