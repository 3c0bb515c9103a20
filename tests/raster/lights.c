/* Values worked out from docs/reference/lights.md. */
#include "raster/lone_light.h"

#include <math.h>

static void set_up(void) {
    set_up_in_square(24);
}

#define assert_share(x, y, expected) ck_assert_double_eq_tol(share_at(x, y, 0), expected, 1e-7)

/* At d = 0.5, an angle of atan2(4, -3), p = 3 and no height. */
static const struct {
    const char *text;
    double value;
} FORMULAS[] = {
    {"1. - d - .25", 0.25},
    {"8 / 2 / 2 + 2 * -d * 1e-1f", 1.9},
    {" +p\n* (d + 1) ; ", 4.5},
    {"angle", 2.214297435588181},
    {"h + n_dot_l", 1},
    {"abs(-d) + min(d, p) + max(d, p)", 4},
    {"clamp(p, 1, 2) + saturate(p) + clamp(d, 2, 1)", 4},
    {"mix(2, 4, p)", 8},
    {"smoothstep(0, 2, d)", 0.15625},
    {"smoothstep(2, 0, d)", 0.84375},
    {"exp(d) + exp2(p)", 9.648721270700128},
    {"sin(p) + cos(d)", 1.01870256995024},
    {"step(0.5, d) + 2 * step(0.500001, d)", 1},
    {"floor(d * 6 - 1e-10) - floor(-d)", 4},
    {"sqrt(-d) + sqrt(d / 2)", 0.5},
    {"pow(d, p) + pow(d, -1.5) + pow(-d, 2) + pow(0, 0)", 2.953427124746190},
    {"pow(1, 0 / 0) + pow(1 / 0, 0) + pow(1 / 0, -0.5) + pow(0 / 0, 0)", 2},
    {"1 + step(0 / 0, 1)", 1},
    {"1 + min(0 / 0, 1)", 0},
    {"1 + max(1, 0 / 0)", 0},
    {"1 + saturate(0 / 0)", 0},
    {"1 + sqrt(0 / 0)", 0},
    {"1 / 0", 1048576},
    {"-1", 0},
    {"16777217 - 16777214", 2},
};

START_TEST(formulas_have_their_values) {
    set_up();
    light.attenuation = 3;
    light.falloff = FORMULAS[_i].text;
    assert_share(7, 14, FORMULAS[_i].value);
    assert_share(0, 10, 0);
}
END_TEST

static const struct {
    const char *text, *message;
} BAD_FORMULAS[] = {
    {"", "column 1: expected a number, a name or '(', got the end"},
    {"1 - dist", "column 5: unknown value 'dist'; there are d, p, h, angle, n_dot_l"},
    {"length(d)", "column 1: unknown function 'length'; there are abs, min"},
    {"pow(d)", "column 6: expected ',', since pow takes 2 arguments, got ')'"},
    {"abs(d, d)", "column 6: expected ')', since abs takes 1 argument, got ','"},
    {"(d", "column 3: expected an operator or ')', got the end"},
    {"d ^ 2", "column 3: expected an operator or the end, got '^'"},
    {"d; discard", "column 4: expected the end, got 'd'"},
    {"1 \xe2\x88\x92 d", "column 3: expected an operator or the end, got a character that is not"},
    {"1e+", "column 4: expected the digits of an exponent"},
    {"d * 1e39", "column 5: the number is too large"},
};

static void assert_refused(const char *words) {
    sconce_error error;
    ck_assert(!sconce_frame_check(&frame, NULL, &error));
    assert_contains(error.message, words);
}

START_TEST(a_bad_formula_is_refused_at_its_column) {
    set_up();
    light.falloff = BAD_FORMULAS[_i].text;
    assert_refused(text_of("lights[0].falloff: %s", BAD_FORMULAS[_i].message));
}
END_TEST

START_TEST(formulas_work_up_to_their_limits) {
    set_up();
    light.falloff = "d";
    for (int32_t level = 0; level < SCONCE_MAX_FORMULA_NESTING; level++)
        light.falloff = text_of("mix(0,1,0+1*%s)", light.falloff);
    assert_share(7, 14, 0.5);
    ck_assert_uint_eq(rgb_at(rendered(&frame, SCONCE_STAGE_LIGHT), 7, 14), 0x808080);
    light.falloff = text_of("(%s)", light.falloff);
    assert_refused("formula nesting limit of 32");
    light.falloff = text_of("%1000s", "d");
    assert_share(7, 14, 0.5);
    light.falloff = text_of("%1001s", "d");
    assert_refused("formula length limit of 1000");
}
END_TEST

