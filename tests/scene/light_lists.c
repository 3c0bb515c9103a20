/* In a long list of lights, each keeps its values, and each message its index and its line. */
#include "scene/scenes.h"
#include "scene/track.h"

#include <math.h>

#define PLAIN "{'position': [1, 2], 'radius': 3}"

/* Every other one is at or near a tie between two binary32 numbers. */
START_TEST(numbers_round_as_strtod_does) {
    enum { COUNT = 20000 };
    static float expected[COUNT];
    FILE *file = fopen("a.json", "w");
    ck_assert_ptr_nonnull(file);
    fputs("{\"size\": [1, 1], \"lights\": [", file);
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t bits = sconce_mix_bits(i);
        const float low = ldexpf((float)(bits >> 8), (int)(bits % 32) - 30);
        const double number = i % 2 ? low : ((double)low + nextafterf(low, INFINITY)) / 2;
        char text[64];
        snprintf(text, sizeof text, "%.*g", (int)(i / 2 % 21) + 1, i % 3 ? number : -number);
        expected[i] = (float)strtod(text, NULL);
        fprintf(file, "%s{\"position\":[0,0],\"radius\":0,\"rotation\":%s}", i ? "," : "", text);
    }
    fputs("]}", file);
    ck_assert_int_eq(fclose(file), 0);
    const sconce_frame *frame = frame_at("a.json", 0);
    ck_assert_uint_eq(frame->light_count, COUNT);
    size_t wrong = 0;
    for (size_t i = 0; i < COUNT; i++)
        wrong += frame->lights[i].rotation != expected[i];
    ck_assert_uint_eq(wrong, 0);
}
END_TEST

#define WITH_RADIUS(radius) "{'position': [1, 2], 'radius': " radius "}"

static const struct {
    const char *light, *message;
} WRONG_IN_THE_MIDDLE[] = {
    {WITH_RADIUS("-1"), "lights[2].radius: expected a number of 0 or more"},
    {WITH_RADIUS("1, 'radius': 1"), "line 3, column 42: duplicate object key"},
    {WITH_RADIUS("1, 'colour': 1"), "lights[2].colour: unknown key"},
    {WITH_RADIUS("1, 'cone': [2, 1]"), "lights[2].cone: expected the inner angle first"},
    {WITH_RADIUS("1, 'stretch': [0, 0]"), "lights[2].stretch[0]: expected a number above 0"},
    {WITH_RADIUS("1, 'color': '#12345g'"), "lights[2].color: expected"},
    {WITH_RADIUS("1, 'color': [1, 1]"), "lights[2].color: expected"},
    {WITH_RADIUS("1, 'name': '\xe9'"), "save the file as UTF-8"},
    {WITH_RADIUS("1, 'name': '\t'"), "line 3"},
    {WITH_RADIUS("01"), "line 3"},
    {WITH_RADIUS("1."), "line 3"},
    {WITH_RADIUS(".5"), "line 3"},
    {WITH_RADIUS("-"), "line 3"},
    {WITH_RADIUS("1,"), "line 3"},
    {"{'radius': 1}", "lights[2].position: missing"},
    {"7", "lights[2]: expected an object, got 7"},
    {"", "line 3"},
    {PLAIN PLAIN, "line 3"},
    {PLAIN "], 'lights': [" PLAIN, "duplicate object key"},
    {PLAIN ",], 'meta': [" PLAIN, "is there a comma after the last item?"},
};

START_TEST(a_mistake_among_them_keeps_its_place) {
    const char *path =
        scene_with(text_of("'lights': [" PLAIN ",\n" PLAIN ",\n%s,\n" PLAIN ", " PLAIN "]",
                           WRONG_IN_THE_MIDDLE[_i].light));
    assert_refused(path, SCONCE_ERROR_INPUT, WRONG_IN_THE_MIDDLE[_i].message);
}
END_TEST

START_TEST(a_warning_among_them_is_given) {
    assert_warned(
        scene_with("'lights': [" PLAIN ", " WITH_RADIUS("1, 'color': [255, 0, 0]") ", " PLAIN "]"),
        "lights[1].color: this looks like a 0-255 colour");
}
END_TEST

/* Each light is 7 values and keys, and the rest of the file 7 more. */
START_TEST(they_count_towards_the_limits) {
    assert_refused(scene_with(repeated("'lights': [", PLAIN ",", 714285, PLAIN "]")),
                   SCONCE_ERROR_LIMIT, "5000009 values and keys is past the value limit");
}
END_TEST

void add_tests(TCase *tests) {
    use_scene_data(tests);
    tcase_add_test(tests, numbers_round_as_strtod_does);
    tcase_add_loop_test(tests, a_mistake_among_them_keeps_its_place, 0,
                        LENGTH(WRONG_IN_THE_MIDDLE));
    tcase_add_test(tests, a_warning_among_them_is_given);
    tcase_add_test(tests, they_count_towards_the_limits);
}
