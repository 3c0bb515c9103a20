/* The worst buffers and captures have few steps or none, and must not pass for that. */
#include "support/random.h"
#include "support/support.h"

static void write_scene(const char *file, const char *light, const char *more) {
    write_text(file, text_of("{\"size\": [256, 256], \"lights\": [{%s}], %s}", light, more));
}

#define WHITE "\"background\": \"#ffffff\""
#define CENTRED "\"position\": [128, 128], "
#define WIDE CENTRED "\"radius\": 100"

typedef struct buffer_case {
    const char *light, *scene, *buffer, *fault;
} buffer_case;

static void write_case(const buffer_case *of) {
    write_scene("a.json", of->light, text_of("%s, \"light_buffer\": {%s}", of->scene, of->buffer));
}

static const buffer_case BAD[] = {
    {WIDE, WHITE, "\"format\": \"rgb4\"", "too-coarse"},
    {WIDE, WHITE, "\"format\": \"rgb4\", \"dither\": true", "too-coarse"},
    {WIDE, WHITE, "\"format\": \"rgb4\", \"blend\": \"max\"", "too-coarse"},
    {WIDE, WHITE, "\"format\": \"rgb4\", \"blend\": \"screen\"", "too-coarse"},
    {WIDE, WHITE, "\"format\": \"rgb4\", \"scale\": 16", "too-coarse"},
    {WIDE, WHITE, "\"format\": \"rgb4\", \"scale\": 40", "loses-light"},
    {WIDE, WHITE, "\"format\": \"rgb565\", \"scale\": 1", "too-coarse"},
    {WIDE, WHITE, "\"scale\": 8", "none"}, /* by its steps alone */
    {WIDE, WHITE, "\"scale\": 1000", "loses-light"},
    {WIDE, WHITE, "\"scale\": 0.1", "saturated"},
    {WIDE, WHITE, "\"format\": \"rgb16f\", \"scale\": 1e9", "loses-light"},
    {WIDE, WHITE, "\"format\": \"rgb16f\", \"scale\": 1e-6", "saturated"},
    {WIDE, WHITE, "\"size\": [1, 1]", "too-small"},
    {WIDE, WHITE, "\"size\": [3, 3], \"format\": \"ideal\"", "too-small"},
    {WIDE, WHITE, "\"size\": [16, 16], \"filter\": \"nearest\"", "too-small"},
    {CENTRED "\"radius\": 4", WHITE, "\"format\": \"rgb4\"", "too-coarse"},
    {WIDE ", \"intensity\": 0.02", WHITE ", \"ambient\": [0.5, 0.5, 0.5]", "\"scale\": 16",
     "loses-light"},
    {WIDE ", \"intensity\": 0", WHITE ", \"ambient\": [0.02, 0.02, 0.02]", "\"scale\": 16",
     "loses-light"},
};

START_TEST(a_bad_buffer_fails_and_the_one_that_is_recommended_passes) {
    write_case(&BAD[_i]);
    json_t *figures = run_for_json(1, "sconce banding a.json --max-step 4 --json");
    assert_json(figures, "fault", text_of("\"%s\"", BAD[_i].fault));
    assert_json(figures, "unbanded", "false");
    const char *words = run_expecting(1, "sconce banding a.json --max-step 4").out;
    assert_contains(words, "FAIL: ");
    ck_assert_ptr_null(strstr(words, "Keep"));

    const char *format = NULL;
    double scale = 0;
    int width = 0, height = 0;
    ck_assert_int_eq(json_unpack(figures, "{s{ss sF s[ii]}}", "recommended", "format", &format,
                                 "scale", &scale, "size", &width, &height),
                     0);
    buffer_case mended = BAD[_i];
    mended.buffer = text_of("\"format\": \"%s\", \"scale\": %g, \"size\": [%d, %d]", format, scale,
                            width, height);
    json_decref(figures);
    write_case(&mended);
    figures = run_for_json(0, "sconce banding a.json --max-step 4 --max-clipped 0.1 --json");
    ck_assert_int_le(json_integer_value(json_object_get(figures, "max_error")), 4);
    json_decref(figures);
}
END_TEST

