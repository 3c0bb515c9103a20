/* Banding figures that can be worked out on paper. */
#include "support/support.h"

#include <math.h>

static sconce_light light_at(float x, float y, float radius, float intensity) {
    sconce_light light = sconce_light_default();
    light.position = (sconce_vec2){x, y};
    light.radius = radius;
    light.intensity = intensity;
    return light;
}

/* A square floor under copies of one light. */
static sconce_frame lit_floor(int32_t side, int32_t grey, sconce_light light, size_t copies) {
    sconce_light *lights = kept(calloc(copies + 1, sizeof *lights));
    for (size_t i = 0; i < copies; i++)
        lights[i] = light;
    sconce_frame frame = sconce_frame_default(side, side);
    const float shade = (float)grey / 255;
    frame.background = (sconce_color){shade, shade, shade};
    frame.lights = lights;
    frame.light_count = copies;
    return frame;
}

/* One that climbs a quarter of an output code with each pixel. */
static sconce_frame gentle_light(void) {
    return lit_floor(128, 255, light_at(64, 64, 64, 1.0F / 16), 1);
}

/* The last result, which stays valid until the next call or the end of the test. */
static sconce_banding *latest;

static void forget_latest(void) {
    sconce_banding_free(latest);
    latest = NULL;
}

static const sconce_banding *measured(const sconce_frame *frame,
                                      const sconce_banding_limits *limits) {
    sconce_error error;
    forget_latest();
    latest = sconce_banding_measure(frame, NULL, limits, &error);
    assert_ok(latest, error);
    return latest;
}

START_TEST(a_wide_light_steps_by_the_scale) {
    static const int32_t scale[] = {4, 1, 8}, levels[] = {17, 65, 9};
    sconce_frame frame = lit_floor(512, 255, light_at(256, 256, 250, 0.25F), 1);
    frame.light_buffer.scale = (float)scale[_i];
    const sconce_banding *figures = measured(&frame, NULL);
    ck_assert_int_eq(figures->levels, levels[_i]);
    ck_assert_int_eq(figures->own.max_step, scale[_i]);
    ck_assert_int_eq(figures->own.largest_step, scale[_i]);
    ck_assert_int_eq(figures->own.max_error, scale[_i] / 2);
    ck_assert_int_eq(figures->own.clipped_pixels, 0);
    ck_assert_float_eq(figures->min_scale_unclipped, 1);
    ck_assert_float_eq(figures->max_scale_unbanded, 4);

    /* The bands fill the light's disc, and each is one code's share of its radius wide. */
    const bool banded = scale[_i] > 1;
    ck_assert_double_eq_tol(figures->banded_percent, banded * 100 * M_PI * 250 * 250 / 512 / 512,
                            1);
    ck_assert_double_eq_tol(figures->median_band_width, banded * 250.0 * scale[_i] / 63.75, 1);
    ck_assert_int_le(figures->widest_band,
                     figures->median_band_width * 6 / 5); /* rings are curved */
}
END_TEST

START_TEST(steep_light_and_edges_in_the_art_are_not_bands) {
    sconce_frame frame = lit_floor(64, 255, light_at(32, 32, 16, 1), 1);
    ck_assert_int_eq(measured(&frame, NULL)->own.max_step, 0);
    ck_assert_double_eq(latest->banded_percent, 0);

    const sconce_image stripes = new_image(64, 64, 0xffffffff);
    for (int32_t i = 0; i < 64 * 64; i += 2)
        memset(stripes.pixels + 4 * i, 40, 3);
    frame.diffuse = &stripes;
    frame.light_count = 0;
    frame.ambient = (sconce_color){0.5F, 0.5F, 0.5F};
    ck_assert_int_eq(measured(&frame, NULL)->own.largest_step, 0);
    ck_assert_int_eq(latest->levels, 1);
    ck_assert_int_eq(latest->profile.light, -1);
}
END_TEST

START_TEST(a_dark_floor_has_lower_steps) {
    sconce_frame frame = gentle_light();
    frame.background = (sconce_color){0.2F, 0.2F, 0.2F};
    ck_assert_int_eq(measured(&frame, NULL)->own.max_step, 1); /* 0.8 for each code */
    ck_assert_double_eq(latest->banded_percent, 0);
}
END_TEST

START_TEST(a_few_shared_edges_do_not_decide_the_step) {
    sconce_frame frame = lit_floor(256, 255, light_at(128, 128, 200, 0.2F), 2);
    ck_assert_int_eq(measured(&frame, NULL)->own.max_step, 8);
    /* Now the two share an edge only where their rings cross. */
    const sconce_light apart[] = {light_at(128, 128, 128, 0.4F), light_at(100, 128, 60, 0.02F)};
    frame.lights = apart;
    ck_assert_int_eq(measured(&frame, NULL)->own.max_step, 4);
    ck_assert_int_eq(latest->own.largest_step, 8);
}
END_TEST

