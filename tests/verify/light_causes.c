/* Shadows and lights that ports draw in ways of their own, which no frame describes. */
#include "support/random.h"
#include "support/support.h"

#include <math.h>

enum { WIDTH = 128, HEIGHT = 96, MOST_LIGHTS = 9 };

static const double FULL_TURN = 6.283185307179586;
static const sconce_occluder BOXES[] = {{.rect = {52, 24, 10, 14}}, {.rect = {44, 60, 14, 9}}};

static sconce_light lights[MOST_LIGHTS];

static sconce_light lamp(float x, float y, float radius) {
    sconce_light light = sconce_light_default();
    light.position = (sconce_vec2){x, y};
    light.radius = radius;
    return light;
}

/* One lamp and two boxes, on a rough floor. */
static sconce_frame room(float source_radius) {
    static sconce_image floor_art;
    static sconce_quad floor_quad;
    floor_art = new_image(WIDTH, HEIGHT, 0x000000ff);
    uint64_t seed = 1;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++)
        memset(sconce_image_at(&floor_art, i % WIDTH, i / WIDTH), random_int(&seed, 140, 190), 3);
    floor_quad = sconce_quad_default(&floor_art);
    lights[0] = lamp(20.3F, 45.2F, 170);
    lights[0].shadow = 1;
    lights[0].source_radius = source_radius;
    sconce_frame frame = sconce_frame_default(WIDTH, HEIGHT);
    frame.ambient = (sconce_color){0.15F, 0.15F, 0.15F};
    frame.quads = &floor_quad;
    frame.quad_count = 1;
    frame.lights = lights;
    frame.light_count = 1;
    frame.occluders = BOXES;
    frame.occluder_count = LENGTH(BOXES);
    return frame;
}

static sconce_image final_of(sconce_frame frame) {
    return rendered(&frame, SCONCE_STAGE_FINAL);
}

static sconce_verdict within_margin(sconce_frame frame, sconce_image capture, float margin) {
    sconce_verify_options wanted = sconce_verify_options_default();
    wanted.shadow_margin = margin;
    return verdict_on(&frame, capture, &wanted);
}

/* Whether a box is between the lamp and the point, which is given from the lamp. */
static bool is_hidden(double x, double y) {
    for (size_t i = 0; i < LENGTH(BOXES); i++) {
        const sconce_area box = BOXES[i].rect;
        const double left = box.x - lights[0].position.x, top = box.y - lights[0].position.y;
        const double across[] = {left / x, (left + box.width) / x},
                     down[] = {top / y, (top + box.height) / y};
        const double in = fmax(fmin(across[0], across[1]), fmin(down[0], down[1]));
        if (in > 0 && in < 1 && in < fmin(fmax(across[0], across[1]), fmax(down[0], down[1])))
            return true;
    }
    return false;
}

/* How much of the lamp a port hides from a point. */
typedef double shadow_method(double x, double y, int32_t size);

static double blurred(double x, double y, int32_t reach) {
    double sum = 0;
    for (int32_t row = -reach; row <= reach; row++)
        for (int32_t column = -reach; column <= reach; column++)
            sum +=
                is_hidden(x + column, y + row) * (reach + 1 - abs(row)) * (reach + 1 - abs(column));
    return sum / pow(reach + 1, 4);
}

static double moved(double x, double y, int32_t down) {
    return is_hidden(x, y - down);
}

static double mapped(double x, double y, int32_t angles) {
    const double angle = (floor(atan2(y, x) / FULL_TURN * angles) + 0.5) * FULL_TURN / angles;
    return is_hidden(hypot(x, y) * cos(angle), hypot(x, y) * sin(angle));
}

static sconce_image shaded_by(shadow_method *method, int32_t size) {
    sconce_frame frame = room(0);
    frame.occluder_count = 0;
    const sconce_image picture = final_of(frame);
    frame.light_count = 0;
    const sconce_image dark = final_of(frame);
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = 0; x < WIDTH; x++) {
            const double hidden =
                method(x + 0.5 - lights[0].position.x, y + 0.5 - lights[0].position.y, size);
            uint8_t *pixel = sconce_image_at(&picture, x, y);
            memset(pixel, (int)lround(*pixel + hidden * (*sconce_image_at(&dark, x, y) - *pixel)),
                   3);
        }
    return picture;
}

START_TEST(a_blur_within_the_margin_is_soft) {
    const sconce_image capture = shaded_by(blurred, 2);
    const sconce_verdict verdict = within_margin(room(6), capture, 3 + 3 * (float)_i);
    ck_assert_msg(verdict.pass, "%s", verdict.detail);
    for (size_t i = 0; i < verdict.not_judged_count; i++)
        ck_assert_ptr_null(strstr(verdict.lights_not_judged[i].reason, "margin"));
}
END_TEST

START_TEST(a_step_is_hard_anywhere_within_the_margin) {
    const sconce_image capture = shaded_by(moved, 2 * _i);
    assert_contains(within_margin(room(4), capture, 6).detail, "hard shadows");
}
END_TEST

START_TEST(a_pass_says_if_the_margin_hides_the_softness) {
    const sconce_image capture = final_of(room(0));
    const sconce_verdict verdict = within_margin(room(1.4F), capture, 4);
    ck_assert_msg(verdict.pass, "%s", verdict.detail);
    ck_assert_uint_eq(verdict.not_judged_count, 1);
    assert_contains(verdict.lights_not_judged->reason, "margin hides");
}
END_TEST

START_TEST(blurred_shadows_are_too_soft) {
    const sconce_image capture = shaded_by(blurred, 4 + 3 * _i);
    ck_assert_pstr_eq(within_margin(room(0), capture, 0).cause, "wrong-softness");
}
END_TEST

