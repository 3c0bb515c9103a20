/* The commands, on a scene with layers. */
#include "support/support.h"

enum { WIDTH = 96, HEIGHT = 32 };

/* One colour between two columns, and black elsewhere. */
static void save_band(const char *path, int32_t left, int32_t right, uint8_t grey) {
    const sconce_image picture = new_image(WIDTH, HEIGHT, 0xff);
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = left; x < right; x++)
            memset(sconce_image_at(&picture, x, y), grey, 3);
    save(path, picture);
}

/* Main is a dark floor at the left. A white wall, at the right, has a dim lamp to itself. */
static void write_scene(const char *more_lights) {
    save_band("floor.png", 0, 32, 40);
    save_band("wall.png", 32, WIDTH, 255);
    save_band("glow.png", 0, 1, 7);
    write_text("a.json",
               text_of("{\"size\": [96, 32], \"ambient\": [0.25, 0.25, 0.25], "
                       "\"buffers\": {\"diffuse\": \"floor.png\", \"emissive\": \"glow.png\"}, "
                       "\"layers\": [{\"name\": \"wall\", \"diffuse\": \"wall.png\", "
                       "\"ambient\": [0.5, 0.5, 0.5]}], \"lights\": ["
                       "{\"position\": [0.5, 0.5], \"radius\": 40, \"layers\": [\"main\"]}, "
                       "{\"position\": [64.5, 16.5], \"radius\": 60, \"intensity\": 0.125, "
                       "\"layers\": [\"wall\"]}%s]}",
                       more_lights));
}

#define MIXING                                                                                     \
    ", {\"position\": [64.5, 16.5], \"radius\": 60, \"blend\": \"mix\", \"opacity\": 0.25, "       \
    "\"color\": [0, 0, 0]}"

START_TEST(render_draws_the_stages_of_the_layer_that_is_named) {
    write_scene("");
    run_expecting(0, "sconce render a.json --stage all --layer wall -o w.png && "
                     "sconce render a.json --stage all -o m.png");
    assert_same_pixels(loaded("wall.png"), loaded("w.diffuse.png"), "the wall");
    assert_same_pixels(loaded("floor.png"), loaded("m.diffuse.png"), "the floor");
    assert_same_pixels(loaded("m.final.png"), loaded("w.final.png"), "the picture");
    ck_assert_uint_eq(rgb_at(loaded("w.light.png"), 64, 16), 0x282828); /* 32 + 8 */
    ck_assert_uint_eq(rgb_at(loaded("m.light.png"), 64, 16), 0x101010);
    assert_contains(run_expecting(2, "sconce render a.json --stage light --layer hud").err,
                    "there is no layer \"hud\"; the layers are \"main\", \"wall\"");
    assert_contains(run_expecting(2, "sconce render a.json --layer wall").err, "--stage light");
}
END_TEST

START_TEST(verify_judges_the_stage_of_the_layer_that_is_named) {
    write_scene("");
    run_expecting(0, "sconce render a.json --stage all --layer wall -o w.png");
    run_expecting(0, "sconce verify a.json w.light.png --layer wall --report a.html");
    run_expecting(0, "sconce verify a.json w.diffuse.png --layer wall");
    run_expecting(1, "sconce verify a.json w.light.png");
    run_expecting(1, "sconce verify a.json w.diffuse.png --layer main");
    assert_contains(run_expecting(2, "sconce verify a.json w.final.png --layer wall").err,
                    "--stage light");
}
END_TEST

START_TEST(a_black_main_layer_is_no_cause_for_a_warning) {
    write_scene("");
    save_band("floor.png", 0, 0, 0);
    ck_assert_str_eq(run_expecting(0, "sconce render a.json -o a.png").err, "");
    ck_assert_str_eq(run_expecting(0, "sconce banding a.json").err, "");
}
END_TEST