START_TEST(the_work_limit_counts_a_formulas_cost) {
    set_up();
    sconce_light many[100];
    light.radius = 1e5F;
    for (int32_t i = 0; i < LENGTH(many); i++)
        many[i] = light;
    frame.width = frame.height = 8192;
    frame.lights = many;
    frame.light_count = LENGTH(many);
    ck_assert(sconce_frame_check(&frame, NULL, NULL));
    for (int32_t i = 0; i < LENGTH(many); i++)
        many[i].falloff = "pow(d, p)";
    assert_refused("counting formulas");
}
END_TEST

START_TEST(stretch_and_cone_turn_with_the_light) {
    set_up();
    light.stretch = (sconce_vec2){2, 0.5F};
    light.rotation = 90;
    assert_share(10, 20, 0.5);
    assert_share(12, 10, 0.6);
    light.stretch = (sconce_vec2){0, 0};
    light.falloff = "1";
    light.has_cone = true;
    light.cone = (sconce_cone){0, 180};
    assert_share(14, 13, 0.6 * 0.6 * (3 - 2 * 0.6));
    assert_share(10, 10, 1);
    light.cone = (sconce_cone){90, 90};
    assert_share(13, 13, 1);
    assert_share(14, 13, 0);
    light.cone = (sconce_cone){91, 90};
    assert_refused("lights[0].cone: expected the inner angle first");
}
END_TEST

START_TEST(an_image_is_colour_times_alpha_within_its_square) {
    set_up();
    uint8_t texels[] = {9, 9, 9, 9, 255, 0, 0, 255, 51, 255, 0, 102};
    light.image = &(sconce_image){texels, 3, 1, sizeof texels};
    light.source = (sconce_rect){1, 0, 2, 1};
    assert_share(0, 0, 1);
    assert_share(19, 19, 0.2 * 0.4);
    assert_share(20, 10, 0);
    ck_assert_double_eq_tol(share_at(10, 10, 0), 0.6 * 0.7, 1e-5);
    light.filter = SCONCE_FILTER_NEAREST;
    assert_share(9, 10, 1);
    ck_assert_double_eq_tol(share_at(10, 10, 1), 0.4, 1e-9);
    light.falloff = "d";
    assert_share(0, 0, sqrt(2));
    light.source.width = 3;
    assert_refused("lights[0].source: expected a rectangle inside the 3x1 image");
}
END_TEST

START_TEST(height_brings_in_the_normal) {
    set_up();
    light.falloff = "1";
    light.height = 3;
    assert_share(14, 10, 0.6);
    const sconce_image normals = new_image(24, 24, 0x00ffff00); /* left, up and out */
    frame.normals = &normals;
    assert_share(14, 10, (0.8 + 0.6) / sqrt(3));
    assert_share(10, 14, (0.8 + 0.6) / sqrt(3));
    assert_share(10, 6, 0);
    memset(sconce_image_at(&normals, 10, 6), 0, 3);
    assert_share(10, 6, 1);
}
END_TEST

START_TEST(a_normal_map_turns_and_mirrors_with_its_quad) {
    set_up();
    const sconce_image target = new_image(24, 24, 0), image = new_image(4, 4, 0x102030ff);
    const sconce_image map = new_image(4, 4, 0xc8a0f000), other = new_image(4, 5, 0);
    sconce_error error;
    ck_assert(!sconce_render_normals(&frame, NULL, &target, &error));
    assert_contains(error.message, "there is no normal buffer");
    sconce_quad quads[3] = {sconce_quad_default(&image)};
    quads[0].normals = &map;
    quads[0].tint.r = 0;
    quads[1] = quads[2] = quads[0];
    quads[1].position.x = 12;
    quads[1].rotation = 90;
    quads[2].position.y = 8;
    quads[2].flips = SCONCE_FLIP_X;
    frame.quads = quads;
    frame.quad_count = 3;
    frame.diffuse = &target;
    assert_ok(sconce_render_normals(&frame, NULL, &target, &error), error);
    ck_assert_uint_eq(rgb_at(target, 1, 1), 0xc8a0f0);
    ck_assert_uint_eq(rgb_at(target, 9, 1), 0xa037f0);
    ck_assert_uint_eq(rgb_at(target, 1, 9), 0x37a0f0);
    ck_assert_uint_eq(rgb_at(target, 20, 20), 0x8080ff);
    quads[2].normals = &other;
    assert_refused("quads[2].normals: expected the image's size, 4x4, got 4x5");
}
END_TEST

