/* sconce-gles draws the shipped scenes and those in scenes/ on Mesa's drivers, and verify passes
 * them. */
#include "support/support.h"

static const struct {
    const char *name, *profile;
} DRIVERS[] = {{"llvmpipe", "--profile tight"}, {"softpipe", ""}};

START_TEST(every_shipped_scene_passes) {
    setenv("GALLIUM_DRIVER", DRIVERS[_i].name, 1);
    run_expecting(
        0, "cp -r \"$SOURCE/scenes\" . && rm scenes/format-rgb10.json scenes/format-ideal.json");
    const outcome drawn = run_expecting(
        0,
        "for scene in scenes/*.json scenes/*.tmx; do "
        "sconce-gles $scene --stage all -o captures/ || exit; done; "
        "rm captures/fireball.*; for stage in diffuse light final; do " /* at 0 it is out of view */
        "sconce-gles scenes/fireball.json --time 0.7 --stage $stage "
        "-o captures/fireball@0.7.$stage.png || exit; done");
    assert_contains(drawn.out, DRIVERS[_i].name);
    json_t *result =
        run_for_json(0, text_of("sconce verify scenes captures --json %s", DRIVERS[_i].profile));
    const long scenes = strtol(run("ls scenes/*.json scenes/*.tmx | wc -l").out, NULL, 10);
    ck_assert_int_ge(scenes, 20);
    ck_assert_uint_eq(json_array_size(json_object_get(result, "captures")), 3 * (size_t)scenes);
    json_decref(result);
}
END_TEST

START_TEST(every_kind_of_light_and_shadow_passes) {
    setenv("GALLIUM_DRIVER", DRIVERS[_i].name, 1);
    run_expecting(0, "for scene in \"$SOURCE\"/tests/gpu/scenes/*.json; do "
                     "sconce-gles \"$scene\" --stage all -o captures/ || exit; done");
    run_expecting(
        0, text_of("sconce verify \"$SOURCE/tests/gpu/scenes\" captures %s", DRIVERS[_i].profile));
}
END_TEST

/* Blending may round a translucent texel the other way. */
START_TEST(the_normal_buffer_is_the_references) {
    setenv("GALLIUM_DRIVER", DRIVERS[_i].name, 1);
    run_expecting(0, "for name in normal-maps given-buffers; do "
                     "scene=\"$SOURCE/tests/gpu/scenes/$name.json\"; "
                     "sconce-gles \"$scene\" --stage normals -o gpu.png && "
                     "sconce render \"$scene\" --stage normals -o cpu.png && "
                     "sconce compare cpu.png gpu.png --max-diff 1 || exit; done");
}
END_TEST

/* It does not snap vertices, so left to itself it would settle them by chance, and crack. The
 * reference rounds each of three lights, and softpipe only their sum. */
START_TEST(softpipe_settles_a_shadows_ties_as_the_reference_does) {
    run_expecting(0, "scene=\"$SOURCE/tests/gpu/scenes/tile-shadows.json\"; "
                     "GALLIUM_DRIVER=softpipe sconce-gles \"$scene\" --stage light -o gpu.png && "
                     "sconce render \"$scene\" --stage light -o cpu.png && "
                     "sconce compare cpu.png gpu.png --max-diff 2");
}
END_TEST

START_TEST(each_layers_stages_are_the_references) {
    run_expecting(
        0,
        "scene=\"$SOURCE/tests/gpu/scenes/layers.json\"; for layer in blue unlit; do "
        "GALLIUM_DRIVER=llvmpipe sconce-gles \"$scene\" --stage all --layer $layer -o gpu.png && "
        "sconce render \"$scene\" --stage all --layer $layer -o cpu.png && "
        "sconce compare cpu.diffuse.png gpu.diffuse.png && "
        "sconce compare cpu.light.png gpu.light.png --max-diff 1 || exit; done");
    assert_contains(run_expecting(2, "sconce-gles \"$SOURCE/tests/gpu/scenes/layers.json\" "
                                     "--stage light --layer red")
                        .err,
                    "red");
}
END_TEST

