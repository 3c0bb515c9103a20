/* Bands in a capture. Each cause is made on a real driver, and named. */
#include "support/random.h"
#include "support/support.h"

#include <math.h>

static const char *const DRIVERS[] = {"llvmpipe", "softpipe"};

static void write_scene(const char *buffer, const char *lights, const char *more) {
    write_text("a.json", text_of("{\"size\": [192, 192], \"background\": \"#ffffff\", "
                                 "\"light_buffer\": {%s}, \"lights\": [%s]%s}",
                                 buffer, lights, more));
}

#define SOFT "{\"position\": [96, 96], \"radius\": 90, \"intensity\": 0.125"
#define GLOW "{\"name\": \"glow\", \"position\": [96, 96], \"radius\": 90, \"image\": \"glow.png\""

/* A round glow that falls from `peak` to 0 in stairs of `riser` codes. */
static void write_glow(int32_t peak, int32_t riser) {
    const sconce_image glow = new_image(180, 180, 0xff);
    for (int32_t y = 0; y < 180; y++)
        for (int32_t x = 0; x < 180; x++) {
            const double level = peak * fmax(1 - hypot(x - 89.5, y - 89.5) / 90, 0);
            memset(sconce_image_at(&glow, x, y), riser * (int32_t)lround(level / riser), 3);
        }
    save("glow.png", glow);
}

static double number(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    ck_assert_msg(json_is_number(value), "%s is not a number", key);
    return json_number_value(value);
}

/* Draws a.json on a driver. The step, and the share in the cause's bands, are as given. */
static void assert_bands(int32_t driver, const char *cause, int32_t step, const char *share,
                         double least, double most) {
    setenv("GALLIUM_DRIVER", DRIVERS[driver], 1);
    assert_contains(run_expecting(0, "sconce-gles a.json -o gpu.png").out, DRIVERS[driver]);
    json_t *figures = run_for_json(0, "sconce banding a.json gpu.png --json");
    assert_json(figures, "cause", text_of("\"%s\"", cause));
    ck_assert_double_eq(number(figures, "max_step"), step);
    ck_assert_double_ge(number(figures, share), least);
    ck_assert_double_le(number(figures, share), most);
    json_decref(figures);
}

/* The light's disc is 69% of the picture, and 70.6% with the pixels that touch its rim. */

START_TEST(the_light_buffer_is_named) {
    write_scene("", SOFT "}", "");
    assert_bands(_i, "light-buffer", 4, "light_buffer_percent", 66, 71);
    assert_contains(run_expecting(1, "sconce banding a.json gpu.png --max-step 3").out,
                    "FAIL: a step of 4 is past --max-step 3");
    /* What the scene says of its buffer does not matter. */
    assert_contains(run_expecting(0, "sconce banding a.json gpu.png --light-format rgb16f").out,
                    "The light buffer made the bands");

    write_glow(32, 1); /* a fine image in a coarse buffer */
    write_scene("", GLOW "}", "");
    assert_bands(_i, "light-buffer", 4, "light_image_percent", 0, 0);

    write_glow(150, 1); /* and one too steep to count as smooth */
    run_expecting(0, "sconce-gles a.json -o gpu.png");
    json_t *steep = run_for_json(0, "sconce banding a.json gpu.png --json");
    ck_assert_double_lt(number(steep, "light_image_percent"), 1);
    json_decref(steep);
}
END_TEST

/* Adds -1, 0 or 1 to each pixel of a.json's picture. */
static json_t *figures_with_noise(void) {
    run_expecting(0, "sconce render a.json -o noisy.png");
    const sconce_image picture = loaded("noisy.png");
    uint64_t seed = 1;
    for (int32_t i = 0; i < picture.width * picture.height; i++)
        memset(picture.pixels + 4 * i, picture.pixels[4 * i] + random_int(&seed, -1, 1), 3);
    save("noisy.png", picture);
    return run_for_json(0, "sconce banding a.json noisy.png --json");
}

