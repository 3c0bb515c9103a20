/* Every verdict says how much it judged, and the flags that move that. */
#include "support/support.h"

static void write_scene(const char *file, const char *more_lights, const char *more_keys) {
    write_text(file, text_of("{\"size\": [96, 48], \"background\": \"#c8c8c8\", \"lights\": ["
                             "{\"position\": [24, 24], \"radius\": 20}%s]%s}",
                             more_lights, more_keys));
}

#define RIGHT_LIGHT ", {\"position\": [72, 24], \"radius\": 20, \"name\": \"right\"}"
#define VERIFY "sconce verify a.json a.png "

static double judged_percent(int status, const char *flags) {
    json_t *result = run_for_json(status, text_of(VERIFY "--json %s", flags));
    const double percent = json_real_value(json_object_get(result, "judged_percent"));
    json_decref(result);
    return percent;
}

/* The two lights are alike, so ignoring the right half leaves exactly half of the lit pixels. */
START_TEST(the_flag_wins_over_the_scenes_limit) {
    write_scene("a.json", RIGHT_LIGHT, ", \"verify\": {\"min_judged\": 60}");
    run_expecting(0, "sconce render a.json -o a.png");
    ck_assert_double_eq(judged_percent(0, ""), 100);
    ck_assert_double_eq(judged_percent(1, "--ignore 48,0,48,48"), 50);
    const char *said = run_expecting(0, VERIFY "--ignore 48,0,48,48 --min-judged 50").out;
    assert_contains(said, "  judged: 50% of the lit pixels\n  not judged: 1 light\n"
                          "    lights[1] right: ");
    ck_assert_double_lt(judged_percent(1, "--ignore 48,0,48,48 --ignore 24,24,1,1 --min-judged 50"),
                        50);
    ck_assert_double_eq(judged_percent(1, "--light-scale 64 --profile tight"), 100);
    assert_contains(run_expecting(2, VERIFY "--min-judged 101").err, "from 0 to 100");
}
END_TEST

/* One pixel of 40,000 is 0.0025%. */
START_TEST(a_share_is_never_rounded_up) {
    write_text("a.json", "{\"size\": [200, 200], \"background\": \"#c8c8c8\", \"lights\": "
                         "[{\"position\": [100, 100], \"radius\": 400}]}");
    run_expecting(0, "sconce render a.json -o a.png");
    assert_contains(run_expecting(1, VERIFY "--ignore 0,0,1,1 --min-judged 100").out,
                    "  judged: 99.99% of the lit pixels");
}
END_TEST

START_TEST(a_left_out_light_is_listed_whatever_is_ignored) {
    write_scene("both.json", RIGHT_LIGHT, "");
    write_scene("a.json", "",
                ", \"meta\": {\"engine\": \"godot\", \"warnings\": []}, \"verify\": {\"ignore\": "
                "[[48, 0, 48, 48]], \"left_out\": [{\"name\": \"glow\", \"reason\": \"it mixes\", "
                "\"area\": [52, 4, 40, 40]}]}");
    run_expecting(0, "sconce render both.json -o a.png");
    const char *command = _i ? VERIFY "--min-judged 60 --ignore 0,0,1,1" : VERIFY "--min-judged 60";
    assert_contains(run_expecting(1, command).out, "    left-out light glow: it mixes\n");
    json_t *result = run_for_json(0, text_of("%s --min-judged 30 --json", command));
    assert_json(result, "lights_not_judged",
                "[{\"index\": null, \"name\": \"glow\", \"reason\": \"it mixes\"}]");
    assert_json(result, "debanded", "false");
    assert_json(result, "stopped_early", "false");
    json_decref(result);
}
END_TEST

START_TEST(hundreds_of_lights_take_one_line) {
    const char *far_away = "";
    for (int32_t i = 0; i < 300; i++)
        far_away = text_of("%s, {\"position\": [900, %d], \"radius\": 9}", far_away, i);
    write_scene("a.json", far_away, "");
    const char *said = run_expecting(0, "sconce render a.json -o a.png && " VERIFY).out;
    assert_contains(said, "  not judged: 300 lights\n"
                          "    lights[1], lights[2], lights[3] and 297 more: ");
    ck_assert_uint_lt(strlen(said), 500);
    json_t *result = run_for_json(0, VERIFY "--json");
    ck_assert_uint_eq(json_array_size(json_object_get(result, "lights_not_judged")), 300);
    json_decref(result);
}
END_TEST

static void assert_ignored(int status, const char *flags, const char *pixels) {
    json_t *result = run_for_json(status, text_of(VERIFY "--min-judged 0 --json %s", flags));
    assert_json(result, "ignored_pixels", pixels);
    json_decref(result);
}

START_TEST(ignore_adds_to_an_exporters_mask_and_replaces_a_users) {
    const sconce_image mask = new_image(96, 48, 0x000000ff);
    sconce_image_at(&mask, 90, 1)[0] = 255;
    save("theirs.png", mask);
    memset(sconce_image_at(&mask, 90, 1), 0, 3);
    sconce_image_at(&mask, 91, 1)[2] = sconce_image_at(&mask, 92, 1)[2] = 255;
    save("mine.png", mask);
    const char *exporter = _i ? ", \"meta\": {\"engine\": \"phaser\", \"warnings\": []}" : "";
    write_scene("a.json", "", text_of(", \"verify\": {\"ignore\": \"theirs.png\"}%s", exporter));
    run_expecting(0, "sconce render a.json -o a.png");
    assert_ignored(0, "", "1");
    assert_ignored(0, "--ignore 0,0,2,2", _i ? "5" : "4");
    assert_ignored(0, "--ignore mine.png", _i ? "3" : "2");
    run_expecting(0, "sconce render \"$SOURCE/scenes/dungeon.json\" -o large.png");
    run_expecting(2, VERIFY "--ignore large.png");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_flag_wins_over_the_scenes_limit);
    tcase_add_test(tests, a_share_is_never_rounded_up);
    tcase_add_loop_test(tests, a_left_out_light_is_listed_whatever_is_ignored, 0, 2);
    tcase_add_test(tests, hundreds_of_lights_take_one_line);
    tcase_add_loop_test(tests, ignore_adds_to_an_exporters_mask_and_replaces_a_users, 0, 2);
}
