/* Each correct pipeline passes by the profile that models it, and a mistake on it still fails. */
#include "simulated.h"
#include "support/random.h"

static const struct pipeline {
    simulator *simulate;
    const char *profile;
    bool debanded;
} PIPELINES[] = {
    {simulate_filtered_sprite, .profile = "forward-filtered"},
    {simulate_ten_bits, .profile = "forward-10-bit"},
    {simulate_ten_bits_cut, .profile = "forward-10-bit-cut"},
    {simulate_phaser_on_a_phone, .profile = "forward-phone"},
    {simulate_forward_with_noise, .profile = "forward", .debanded = true},
    {simulate_white_noise, .profile = "tight", .debanded = true},
    {simulate_gradient_noise, .profile = "tight", .debanded = true},
    {simulate_byte_blender, .profile = "byte-blend"},
    {simulate_sdl, .profile = "software"},
    {simulate_tiler, .profile = "tiler"},
    {simulate_half_logarithm, .profile = "phone"},
    {simulate_half_cosine, .profile = "phone"},
    {simulate_loose_arctangent, .profile = "tight"},
};

static sconce_verdict verdict_of(simulator *simulate, port_mistake mistake) {
    static simulation made;
    made = (simulation){.mistake = mistake, .seed = 1};
    simulate(&made);
    return verdict_on(&made.frame, made.capture, &made.wanted);
}

START_TEST(a_correct_picture_passes) {
    const sconce_verdict verdict = verdict_of(PIPELINES[_i].simulate, NO_MISTAKE);
    ck_assert_msg(verdict.pass, "%d pixels: %s", (int)verdict.pixels_outside, verdict.detail);
    ck_assert_str_eq(sconce_profile_name(verdict.profile), PIPELINES[_i].profile);
    ck_assert_int_eq(verdict.debanded, PIPELINES[_i].debanded);
}
END_TEST

START_TEST(a_mistake_still_fails) {
    const struct pipeline *tried = &PIPELINES[_i / (MISTAKE_COUNT - 1)];
    const port_mistake mistake = (port_mistake)(1 + _i % (MISTAKE_COUNT - 1));
    const sconce_verdict verdict = verdict_of(tried->simulate, mistake);
    ck_assert_msg(!verdict.pass, "it passes as %s", sconce_profile_name(verdict.profile));
    if (mistake == LIGHT_MISSING)
        ck_assert_pstr_eq(verdict.cause, "missing-light");
}
END_TEST

START_TEST(strong_noise_is_no_debanding) {
    ck_assert(!verdict_of(simulate_strong_noise, NO_MISTAKE).pass);
}
END_TEST

/* All of these are within half a code of the right picture, as debanding noise is. */
START_TEST(a_small_mistake_on_dark_art_is_no_debanding) {
    static simulation made = {.seed = 1};
    simulate_white_noise(&made);
    sconce_frame wrong = made.frame;
    sconce_light sent[MOST_LIGHTS];
    wrong.lights = memcpy(sent, made.lights, sizeof sent);
    for (size_t i = 0; i < wrong.light_count; i++) {
        sent[i].intensity *= _i == 0 ? 1.015F : 1;
        sent[i].position.x += _i == 1 ? 0.3F : 0;
    }
    wrong.light_buffer.format = _i == 2 ? SCONCE_FORMAT_RGB565 : SCONCE_FORMAT_RGB8;
    wrong.light_buffer.scale = _i == 3 ? 2 : 1;
    const sconce_verdict verdict =
        verdict_on(&made.frame, rendered(&wrong, SCONCE_STAGE_FINAL), NULL);
    ck_assert_msg(!verdict.pass, "it passes as %s", sconce_profile_name(verdict.profile));
}
END_TEST

/* On dark and speckled art, one code of light moves a scattering of pixels by one. */
START_TEST(a_shift_on_speckled_art_is_no_debanding) {
    static simulation made;
    made = (simulation){.seed = (uint64_t)_i + 1};
    simulate_white_noise(&made);
    for (size_t i = 0; i < made.diffuse.stride * (size_t)made.diffuse.height; i++)
        made.diffuse.pixels[i] = (uint8_t)(i % 4 == 3 ? 255 : random_int(&made.seed, 8, 40));
    made.frame.light_buffer.scale = 4;
    sconce_frame wrong = made.frame;
    wrong.camera.offset.x = 0.5F;
    const sconce_verdict verdict =
        verdict_on(&made.frame, rendered(&wrong, SCONCE_STAGE_FINAL), NULL);
    ck_assert_pstr_eq(verdict.cause, "light-offset");
}
END_TEST

START_TEST(a_light_that_is_rounded_with_the_ambient_is_not_wrong) {
    static simulation made;
    made = (simulation){.seed = (uint64_t)_i + 1};
    simulate_flush_after_each_light(&made);
    const sconce_verdict verdict = verdict_on(&made.frame, made.capture, NULL);
    ck_assert_msg(verdict.pass, "%s", verdict.detail);
}
END_TEST

START_TEST(the_list_has_every_profile_once) {
    size_t named = 0, listed = 0;
    for (int32_t value = 0; value < 64; value++) {
        size_t times = 0;
        for (listed = 0; sconce_profile_at(listed); listed++)
            times += sconce_profile_at(listed) == (sconce_profile)value;
        ck_assert_uint_eq(times, sconce_profile_name((sconce_profile)value) != NULL);
        named += times;
    }
    ck_assert_uint_eq(named, listed);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_correct_picture_passes, 0, LENGTH(PIPELINES));
    tcase_add_loop_test(tests, a_mistake_still_fails, 0, LENGTH(PIPELINES) * (MISTAKE_COUNT - 1));
    tcase_add_test(tests, strong_noise_is_no_debanding);
    tcase_add_loop_test(tests, a_small_mistake_on_dark_art_is_no_debanding, 0, 4);
    tcase_add_loop_test(tests, a_shift_on_speckled_art_is_no_debanding, 0, 12);
    tcase_add_loop_test(tests, a_light_that_is_rounded_with_the_ambient_is_not_wrong, 0, 24);
    tcase_add_test(tests, the_list_has_every_profile_once);
}