START_TEST(debanding_noise_is_no_band_and_hides_none) {
    write_scene(_i ? "" : "\"format\": \"ideal\"", SOFT "}", ", \"ambient\": [0.2, 0.2, 0.2]");
    json_t *figures = figures_with_noise();
    assert_json(figures, "cause", _i ? "\"light-buffer\"" : "\"none\"");
    if (!_i) {
        assert_json(figures, "noise", "3");
        assert_json(figures, "max_step", "1");
    }
    json_decref(figures);
}
END_TEST

/* The art is different at each pixel, and has room for steps of 2 from a buffer at scale 2. */
START_TEST(faint_noise_on_busy_art_is_told_from_a_buffer) {
    const sconce_image art = new_image(192, 192, 0xff);
    uint64_t seed = 1;
    for (int32_t i = 0; i < 192 * 192; i++)
        memset(art.pixels + 4 * i, random_int(&seed, 200, 250), 3);
    save("art.png", art);
    write_scene(_i ? "\"scale\": 4" : "\"format\": \"ideal\"", SOFT "}",
                ", \"ambient\": [0.2, 0.2, 0.2], "
                "\"diffuse\": [{\"type\": \"sprite\", \"image\": \"art.png\"}]");
    run_expecting(0, "sconce render a.json -o b.png");
    const sconce_image picture = loaded("b.png");
    for (int32_t y = 0; !_i && y < 192; y++)
        for (int32_t x = 0; x < 192; x++) {
            const double light = 0.2 + 0.125 * fmax(1 - hypot(x - 95.5, y - 95.5) / 90, 0);
            const double noise = fmod(52.9829189 * fmod(0.06711056 * x + 0.00583715 * y, 1), 1);
            memset(sconce_image_at(&picture, x, y),
                   (int32_t)(*sconce_image_at(&art, x, y) * light + noise), 3);
        }
    save("b.png", picture);
    json_t *figures = run_for_json(0, "sconce banding a.json b.png --json");
    assert_json(figures, "cause", _i ? "\"light-buffer\"" : "\"none\"");
    assert_json(figures, "noise", _i ? "0" : "2");
    json_decref(figures);
}
END_TEST

START_TEST(the_output_is_named) {
    write_scene("\"format\": \"rgb16f\"", SOFT "}", "");
    assert_bands(_i, "output", 1, "output_percent", 60, 71);
    run_expecting(0, "sconce banding a.json gpu.png --max-step 1");
}
END_TEST

START_TEST(a_lights_image_is_named) {
    write_glow(16, 1); /* a faint image, made bright */
    write_scene("\"format\": \"rgb16f\"",
                "{\"position\": [0, 0], \"radius\": 5}, " GLOW ", \"intensity\": 6}", "");
    assert_bands(_i, "light-image", 6, "light_image_percent", 60, 71);
    assert_contains(run("sconce banding a.json gpu.png").out, "The image of lights[1] \"glow\"");

    write_glow(200, 1); /* enlarged, where only a filter that rounds to 8 bits makes bands */
    write_scene("\"format\": \"rgb16f\"", GLOW ", \"source\": [4, 85, 10, 10], \"intensity\": 6}",
                "");
    setenv("GALLIUM_DRIVER", DRIVERS[_i], 1);
    run_expecting(0, "sconce-gles a.json -o gpu.png");
    assert_contains(run("sconce banding a.json gpu.png").out, _i ? "is output" : "is light-image");

    write_glow(240, 16); /* one with few levels */
    write_scene("", GLOW ", \"filter\": \"nearest\"}", "");
    assert_bands(_i, "light-image", 16, "light_image_percent", 60, 71);
}
END_TEST

