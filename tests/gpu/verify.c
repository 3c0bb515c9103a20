/* The verify and probe commands, on captures that need no driver. */
#include "support/support.h"

#define SCENE(lamp_radius)                                                                         \
    "{\"size\": [60, 40], \"background\": \"#c8b496\", \"ambient\": [0.2, 0.2, 0.2], \"lights\": " \
    "["                                                                                            \
    "{\"position\": [10.5, 10.5], \"radius\": 20}, "                                               \
    "{\"position\": [45, 25], \"radius\": " lamp_radius ", \"name\": \"la\\u001b[2Jmp\"}]}"

static void prepare(void) {
    write_text("a.json", SCENE("14"));
    write_text("unlit.json", SCENE("0"));
    run_expecting(0, "sconce render a.json --stage all && sconce render unlit.json -o unlit.png");
}

START_TEST(the_reference_passes_whatever_its_alpha) {
    prepare();
    const sconce_image capture = loaded("a.light.png");
    sconce_image_at(&capture, 3, 3)[3] = 0;
    save("a.light.png", capture);
    json_t *result = run_for_json(0, "sconce verify a.json a.light.png --json");
    assert_json(result, "pass", "true");
    assert_json(result, "profile", "\"tight\"");
    assert_json(result, "pixels_outside", "0");
    assert_json(result, "cause", "null");
    assert_json(result, "lights", "[]");
    assert_json(result, "stage", "\"light\"");
    json_decref(result);
}
END_TEST

START_TEST(a_missing_light_is_named_as_text) {
    prepare();
    const char *said = run_expecting(1, "sconce verify a.json unlit.png").out;
    assert_contains(said, "cause: missing-light");
    assert_contains(said, "lights[1] la?[2Jmp");
    assert_contains(said, "fix: ");
    json_t *result = run_for_json(1, "sconce verify a.json unlit.png --json");
    assert_json(result, "lights", "[1]");
    assert_json(result, "light_names", "[\"la\\u001b[2Jmp\"]");
    json_decref(result);
}
END_TEST

/* The crate's middle is 24 to the right of its position, and a quarter turn puts that below it. */
START_TEST(a_turned_occluder_is_located_where_it_stands) {
    static const char *const crates[] = {
        "", ", {\"name\": \"crate\", \"rect\": [20, -4, 8, 8], \"position\": [48, 40], "
            "\"rotation\": 90}"};
    for (size_t i = 0; i < 2; i++)
        write_text(text_of("%zu.json", i),
                   text_of("{\"size\": [96, 96], \"background\": \"#c8c8c8\", \"lights\": "
                           "[{\"position\": [48, 48], \"radius\": 48, \"shadow\": 1}], "
                           "\"occluders\": [{\"rect\": [44, 26, 8, 8]}%s]}",
                           crates[i]));
    assert_contains(
        run_expecting(1, "sconce render 0.json -o 0.png && sconce verify 1.json 0.png").out,
        "occluders[1] crate near (48, 64)\n");
}
END_TEST

START_TEST(a_blot_is_unknown_and_located) {
    prepare();
    const sconce_image capture = loaded("a.final.png");
    for (int32_t i = 0; i < 6; i++)
        memcpy(sconce_image_at(&capture, 30 + i % 3, 5 + i / 3), "\xff\x00\xff", 3);
    save("blot.png", capture);
    json_t *result = run_for_json(1, "sconce verify a.json blot.png --json --diff diff.png");
    assert_json(result, "cause", "\"unknown\"");
    assert_json(result, "pixels_outside", "6");
    assert_json(result, "outside", "[30, 5, 3, 2]");
    json_decref(result);
    const sconce_image diff = loaded("diff.png");
    const int32_t step = (diff.width - 60) / 2;
    ck_assert_uint_eq(rgb_at(diff, 30, 5), rgb_at(loaded("a.final.png"), 30, 5));
    ck_assert_uint_eq(rgb_at(diff, step + 30, 5), 0xff00ff);
    ck_assert_uint_eq(rgb_at(diff, 2 * step + 30, 5), 0xffffff);
    ck_assert_uint_lt(rgb_at(diff, 2 * step + 29, 5), 0x404040);
}
END_TEST

