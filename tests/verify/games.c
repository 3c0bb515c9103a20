/* Frames as an exporter writes them, with layers, every blend and calibration pictures. */
#include "verify/forward_engine.h"

#include <math.h>

enum { SEEDS = 3, VISIBLE_CODES = 16, VISIBLE_PIXELS = 100 };

static game made;
static sconce_light sent[GAME_LIGHTS];

static void start(game wanted) {
    made = wanted;
    export_game(&made);
    memcpy(sent, made.lights, sizeof sent);
}

static sconce_verdict judged(void) {
    return verdict_on(&made.frame, play_game(&made, sent), &made.wanted);
}

static sconce_verdict assert_passes(void) {
    const sconce_verdict verdict = judged();
    ck_assert_msg(verdict.pass, "%s: %s; %d pixels, by up to %d at (%d, %d)", verdict.cause,
                  verdict.detail, (int)verdict.pixels_outside, verdict.worst, verdict.worst_x,
                  verdict.worst_y);
    return verdict;
}

static sconce_verdict assert_cause(const char *cause) {
    const sconce_verdict verdict = judged();
    ck_assert_msg(!verdict.pass, "%s passes", cause);
    ck_assert_msg(strcmp(verdict.cause, cause) == 0, "%s is called %s: %s", cause, verdict.cause,
                  verdict.detail);
    return verdict;
}

static bool is_visible(void) {
    const sconce_image right = play_game(&made, made.lights), wrong = play_game(&made, sent);
    int32_t pixels = 0;
    for (size_t i = 0; i < right.stride * GAME_HEIGHT; i += 4) {
        bool differs = false;
        for (size_t c = i; c < i + 3; c++)
            differs |= abs(right.pixels[c] - wrong.pixels[c]) >= VISIBLE_CODES;
        pixels += differs;
    }
    return pixels >= VISIBLE_PIXELS;
}

START_TEST(a_correct_frame_passes_and_each_light_is_judged) {
    start((game){.seed = (uint64_t)_i / 2, .stores_each_light = _i % 2});
    const sconce_verdict verdict = assert_passes();
    ck_assert_float_gt(verdict.judged_percent, 97);
    ck_assert_msg(!verdict.not_judged_count, "lights[%zu]: %s", verdict.lights_not_judged->index,
                  verdict.lights_not_judged->reason);
}
END_TEST

START_TEST(a_missing_light_of_any_kind_is_named) {
    start((game){.seed = (uint64_t)_i});
    size_t tried = 0;
    for (size_t i = 0; i < GAME_LIGHTS; i++) {
        sent[i].opacity = 0;
        if (is_visible()) {
            const sconce_verdict verdict = assert_cause("missing-light");
            ck_assert(verdict.light_count == 1 && verdict.lights[0] == i);
            tried++;
        }
        sent[i] = made.lights[i];
    }
    ck_assert_uint_ge(tried, GAME_LIGHTS - 1);
}
END_TEST

/* In dim light a tenth is less than the ranges allow for. */
START_TEST(lights_that_are_a_tenth_off_fail) {
    const bool is_dim = _i % 2;
    start((game){.seed = (uint64_t)_i / 4, .brightness = is_dim ? 0.15F : 1});
    made.lights[0].opacity = sent[0].opacity = is_dim ? 0 : sent[0].opacity;
    assert_passes();
    const float gain = _i & 2 ? 1 / 1.1F : 1.1F;
    for (size_t i = 0; i < GAME_LIGHTS; i++)
        sent[i].intensity *= gain;
    ck_assert_float_eq_tol(assert_cause("wrong-gain").factor, gain, 0.03F);
}
END_TEST

START_TEST(a_sprite_that_is_limited_by_itself_needs_the_ceiling) {
    start((game){.seed = 2, .brightness = 2.5F});
    made.lights[1].position = sent[1].position = (sconce_vec2){26, 24};
    ck_assert_int_eq(assert_passes().ignored_pixels, 0);
    made.wanted.calibration_count = 0;
    ck_assert_int_gt(judged().pixels_outside, SMOKE.width * SMOKE.height / 4);
}
END_TEST

