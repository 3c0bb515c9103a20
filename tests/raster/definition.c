/* Values worked out from docs/reference/arithmetic.md on paper. Each test runs once for every
 * kernel. */
#include "support/support.h"

static sconce_isa isa;

static sconce_image drawn(const sconce_frame *frame, sconce_stage stage) {
    const sconce_image image = new_image(frame->width, frame->height, 0);
    sconce_error error;
    assert_ok(sconce_render(frame, &(sconce_options){.isa = isa}, stage, &image, &error), error);
    return image;
}

/* Centred on pixel (0, 0). */
static sconce_light corner_light(float radius, float intensity, float attenuation) {
    return (sconce_light){.position = {0.5F, 0.5F},
                          .radius = radius,
                          .color = {1, 1, 1},
                          .intensity = intensity,
                          .attenuation = attenuation};
}

static sconce_frame lit_by(const sconce_light *lights, size_t count, int32_t width,
                           int32_t height) {
    sconce_frame frame = sconce_frame_default(width, height);
    frame.background = (sconce_color){1, 1, 1};
    frame.lights = lights;
    frame.light_count = count;
    return frame;
}

static int32_t red_at(sconce_image image, int32_t x, int32_t y) {
    return sconce_image_at(&image, x, y)[0];
}

START_TEST(a_light_of_one_is_64_codes_and_lifts_the_upper_half) {
    isa = (sconce_isa)_i;
    const sconce_image ramp = new_image(256, 1, 0);
    for (int32_t x = 0; x < 256; x++)
        memset(sconce_image_at(&ramp, x, 0), x, 3);
    sconce_frame frame = lit_by(NULL, 0, 256, 1);
    frame.ambient = (sconce_color){1, 1, 1};
    frame.diffuse = &ramp;
    ck_assert_uint_eq(rgb_at(drawn(&frame, SCONCE_STAGE_LIGHT), 9, 0), 0x404040);
    ck_assert_int_eq(drawn(&frame, SCONCE_STAGE_DIFFUSE).pixels[3], 255);
    const sconce_image final = drawn(&frame, SCONCE_STAGE_FINAL);
    int32_t wrong = 0;
    for (int32_t x = 0; x < 256; x++)
        wrong += red_at(final, x, 0) != x + (x >= 128 && x < 255);
    ck_assert_int_eq(wrong, 0);
}
END_TEST

START_TEST(a_light_of_any_size_shows_at_its_centre) {
    isa = (sconce_isa)_i;
    const float radii[] = {0x1p-7F, 0x1p-50F, 0x1p-149F, 0};
    for (int32_t i = 0; i < LENGTH(radii); i++) {
        sconce_light light = corner_light(radii[i], 1, 1);
        light.position = (sconce_vec2){8191.5F, 0.5F};
        const sconce_frame frame = lit_by(&light, 1, 8192, 1);
        ck_assert_int_eq(red_at(drawn(&frame, SCONCE_STAGE_LIGHT), 8191, 0), radii[i] > 0 ? 64 : 0);
    }
}
END_TEST

START_TEST(each_light_is_rounded_on_its_own) {
    isa = (sconce_isa)_i;
    sconce_light lights[100];
    for (int32_t i = 0; i < 100; i++)
        lights[i] = corner_light(8, 0.007F, 1);
    sconce_frame frame = lit_by(lights, 100, 4, 4);
    ck_assert_int_eq(red_at(drawn(&frame, SCONCE_STAGE_FINAL), 0, 0), 0);
    frame.light_buffer.format = SCONCE_FORMAT_IDEAL;
    ck_assert_int_eq(red_at(drawn(&frame, SCONCE_STAGE_LIGHT), 0, 0), 45); /* 255 * 0.7 / 4 */
}
END_TEST