START_TEST(shadows_cones_and_window_panes_are_not_bands) {
    const sconce_image window = new_image(8, 8, 0xff);
    for (int32_t i = 0; i < 64; i++)
        memset(window.pixels + 4 * i, i % 4 && i / 8 % 4 ? 255 : 0, 3);
    save("glow.png", window);
    static const char *const lights[] = {SOFT ", \"shadow\": 1, \"cone\": [200, 200]}",
                                         GLOW ", \"intensity\": 0.1}",
                                         GLOW ", \"intensity\": 0.1, \"filter\": \"nearest\"}"};
    for (int32_t i = 0; i < LENGTH(lights); i++) {
        write_scene("\"format\": \"rgb16f\"", lights[i],
                    ", \"occluders\": [{\"rect\": [110, 80, 10, 30]}]");
        run_expecting(0, "sconce-gles a.json -o gpu.png");
        json_t *figures = run_for_json(0, "sconce banding a.json gpu.png --max-step 1 --json");
        assert_json(figures, "light_image_percent", "0.0");
        /* Where a pane's edge climbs just under a code a pixel, a driver's filter may make it 2. */
        ck_assert_double_le(number(figures, "banded_percent"), i == 1 ? 0.1 : 0);
        json_decref(figures);
    }
}
END_TEST

START_TEST(edges_in_the_art_are_not_bands) {
    run_expecting(0, "cp -r \"$SOURCE/scenes\" . && "
                     "sconce-gles scenes/dungeon.json --light-scale 8 -o coarse.png && "
                     "sconce render scenes/dungeon.json --light-format ideal -o ideal.png");
    json_t *ideal = run_for_json(0, "sconce banding scenes/dungeon.json ideal.png --json");
    assert_json(ideal, "cause", "\"output\"");
    assert_json(ideal, "largest_step", "1");
    json_decref(ideal);
    assert_contains(run("sconce banding scenes/dungeon.json coarse.png").out, "is light-buffer");
    run_expecting(0, "set -e; for way in '1 --isa scalar' 5; do"
                     "  sconce banding scenes/dungeon.json coarse.png --json --threads $way"
                     "    --map \"$way.map.png\" > \"$way.out\";"
                     "done; cmp *.out; cmp *.map.png");
}
END_TEST

START_TEST(a_capture_that_shows_nothing_is_refused) {
    write_scene("", SOFT "}", "");
    save("black.png", new_image(192, 192, 0xff));
    save("double.png", new_image(384, 384, 0xff));
    write_text("bare.json", "{\"size\": [192, 192], \"lights\": [" SOFT "}]}");
    write_text("unlit.json", "{\"size\": [192, 192], \"background\": \"#ffffff\"}");
    static const char *const refusals[][2] = {
        {"a.json black.png --max-step 1", "too unlike the scene"},
        {"bare.json black.png", "the diffuse buffer is all black"},
        {"unlit.json black.png", "no light to judge"},
        {"a.json double.png", "--capture-scale 2"},
        {"a.json absent.png", "absent.png"},
        {"a.json black.png --map black.png", "also an input"},
        {"a.json black.png --max-clipped 1", "--max-clipped is for the scene's own"},
        {"a.json --flip-y", "need a capture"}};
    for (int32_t i = 0; i < LENGTH(refusals); i++)
        assert_contains(run_expecting(2, text_of("sconce banding %s", refusals[i][0])).err,
                        refusals[i][1]);

    const sconce_frame frame = sconce_frame_default(2, 2);
    const sconce_image small = new_image(1, 1, 0xff);
    sconce_error error;
    ck_assert(!sconce_banding_measure_capture(&frame, NULL, &small, &error));
    assert_contains(error.message, "capture");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_light_buffer_is_named, 0, LENGTH(DRIVERS));
    tcase_add_loop_test(tests, the_output_is_named, 0, LENGTH(DRIVERS));
    tcase_add_loop_test(tests, a_lights_image_is_named, 0, LENGTH(DRIVERS));
    tcase_add_loop_test(tests, faint_noise_on_busy_art_is_told_from_a_buffer, 0, 2);
    tcase_add_loop_test(tests, debanding_noise_is_no_band_and_hides_none, 0, 2);
    tcase_add_test(tests, shadows_cones_and_window_panes_are_not_bands);
    tcase_add_test(tests, edges_in_the_art_are_not_bands);
    tcase_add_test(tests, a_capture_that_shows_nothing_is_refused);
}