START_TEST(blends_start_from_the_ambient) {
    set_up();
    frame.ambient = (sconce_color){0.25F, 0.75F, 2};
    frame.light_buffer.blend = SCONCE_BLEND_MAX;
    ck_assert(share_at(15, 10, 0) == 0.5 && share_at(15, 10, 1) == 0.75);
    frame.light_buffer.blend = SCONCE_BLEND_SCREEN;
    ck_assert(share_at(15, 10, 0) == 0.625 && share_at(15, 10, 2) == 2);
    frame.light_buffer.format = SCONCE_FORMAT_RGB8;
    ck_assert_uint_eq(rgb_at(rendered(&frame, SCONCE_STAGE_LIGHT), 15, 10), 0xa0dfff);
    frame.light_buffer.dither = true;
    assert_refused("light_buffer.dither: needs the blend add, not screen");
}
END_TEST

START_TEST(a_smaller_buffer_is_filtered_across_strips) {
    set_up();
    frame.width = 2;
    frame.height = 128;
    frame.light_buffer.size = (sconce_size){1, 64};
    light.position = (sconce_vec2){1, 0};
    light.radius = 255;
    light.falloff = "d"; /* the light's rows hold 1, 3, 5 and so on */
    const sconce_image stored = rendered(&frame, SCONCE_STAGE_LIGHT);
    ck_assert(stored.height == 64 && rgb_at(stored, 0, 32) == 0x414141);
    const sconce_image linear = rendered(&frame, SCONCE_STAGE_FINAL);
    frame.light_buffer.filter = SCONCE_FILTER_NEAREST;
    const sconce_image nearest = rendered(&frame, SCONCE_STAGE_FINAL);
    for (int32_t y = 0; y < 128; y++) {
        ck_assert_int_eq(*sconce_image_at(&linear, 1, y), y < 127 ? y + 1 : 127);
        ck_assert_int_eq(*sconce_image_at(&nearest, 1, y), y | 1);
    }
    frame.light_buffer.size.width = 3;
    assert_refused("light_buffer.size: expected from 1x1 up to the frame's 2x128, got 3x64");
}
END_TEST

START_TEST(linear_light_decodes_and_encodes) {
    set_up();
    frame.linear_light = true;
    frame.background = (sconce_color){1, 128 / 255.0F, 8 / 255.0F};
    ck_assert_uint_eq(rgb_at(rendered(&frame, SCONCE_STAGE_FINAL), 15, 10), 0xbc5c04);
    ck_assert_uint_eq(rgb_at(rendered(&frame, SCONCE_STAGE_FINAL), 10, 10), 0xff8008);
    ck_assert_uint_eq(rgb_at(rendered(&frame, SCONCE_STAGE_LIGHT), 15, 10), 0x808080);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, formulas_have_their_values, 0, LENGTH(FORMULAS));
    tcase_add_loop_test(tests, a_bad_formula_is_refused_at_its_column, 0, LENGTH(BAD_FORMULAS));
    tcase_add_test(tests, formulas_work_up_to_their_limits);
    tcase_add_test(tests, the_work_limit_counts_a_formulas_cost);
    tcase_add_test(tests, stretch_and_cone_turn_with_the_light);
    tcase_add_test(tests, an_image_is_colour_times_alpha_within_its_square);
    tcase_add_test(tests, height_brings_in_the_normal);
    tcase_add_test(tests, a_normal_map_turns_and_mirrors_with_its_quad);
    tcase_add_test(tests, blends_start_from_the_ambient);
    tcase_add_test(tests, a_smaller_buffer_is_filtered_across_strips);
    tcase_add_test(tests, linear_light_decodes_and_encodes);
}
