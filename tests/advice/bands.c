/* Banding's advice on a game's frame. tests/engines/advice.js follows it in real engines. */
#include "support/support.h"

#include <math.h>

enum { SIDE = 192 };

/* A round glow that falls from `peak` to 0 in stairs of `riser` codes. */
static void write_glow(const char *path, int32_t side, int32_t peak, int32_t riser) {
    const sconce_image glow = new_image(side, side, 0xff);
    const double middle = (side - 1) / 2.0;
    for (int32_t y = 0; y < side; y++)
        for (int32_t x = 0; x < side; x++) {
            const double level = peak * fmax(1 - hypot(x - middle, y - middle) / middle, 0);
            memset(sconce_image_at(&glow, x, y), riser * (int32_t)lround(level / riser), 3);
        }
    save(path, glow);
}

static void write_frame(const char *engine, const char *buffer, const char *lights,
                        const char *more) {
    run_expecting(0, "mkdir -p f");
    write_glow("f/small.png", 48, 255, 1);
    write_glow("f/dim.png", SIDE, 24, 1);
    write_glow("f/coarse.png", 48, 240, 24);
    const sconce_image sky = new_image(SIDE, SIDE, 0xff);
    for (int32_t i = 0; i < SIDE * SIDE; i++)
        memset(sky.pixels + 4 * i, 10 + i / SIDE / 8, 3);
    save("f/sky.png", sky);
    write_text("f/scene.json",
               text_of("{\"meta\": {\"engine\": \"%s\"}, \"size\": [192, 192], \"background\": "
                       "\"#ffffff\", \"light_buffer\": {\"scale\": 1%s}, \"lights\": [%s]%s}",
                       engine, buffer, lights, more));
    run_expecting(0, "sconce render f/scene.json -o f/capture.png");
}

#define LOVE "L\\u00d6VE 11.5"
#define GODOT "Godot 4.6"
#define IDEAL ", \"format\": \"ideal\""
#define AT "{\"name\": \"Torch\", \"position\": [96, 96], "
#define TORCH AT "\"radius\": 96"
#define SMALL TORCH ", \"image\": \"small.png\""
#define NEAREST ", \"filter\": \"nearest\""
#define DISC(radius)                                                                               \
    AT "\"radius\": " #radius ", \"intensity\": 0.1, \"falloff\": \"step(d, 0.99)\"}"

static const struct {
    const char *engine, *buffer, *lights, *more, *cause, *words;
} CASES[] = {
    {LOVE, "", SMALL NEAREST "}", "", "light-filter", "setFilter(\"linear\", \"linear\") on each"},
    {GODOT, IDEAL, SMALL NEAREST "}", "", "light-filter", "divide texture_scale by 4"},
    {"PixiJS 8", "", SMALL NEAREST "}", "", "light-filter", "scaleMode"},
    {LOVE, ", \"format\": \"rgb4\"", TORCH "}", "", "light-buffer", "{format = \"rgba8\"}"},
    {LOVE, ", \"size\": [32, 32]" NEAREST, TORCH "}", "", "buffer-filter", "on the light canvas"},
    {GODOT, IDEAL, TORCH ", \"image\": \"dim.png\", \"intensity\": 8}", "", "light-image",
     "multiply the energy by 0.094"},
    {GODOT, IDEAL, TORCH ", \"image\": \"coarse.png\"}", "", "light-image", "only 10 levels"},
    {LOVE, "", DISC(90) ", " DISC(70) ", " DISC(50) ", " DISC(30), "", "shapes", "flat shapes"},
    {GODOT, IDEAL, "{\"direction\": [0, 1], \"intensity\": 5}",
     ", \"buffers\": {\"diffuse\": \"sky.png\"}", "art", "in the art"},
    {GODOT, IDEAL, TORCH ", \"intensity\": 0.2}", "", "output", "one code high"},
    {LOVE, "", SMALL ", \"intensity\": 0.2}", "", "output", "one code high"}};

START_TEST(each_cause_is_named_in_the_engines_words) {
    write_frame(CASES[_i].engine, CASES[_i].buffer, CASES[_i].lights, CASES[_i].more);
    json_t *found = run_for_json(0, "sconce banding f --json");
    assert_json(found, "cause", text_of("\"%s\"", CASES[_i].cause));
    ck_assert_uint_eq(json_array_size(json_object_get(found, "findings")), 1);
    json_decref(found);
    const bool is_banded = strcmp(CASES[_i].cause, "output") != 0;
    const char *said = run_expecting(is_banded, "sconce banding f --max-step 2").out;
    assert_contains(said, CASES[_i].words);
    ck_assert_msg(!strstr(said, " scale ") && !strstr(said, "ideal"), "%s", said);
}
END_TEST

START_TEST(steps_that_the_frame_does_not_explain_blame_no_setting) {
    write_frame(GODOT, IDEAL, TORCH ", \"intensity\": 0.2}", "");
    run_expecting(0, "sconce render f --light-format rgb8 --light-scale 5 -o f/other.png");
    assert_contains(run_expecting(0, "sconce banding f f/other.png").out, "is unknown");
    write_frame(GODOT, IDEAL, TORCH ", \"intensity\": 0.2}",
                ", \"verify\": {\"ignore\": [[0, 0, 192, 191]]}");
    run_expecting(0, "sconce banding f f/other.png --max-step 1");
}
END_TEST

START_TEST(a_capture_of_something_else_is_refused) {
    write_frame(GODOT, IDEAL, TORCH "}", "");
    save("white.png", new_image(SIDE, SIDE, 0xffffffff));
    assert_contains(run_expecting(2, "sconce banding f white.png").err, "too unlike");
    assert_contains(run_expecting(2, "rm f/capture.png && sconce banding f").err, "capture.png");
    assert_contains(run_expecting(0, "sconce banding f/scene.json").out, "Sconce's own picture");
}
END_TEST

START_TEST(the_layer_with_the_highest_step_is_reported) {
    save("wall.png", new_image(SIDE, SIDE, 0xc0c0c0ff));
    write_frame(GODOT, IDEAL,
                TORCH ", \"intensity\": 0.1, \"layers\": [\"main\"]}, " SMALL NEAREST
                      ", \"layers\": [\"Wall\"]}",
                ", \"layers\": [{\"name\": \"Wall\", \"diffuse\": \"../wall.png\"}]");
    json_t *found = run_for_json(0, "sconce banding f --json");
    assert_json(found, "layer", "\"Wall\"");
    assert_json(found, "modelled", "true");
    assert_json(found, "light", "1");
    json_decref(found);
    run_expecting(0, "sconce banding f --layer main --max-step 1");
}
END_TEST

START_TEST(a_game_is_never_told_to_use_a_scale) {
    write_frame(LOVE, "", TORCH ", \"intensity\": 5}", ", \"buffers\": {\"diffuse\": \"sky.png\"}");
    const char *said = run_expecting(1, "sconce banding f --max-clipped 0.1").out;
    assert_contains(said, "of the light buffer alone");
    ck_assert_ptr_null(strstr(said, "Use scale"));
    assert_contains(run_expecting(0, "sconce banding f --as-scene --json").out, "\"sweep\"");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_cause_is_named_in_the_engines_words, 0, LENGTH(CASES));
    tcase_add_test(tests, steps_that_the_frame_does_not_explain_blame_no_setting);
    tcase_add_test(tests, a_capture_of_something_else_is_refused);
    tcase_add_test(tests, the_layer_with_the_highest_step_is_reported);
    tcase_add_test(tests, a_game_is_never_told_to_use_a_scale);
}