START_TEST(a_screenshot_is_explained_and_then_accepted) {
    prepare();
    const sconce_image frame = loaded("a.final.png"), shot = new_image(120, 80, 0);
    for (int32_t y = 0; y < shot.height; y++)
        for (int32_t x = 0; x < shot.width; x++)
            memcpy(sconce_image_at(&shot, x, y), sconce_image_at(&frame, x / 2, 39 - y / 2), 4);
    save("shot.png", shot);
    assert_contains(run_expecting(1, "sconce verify a.json shot.png").out, "--capture-scale 2");
    assert_contains(run_expecting(1, "sconce verify a.json shot.png --capture-scale 2").out,
                    "cause: flip-y");
    run_expecting(0, "sconce verify a.json shot.png --capture-scale 2 --flip-y");
}
END_TEST

START_TEST(a_captures_name_gives_its_time_and_stage) {
    const char *command =
        "sconce verify \"$SOURCE/scenes/fireball.json\" \"$SOURCE/golden/fireball@0.6.light.png\"";
    run_expecting(0, command);
    run_expecting(1, text_of("%s --time 0", command));
    assert_contains(run_expecting(1, text_of("%s --stage final", command)).out,
                    "picture of the light stage");
}
END_TEST

START_TEST(every_scene_of_a_folder_needs_a_capture) {
    prepare();
    run_expecting(0, "mkdir scenes shots && cp a.json scenes && cp a.*.png shots");
    assert_contains(run_expecting(0, "sconce verify scenes shots").out, "3 of 3 captures pass");
    assert_contains(run_expecting(1, "cp unlit.json scenes && sconce verify scenes shots").out,
                    "scenes/unlit.json: it has no capture");
    const outcome wrong = run_expecting(1, "rm scenes/unlit.json && cp unlit.png shots/a.final.png "
                                           "&& sconce verify scenes shots --report pages");
    assert_contains(wrong.out, "2 of 3 captures pass");
    ck_assert(file_exists("pages/a.final.html"));
}
END_TEST

START_TEST(flags_win_over_the_scenes_own_options) {
    write_text("a.json", "{\"size\": [60, 40], \"background\": \"#c8b496\", \"lights\": "
                         "[{\"position\": [30, 20], \"radius\": 20}], "
                         "\"verify\": {\"profile\": \"forward\", \"ignore\": [[0, 0, 6, 4]]}}");
    run_expecting(0, "sconce render a.json --light-format ideal -o a.png");
    const sconce_image capture = loaded("a.png");
    sconce_image_at(&capture, 2, 2)[0] = 255;
    save("a.png", capture);
    save("mask.png", new_image(60, 40, 0xffffffff));
    json_t *result = run_for_json(0, "sconce verify a.json a.png --json");
    assert_json(result, "profile", "\"forward\"");
    assert_json(result, "ignored_pixels", "24");
    assert_json(result, "inconclusive", "false");
    ck_assert(json_is_real(json_object_get(json_object_get(result, "sharpness"), "gain")));
    json_decref(result);
    run_expecting(1, "sconce verify a.json a.png --profile tight");
    run_expecting(1, "sconce verify a.json a.png --ignore 10,10,2,2");
    const char *said =
        run_expecting(0, "sconce verify a.json a.png --ignore 10,10,2,2 --ignore 2,2,1,2").out;
    assert_contains(said, "ignored: 6 pixels, 0.25% of the capture");
    assert_contains(said, "would have caught: shift ");
    assert_contains(run_expecting(1, "sconce verify a.json a.png --ignore mask.png").out,
                    "inconclusive");
    save("mask.png", new_image(6, 4, 0));
    assert_contains(run_expecting(2, "sconce verify a.json a.png --ignore mask.png").err,
                    "ignore mask");
}
END_TEST

