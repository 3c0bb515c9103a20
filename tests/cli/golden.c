#include "support/support.h"

static void write_scene(const char *ambient) {
    write_text(
        "scenes/a.json",
        text_of("{\"size\": [4, 4], \"background\": \"#808080\", \"ambient\": \"%s\"}", ambient));
}

static void prepare(void) {
    run_expecting(0, "mkdir scenes");
    write_scene("#404040");
    assert_contains(run_expecting(0, "sconce golden update scenes gold").out, "3 of 3");
}

START_TEST(a_change_fails_and_leaves_its_pictures) {
    prepare();
    run_expecting(0, "sconce golden check scenes gold && cp -r gold before");
    write_scene("#808080");
    assert_contains(run_expecting(1, "sconce golden check scenes gold").out, "2 of 3 goldens fail");
    ck_assert_str_eq(run("cd golden-failures && echo *").out,
                     "a.final.actual.png a.final.diff.png a.light.actual.png a.light.diff.png\n");
    ck_assert_uint_eq(rgb_at(loaded("golden-failures/a.light.actual.png"), 0, 0), 0x202020);
    run_expecting(0, "diff -r before gold");
}
END_TEST

START_TEST(a_missing_golden_fails_and_is_not_written) {
    prepare();
    assert_contains(run_expecting(1, "rm gold/a.light.png; sconce golden check scenes gold").out,
                    "gold/a.light.png: there is no golden");
    ck_assert(!file_exists("gold/a.light.png"));
}
END_TEST

/* An image with alpha is saved as other bytes. */
START_TEST(pixels_count_and_file_bytes_do_not) {
    prepare();
    save("gold/a.diffuse.png", new_image(4, 4, 0x808080fe));
    run_expecting(0, "cp gold/a.diffuse.png before.png && sconce golden check scenes gold");
    write_scene("#808080");
    assert_contains(run_expecting(0, "sconce golden update scenes gold").out, "2 of 3");
    run_expecting(0, "cmp gold/a.diffuse.png before.png && sconce golden check scenes gold");
}
END_TEST

START_TEST(a_damaged_golden_is_an_error) {
    prepare();
    assert_contains(
        run_expecting(2, "truncate -s -14 gold/a.final.png; sconce golden check scenes gold").err,
        "gold/a.final.png");
}
END_TEST

START_TEST(nothing_passes_unchecked) {
    prepare();
    write_text("scenes/broken.json", "{");
    assert_contains(run_expecting(2, "sconce golden check scenes gold").err, "broken.json");
    run_expecting(2, "mkdir empty && sconce golden check empty gold");
}
END_TEST

START_TEST(a_scene_is_held_at_its_listed_times) {
    run_expecting(0, "mkdir scenes");
    write_text("scenes/a.json",
               "{\"size\": [1, 1], \"background\": \"#ffffff\", \"golden_times\": [0, 0.1], "
               "\"ambient\": {\"keys\": [[0, [0, 0, 0]], [0.1, [4, 4, 4]]]}}");
    assert_contains(run_expecting(0, "sconce golden update scenes gold").out, "6 of 6");
    ck_assert_uint_eq(rgb_at(loaded("gold/a@0.light.png"), 0, 0), 0);
    ck_assert_uint_eq(rgb_at(loaded("gold/a@0.1.light.png"), 0, 0), 0xffffff);
}
END_TEST

START_TEST(read_only_goldens_stop_only_an_update_that_changes_them) {
    prepare();
    run_expecting(0, "chmod a-w gold/a.diffuse.png gold/a.final.png && cp -r gold before && "
                     "sconce golden update scenes gold");
    write_scene("#808080");
    assert_contains(run_expecting(2, "sconce golden update scenes gold").err, "gold/a.final.png");
    run_expecting(0, "diff -r before gold && chmod u+w gold/a.final.png && "
                     "sconce golden update scenes gold");
}
END_TEST

START_TEST(goldens_may_live_beside_their_scenes) {
    prepare();
    run_expecting(0, "cd scenes && sconce golden update . .");
    write_scene("#808080");
    run_expecting(1, "cd scenes && sconce golden check . . --failures .");
    run_expecting(0, "cd scenes && sconce golden update . . --strict && "
                     "sconce golden check . . --failures . --strict");
    ck_assert(!file_exists("scenes/a.final.diff.png"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, read_only_goldens_stop_only_an_update_that_changes_them);
    tcase_add_test(tests, goldens_may_live_beside_their_scenes);
    tcase_add_test(tests, a_change_fails_and_leaves_its_pictures);
    tcase_add_test(tests, a_missing_golden_fails_and_is_not_written);
    tcase_add_test(tests, pixels_count_and_file_bytes_do_not);
    tcase_add_test(tests, a_damaged_golden_is_an_error);
    tcase_add_test(tests, nothing_passes_unchecked);
    tcase_add_test(tests, a_scene_is_held_at_its_listed_times);
}
