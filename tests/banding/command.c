/* sconce banding: its words, JSON, exit status, map and page. */
#include "support/support.h"

/* Bands of 4 codes, and a light too faint to store whose name would break a careless page. */
static void write_scenes(void) {
    write_text("soft.json",
               "{\"size\": [128, 128], \"background\": \"#ffffff\", \"lights\": ["
               "{\"name\": \"</script><b id=loose>\", \"position\": [64, 64], \"radius\": 64,"
               " \"intensity\": 0.0625},"
               "{\"name\": \"<!--\\u001b[2J\", \"position\": [2, 2], \"radius\": 9,"
               " \"intensity\": 0.007}]}");
    write_text("glare.json", "{\"size\": [10, 10], \"background\": \"#080808\", \"lights\": ["
                             "{\"position\": [5.5, 5.5], \"radius\": 1, \"intensity\": 30}]}");
}

static double number(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    ck_assert_msg(json_is_number(value), "%s is not a number", key);
    return json_number_value(value);
}

START_TEST(json_has_the_fixed_keys) {
    json_t *soft = run_for_json(0, "sconce banding soft.json --json");
    ck_assert_double_eq(number(soft, "levels"), 5);
    ck_assert_double_eq(number(soft, "max_step"), 4);
    ck_assert_double_eq_tol(number(soft, "banded_percent"), 80, 2); /* the lights' discs */
    ck_assert_double_eq(number(soft, "max_error"), 2);
    ck_assert_double_eq(number(soft, "clipped_pixels"), 0);
    ck_assert_double_eq(number(soft, "min_scale_unclipped"), 1);
    ck_assert_double_eq(number(soft, "max_scale_unbanded"), 4);
    json_decref(soft);

    json_t *glare = run_for_json(1, "sconce banding glare.json --json --max-clipped 0");
    ck_assert(json_is_null(json_object_get(glare, "min_scale_unclipped")));
    ck_assert(json_is_null(json_object_get(glare, "psnr")));
    ck_assert(json_is_false(json_object_get(glare, "pass")));
    json_decref(glare);
}
END_TEST

START_TEST(only_a_limit_that_is_given_can_fail) {
    run_expecting(0, "sconce banding soft.json --light-scale 8 --max-clipped 0");
    run_expecting(0, "sconce banding soft.json --max-step 4");
    assert_contains(run_expecting(1, "sconce banding soft.json --max-step 3").out,
                    "FAIL: a step of 4 is past --max-step 3");
    run_expecting(0, "sconce banding glare.json --max-step 0");
    run_expecting(0, "sconce banding glare.json --max-clipped 1");
    assert_contains(run_expecting(1, "sconce banding glare.json --max-clipped 0.99").out,
                    "FAIL: 1% of pixels clip");
}
END_TEST

START_TEST(the_words_give_units_lost_lights_and_advice) {
    const char *soft = run_expecting(0, "sconce banding soft.json").out;
    assert_contains(soft, "4 output codes at band edges");
    assert_contains(soft, "vanishes     lights[1] \"<!--?[2J\"");
    assert_contains(soft, "step, rgb8         1*     2*     3*     4*     6      8 ");
    assert_contains(soft, "and some lights vanish in it");
    assert_contains(run("sconce banding soft.json --light-scale 1").out, "Keep scale 1");
    assert_contains(run("sconce banding soft.json --light-scale 8").out,
                    "Use scale 1: it has a step of 1 (limit 4) and clips 0.00% of pixels (limit "
                    "0.1%). Now the step is 8 and 0.00% clip.");
    assert_contains(run("sconce banding \"$SOURCE/scenes/format-rgb565.json\"").out,
                    "No scale of rgb565 will do: use rgb8 at scale 1");
    /* Above scale 1 rgb4 has no steps here, but only because it holds no light. */
    assert_contains(run("sconce banding soft.json --light-format rgb4").out, "use rgb8 at scale 1");
    assert_contains(run("sconce banding glare.json").out, "use rgb16f");
}
END_TEST

START_TEST(a_list_of_lights_is_judged_on_white) {
#define LIGHTS "\"lights\": [{\"position\": [64, 64], \"radius\": 64, \"intensity\": 0.0625}]}"
    write_text("bare.json", "{\"size\": [128, 128], " LIGHTS);
    write_text("white.json", "{\"size\": [128, 128], \"background\": \"#ffffff\", " LIGHTS);
    const outcome bare = run_expecting(1, "sconce banding bare.json --max-step 1 --map bare.png");
    assert_contains(bare.err, "judged on white");
    assert_contains(bare.out, "judged on    white");
    ck_assert_str_eq(run_expecting(0, "sconce banding white.json --map white.png").err, "");
    assert_same_pixels(loaded("white.png"), loaded("bare.png"), "the map");

    json_t *on_black = run_for_json(0, "sconce banding bare.json --json");
    json_t *on_white = run_for_json(0, "sconce banding white.json --json");
    assert_json(on_black, "on_white", "true");
    assert_json(on_white, "on_white", "false");
    json_object_set_new(on_white, "on_white", json_true());
    ck_assert(json_equal(on_black, on_white));
    json_decref(on_black);
    json_decref(on_white);
}
END_TEST

