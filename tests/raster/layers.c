/* Values worked out from docs/reference/layers.md. */
#include "support/support.h"

#include "light/blend.h"

/* Each light has F = 0.5 at pixel 0, and does not reach pixel 2. */
static sconce_light lights[3];
static sconce_layer layers[SCONCE_MAX_LAYERS];
static sconce_frame frame;

static void set_up(size_t light_count) {
    for (int32_t i = 0; i < LENGTH(lights); i++) {
        lights[i] = sconce_light_default();
        lights[i].position = (sconce_vec2){0.5F, 0.5F};
        lights[i].radius = 1;
        lights[i].falloff = "0.5";
    }
    frame = sconce_frame_default(3, 1);
    frame.light_buffer = (sconce_light_buffer){.format = SCONCE_FORMAT_IDEAL, .scale = 1};
    frame.background = (sconce_color){1, 1, 1};
    frame.ambient = (sconce_color){0.5F, 0.5F, 0.5F};
    frame.lights = lights;
    frame.light_count = light_count;
    frame.layers = layers;
}

static const sconce_image *flat_picture(uint32_t rrggbbaa) {
    sconce_image *picture = kept(malloc(sizeof *picture));
    *picture = new_image(frame.width, frame.height, rrggbbaa);
    return picture;
}

static sconce_layer *add_layer(const char *name, uint32_t rrggbbaa, float ambient) {
    layers[frame.layer_count] =
        (sconce_layer){name, flat_picture(rrggbbaa), .ambient = {ambient, ambient, ambient}};
    return &layers[frame.layer_count++];
}

static double stored_at(int32_t x) {
    sconce_trace trace;
    sconce_error error;
    assert_ok(sconce_probe(&frame, x, 0, &trace, &error), error);
    const double stored = trace.stored[0];
    sconce_trace_free(&trace);
    return stored;
}

static uint32_t final_at(int32_t x) {
    return rgb_at(rendered(&frame, SCONCE_STAGE_FINAL), x, 0);
}

/* The share is 0.375 and the weight 0.5. In rgb8, k is 128 and M * s is 95.625. */
static const struct {
    double ideal, at_half_opacity, code;
} BLENDED[] = {[SCONCE_BLEND_ADD] = {0.875, 0.6875, 224},
               [SCONCE_BLEND_MAX] = {0.5, 0.5, 128},
               [SCONCE_BLEND_SCREEN] = {0.6875, 0.59375, 176},
               [SCONCE_BLEND_SUBTRACT] = {0.125, 0.3125, 32},
               [SCONCE_BLEND_MIX] = {0.625, 0.5625, 160}};

START_TEST(each_blend_is_its_formula) {
    set_up(1);
    lights[0].intensity = 0.75F;
    frame.light_buffer.blend = (sconce_blend)_i;
    ck_assert_double_eq(stored_at(0), BLENDED[_i].ideal);
    frame.light_buffer.blend = SCONCE_BLEND_SCREEN;
    lights[0].has_blend = true;
    lights[0].blend = (sconce_blend)_i;
    ck_assert_double_eq(stored_at(0), BLENDED[_i].ideal);
    ck_assert_double_eq(stored_at(2), 0.5);
    lights[0].opacity = 0.5F;
    ck_assert_double_eq(stored_at(0), BLENDED[_i].at_half_opacity);
    lights[0].opacity = 1;
    frame.light_buffer.format = SCONCE_FORMAT_RGB8;
    ck_assert_double_eq(stored_at(0), BLENDED[_i].code);
}
END_TEST

START_TEST(a_weight_has_the_alpha_and_not_the_colour_and_stops_at_one) {
    set_up(1);
    lights[0].blend = SCONCE_BLEND_MIX;
    lights[0].image = flat_picture(0x00000033);
    ck_assert_double_eq_tol(stored_at(0), 0.5 - 0.5 * 0.2 * 0.5, 1e-12);
    lights[0].image = NULL;
    lights[0].falloff = "3.0";
    ck_assert_double_eq(stored_at(0), 3);
}
END_TEST

START_TEST(a_mixing_light_darkens_its_shadow_by_its_shadow_opacity) {
    set_up(1);
    frame.occluders = &(sconce_occluder){.rect = {1, -5, 0.5F, 10}};
    frame.occluder_count = 1;
    lights[0].radius = 9;
    lights[0].blend = SCONCE_BLEND_MIX;
    lights[0].shadow = 1;
    ck_assert_double_eq(stored_at(2), 0.5);
    lights[0].shadow_opacity = 0.5F; /* w is 0.25 */
    ck_assert_double_eq(stored_at(2), 0.375);
    ck_assert_uint_eq(final_at(2), 0x606060);
}
END_TEST

