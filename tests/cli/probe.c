#include "support/support.h"

/* Pixel (10, 4) is 6 to the right of the lights. At height 8 that makes n.l 0.8, and 60 degrees is
 * half way through the cone in its cosine. The post hides the lower half of the soft source. */
static const char SCENE[] =
    "{\"size\": [16, 8], \"background\": \"#808080\", \"light_buffer\": {\"format\": \"ideal\", "
    "\"scale\": 1}, \"lights\": ["
    "{\"name\": \"lamp\", \"position\": [4.5, 4.5], \"radius\": 12, \"falloff\": \"1.0 - d*d\", "
    " \"image\": \"glass.png\", \"rotation\": 60, \"cone\": [0, 180], \"height\": 8, "
    " \"shadow\": 0.5, \"source_radius\": 1},"
    "{\"position\": [4.5, 4.5], \"radius\": 12}],"
    "\"occluders\": [{\"rect\": [0, 0, 1, 1]}, "
    "{\"name\": \"post\", \"line\": [[0, 0], [0, 3]], \"position\": [7.5, 4.5]}]}";

static void write_scene(void) {
    save("glass.png", new_image(2, 2, 0xff3300ff));
    write_text("a.json", SCENE);
}

static void assert_near(const json_t *value, double expected) {
    ck_assert(json_is_number(value));
    ck_assert_double_eq_tol(json_number_value(value), expected, 1e-6);
}

START_TEST(the_json_has_each_factor_of_a_share) {
    write_scene();
    json_t *result = run_for_json(0, "sconce probe a.json 10 4 --json");
    const json_t *lamp = json_array_get(json_object_get(result, "lights"), 0);
    assert_near(json_object_get(lamp, "falloff"), 0.75);
    assert_near(json_object_get(lamp, "cone"), 0.5);
    assert_near(json_object_get(lamp, "n_dot_l"), 0.8);
    assert_json(lamp, "picture", "[1.0, 0.2, 0.0]");
    assert_json(lamp, "hidden", "0.5");
    assert_json(lamp, "unshadowed", "0.75");
    assert_json(lamp, "occluder", "{\"index\": 1, \"name\": \"post\", \"middle\": [7.5, 6.0]}");
    assert_near(json_array_get(json_object_get(lamp, "exact"), 1), 0.75 * 0.5 * 0.8 * 0.2 * 0.75);
    const json_t *plain = json_array_get(json_object_get(result, "lights"), 1);
    assert_json(plain, "occluder", "null");
    assert_json(plain, "unshadowed", "1.0");
    assert_json(result, "normal", "null");
    assert_json(result, "light_at", "[10, 4]");
    json_decref(result);
}
END_TEST

START_TEST(the_text_has_only_the_factors_of_each_light) {
    write_scene();
    const char *said = run_expecting(0, "sconce probe a.json 10 4 | tr -s ' '").out;
    assert_contains(said, "lamp\n f 0.75 1.0 - d*d\n cone 0.5\n n.l 0.8\n picture 1 0.2 0\n"
                          " shadow 0.75 50% hidden, most by occluder 1, post, around (7.5, 6)\n");
    assert_contains(said, "d 0.5000, f 0.5000\n sum");
    ck_assert(!strstr(said, "Normal") && !strstr(said, "filtered"));
    assert_contains(run_expecting(0, "sconce probe a.json 6 5").out, "nothing hides it");
}
END_TEST

/* The buffer's two pixels hold 255 and 0, and pixel 1 of 4 is a quarter of the way between them. */
START_TEST(a_smaller_buffer_shows_its_pixel_and_the_filtered_light) {
    save("normals.png", new_image(4, 2, 0x6080f0ff));
    write_text("a.json", "{\"size\": [4, 2], \"buffers\": {\"normals\": \"normals.png\"}, "
                         "\"light_buffer\": {\"size\": [2, 1], \"scale\": 1}, "
                         "\"lights\": [{\"position\": [1, 1], \"radius\": 1}]}");
    const char *said = run_expecting(0, "sconce probe a.json 1 1 | tr -s ' '").out;
    assert_contains(said, "Normal, from the given buffer\n result 96 128 240\n");
    assert_contains(said, "pixel (0, 0) of the 2x1 buffer");
    assert_contains(said, " stored 255 255 255\n filtered 191.25 191.25 191.25 linear");
    json_t *result = run_for_json(0, "sconce probe a.json 2 1 --json");
    assert_json(result, "light_at", "[1, 0]");
    assert_json(result, "filtered", "[63.75, 63.75, 63.75]");
    assert_json(result, "normal", "[96, 128, 240]");
    json_decref(result);
}
END_TEST

START_TEST(a_sun_and_its_shadows_color_are_named) {
    write_text("a.json", "{\"size\": [8, 8], \"occluders\": [{\"rect\": [1, 0, 1, 8]}], "
                         "\"lights\": [{\"direction\": [1, 0], \"height\": 0.75, \"shadow\": 1, "
                         "\"shadow_color\": [0, 0, 2], \"shadow_opacity\": 0.5}]}");
    const char *said = run_expecting(0, "sconce probe a.json 5 5 | tr -s ' '").out;
    assert_contains(said, " 0 0 63.75 a sun\n n.l 0.6\n shadow 0 100% hidden, by occluder 0");
    assert_contains(said, " in shadow 0 0 2 its shadows' colour, at an opacity of 0.5\n");
}
END_TEST

/* In C a matrix of zeros is the default, but a file or a track that gives one means it. */
START_TEST(a_matrix_of_zeros_lights_nothing) {
    write_text("a.json", "{\"size\": [8, 8], \"lights\": [{\"position\": [4, 4], \"radius\": 4, "
                         "\"matrix\": [0, 0, 0, 0]}]}");
    json_t *result = run_for_json(0, "sconce probe a.json 4 4 --json");
    assert_json(result, "lights", "[]");
    json_decref(result);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_sun_and_its_shadows_color_are_named);
    tcase_add_test(tests, a_matrix_of_zeros_lights_nothing);
    tcase_add_test(tests, the_json_has_each_factor_of_a_share);
    tcase_add_test(tests, the_text_has_only_the_factors_of_each_light);
    tcase_add_test(tests, a_smaller_buffer_shows_its_pixel_and_the_filtered_light);
}