static const buffer_case GOOD[] = {
    {WIDE, WHITE, "", "none"},
    {WIDE, WHITE, "\"format\": \"rgb16f\", \"scale\": 0.25", "none"},
    {WIDE ", \"intensity\": 2", "\"background\": \"#606060\"", "\"scale\": 1", "none"},
    {WIDE, "\"background\": \"#181818\"", "\"format\": \"rgb565\", \"scale\": 2", "none"},
    {CENTRED "\"radius\": 16", WHITE, "\"scale\": 8", "none"}, /* its bands are a pixel wide */
    {CENTRED "\"radius\": 16", WHITE, "\"size\": [128, 128], \"filter\": \"nearest\"", "none"},
    {WIDE ", \"shadow\": 1", WHITE ", \"occluders\": [{\"rect\": [150, 110, 10, 30]}]",
     "\"size\": [64, 64]", "none"},
};

START_TEST(a_good_buffer_passes) {
    write_case(&GOOD[_i]);
    json_t *figures = run_for_json(0, "sconce banding a.json --max-step 4 --json");
    assert_json(figures, "fault", "\"none\"");
    json_decref(figures);
}
END_TEST

START_TEST(overlapping_lights_fail_a_buffer_only_where_their_errors_are_common) {
    json_t *figures = run_for_json(
        0, "sconce banding \"$SOURCE/scenes/dungeon.json\" --light-scale 6 --max-step 4 --json");
    ck_assert_int_gt(json_integer_value(json_object_get(figures, "max_error")), 8);
    json_decref(figures);

    /* Each of these is worth 2.3 codes and is stored as 4, so six are 10 too bright. */
#define FLAT "{" WIDE ", \"intensity\": 0.009, \"falloff\": \"1.0\"}"
    write_text("a.json", "{\"size\": [256, 256], " WHITE ", \"lights\": [" FLAT "," FLAT "," FLAT
                         "," FLAT "," FLAT "," FLAT "]}");
    assert_contains(run_expecting(1, "sconce banding a.json --max-step 4").out,
                    "too coarse: it is up to 10 output codes off");
}
END_TEST

/* One code of rgb4 at scale 4 is 4/15 of white, and the light takes 27 pixels to climb it. */
START_TEST(a_coarse_buffers_bands_are_measured_and_never_shown_as_good) {
    write_case(&BAD[0]);
    json_t *figures = run_for_json(0, "sconce banding a.json --report page.html --json");
    assert_json(figures, "max_step", "68");
    assert_json(figures, "median_band_width", "27");
    assert_json(figures, "max_scale_unbanded", "null");
    json_decref(figures);
    assert_contains(run("sconce banding a.json").out, "step, rgb4        17!    34!    51!    68!");
    const char *page = dump_page("page.html");
    assert_contains(page, "<p id=\"advice\" class=\"bad\">No scale of rgb4 will do");
    assert_contains(page, "title=\"rgb4 at scale 16, too coarse\" class=\"bad\"");
    assert_contains(page,
                    "<td class=\"good\"><button value=\"19\" aria-label=\"Show rgb8 at scale 4,");
}
END_TEST

START_TEST(losing_the_light_is_no_way_to_stop_clipping) {
    write_scene("a.json", WIDE, WHITE);
    assert_contains(
        run_expecting(1, "sconce banding a.json --light-scale 1000 --max-clipped 0").out,
        "FAIL: the buffer rounds a whole light away");
}
END_TEST

static void save_cut_to_levels(const char *file, sconce_image picture, int32_t levels) {
    for (int32_t y = 0; y < picture.height; y++)
        for (int32_t i = 0; i < 4 * picture.width; i++) {
            uint8_t *byte = sconce_image_at(&picture, 0, y) + i;
            *byte = (uint8_t)((*byte * (levels - 1) + 127) / 255 * 255 / (levels - 1));
        }
    save(file, picture);
}

static void assert_too_rounded(const char *scene, const char *capture) {
    json_t *figures =
        run_for_json(1, text_of("sconce banding %s %s --max-step 4 --json", scene, capture));
    assert_json(figures, "cause", "\"light-buffer\"");
    json_decref(figures);
}

START_TEST(a_capture_with_few_levels_fails) {
    static const int32_t radii[] = {100, 100, 100, 6}, levels[] = {2, 4, 16, 4};
    write_scene("a.json", text_of(CENTRED "\"radius\": %d", radii[_i]), WHITE);
    run_expecting(0, "sconce render a.json -o good.png && "
                     "sconce banding a.json good.png --max-step 4 && "
                     "sconce render a.json --light-format rgb4 -o rgb4.png");
    save_cut_to_levels("cut.png", loaded("good.png"), levels[_i]);
    assert_too_rounded("a.json", "cut.png");
    assert_too_rounded("a.json", "rgb4.png");
}
END_TEST