/* With only the levels up to 1, the ceiling is 1 everywhere. */
START_TEST(the_ceiling_lowers_only_the_low_end) {
    start((game){.seed = 2, .stores_each_light = true, .brightness = 2.5F});
    sconce_image low[2], high[2];
    for (size_t i = 0; i < 2; i++) {
        low[i] = new_image(GAME_WIDTH, GAME_HEIGHT, 0);
        high[i] = new_image(GAME_WIDTH, GAME_HEIGHT, 0);
        made.wanted.low = &low[i];
        made.wanted.high = &high[i];
        made.wanted.profile = SCONCE_PROFILE_FORWARD_FILTERED;
        made.wanted.calibration_count = i ? GAME_LEVELS : 3;
        judged();
    }
    int32_t raised = 0;
    for (size_t i = 0; i < low->stride * GAME_HEIGHT; i++) {
        ck_assert(low[1].pixels[i] >= low[0].pixels[i] && high[1].pixels[i] == high[0].pixels[i]);
        raised += low[1].pixels[i] > low[0].pixels[i] + 8;
    }
    ck_assert_int_gt(raised, GAME_WIDTH * GAME_HEIGHT / 4);
}
END_TEST

START_TEST(what_the_layers_do_not_describe_is_masked_and_not_judged) {
    start((game){.seed = 2, .has_stain = true});
    const sconce_verdict verdict = assert_passes();
    ck_assert_int_eq(verdict.ignored_pixels, STAIN.width * STAIN.height);
    ck_assert_float_lt(verdict.judged_percent, 99.5F);
}
END_TEST

/* A flat sprite, tinted to a colour that its saved picture is nearly half a code from. */
START_TEST(the_rounding_of_flat_art_is_no_gain) {
    const double color = _i ? 5.45 : 40.45;
    sconce_light light = sconce_light_default();
    light.position = (sconce_vec2){32, 32};
    light.radius = 60;
    light.intensity = 5;
    const sconce_image art = new_image(64, 64, 0x01010100U * (uint32_t)color | 0xff),
                       capture = new_image(64, 64, 0xff);
    sconce_frame frame = sconce_frame_default(64, 64);
    frame.diffuse = &art;
    frame.lights = &light;
    frame.light_count = 1;
    for (int32_t y = 0; y < 64; y++)
        for (int32_t x = 0; x < 64; x++)
            memset(sconce_image_at(&capture, x, y),
                   (int)(color * 5 * (1 - hypot(x - 31.5, y - 31.5) / 60) + 0.5), 3);
    sconce_verify_options wanted = sconce_verify_options_default();
    wanted.profile = SCONCE_PROFILE_FORWARD;
    const sconce_verdict verdict = verdict_on(&frame, capture, &wanted);
    ck_assert_msg(verdict.pass, "%s", verdict.detail);
}
END_TEST

/* An added sprite fills the floor at an ambient under 1. A white sprite lies over both, and its own
 * layer has too little light to be white. */
START_TEST(a_pixel_that_is_full_early_has_a_ceiling_below_one) {
    const sconce_image floor_art = new_image(8, 8, 0x787878ff), glow = new_image(8, 8, 0x3c3c3cff),
                       flame = new_image(8, 8, 0x7f7f7fff);
    const sconce_image levels[] = {new_image(8, 8, 0x7a7a7aff), new_image(8, 8, 0xb8b8b8ff),
                                   new_image(8, 8, 0xffffffff)};
    const sconce_calibration calibration[] = {
        {0.25F, &levels[0]}, {0.5F, &levels[1]}, {1, &levels[2]}};
    const sconce_layer layer = {"flame", &flame, .ambient = {0.9F, 0.9F, 0.9F}};
    sconce_frame frame = sconce_frame_default(8, 8);
    frame.ambient = (sconce_color){1, 1, 1};
    frame.diffuse = &floor_art;
    frame.emissive = &glow;
    frame.layers = &layer;
    frame.layer_count = 1;
    const sconce_verify_options wanted = {.stage = SCONCE_STAGE_FINAL,
                                          .profile = SCONCE_PROFILE_FORWARD,
                                          .calibration = calibration,
                                          .calibration_count = LENGTH(calibration)};
    const sconce_verdict verdict = verdict_on(&frame, new_image(8, 8, 0xf2f2f2ff), &wanted);
    ck_assert_msg(verdict.pass, "%s", verdict.detail);
    ck_assert_int_eq(verdict.ignored_pixels, 0);
    ck_assert(!verdict_on(&frame, new_image(8, 8, 0xaaaaaaff), &wanted).pass);
}
END_TEST

