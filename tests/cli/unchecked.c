/* A check says what it did not check, and --strict fails on that. */
#include "support/support.h"

#define LIGHT "\"lights\": [{\"position\": [12, 4], \"radius\": 3, \"color\": [1, 0, 0]}]"

static void prepare(void) {
    run_expecting(0, "mkdir scenes");
    write_text("scenes/a.json", "{\"size\": [16, 8], \"background\": \"#808080\", " LIGHT "}");
    write_text("scenes/b.json", "{\"size\": [16, 8], \"background\": \"#808080\", "
                                "\"golden_times\": [0, 0.5], " LIGHT "}");
    run_expecting(0, "sconce golden update scenes shots");
}

static void assert_unchecked(const char *command, const char *warning) {
    assert_contains(run_expecting(0, command).err, warning);
    assert_contains(run_expecting(1, text_of("%s --strict", command)).err, warning);
    json_t *result = run_for_json(1, text_of("%s --strict --json", command));
    assert_json(result, "pass", "false");
    const char *listed = json_string_value(json_array_get(json_object_get(result, "unchecked"), 0));
    ck_assert_ptr_nonnull(listed);
    assert_contains(listed, warning);
    json_decref(result);
}

static void assert_complete(const char *command) {
    ck_assert_str_eq(run_expecting(0, text_of("%s --strict", command)).err, "");
}

static const struct {
    const char *change, *command, *warning;
} GAPS[] = {
    {"rm scenes/a.json", "golden check", "a.diffuse.png was not checked: no scene"},
    {"rm scenes/a.json", "golden update", "a.diffuse.png was not checked: no scene"},
    {"sed -i 's/0, 0.5/0/' scenes/b.json", "golden check", "b@0.5.diffuse.png was not checked"},
    {"rm scenes/a.json", "verify", "a.diffuse.png was not checked: no scene"},
    {"touch shots/a.final.jpg", "verify", "a.final.jpg was not checked: it is not a PNG"},
    {"rm shots/a.light.png shots/a.final.png", "verify", "a.json: no light was tested"},
    {"rm shots/b@0.5.*", "verify", "golden time 0.5 has no capture, such as shots/b@0.5.final.png"},
    {"rm shots/b@0.light.png shots/b@0.final.png", "verify", "time 0 has no capture of its light"},
};

START_TEST(a_folder_run_names_what_it_left_out) {
    prepare();
    const char *command = text_of("sconce %s scenes shots", GAPS[_i].command);
    assert_complete(command);
    run_expecting(0, GAPS[_i].change);
    assert_unchecked(command, GAPS[_i].warning);
}
END_TEST

START_TEST(what_is_not_there_to_be_checked_is_no_gap) {
    prepare();
    for (int32_t round = 0; round < 2; round++)
        assert_complete("sconce verify scenes shots --diff shots --report shots");
    assert_complete("sconce verify scenes shots --stage diffuse");
    assert_complete("sconce golden check scenes shots");
    run_expecting(0, "rm scenes/a.json shots/a.* && cp shots/b@0.diffuse.png shots/floor.png");
    assert_complete("sconce golden check scenes shots --time 0.5 --diffuse shots/floor.png");
    assert_complete("sconce verify scenes shots --diffuse shots/floor.png");
}
END_TEST

/* The red light falls on the right half, which is black, then blue, then has some red. */
START_TEST(a_picture_that_hides_every_light_tests_none) {
    write_text("a.json", "{\"size\": [16, 8], \"ambient\": [0.5, 0.5, 0.5], " LIGHT "}");
    run_expecting(0, "sconce render a.json --stage all");
    assert_contains(
        run_expecting(1, "sconce verify a.json a.final.png").out,
        "inconclusive: the final stage fits the tight profile, but the diffuse buffer is black");
    assert_complete("sconce verify a.json a.light.png");

    const char *command = "sconce render a.json --diffuse floor.png -o lit.png && "
                          "sconce verify a.json lit.png --diffuse floor.png";
    const sconce_image floor = new_image(16, 8, 0x000000ff);
    memset(sconce_image_at(&floor, 1, 1), 255, 4);
    save("floor.png", floor);
    assert_contains(run_expecting(1, command).out, "inconclusive");
    save("floor.png", new_image(16, 8, 0xff0000ff));
    assert_complete(command);
}
END_TEST

/* Upside down, twice as large, and inside a border of 1. */
static void save_read_back(const char *path, sconce_image image) {
    const sconce_image shot = new_image(2 * image.width + 2, 2 * image.height + 2, 0xff00ffff);
    for (int32_t y = 0; y < 2 * image.height; y++)
        for (int32_t x = 0; x < 2 * image.width; x++)
            memcpy(sconce_image_at(&shot, x + 1, y + 1),
                   sconce_image_at(&image, x / 2, image.height - 1 - y / 2), 4);
    save(path, shot);
}

START_TEST(the_diffuse_buffer_can_be_adjusted_like_the_capture) {
    write_text("a.json", "{\"size\": [16, 8], \"ambient\": [1, 1, 1], " LIGHT "}");
    const sconce_image floor = new_image(16, 8, 0x808080ff);
    memset(sconce_image_at(&floor, 3, 1), 255, 4);
    save("floor.png", floor);
    run_expecting(0, "sconce render a.json --diffuse floor.png -o lit.png");
    save_read_back("floor-shot.png", floor);
    save_read_back("shot.png", loaded("lit.png"));
    const char *command =
        "sconce verify a.json shot.png --crop 1,1,32,16 --capture-scale 2 --flip-y";
    assert_complete(text_of("%s --diffuse floor.png", command));
    assert_complete(text_of("%s --diffuse floor-shot.png --adjust-diffuse", command));
    assert_contains(run_expecting(2, text_of("%s --diffuse floor-shot.png", command)).err,
                    "pass --adjust-diffuse");
    assert_contains(run_expecting(2, text_of("%s --adjust-diffuse", command)).err, "goes with");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_folder_run_names_what_it_left_out, 0, LENGTH(GAPS));
    tcase_add_test(tests, what_is_not_there_to_be_checked_is_no_gap);
    tcase_add_test(tests, a_picture_that_hides_every_light_tests_none);
    tcase_add_test(tests, the_diffuse_buffer_can_be_adjusted_like_the_capture);
}