#define DUNGEON "\"$SOURCE/scenes/dungeon.json\""

START_TEST(a_coarse_capture_of_busy_art_fails) {
    run_expecting(0, "sconce render " DUNGEON " -o good.png && "
                     "sconce render " DUNGEON " --light-format rgb4 -o rgb4.png");
    save_cut_to_levels("cut.png", loaded("good.png"), 4);
    assert_too_rounded(DUNGEON, "cut.png");
    assert_too_rounded(DUNGEON, "rgb4.png");
}
END_TEST

START_TEST(a_capture_of_something_else_is_told_so) {
    const char *const ambient = WHITE ", \"ambient\": [0.4, 0.4, 0.4]";
    write_scene("a.json", "\"position\": [128, 100], \"radius\": 100, \"intensity\": 0.5", ambient);
    write_scene("b.json", "\"position\": [40, 200], \"radius\": 60, \"intensity\": 0.5", ambient);
    run_expecting(0, "sconce render a.json -o good.png && sconce render b.json -o other.png && "
                     "sconce render b.json --light-format rgb4 -o other-rgb4.png && "
                     "sconce render " DUNGEON " -o dungeon.png");
    save("black.png", new_image(256, 256, 0xff));
    save("grey.png", new_image(256, 256, 0x808080ff));
    const sconce_image noise = new_image(256, 256, 0xff);
    uint64_t seed = 1;
    for (int32_t i = 0; i < 256 * 256; i++)
        memset(noise.pixels + 4 * i, 64 + (int32_t)(random_bits(&seed) % 128), 3);
    save("noise.png", noise);
    static const char *const operands[] = {"a.json other.png",
                                           "a.json other-rgb4.png",
                                           "a.json good.png --flip-y",
                                           "a.json black.png",
                                           "a.json grey.png",
                                           "a.json noise.png",
                                           (DUNGEON " dungeon.png --flip-y")};
    for (int32_t i = 0; i < LENGTH(operands); i++)
        assert_contains(run_expecting(2, text_of("sconce banding %s", operands[i])).err,
                        "too unlike the scene");
}
END_TEST

START_TEST(a_coarse_capture_that_is_flipped_is_told_so) {
    write_scene("a.json", "\"position\": [128, 120], \"radius\": 100",
                WHITE ", \"light_buffer\": {\"format\": \"rgb565\"}");
    run_expecting(0, "sconce render a.json -o good.png");
    assert_contains(run_expecting(2, "sconce banding a.json good.png --flip-y").err, "upside down");
}
END_TEST

START_TEST(lights_that_step_together_here_and_there_do_not_fail_a_capture) {
    run_expecting(
        0, "cp \"$SOURCE/scenes/format-rgb8.json\" a.json && sconce render a.json -o good.png && "
           "sconce banding a.json good.png --max-step 4");
}
END_TEST

START_TEST(a_capture_that_clips_is_still_of_the_scene) {
    write_scene("a.json", WIDE ", \"intensity\": 12", "\"background\": \"#141414\"");
    run_expecting(0, "sconce render a.json --light-scale 1 -o clipped.png && "
                     "sconce banding a.json clipped.png --max-step 4");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_bad_buffer_fails_and_the_one_that_is_recommended_passes, 0,
                        LENGTH(BAD));
    tcase_add_loop_test(tests, a_good_buffer_passes, 0, LENGTH(GOOD));
    tcase_add_test(tests, a_coarse_buffers_bands_are_measured_and_never_shown_as_good);
    tcase_add_test(tests, overlapping_lights_fail_a_buffer_only_where_their_errors_are_common);
    tcase_add_test(tests, losing_the_light_is_no_way_to_stop_clipping);
    tcase_add_loop_test(tests, a_capture_with_few_levels_fails, 0, 4);
    tcase_add_test(tests, a_coarse_capture_of_busy_art_fails);
    tcase_add_test(tests, a_capture_of_something_else_is_told_so);
    tcase_add_test(tests, a_coarse_capture_that_is_flipped_is_told_so);
    tcase_add_test(tests, lights_that_step_together_here_and_there_do_not_fail_a_capture);
    tcase_add_test(tests, a_capture_that_clips_is_still_of_the_scene);
}