START_TEST(nine_stacked_lights_clip_at_4_and_not_at_12) {
    sconce_frame frame = lit_floor(128, 0x20, light_at(64, 64, 60, 1), 9);
    /* 32 * 9 * (1 - d) rounds above 32 * 4 inside this radius, and above 255 inside the next. */
    const double clipped = 60 * (1 - 128.5 / 288), white = 60 * (1 - 255.5 / 288);
    ck_assert_double_eq_tol((double)measured(&frame, NULL)->own.clipped_pixels,
                            M_PI * clipped * clipped, 30);
    ck_assert_double_eq_tol((double)latest->output_clipped_pixels, M_PI * white * white, 10);
    ck_assert_int_eq(latest->marks[64 * 128 + 64], SCONCE_MARK_CLIPPED);
    ck_assert_int_le(latest->own.max_error, 3);         /* nine half codes, of half a code each */
    ck_assert_float_eq(latest->min_scale_unclipped, 8); /* 32 * 8 is already white */
    frame.light_buffer.scale = 12;
    ck_assert_int_eq(measured(&frame, NULL)->own.clipped_pixels, 0);
}
END_TEST

START_TEST(even_light_has_an_exact_error) {
    sconce_frame frame = lit_floor(8, 200, sconce_light_default(), 0);
    frame.ambient = (sconce_color){1, 1, 1}; /* stored as 64 codes, not 63.75 */
    ck_assert_int_eq(measured(&frame, NULL)->own.max_error, 1);
    ck_assert_double_eq(latest->own.rms_error, 1);
    ck_assert_double_eq_tol(latest->own.psnr, 48.1308, 1e-4);
    ck_assert_double_eq_tol(latest->light_lost_percent, -100 * 0.25 / 63.75, 1e-9);
    ck_assert_double_eq(latest->output_rounding_percent, 0);

    frame.ambient = (sconce_color){100, 100, 100};
    frame.light_buffer.scale = 1;
    ck_assert_int_eq(measured(&frame, NULL)->own.clipped_pixels, 64);
    ck_assert_double_eq(latest->own.rms_error, 0); /* over no pixels */
}
END_TEST

START_TEST(the_ideal_format_has_only_the_outputs_error) {
    sconce_frame frame = gentle_light();
    frame.light_buffer.format = SCONCE_FORMAT_IDEAL;
    ck_assert_int_eq(measured(&frame, NULL)->own.max_error, 0);
    ck_assert(isinf(latest->own.psnr));
    ck_assert_int_eq(latest->own.max_step, 1);
    ck_assert_double_eq(latest->output_rounding_percent, 100);
    ck_assert_float_eq(latest->max_scale_unbanded, 16);
    frame.width = frame.height = 66;
    frame.lights = (sconce_light[]){light_at(0.5F, 0.5F, 3, 1)};
    /* Squared distances of 0, 1, 2, 4, 5 and 8, and the dark. */
    ck_assert_int_eq(measured(&frame, NULL)->levels, 7);
}
END_TEST

START_TEST(dithering_lowers_the_blurred_error) {
    sconce_frame frame = gentle_light();
    const sconce_banding plain = *measured(&frame, NULL);
    ck_assert_double_gt(plain.plain_blurred_error, 4 * plain.dithered_blurred_error);
    frame.light_buffer.dither = true;
    ck_assert_double_gt(measured(&frame, NULL)->own.rms_error, plain.own.rms_error);
    ck_assert_double_eq(latest->plain_blurred_error, plain.plain_blurred_error);
    ck_assert_double_eq(latest->dithered_blurred_error, plain.dithered_blurred_error);
}
END_TEST

START_TEST(lights_that_vanish_or_shrink_are_named) {
    sconce_light lights[] = {light_at(32, 32, 20, 1), light_at(32, 32, 20, 0.007F),
                             light_at(32, 32, 20, 4.0F / 255), light_at(-99, 0, 20, 0.007F),
                             light_at(32, 32, 0, 0.007F)};
    sconce_frame frame = lit_floor(64, 255, lights[0], 0);
    frame.lights = lights;
    frame.light_count = LENGTH(lights);
    ck_assert_uint_eq(measured(&frame, NULL)->loss_count, 2);
    ck_assert_uint_eq(latest->losses[0].light, 1);
    ck_assert_double_eq(latest->losses[0].reach, 0);
    ck_assert_uint_eq(latest->losses[1].light, 2);
    ck_assert_double_eq_tol(latest->losses[1].reach, 10, 1e-4);         /* half of one code */
    ck_assert_double_eq_tol(latest->losses[1].ideal_reach, 17.5, 1e-4); /* an eighth of it */
    frame.light_buffer.dither = true;
    ck_assert_uint_eq(measured(&frame, NULL)->loss_count, 0);

    frame = lit_floor(16, 255, light_at(8, 8, 20, 0.007F), 100);
    ck_assert_double_eq(measured(&frame, NULL)->light_lost_percent, 100);
    ck_assert_uint_eq(latest->loss_count, 100);
}
END_TEST