START_TEST(only_floats_go_below_zero_and_come_back) {
    set_up(1);
    lights[0].blend = SCONCE_BLEND_SUBTRACT;
    lights[0].intensity = 1.5F;
    ck_assert_double_eq(stored_at(0), 0); /* it was -0.25 */
    ck_assert_uint_eq(final_at(0), 0);
    frame.light_count = 2;
    ck_assert_double_eq(stored_at(0), 0.25);
    frame.light_buffer.format = SCONCE_FORMAT_RGB16F;
    ck_assert_double_eq(stored_at(0), 0.25);
    frame.light_buffer.format = SCONCE_FORMAT_RGB8;
    ck_assert_double_eq(stored_at(0), 128);
}
END_TEST

START_TEST(half_is_odd) {
    ck_assert_double_eq(half(1 + 0x1p-11), 1 + 0x1p-10);
    ck_assert_double_eq(half(-1 - 0x1p-11), -1 - 0x1p-10);
    ck_assert_double_eq(half(-1e9), -65504);
}
END_TEST

START_TEST(max_lifts_what_is_below_zero_even_where_its_share_is_zero) {
    set_up(3);
    lights[0].blend = SCONCE_BLEND_SUBTRACT;
    lights[0].intensity = 1.5F;
    lights[1].blend = SCONCE_BLEND_MAX;
    lights[1].position.x = 100;
    ck_assert_double_eq(stored_at(0), 0.5);
    ck_assert_uint_eq(final_at(0), 0x808080);
    lights[1].radius = 0;
    ck_assert_uint_eq(final_at(0), 0x404040);
}
END_TEST

START_TEST(layers_add_to_what_is_emitted_and_are_rounded_once) {
    set_up(1);
    frame.diffuse = flat_picture(0x210000ff);
    frame.emissive = flat_picture(0x0100f000);
    add_layer("hero", 0x414040ff, 0.5F);
    add_layer("hud", 0x00080000, 1);
    lights[0].skipped_layers = 1 << 0 | 1 << 2;
    ck_assert_uint_eq(final_at(2), 0x3228ff); /* 1 + 16.5 + 32.5; 32 + 8; 240 + 32 */
    ck_assert_uint_eq(final_at(0), 0x5348ff); /* 1 + 16.5 + 65; 64 + 8 */
    ck_assert_uint_eq(rgb_at(rendered(&frame, SCONCE_STAGE_LIGHT), 0, 0), 0x808080);
    const sconce_image diffuse = new_image(3, 1, 0), light = new_image(3, 1, 0);
    sconce_error error;
    assert_ok(
        sconce_render_layer(&frame, NULL, 1, &(sconce_targets){&diffuse, &light, NULL}, &error),
        error);
    ck_assert_uint_eq(rgb_at(diffuse, 0, 0), 0x414040);
    ck_assert_uint_eq(rgb_at(light, 0, 0), 0xffffff);
}
END_TEST

START_TEST(a_light_may_reach_no_layer) {
    set_up(1);
    lights[0].skipped_layers = 1;
    ck_assert_uint_eq(final_at(0), 0x808080);
}
END_TEST

START_TEST(a_light_only_layer_shows_by_its_alpha_and_its_lights_weights) {
    set_up(1);
    frame.background = (sconce_color){0.8F, 0.8F, 0.8F};
    add_layer("ghost", 0x28c80099, 1)->light_only = true;
    add_layer("later", 0x040404ff, 0.5F); /* it is summed first, whatever its place */
    for (int32_t i = 0; i < LENGTH(lights); i++)
        lights[i].skipped_layers = ~(1U << 1);
    ck_assert_uint_eq(final_at(2), 0x686868); /* 102 + 2 */
    /* L is 1.5, so it gives 60, 255 and 0, and shows by 0.6 * 0.5. */
    ck_assert_uint_eq(final_at(0), 0x5b9549);
    frame.light_count = 3; /* L is 2.5, and the cover stops at 1 */
    ck_assert_uint_eq(final_at(0), 0x66c32a);
}
END_TEST

/* With a gamma of 2, the codes 153 and 204 are 0.36 and 0.64. */
START_TEST(a_gamma_replaces_the_srgb_curves) {
    set_up(0);
    frame.linear_light = true;
    frame.gamma = 2;
    frame.diffuse = flat_picture(0xcc0004ff);
    frame.ambient = (sconce_color){0.25F, 0.25F, 0.25F};
    ck_assert_uint_eq(final_at(0), 0x660002);
    frame.emissive = flat_picture(0x000000ff);
    add_layer("more", 0x990000ff, 0.25F);
    ck_assert_uint_eq(final_at(0), 0x800002); /* 0.16 + 0.09 is 0.5 squared */
}
END_TEST