START_TEST(ties_go_up_and_one_light_code_is_four_output_codes) {
    isa = (sconce_isa)_i;
    const sconce_light light = corner_light(255, 2, 1); /* (255 - x) / 2 codes */
    const sconce_frame frame = lit_by(&light, 1, 260, 200);
    const sconce_image codes = drawn(&frame, SCONCE_STAGE_LIGHT),
                       final = drawn(&frame, SCONCE_STAGE_FINAL);
    int32_t wrong = 0;
    for (int32_t x = 0; x <= 255; x++)
        wrong += red_at(codes, x, 0) != (256 - x) / 2;
    ck_assert_int_eq(wrong, 0);
    ck_assert_int_eq(red_at(codes, 60, 80), 78); /* 100 away */
    ck_assert_int_eq(red_at(final, 252, 0) - red_at(final, 253, 0), 4);
}
END_TEST

START_TEST(a_pixel_on_the_rim_is_dark_at_any_attenuation) {
    isa = (sconce_isa)_i;
    const sconce_light light = corner_light(5, 4, 0.001F);
    const sconce_frame frame = lit_by(&light, 1, 8, 8);
    const sconce_image codes = drawn(&frame, SCONCE_STAGE_LIGHT);
    ck_assert_int_eq(red_at(codes, 3, 4), 0);
    ck_assert_int_eq(red_at(codes, 4, 0), 255); /* 255 * 0.2^0.001 = 254.59 */
}
END_TEST

START_TEST(each_format_stores_its_own_value) {
    isa = (sconce_isa)_i;
    static const uint32_t light[] = {0x131313, 0x111111, 0x101410, 0x131313, 0x131313, 0x131313};
    static const uint32_t final[] = {0x4c4c4c, 0x444444, 0x425142, 0x4d4d4d, 0x4d4d4d, 0x4d4d4d};
    const sconce_light lamp = corner_light(9, 0.301F, 2); /* L = 0.07525 */
    sconce_frame frame = lit_by(&lamp, 1, 1, 1);
    for (sconce_format format = 0; sconce_format_name(format); format++) {
        frame.light_buffer.format = format;
        ck_assert_uint_eq(rgb_at(drawn(&frame, SCONCE_STAGE_LIGHT), 0, 0), light[format]);
        ck_assert_uint_eq(rgb_at(drawn(&frame, SCONCE_STAGE_FINAL), 0, 0), final[format]);
    }
}
END_TEST

START_TEST(only_float_formats_hold_light_past_the_scale) {
    isa = (sconce_isa)_i;
    const sconce_light lights[] = {corner_light(9, 3, 1), corner_light(9, 3, 1)};
    sconce_frame frame = lit_by(lights, 2, 1, 1);
    frame.background = (sconce_color){20 / 255.0F, 0, 0};
    ck_assert_int_eq(red_at(drawn(&frame, SCONCE_STAGE_FINAL), 0, 0), 80);
    frame.light_buffer.format = SCONCE_FORMAT_RGB16F;
    ck_assert_int_eq(red_at(drawn(&frame, SCONCE_STAGE_FINAL), 0, 0), 120);
}
END_TEST

START_TEST(dithering_keeps_the_mean_and_leaves_the_dark_alone) {
    isa = (sconce_isa)_i;
    sconce_light lights[16];
    for (int32_t i = 0; i < 16; i++)
        lights[i] = corner_light(20, 1 / 255.0F, 1e-6F); /* a flat quarter of a code */
    sconce_frame frame = lit_by(lights, 1, 24, 24);
    frame.light_buffer.dither = true;
    const sconce_image one = drawn(&frame, SCONCE_STAGE_LIGHT);
    frame.light_count = 16;
    const sconce_image all = drawn(&frame, SCONCE_STAGE_LIGHT);
    for (int32_t i = 0; i < 16; i++) {
        ck_assert_int_eq(red_at(one, i % 4, i / 4), i % 2 == 0 && i / 4 % 2 == 1);
        ck_assert_int_eq(red_at(all, i % 4, i / 4), 4);
        ck_assert_int_eq(red_at(all, 16 + i % 4, 16 + i / 4), 0);
    }
}
END_TEST