START_TEST(a_folder_may_bring_its_own_diffuse_buffers) {
    prepare();
    run_expecting(0, "mkdir scenes shots && cp a.json scenes");
    save("shots/a.diffuse.png", new_image(60, 40, 0x306090ff));
    run_expecting(0, "sconce render a.json --diffuse shots/a.diffuse.png -o shots/a@1.final.png");
    run_expecting(1, "sconce verify scenes shots");
    assert_contains(run_expecting(0, "sconce verify scenes shots --captured-diffuse --strict").out,
                    "1 of 1 captures pass");
    save("shots/a@1.diffuse.png", new_image(6, 4, 0));
    assert_contains(run_expecting(2, "sconce verify scenes shots --captured-diffuse").err,
                    "a@1.diffuse.png");
}
END_TEST

/* Ambient is 12.75 codes and the light's peak 63.75, so 77 are stored: 200 * 77 * 4 / 255 = 241.6.
 */
START_TEST(probe_traces_a_pixel) {
    prepare();
    json_t *trace = run_for_json(0, "sconce probe a.json 10 10 --json");
    json_t *lights = json_object_get(trace, "lights");
    ck_assert_uint_eq(json_array_size(lights), 1);
    assert_json(json_array_get(lights, 0), "exact", "[63.75, 63.75, 63.75]");
    assert_json(json_array_get(lights, 0), "rounded", "[64.0, 64.0, 64.0]");
    assert_json(trace, "stored", "[77.0, 77.0, 77.0]");
    assert_json(json_object_get(trace, "result"), "final", "[242, 217, 181]");
    json_t *tight = json_array_get(json_object_get(trace, "ranges"), 0);
    assert_json(json_object_get(tight, "low"), "light", "[77, 77, 77]");
    assert_json(json_object_get(tight, "high"), "light", "[77, 77, 77]");
    json_decref(trace);
    assert_contains(run_expecting(0, "sconce probe a.json 10 10 --light-scale 1").out,
                    "saturated in red green blue");
    assert_contains(run_expecting(2, "sconce probe a.json 60 0").err, "to (59, 39)");
}
END_TEST

START_TEST(probe_lists_the_quads_in_order) {
    save("a.png", new_image(4, 4, 0xff000080));
    write_text("a.json",
               "{\"size\": [8, 8], \"diffuse\": [{\"type\": \"sprite\", \"image\": \"a.png\"}, "
               "{\"type\": \"sprite\", \"image\": \"a.png\", \"position\": [4, 4]}, "
               "{\"type\": \"sprite\", \"image\": \"a.png\", \"position\": [2, 1]}]}");
    json_t *trace = run_for_json(0, "sconce probe a.json 3 3 --json");
    assert_json(trace, "quads",
                "[{\"index\": 0, \"texel_at\": [3, 3], \"texel\": [255, 0, 0, 128], \"result\": "
                "[128, 0, 0]},"
                " {\"index\": 2, \"texel_at\": [1, 2], \"texel\": [255, 0, 0, 128], \"result\": "
                "[192, 0, 0]}]");
    json_decref(trace);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_reference_passes_whatever_its_alpha);
    tcase_add_test(tests, a_missing_light_is_named_as_text);
    tcase_add_test(tests, a_turned_occluder_is_located_where_it_stands);
    tcase_add_test(tests, a_blot_is_unknown_and_located);
    tcase_add_test(tests, a_screenshot_is_explained_and_then_accepted);
    tcase_add_test(tests, a_captures_name_gives_its_time_and_stage);
    tcase_add_test(tests, every_scene_of_a_folder_needs_a_capture);
    tcase_add_test(tests, flags_win_over_the_scenes_own_options);
    tcase_add_test(tests, a_folder_may_bring_its_own_diffuse_buffers);
    tcase_add_test(tests, probe_traces_a_pixel);
    tcase_add_test(tests, probe_lists_the_quads_in_order);
}