START_TEST(probe_traces_each_layer) {
    write_scene(MIXING);
    json_t *result = run_for_json(0, "sconce probe a.json 64 16 --json");
    const json_t *wall = json_array_get(json_object_get(result, "layers"), 0);
    assert_json(wall, "name", "\"wall\"");
    assert_json(wall, "stored", "[30.0, 30.0, 30.0]");
    assert_json(result, "stored", "[12.0, 12.0, 12.0]");
    const json_t *mixing = json_array_get(json_object_get(wall, "lights"), 1);
    assert_json(mixing, "blend", "\"mix\"");
    assert_json(mixing, "weight", "0.25");
    assert_json(mixing, "exact", "[-10.0, -10.0, -10.0]");
    assert_json(json_object_get(result, "result"), "final", "[120, 120, 120]");
    json_decref(result);
    const char *said = run_expecting(0, "sconce probe a.json 64 16 | tr -s ' '").out;
    assert_contains(said, " opacity 0.25\n weight 0.25\n blend mix\n");
    assert_contains(said, " main 0 0 0\n wall 120 120 120\n");
    said = run_expecting(0, "sconce probe a.json 0 0 | tr -s ' '").out;
    assert_contains(said, "Layer wall: nothing here");
    assert_contains(said, " emissive 7 7 7\n");
}
END_TEST

/* One code of light is 4 codes of output on the wall, and under 1 on the floor. */
START_TEST(banding_answers_for_the_layer_that_fares_worst) {
    write_scene("");
    json_t *all = run_for_json(1, "sconce banding a.json --max-step 2 --json");
    assert_json(all, "layer", "\"wall\"");
    assert_json(all, "max_step", "4");
    /* The wall alone would be best at scale 1, at which the floor's light clips. */
    assert_json(all, "min_scale_unclipped", "2");
    json_decref(all);
    json_t *wall = run_for_json(0, "sconce banding a.json --layer wall --json");
    assert_json(wall, "min_scale_unclipped", "1");
    json_decref(wall);
    assert_contains(run_expecting(0, "sconce banding a.json --max-step 2 --layer main").out,
                    "dithering");
    write_scene(MIXING);
    const char *said = run_expecting(0, "sconce banding a.json --report a.html").out;
    ck_assert(!strstr(said, "dithering"));
}
END_TEST

START_TEST(banding_judges_one_layer_of_a_capture) {
    write_scene("");
    run_expecting(0, "sconce render a.json -o coarse.png && "
                     "sconce render a.json --light-format ideal -o fine.png");
    json_t *found = run_for_json(1, "sconce banding a.json coarse.png --max-step 2 --json");
    assert_json(found, "layer", "\"wall\"");
    assert_json(found, "cause", "\"light-buffer\"");
    assert_json(found, "max_step", "4");
    json_decref(found);
    run_expecting(0, "sconce banding a.json fine.png --max-step 2");
    run_expecting(0, "sconce banding a.json coarse.png --max-step 2 --layer main");
    save_band("glow.png", 0, WIDTH, 7);
    assert_contains(run_expecting(2, "sconce banding a.json coarse.png").err, "alone");
}
END_TEST

START_TEST(a_golden_sees_a_change_in_any_layer) {
    write_scene("");
    run_expecting(0, "sconce golden update . gold && sconce golden check . gold");
    save_band("wall.png", 32, WIDTH, 250);
    assert_contains(run_expecting(1, "sconce golden check . gold").out, "a.final.png");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, render_draws_the_stages_of_the_layer_that_is_named);
    tcase_add_test(tests, verify_judges_the_stage_of_the_layer_that_is_named);
    tcase_add_test(tests, a_black_main_layer_is_no_cause_for_a_warning);
    tcase_add_test(tests, probe_traces_each_layer);
    tcase_add_test(tests, banding_answers_for_the_layer_that_fares_worst);
    tcase_add_test(tests, banding_judges_one_layer_of_a_capture);
    tcase_add_test(tests, a_golden_sees_a_change_in_any_layer);
}