START_TEST(a_polar_map_leaks) {
    const sconce_image capture = shaded_by(mapped, 32 << 2 * _i);
    const sconce_verdict verdict = within_margin(room(0), capture, 0);
    char angles[32];
    snprintf(angles, sizeof angles, "of %d angles", 32 << 2 * _i);
    ck_assert_pstr_eq(verdict.cause, "shadow-leak");
    assert_contains(verdict.detail, angles);
}
END_TEST

START_TEST(one_stray_pixel_names_no_mistake) {
    sconce_frame frame = room(0);
    frame.light_buffer.format = SCONCE_FORMAT_IDEAL;
    const sconce_image capture = final_of(frame);
    for (int32_t c = 0; c < 3; c++)
        sconce_image_at(&capture, 60, 66)[c] += 2;
    const sconce_verdict verdict = within_margin(frame, capture, 0);
    ck_assert_msg(!verdict.pass && !verdict.cause_count, "%s", verdict.detail);
}
END_TEST

START_TEST(a_cone_that_is_switched_off_is_found) {
    const sconce_frame frame = room(0);
    lights[0].has_cone = true;
    lights[0].cone = (sconce_cone){30, 50};
    const sconce_image capture = final_of(frame);
    lights[0].intensity = 0;
    const sconce_verdict verdict = within_margin(frame, capture, 0);
    ck_assert_pstr_eq(verdict.cause, "extra-light");
    ck_assert_uint_eq(verdict.light_count, 1);
}
END_TEST

START_TEST(an_extra_light_may_be_plain_and_cast_shadows) {
    sconce_frame frame = room(0);
    lights[0].falloff = "1.0 - d * d";
    lights[1] = lamp(75, 50, 60);
    lights[0].intensity = lights[1].intensity = 0.5F;
    lights[0].shadow = lights[1].shadow = _i ? 0.8F : 1;
    frame.light_count = 2;
    const sconce_image capture = final_of(frame);
    frame.light_count = 1;
    const sconce_verdict verdict = within_margin(frame, capture, 0);
    ck_assert_pstr_eq(verdict.cause, "extra-light");
    ck_assert_uint_eq(verdict.cause_count, 1);
}
END_TEST

START_TEST(a_light_that_overwrites_may_spare_its_shadows) {
    sconce_frame frame = room(0);
    const sconce_image later = final_of(frame);
    lights[1] = lights[0];
    lights[0] = lamp(95, 40, 60);
    const sconce_image capture = final_of(frame);
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = 0; x < WIDTH; x++)
            if (*sconce_image_at(&later, x, y) > 35) /* more than the ambient gives */
                memcpy(sconce_image_at(&capture, x, y), sconce_image_at(&later, x, y), 3);
    frame.light_count = 2;
    assert_contains(within_margin(frame, capture, 0).detail, "except in its shadows");
}
END_TEST

START_TEST(a_glow_over_the_picture_is_no_light) {
    sconce_frame frame = room(0);
    frame.occluder_count = 0;
    const sconce_image capture = final_of(frame);
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = 0; x < WIDTH; x++) {
            uint8_t *pixel = sconce_image_at(&capture, x, y);
            memset(pixel, *pixel + (int)fmax(40 - hypot(x - 90, y - 48), 0), 3);
        }
    const sconce_verdict verdict = within_margin(frame, capture, 0);
    ck_assert_pstr_eq(verdict.cause, "unknown");
    ck_assert_pstr_eq(verdict.guess.cause, NULL);
}
END_TEST

START_TEST(a_button_in_a_shadow_follows_no_light) {
    const sconce_frame frame = room(0);
    const sconce_image capture = final_of(frame);
    for (int32_t y = 4; y < 16; y++)
        for (int32_t x = 96; x < 116; x++)
            memset(sconce_image_at(&capture, x, y), 220, 3);
    const sconce_verdict verdict = within_margin(frame, capture, 0);
    ck_assert_pstr_eq(verdict.difference.place, "shadows");
    ck_assert_uint_eq(verdict.difference.light_count, 0);
}
END_TEST

START_TEST(a_cap_may_come_after_culling) {
    sconce_frame frame = room(0);
    for (int32_t i = 0; i < MOST_LIGHTS; i++)
        lights[i] = lamp(i % 3 == 1 ? 900 : 10 + 13 * (float)i, i % 2 ? 30 : 66, 20);
    frame.light_count = 6;
    const sconce_image capture = final_of(frame);
    frame.light_count = MOST_LIGHTS;
    assert_contains(within_margin(frame, capture, 0).detail, "or of 4 on the lights in view");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_blur_within_the_margin_is_soft, 0, 2);
    tcase_add_loop_test(tests, a_step_is_hard_anywhere_within_the_margin, 0, 2);
    tcase_add_test(tests, a_pass_says_if_the_margin_hides_the_softness);
    tcase_add_loop_test(tests, blurred_shadows_are_too_soft, 0, 2);
    tcase_add_loop_test(tests, a_polar_map_leaks, 0, 3);
    tcase_add_test(tests, one_stray_pixel_names_no_mistake);
    tcase_add_test(tests, a_cone_that_is_switched_off_is_found);
    tcase_add_loop_test(tests, an_extra_light_may_be_plain_and_cast_shadows, 0, 2);
    tcase_add_test(tests, a_light_that_overwrites_may_spare_its_shadows);
    tcase_add_test(tests, a_glow_over_the_picture_is_no_light);
    tcase_add_test(tests, a_button_in_a_shadow_follows_no_light);
    tcase_add_test(tests, a_cap_may_come_after_culling);
}