START_TEST(advice_names_a_scale_that_is_plainly_better) {
    json_t *figures =
        run_for_json(0, "sconce banding \"$SOURCE/scenes/claims/linear.json\" --time 256 --json");
    assert_json(figures, "advice",
                "\"Use scale 1: it has a step of 1, has 0.0% of pixels in bands and clips 0.00%. "
                "Scale 4 is within the limits, but has a step of 4, has 79.0% in bands and clips "
                "0.00%.\"");
    ck_assert_double_eq(number(json_object_get(figures, "recommended"), "scale"), 4);
    ck_assert_double_eq(number(json_object_get(figures, "better"), "scale"), 1);
    json_decref(figures);

    /* Scale 2 has a lower step still, but clips around the torches. */
    assert_contains(run("sconce banding \"$SOURCE/scenes/dungeon.json\"").out, "Use scale 3:");
    assert_contains(run("sconce banding \"$SOURCE/scenes/dungeon.json\" --light-scale 3").out,
                    "Keep scale 3:");
}
END_TEST

START_TEST(kernels_and_threads_change_nothing) {
    run_expecting(0, "set -e; for way in '1 --isa scalar' 5; do"
                     "  sconce banding \"$SOURCE/scenes/dungeon.json\" --json --threads $way"
                     "    --map \"$way.png\" > \"$way.out\";"
                     "done; cmp *.out; cmp *.png");
}
END_TEST

START_TEST(the_map_shows_edges_bands_and_clipping) {
    run_expecting(0, "sconce banding soft.json --map soft.png && "
                     "sconce banding glare.json --map glare.png");
    /* The last code ends 56 pixels from the centre, and the light 8 further on. */
    const sconce_image soft = loaded("soft.png");
    ck_assert_uint_eq(rgb_at(soft, 119, 64), 0xffd040);
    ck_assert_uint_eq(rgb_at(soft, 124, 64), 0x003070);
    ck_assert_uint_eq(rgb_at(soft, 127, 127), 0);
    ck_assert_uint_eq(rgb_at(loaded("glare.png"), 5, 5), 0xff40a0);
}
END_TEST

START_TEST(the_page_draws_itself_and_keeps_names_as_text) {
    run_expecting(0, "sconce banding soft.json --report page.html");
    const char *page = dump_page("page.html");
    assert_contains(page, ">Banding of soft.json, in rgb8 at scale 4</h1>");
    assert_contains(page, "brightest light, lights[0] \"&lt;/script&gt;&lt;b id=loose&gt;\"");
    ck_assert_ptr_null(strstr(page, "<b id"));
    assert_contains(page, "alt=\"The scene in the chosen light buffer\" src=\"data:image/png");
    assert_contains(page, "clip-path: inset(0px 0px 0px 50%)");
    assert_contains(page, "<polyline stroke=\"#ffb060\" points=\"56,");
    assert_contains(page, "<title>rgb10 at scale 16</title>");
    assert_contains(page, "<td class=\"good own\"><button value=\"0\"");
    assert_contains(page,
                    "step of 4\" aria-pressed=\"true\">4<"); /* the last thing that it draws */
    ck_assert_ptr_null(strstr(page, "NaN"));
}
END_TEST

START_TEST(the_page_copes_with_one_unlit_pixel) {
    write_text("dot.json", "{\"size\": [1, 1]}");
    run_expecting(0, "sconce banding dot.json --report page.html");
    const char *page = dump_page("page.html");
    assert_contains(page, "row 0; no light is in view.");
    assert_contains(page, "step of 0\" aria-pressed=\"true\">0<");
    ck_assert_ptr_null(strstr(page, "NaN"));
}
END_TEST

START_TEST(a_run_that_fails_leaves_no_old_page) {
    run_expecting(0, "sconce banding soft.json --report page.html");
    assert_contains(read_text("page.html"), "Use scale 1");
    run_expecting(2, "sconce banding absent.json --report page.html");
    assert_contains(read_text("page.html"), "Not judged");
    ck_assert_ptr_null(strstr(read_text("page.html"), "Use scale 1"));
}
END_TEST

START_TEST(mistakes_are_trouble) {
    assert_contains(run_expecting(2, "sconce banding soft.json --max-clipped 101").err, "0 to 100");
    assert_contains(run_expecting(2, "sconce banding soft.json --max-step -1").err, "--max-step");
    assert_contains(run_expecting(2, "sconce banding absent.json").err, "absent.json");
    assert_contains(run_expecting(2, "sconce banding soft.json --report glare.json/a.html").err,
                    "glare.json/a.html");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, write_scenes, NULL);
    tcase_add_test(tests, json_has_the_fixed_keys);
    tcase_add_test(tests, only_a_limit_that_is_given_can_fail);
    tcase_add_test(tests, the_words_give_units_lost_lights_and_advice);
    tcase_add_test(tests, a_list_of_lights_is_judged_on_white);
    tcase_add_test(tests, advice_names_a_scale_that_is_plainly_better);
    tcase_add_test(tests, kernels_and_threads_change_nothing);
    tcase_add_test(tests, the_map_shows_edges_bands_and_clipping);
    tcase_add_test(tests, the_page_draws_itself_and_keeps_names_as_text);
    tcase_add_test(tests, the_page_copes_with_one_unlit_pixel);
    tcase_add_test(tests, a_run_that_fails_leaves_no_old_page);
    tcase_add_test(tests, mistakes_are_trouble);
}