/* Each layer gives (0.4, 0.2, 0.1) of a code, so a sum that was carried in bytes would stay 0. */
START_TEST(a_long_sum_of_layers_is_rounded_once) {
    setenv("GALLIUM_DRIVER", DRIVERS[_i].name, 1);
    save("art.png", new_image(8, 8, 0x663319ff));
    const char *layers = "";
    for (int32_t k = 1; k < SCONCE_MAX_LAYERS; k++)
        layers = text_of("%s%s{\"name\": \"%d\", \"diffuse\": \"art.png\"}", layers,
                         k > 1 ? ", " : "", k);
    write_text("a.json",
               text_of("{\"size\": [8, 8], \"ambient\": [0.00392157, 0.00392157, 0.00392157], "
                       "\"light_buffer\": {\"scale\": 1}, \"layers\": [%s]}",
                       layers));
    save("expected.png", new_image(8, 8, 0x0c0603ff));
    run_expecting(0, "sconce-gles a.json -o gpu.png && sconce compare expected.png gpu.png");
}
END_TEST

START_TEST(a_missing_extension_is_named) {
    static const char *const cases[][2] = {{"max", "GL_EXT_blend_minmax"},
                                           {"small-float", "GL_OES_texture_half_float_linear"}};
    const outcome refused =
        run_expecting(2, text_of("GALLIUM_DRIVER=llvmpipe MESA_EXTENSION_OVERRIDE=-%s "
                                 "sconce-gles \"$SOURCE/tests/gpu/scenes/%s.json\" -o a.png",
                                 cases[_i][1], cases[_i][0]));
    assert_contains(refused.err, text_of("it lacks %s", cases[_i][1]));
    ck_assert(!file_exists("a.png"));
}
END_TEST

START_TEST(an_engines_diffuse_buffer_goes_through) {
    write_text("lights.json",
               "{\"size\": [480, 272], \"lights\": [{\"position\": [200, 99], \"radius\": 150}]}");
    run_expecting(0, "cp \"$SOURCE/golden/dungeon.diffuse.png\" own.png && "
                     "sconce-gles lights.json --diffuse own.png --stage all && "
                     "sconce compare own.png lights.diffuse.png && "
                     "sconce verify lights.json lights.final.png --diffuse own.png");
}
END_TEST

/* The frame's diagonal runs through three pixels' centres. */
START_TEST(a_given_buffer_goes_through_whatever_the_camera) {
    static const char *const CAMERAS[] = {
        "\"position\": [28.5, -25.5], \"offset\": [25.862, 23.345], \"zoom\": 2",
        "\"position\": [900000.3, 700000.7], \"rotation\": 33, \"zoom\": 9"};
    const sconce_image art = new_image(57, 51, 0xff);
    for (int32_t y = 0; y < art.height; y++)
        for (int32_t x = 0; x < art.width; x++)
            memcpy(sconce_image_at(&art, x, y), (uint8_t[]){(uint8_t)x, (uint8_t)y}, 2);
    save("own.png", art);
    write_text("a.json", text_of("{\"size\": [57, 51], \"camera\": {%s}}", CAMERAS[_i]));
    run_expecting(0, "GALLIUM_DRIVER=softpipe sconce-gles a.json --diffuse own.png --stage diffuse "
                     "-o gpu.png && sconce compare own.png gpu.png");
}
END_TEST

START_TEST(what_cannot_be_drawn_is_refused) {
    write_text("a.json", "{\"size\": [8, 8]}");
    assert_contains(run_expecting(2, "sconce-gles a.json --light-format rgb10").err, "no rgb10");
    assert_contains(run_expecting(2, "__EGL_VENDOR_LIBRARY_FILENAMES=none sconce-gles a.json").err,
                    "no OpenGL ES 2 driver");
    ck_assert(!file_exists("a.final.png"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_shipped_scene_passes, 0, LENGTH(DRIVERS));
    tcase_add_loop_test(tests, every_kind_of_light_and_shadow_passes, 0, LENGTH(DRIVERS));
    tcase_add_loop_test(tests, the_normal_buffer_is_the_references, 0, LENGTH(DRIVERS));
    tcase_add_test(tests, softpipe_settles_a_shadows_ties_as_the_reference_does);
    tcase_add_test(tests, each_layers_stages_are_the_references);
    tcase_add_loop_test(tests, a_long_sum_of_layers_is_rounded_once, 0, LENGTH(DRIVERS));
    tcase_add_loop_test(tests, a_missing_extension_is_named, 0, 2);
    tcase_add_test(tests, an_engines_diffuse_buffer_goes_through);
    tcase_add_loop_test(tests, a_given_buffer_goes_through_whatever_the_camera, 0, 2);
    tcase_add_test(tests, what_cannot_be_drawn_is_refused);
}