static void assert_refused(sconce_error_code code, const char *message) {
    sconce_error error;
    ck_assert(!sconce_frame_check(&frame, NULL, &error));
    ck_assert_int_eq(error.code, code);
    assert_contains(error.message, message);
}

START_TEST(a_refusal_names_its_key) {
    set_up(2);
    const sconce_image small = new_image(2, 1, 0);
    frame.emissive = &small;
    assert_refused(SCONCE_ERROR_INPUT, "emissive: expected the frame's size, 3x1, got 2x1");
    frame.emissive = NULL;
    sconce_layer *hud = add_layer("main", 0, -1);
    assert_refused(SCONCE_ERROR_INPUT, "layers[0].name: there is already a layer \"main\"");
    hud->name = "hud";
    assert_refused(SCONCE_ERROR_INPUT, "layers[0].ambient: ");
    hud->diffuse = &small;
    assert_refused(SCONCE_ERROR_INPUT, "layers[0].diffuse: expected the frame's size");
    frame.layer_count = 0;
    frame.gamma = 0.5F;
    assert_refused(SCONCE_ERROR_INPUT, "gamma: ");
    frame.gamma = 0;
    frame.light_buffer.dither = true;
    lights[1].blend = SCONCE_BLEND_MIX;
    assert_refused(SCONCE_ERROR_INPUT, "lights[1].blend: expected add, since light_buffer.dither");
    lights[1].blend = (sconce_blend)(SCONCE_BLEND_MIX + 1);
    assert_refused(SCONCE_ERROR_INPUT, "lights[1].blend: expected a SCONCE_BLEND_ value");
}
END_TEST

START_TEST(the_last_layer_is_drawn_and_one_more_is_refused) {
    set_up(1);
    frame.background = (sconce_color){0, 0, 0};
    for (int32_t i = 1; i < SCONCE_MAX_LAYERS; i++)
        add_layer(text_of("%d", i), 0x020202ff, 1);
    lights[0].skipped_layers = UINT32_MAX >> 1;
    ck_assert_uint_eq(final_at(0), 0x3f3f3f); /* 30 * 2 + 3 */
    frame.light_count = SCONCE_MAX_LIGHTS / SCONCE_MAX_LAYERS + 1;
    assert_refused(SCONCE_ERROR_LIMIT, "counted once for each of 32 layers");
    add_layer("extra", 0, 1);
    assert_refused(SCONCE_ERROR_LIMIT, "layers: 32 and main are past the layer limit of 32");
}
END_TEST

START_TEST(a_light_is_work_in_each_layer_that_it_reaches) {
    enum { SIDE = 1000, LIGHTS = 6000 };
    set_up(0);
    frame.width = frame.height = SIDE;
    sconce_light *many = kept(calloc(LIGHTS, sizeof *many));
    for (int32_t i = 0; i < LIGHTS; i++) {
        many[i] = sconce_light_default();
        many[i].radius = 2 * SIDE;
    }
    frame.lights = many;
    frame.light_count = LIGHTS;
    add_layer("hud", 0, 1);
    assert_refused(SCONCE_ERROR_LIMIT, "12001000000 pixels over all the layers");
    layers[0].specular = true;
    assert_refused(SCONCE_ERROR_LIMIT, "24001000000 pixels over all the layers");
    for (int32_t i = 0; i < LIGHTS; i++)
        many[i].skipped_layers = 1 << 1;
    ck_assert(sconce_frame_check(&frame, NULL, NULL));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_blend_is_its_formula, 0, LENGTH(BLENDED));
    tcase_add_test(tests, a_weight_has_the_alpha_and_not_the_colour_and_stops_at_one);
    tcase_add_test(tests, a_mixing_light_darkens_its_shadow_by_its_shadow_opacity);
    tcase_add_test(tests, only_floats_go_below_zero_and_come_back);
    tcase_add_test(tests, half_is_odd);
    tcase_add_test(tests, max_lifts_what_is_below_zero_even_where_its_share_is_zero);
    tcase_add_test(tests, layers_add_to_what_is_emitted_and_are_rounded_once);
    tcase_add_test(tests, a_light_may_reach_no_layer);
    tcase_add_test(tests, a_light_only_layer_shows_by_its_alpha_and_its_lights_weights);
    tcase_add_test(tests, a_gamma_replaces_the_srgb_curves);
    tcase_add_test(tests, a_refusal_names_its_key);
    tcase_add_test(tests, the_last_layer_is_drawn_and_one_more_is_refused);
    tcase_add_test(tests, a_light_is_work_in_each_layer_that_it_reaches);
}