START_TEST(the_camera_moves_turns_and_enlarges_lights) {
    isa = (sconce_isa)_i;
    const sconce_light light = {
        .position = {103, 50}, .radius = 2, .color = {1, 1, 1}, .intensity = 4, .attenuation = 1};
    sconce_frame frame = lit_by(&light, 1, 20, 20);
    frame.camera = (sconce_camera){{100, 50}, {10.5F, 10.5F}, 2, 90}; /* right becomes up */
    const sconce_image codes = drawn(&frame, SCONCE_STAGE_LIGHT);
    ck_assert_int_eq(red_at(codes, 10, 4), 255);
    ck_assert_int_eq(red_at(codes, 13, 4), 64);
}
END_TEST

/* The quad's picture as digits, row by row, from a texture that is 1 2 3 over 4 5 6. */
static const char *digits_of(sconce_quad quad) {
    const sconce_image texture = new_image(3, 2, 0x000000ff);
    for (int32_t i = 0; i < 6; i++)
        texture.pixels[4 * i] = (uint8_t)(i + 1);
    quad.image = &texture;
    quad.source = (sconce_rect){0, 0, 3, 2};
    sconce_frame frame = sconce_frame_default(3, 3);
    frame.quads = &quad;
    frame.quad_count = 1;
    const sconce_image diffuse = drawn(&frame, SCONCE_STAGE_DIFFUSE);
    char digits[10] = "";
    for (int32_t i = 0; i < 9; i++)
        digits[i] = (char)('0' + red_at(diffuse, i % 3, i / 3));
    return text_of("%s", digits);
}

START_TEST(quads_flip_turn_and_scale) {
    isa = (sconce_isa)_i;
    static const char *const flipped[] = {"123456000", "321654000", "456123000", "654321000",
                                          "140250360", "410520630", "360250140", "630520410"};
    sconce_quad quad = sconce_quad_default(NULL);
    for (quad.flips = 0; quad.flips < 8; quad.flips++)
        ck_assert_str_eq(digits_of(quad), flipped[quad.flips]);
    quad.flips = 0;
    quad.position = (sconce_vec2){0.5F, 0.5F}; /* a centre on the top or left edge is inside */
    ck_assert_str_eq(digits_of(quad), "123456000");
    quad.position = (sconce_vec2){2, 0};
    quad.rotation = 90;
    ck_assert_str_eq(digits_of(quad), "410520630");
    quad.rotation = 0;
    quad.scale = (sconce_vec2){-1, 2};
    ck_assert_str_eq(digits_of(quad), "210210540");
    quad.scale.x = 0;
    ck_assert_str_eq(digits_of(quad), "000000000");
}
END_TEST

START_TEST(tint_and_alpha_round_at_each_step) {
    isa = (sconce_isa)_i;
    const sconce_image texture = new_image(1, 1, 0xc8643280);
    sconce_quad quad = sconce_quad_default(&texture);
    quad.tint = (sconce_color){0.5F, 1, 0};
    quad.opacity = 0.5F;
    sconce_frame frame = lit_by(NULL, 0, 1, 1);
    frame.quads = &quad;
    frame.quad_count = 1;
    /* s = (100, 100, 0) and a = 64, over white */
    ck_assert_uint_eq(rgb_at(drawn(&frame, SCONCE_STAGE_DIFFUSE), 0, 0), 0xd8d8bf);
}
END_TEST

void add_tests(TCase *tests) {
    const TTest *const all[] = {a_light_of_one_is_64_codes_and_lifts_the_upper_half,
                                a_light_of_any_size_shows_at_its_centre,
                                each_light_is_rounded_on_its_own,
                                ties_go_up_and_one_light_code_is_four_output_codes,
                                a_pixel_on_the_rim_is_dark_at_any_attenuation,
                                each_format_stores_its_own_value,
                                only_float_formats_hold_light_past_the_scale,
                                dithering_keeps_the_mean_and_leaves_the_dark_alone,
                                the_camera_moves_turns_and_enlarges_lights,
                                quads_flip_turn_and_scale,
                                tint_and_alpha_round_at_each_step};
    for (int32_t kernel = SCONCE_ISA_SCALAR; sconce_isa_name((sconce_isa)kernel); kernel++)
        for (int32_t i = 0; i < LENGTH(all) && sconce_isa_available((sconce_isa)kernel); i++)
            tcase_add_loop_test(tests, all[i], kernel, kernel + 1);
}
