/* Every verdict says how much it judged, and the flags that move that. */
#include "support/support.h"

static void write_scene(const char *file, const char *more_lights, const char *more_keys) {
    write_text(file, text_of("{\"size\": [96, 48], \"background\": \"#c8c8c8\", \"lights\": ["
                             "{\"position\": [24, 24], \"radius\": 20}%s]%s}",
                             more_lights, more_keys));
}

#define RIGHT_LIGHT ", {\"position\": [72, 24], \"radius\": 20, \"name\": \"right\"}"
#define VERIFY "sconce verify a.json a.png "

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
    tcase_add_loop_test(tests, ignore_adds_to_an_exporters_mask_and_replaces_a_users, 0, 2);
}