/* An added glow lies over a floor that the light misses. The calibration lights both, so it is
 * white by the time that the engine limits the glow. The frame, with its dark floor, is not. */
START_TEST(a_limit_that_white_hides_is_no_wrong_light) {
    enum { SIDE = 64, GROUND = 140, GLOW = 100 };
    const sconce_image floor_art = new_image(SIDE, SIDE, 0x01010100U * GROUND | 0xff),
                       glow = new_image(SIDE, SIDE, 0x01010100U * GLOW | 0xff),
                       capture = new_image(SIDE, SIDE, 0xff);
    const sconce_image levels[] = {new_image(SIDE, SIDE, 0x787878ff),
                                   new_image(SIDE, SIDE, 0xf0f0f0ff),
                                   new_image(SIDE, SIDE, 0xffffffff)};
    const sconce_calibration calibration[] = {
        {0.5F, &levels[0]}, {1, &levels[1]}, {1.1875F, &levels[2]}};
    const sconce_layer layer = {"glow", &glow, .ambient = {0.25F, 0.25F, 0.25F}};
    sconce_light light = sconce_light_default();
    light.position = (sconce_vec2){SIDE / 2.0F, SIDE / 2.0F};
    light.radius = SIDE;
    light.intensity = 2.2F;
    light.skipped_layers = 1;
    sconce_frame frame = sconce_frame_default(SIDE, SIDE);
    frame.light_buffer = (sconce_light_buffer){.format = SCONCE_FORMAT_IDEAL, .scale = 1};
    frame.ambient = layer.ambient;
    frame.diffuse = &floor_art;
    frame.layers = &layer;
    frame.layer_count = 1;
    frame.lights = &light;
    frame.light_count = 1;
    for (int32_t y = 0; y < SIDE; y++)
        for (int32_t x = 0; x < SIDE; x++) {
            const double lit = 0.25 + 2.2 * (1 - hypot(x - 31.5, y - 31.5) / SIDE);
            memset(sconce_image_at(&capture, x, y),
                   (int)(GROUND * 0.25 + GLOW * fmin(lit, 1) + 0.5), 3);
        }
    const sconce_verify_options wanted = {.stage = SCONCE_STAGE_FINAL,
                                          .profile = SCONCE_PROFILE_FORWARD,
                                          .calibration = calibration,
                                          .calibration_count = LENGTH(calibration)};
    const sconce_verdict verdict = verdict_on(&frame, capture, &wanted);
    ck_assert_msg(verdict.pass, "%s: %s", verdict.cause, verdict.detail);
    light.intensity = 1.5F;
    ck_assert(!verdict_on(&frame, capture, &wanted).pass);
}
END_TEST

START_TEST(emission_alone_is_no_light) {
    start((game){.seed = 2});
    for (size_t i = 0; i < GAME_LIGHTS; i++)
        made.lights[i].skipped_layers = sent[i].skipped_layers = UINT32_MAX;
    ck_assert_float_eq(assert_cause("inconclusive").judged_percent, 0);
    made.frame.light_count = 0;
    assert_contains(assert_cause("inconclusive").detail, "no lights");
}
END_TEST

START_TEST(a_light_that_was_switched_off_counts_only_where_no_other_lies) {
    start((game){.seed = 2, .stores_each_light = true});
    for (size_t i = 0; i < GAME_LIGHTS; i++)
        made.lights[i].opacity = sent[i].opacity = (float)(i == 1);
    made.lights[1].position = sent[1].position = (sconce_vec2){64, 30};
    made.lights[1].radius = sent[1].radius = 20;
    sconce_left_out_light off = {"fog", "it has a shader", {60, 26, 8, 8}, true};
    made.wanted.left_out = &off;
    made.wanted.left_out_count = 1;
    const sconce_verdict verdict = assert_passes();
    ck_assert_float_eq(verdict.judged_percent, 100);
    ck_assert(verdict.lights_not_judged->is_left_out);
    off.area = (sconce_rect){0, 0, GAME_WIDTH, GAME_HEIGHT};
    ck_assert_float_lt(assert_cause("inconclusive").judged_percent, 20);
}
END_TEST