START_TEST(the_profile_crosses_the_brightest_light_in_view) {
    sconce_light lights[] = {light_at(5, 5, 4, 1), light_at(20.5F, 11.5F, 8, 1),
                             light_at(0, -40, 41, 9)};
    lights[1].color.b = 2;
    sconce_frame frame = lit_floor(32, 255, lights[0], 0);
    frame.lights = lights;
    frame.light_count = LENGTH(lights);
    const sconce_light_profile profile = measured(&frame, NULL)->profile;
    ck_assert(profile.light == 1 && profile.y == 11 && profile.channel == 2);
    ck_assert_double_eq(profile.ideal[24], 1);
    ck_assert_double_eq_tol(profile.stored[24], 4 * 64 / 255.0, 1e-12);
}
END_TEST

START_TEST(the_least_change_that_meets_the_limits_is_recommended) {
    static const struct {
        float scale;
        int32_t max_step;
        sconce_format best_format;
        float best_scale;
    } cases[] = {{4, 4, SCONCE_FORMAT_RGB8, 4},  {3.5F, 4, SCONCE_FORMAT_RGB8, 3.5F},
                 {8, 4, SCONCE_FORMAT_RGB8, 3},  {1, 4, SCONCE_FORMAT_RGB8, 3},
                 {4, 2, SCONCE_FORMAT_RGB10, 3}, {4, 0, SCONCE_FORMAT_RGB16F, 4}};
    sconce_frame frame = gentle_light();
    const sconce_image floor = new_image(128, 128, 0xffffffff);
    for (int32_t y = 0; y < 16; y++)
        memset(sconce_image_at(&floor, 0, y), 32, 4 * 16);
    frame.diffuse = &floor; /* with a dark corner, where a light of 3 has room to show */
    frame.lights = (sconce_light[]){frame.lights[0], light_at(8, 8, 8, 3)};
    frame.light_count = 2;
    frame.light_buffer.scale = cases[_i].scale;
    sconce_banding_limits limits = sconce_banding_limits_default();
    limits.max_step = cases[_i].max_step;
    ck_assert_int_eq(measured(&frame, &limits)->recommended.buffer.format, cases[_i].best_format);
    ck_assert_float_eq(latest->recommended.buffer.scale, cases[_i].best_scale);
    ck_assert_float_eq(latest->min_scale_unclipped, 3);
    ck_assert_float_eq(latest->max_scale_unbanded, (float)cases[_i].max_step);
}
END_TEST

START_TEST(the_edges_of_a_shadow_and_a_cone_are_not_bands) {
    sconce_light light = light_at(64, 64, 200, 0.25F);
    light.falloff = "1.0";
    light.shadow = 1;
    light.has_cone = true;
    light.cone = (sconce_cone){200, 200};
    sconce_frame frame = lit_floor(128, 255, light, 1);
    frame.occluders = &(sconce_occluder){.rect = {80, 50, 10, 20}};
    frame.occluder_count = 1;
    ck_assert_int_eq(measured(&frame, NULL)->levels, 2);
    ck_assert_int_eq(latest->own.largest_step, 0);
    ck_assert_double_eq(latest->banded_percent, 0);
}
END_TEST

START_TEST(a_smaller_buffer_is_judged_through_its_filter) {
    sconce_frame frame = gentle_light();
    frame.light_buffer.size = (sconce_size){32, 32};
    ck_assert_int_eq(measured(&frame, NULL)->levels, 5);
    ck_assert_int_eq(latest->own.max_step, 1); /* 4 codes, spread over 4 pixels */
    frame.light_buffer.filter = SCONCE_FILTER_NEAREST;
    ck_assert_int_eq(measured(&frame, NULL)->own.max_step, 4);
    /* The disc, and the buffer's pixels that touch it: 85.7% lie within 68 of the centre. */
    ck_assert_double_eq_tol(latest->banded_percent, 85.7, 1);
    ck_assert_double_eq_tol(latest->median_band_width, 16, 2);
}
END_TEST

