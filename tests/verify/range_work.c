/* Verify works out only the ranges that it needs, and refuses a capture that needs too many. */
#include "support/support.h"

enum { SIDE = 64, SPECKS = 1200 };

static sconce_light light;
static sconce_occluder specks[SPECKS];

static sconce_frame frame_of_one_light(void) {
    sconce_frame frame = sconce_frame_default(SIDE, SIDE);
    frame.background = (sconce_color){0.8F, 0.8F, 0.8F};
    light = sconce_light_default();
    light.position = (sconce_vec2){30, 30};
    light.radius = 50;
    frame.lights = &light;
    frame.light_count = 1;
    return frame;
}

/* The second capture has a wrong row. Each picture starts as the capture, so a range that is just
 * the capture's value need not be written. */
START_TEST(only_pixels_that_are_outside_or_ignored_get_their_ranges) {
    const sconce_frame frame = frame_of_one_light();
    const sconce_image capture = rendered(&frame, SCONCE_STAGE_FINAL);
    for (int32_t x = 0; _i && x < SIDE; x++)
        sconce_image_at(&capture, x, 30)[1] ^= (uint8_t)x;
    sconce_image low[2], high[2];
    for (int32_t i = 0; i < 2; i++) {
        low[i] = new_image(SIDE, SIDE, 0);
        high[i] = new_image(SIDE, SIDE, 0);
        memcpy(low[i].pixels, capture.pixels, 4 * SIDE * SIDE);
        memcpy(high[i].pixels, capture.pixels, 4 * SIDE * SIDE);
        sconce_verify_options wanted = sconce_verify_options_default();
        wanted.low = &low[i];
        wanted.high = &high[i];
        wanted.ignore = &(sconce_rect){1, 2, 3, 4};
        wanted.ignore_count = 1;
        wanted.ranges_only_outside = i;
        ck_assert_int_eq(verdict_on(&frame, capture, &wanted).pass, !_i);
    }
    int32_t kept = 0;
    for (size_t i = 0; i < 4 * SIDE * SIDE; i += 4) {
        const size_t x = i / 4 % SIDE, y = i / 4 / SIDE;
        bool keeps = x >= 1 && x < 4 && y >= 2 && y < 6;
        for (size_t c = i; c < i + 3; c++)
            keeps |= capture.pixels[c] < low[0].pixels[c] || capture.pixels[c] > high[0].pixels[c];
        ck_assert_mem_eq(low[1].pixels + i, (keeps ? low[0] : capture).pixels + i, 3);
        ck_assert_mem_eq(high[1].pixels + i, (keeps ? high[0] : capture).pixels + i, 3);
        kept += keeps;
    }
    ck_assert_int_ge(kept, 12 + 40 * _i);
}
END_TEST

/* Each edge counts for much under a minute source. These hide nothing in view, so the frame is
 * quick to draw, at an eighth of the work limit. */
static sconce_frame frame_of_many_edges(void) {
    for (int32_t i = 0; i < SPECKS; i++)
        specks[i].rect = (sconce_area){63 + (float)i / 4096, 63 + (float)i / 4096, 0.01F, 0.01F};
    sconce_frame frame = frame_of_one_light();
    light.shadow = 1;
    light.source_radius = 0.0005F;
    frame.occluders = specks;
    frame.occluder_count = SPECKS;
    return frame;
}

static bool is_refused(const sconce_frame *frame, sconce_image capture,
                       const sconce_verify_options *wanted, bool unlimited_work) {
    sconce_verdict verdict;
    sconce_error error;
    if (sconce_verify(frame, &(sconce_options){.unlimited_work = unlimited_work}, &capture, wanted,
                      &verdict, &error)) {
        ck_assert(verdict.pass);
        sconce_verdict_free(&verdict);
        return false;
    }
    ck_assert_int_eq(error.code, SCONCE_ERROR_LIMIT);
    ck_assert_ptr_nonnull(strstr(error.message, "the ranges that this capture needs"));
    return true;
}

START_TEST(a_capture_that_needs_too_many_ranges_is_refused) {
    const sconce_frame frame = frame_of_many_edges();
    const sconce_image right = rendered(&frame, SCONCE_STAGE_FINAL), low = new_image(SIDE, SIDE, 0);
    sconce_verify_options wanted = sconce_verify_options_default();
    ck_assert(is_refused(&frame, new_image(SIDE, SIDE, 255), &wanted, false));
    ck_assert(!is_refused(&frame, right, &wanted, false));
    wanted.low = &low;
    ck_assert(is_refused(&frame, right, &wanted, false));
    ck_assert(!is_refused(&frame, right, &wanted, true));
}
END_TEST

/* The same specks lie in a far corner, between the light and few of the pixels. */
START_TEST(edges_count_only_at_the_pixels_that_they_may_shade) {
    enum { WIDE = 2 * SIDE };
    sconce_frame frame = frame_of_many_edges();
    frame.width = WIDE;
    for (int32_t i = 0; i < SPECKS; i++)
        specks[i].rect.x += WIDE - SIDE;
    light.radius = WIDE;
    const sconce_image right = rendered(&frame, SCONCE_STAGE_FINAL), low = new_image(WIDE, SIDE, 0);
    sconce_verify_options wanted = sconce_verify_options_default();
    wanted.low = &low;
    ck_assert(is_refused(&frame, right, &wanted, false));
    frame.occluder_count = SPECKS * 2 / 3;
    ck_assert(!is_refused(&frame, right, &wanted, false));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, only_pixels_that_are_outside_or_ignored_get_their_ranges, 0, 2);
    tcase_add_test(tests, a_capture_that_needs_too_many_ranges_is_refused);
    tcase_add_test(tests, edges_count_only_at_the_pixels_that_they_may_shade);
}