START_TEST(a_light_on_the_wrong_layer_is_named_with_it) {
    start((game){.seed = (uint64_t)_i});
    const size_t light = _i % 2 ? 1 : 2;
    sent[light].skipped_layers ^= _i % 2 ? 1 << ACTORS : 1 << FLOOR;
    const sconce_verdict verdict = assert_cause("wrong-layers");
    ck_assert(verdict.light_count == 1 && verdict.lights[0] == light);
    ck_assert_str_eq(verdict.detail, _i % 2
                                         ? "lights[1] misses the layer \"actors\""
                                         : "lights[2] reaches the layer \"main\", and should not");
}
END_TEST

START_TEST(a_mixing_sun_that_is_drawn_last_is_named) {
    start((game){.seed = 1});
    memmove(sent, sent + 1, sizeof sent - sizeof *sent);
    sent[GAME_LIGHTS - 1] = made.lights[0];
    assert_contains(assert_cause("wrong-order").detail, "lights[0] is drawn after lights[4]");
}
END_TEST

START_TEST(another_layers_stage_is_verified_by_its_number) {
    start((game){.seed = 2});
    const sconce_image capture = new_image(GAME_WIDTH, GAME_HEIGHT, 0);
    sconce_verify_options wanted = sconce_verify_options_default();
    wanted.stage = _i ? SCONCE_STAGE_LIGHT : SCONCE_STAGE_DIFFUSE;
    const sconce_targets targets = sconce_targets_for(wanted.stage, &capture);
    ck_assert(sconce_render_layer(&made.frame, NULL, ACTORS, &targets, NULL));
    ck_assert(!verdict_on(&made.frame, capture, &wanted).pass);
    wanted.layer = ACTORS;
    ck_assert(verdict_on(&made.frame, capture, &wanted).pass);
}
END_TEST

static void assert_refused(const char *words) {
    sconce_verdict verdict;
    sconce_error error;
    ck_assert(!sconce_verify(&made.frame, NULL, &made.emissive, &made.wanted, &verdict, &error));
    assert_contains(error.message, words);
}

START_TEST(bad_options_are_refused_by_their_key) {
    start((game){.seed = 2});
    made.calibration[3].picture = &made.glow;
    assert_refused("calibration[3].picture");
    made.calibration[2].level = 0.5F;
    assert_refused("calibration[2].level: expected more than");
    made.calibration[1].level = NAN;
    assert_refused("calibration[1].level");
    made.wanted.calibration_count = 65;
    assert_refused("limit of 64");
    made.wanted.calibration = NULL;
    assert_refused("calibration: expected a pointer");
    made.wanted.layer = ACTORS;
    assert_refused("layer: the final picture");
    made.wanted.layer = GAME_LAYERS;
    made.wanted.stage = SCONCE_STAGE_LIGHT;
    assert_refused("layer");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_correct_frame_passes_and_each_light_is_judged, 0, 2 * SEEDS);
    tcase_add_loop_test(tests, a_missing_light_of_any_kind_is_named, 0, SEEDS);
    tcase_add_loop_test(tests, lights_that_are_a_tenth_off_fail, 0, 8);
    tcase_add_test(tests, a_sprite_that_is_limited_by_itself_needs_the_ceiling);
    tcase_add_test(tests, the_ceiling_lowers_only_the_low_end);
    tcase_add_test(tests, what_the_layers_do_not_describe_is_masked_and_not_judged);
    tcase_add_loop_test(tests, the_rounding_of_flat_art_is_no_gain, 0, 2);
    tcase_add_test(tests, a_pixel_that_is_full_early_has_a_ceiling_below_one);
    tcase_add_test(tests, a_limit_that_white_hides_is_no_wrong_light);
    tcase_add_test(tests, emission_alone_is_no_light);
    tcase_add_test(tests, a_light_that_was_switched_off_counts_only_where_no_other_lies);
    tcase_add_loop_test(tests, a_light_on_the_wrong_layer_is_named_with_it, 0, 2);
    tcase_add_test(tests, a_mixing_sun_that_is_drawn_last_is_named);
    tcase_add_loop_test(tests, another_layers_stage_is_verified_by_its_number, 0, 2);
    tcase_add_test(tests, bad_options_are_refused_by_their_key);
}