START_TEST(linear_light_bands_most_in_the_dark) {
    sconce_frame frame = lit_floor(512, 255, light_at(-2200, 256, 4000, 0.02F), 1);
    frame.linear_light = true;
    /* The first code is 4/255 of white, which sRGB shows as 33.6. */
    ck_assert_int_eq(measured(&frame, NULL)->own.largest_step, 34);
}
END_TEST

START_TEST(max_and_screen_are_never_dithered) {
    sconce_frame frame = lit_floor(128, 255, light_at(64, 64, 64, 1.0F / 16), 2);
    frame.light_buffer.blend = _i ? SCONCE_BLEND_SCREEN : SCONCE_BLEND_MAX;
    ck_assert_int_eq(measured(&frame, NULL)->own.max_step, _i ? 8 : 4);
    ck_assert_double_eq(latest->dithered_blurred_error, latest->plain_blurred_error);
    /* Another scale would screen to another picture. */
    ck_assert_uint_eq(latest->sweep_count, _i ? 5 : 33);
    ck_assert_float_eq(latest->recommended.buffer.scale, 4);
    frame.light_buffer.dither = true;
    sconce_error error;
    ck_assert(!sconce_banding_measure(&frame, NULL, NULL, &error));
    assert_contains(error.message, "dither");
}
END_TEST

START_TEST(any_light_has_a_reach_and_a_brightest_row) {
    sconce_light light = light_at(64, 64, 60, 4.0F / 255);
    light.falloff = "1.0 - d * d";
    sconce_frame frame = lit_floor(128, 255, light, 1);
    ck_assert_uint_eq(measured(&frame, NULL)->loss_count, 1);
    ck_assert_double_eq_tol(latest->losses[0].reach, 60 * sqrt(0.5), 0.2); /* half of one code */
    ck_assert_double_eq_tol(latest->losses[0].ideal_reach, 60 * sqrt(0.875), 0.2);

    /* A beam straight down, which is brightest half way along. */
    light = light_at(64.5F, 20.5F, 60, 1);
    light.falloff = "d * (1.0 - d)";
    light.has_cone = true;
    light.cone = (sconce_cone){0, 30};
    light.rotation = 90;
    frame.lights = &light;
    ck_assert_int_eq(measured(&frame, NULL)->profile.y, 50);
    ck_assert_double_eq_tol(latest->profile.ideal[64], 0.25, 1e-12);
}
END_TEST

START_TEST(bad_limits_and_frames_are_refused) {
    sconce_frame frame = gentle_light();
    sconce_error error;
    ck_assert(!sconce_banding_measure(&frame, NULL, &(sconce_banding_limits){-1, 0}, &error));
    assert_contains(error.message, "max_step");
    ck_assert(!sconce_banding_measure(&frame, NULL, &(sconce_banding_limits){4, NAN}, &error));
    assert_contains(error.message, "max_clipped_percent");
    frame.light_buffer.scale = 0;
    ck_assert(!sconce_banding_measure(&frame, NULL, NULL, &error));
    assert_contains(error.message, "scale");
    ck_assert(!sconce_banding_measure(NULL, NULL, NULL, &error));
    assert_contains(error.message, "frame");
    ck_assert(!sconce_banding_measure(NULL, NULL, NULL, NULL));
    sconce_banding_free(NULL);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, NULL, forget_latest);
    tcase_add_loop_test(tests, a_wide_light_steps_by_the_scale, 0, 3);
    tcase_add_test(tests, steep_light_and_edges_in_the_art_are_not_bands);
    tcase_add_test(tests, a_dark_floor_has_lower_steps);
    tcase_add_test(tests, a_few_shared_edges_do_not_decide_the_step);
    tcase_add_test(tests, nine_stacked_lights_clip_at_4_and_not_at_12);
    tcase_add_test(tests, even_light_has_an_exact_error);
    tcase_add_test(tests, the_ideal_format_has_only_the_outputs_error);
    tcase_add_test(tests, dithering_lowers_the_blurred_error);
    tcase_add_test(tests, lights_that_vanish_or_shrink_are_named);
    tcase_add_test(tests, the_profile_crosses_the_brightest_light_in_view);
    tcase_add_loop_test(tests, the_least_change_that_meets_the_limits_is_recommended, 0, 6);
    tcase_add_test(tests, the_edges_of_a_shadow_and_a_cone_are_not_bands);
    tcase_add_test(tests, a_smaller_buffer_is_judged_through_its_filter);
    tcase_add_test(tests, linear_light_bands_most_in_the_dark);
    tcase_add_loop_test(tests, max_and_screen_are_never_dithered, 0, 2);
    tcase_add_test(tests, any_light_has_a_reach_and_a_brightest_row);
    tcase_add_test(tests, bad_limits_and_frames_are_refused);
}
