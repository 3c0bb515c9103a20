/* Values in time. */
#include "scene/scenes.h"

#include <math.h>

static const char *light_with(const char *key, const char *track) {
    return scene_with(
        text_of("'lights': [{'position': [0, 0], 'radius': 1, '%s': %s}]", key, track));
}

#define KEYS "'keys': [[1, 10], [3, 20], [4, 0]]"
#define FLAME "{'value': 1.5, 'flicker': 0.2, 'seed': 3}"

static const struct {
    const char *track;
    float time, value;
} SAMPLES[] = {
    {"{" KEYS "}", -5, 10},
    {"{" KEYS "}", 1.5F, 12.5F},
    {"{" KEYS "}", 3, 20},
    {"{" KEYS "}", 3.75F, 5},
    {"{" KEYS "}", 1e30F, 0},
    {"{" KEYS ", 'ease': 'step'}", 2.999F, 10},
    {"{" KEYS ", 'ease': 'step'}", 3, 20},
    {"{" KEYS ", 'ease': 'smooth'}", 1.5F, 11.5625F},
    {"{" KEYS ", 'loop': true}", 4, 10},
    {"{" KEYS ", 'loop': true}", 301.5F, 12.5F},
    {"{" KEYS ", 'loop': true}", -2.25F, 5},
    {"{'keys': [[1, 7]], 'loop': true}", 9, 7},
    {"{'value': 7}", 9, 7},
    /* Worked out from the formulas in docs/reference/scene-format.md. */
    {FLAME, 0, 0x1.78fd4ap+0F},
    {FLAME, 0.3F, 0x1.78ad3cp+0F},
    {FLAME, -2.7F, 0x1.85671cp+0F},
    {FLAME, 1e9F, 0x1.683552p+0F},
    {"{'value': 1.5, 'flicker': 0.2, 'seed': 3, 'rate': 4}", 0.6F, 0x1.78ad3cp+0F},
    {"{'keys': [[-1, 1], [1, 2]], 'flicker': 0.2, 'seed': 3}", 0, 0x1.78fd4ap+0F},
};

START_TEST(a_track_has_its_value) {
    const sconce_frame *frame =
        frame_at(light_with("intensity", SAMPLES[_i].track), SAMPLES[_i].time);
    ck_assert_float_eq(frame->lights->intensity, SAMPLES[_i].value);
}
END_TEST

START_TEST(everything_that_may_move_does) {
    const sconce_frame *frame = frame_at("moving.json", 1);
    assert_color(frame->ambient, 0.5F, 0.25F, 0);
    assert_vec2(frame->camera.position, 2, 1);
    ck_assert(frame->camera.zoom == 2 && frame->camera.rotation == 30);
    const sconce_quad *quad = frame->quads;
    assert_vec2(quad->position, 3, 0);
    assert_vec2(quad->scale, 2, -1);
    assert_color(quad->tint, 0.5F, 0.5F, 0.5F);
    ck_assert(quad->opacity == 0.5F && quad->rotation == 45);
    const sconce_light *light = frame->lights;
    assert_vec2(light->position, 4, 3);
    assert_color(light->color, 0.5F, 0, 1.5F);
    ck_assert(light->radius == 5 && light->attenuation == 1.5F);
}
END_TEST

START_TEST(a_source_steps) {
    ck_assert_int_eq(frame_at("moving.json", 1.99F)->quads->source.x, 0);
    ck_assert_int_eq(frame_at("moving.json", 2)->quads->source.x, 2);
}
END_TEST

START_TEST(flicker_is_smooth_and_spans_its_range) {
    const sconce_scene *scene = scene_at(light_with("intensity", "{'value': 2, 'flicker': 0.5}"));
    float least = 2, most = 2, previous = 0, largest_step = 0;
    for (int32_t i = 0; i < 20000; i++) {
        sconce_frame *frame = sconce_scene_sample(scene, (float)i / 512, NULL);
        const float now = frame->lights->intensity;
        least = fminf(least, now);
        most = fmaxf(most, now);
        largest_step = i ? fmaxf(largest_step, fabsf(now - previous)) : 0;
        previous = now;
        sconce_frame_free(frame);
    }
    ck_assert(least >= 1 && least < 1.05F && most <= 3 && most > 2.95F);
    /* The steepest slope is 1.5 times a swing of 2 in 1/8 s. */
    ck_assert_float_le(largest_step, 1.5F * 2 * 8 / 512);
}
END_TEST

START_TEST(flicker_stops_at_the_ends_of_the_range) {
    const char *path = scene_with("'diffuse': [{'type': 'sprite', 'image': 'sheet.png', 'tint': "
                                  "{'value': [1, 0.5, 0], 'flicker': 1, 'seed': 3}}]");
    const sconce_color tint = frame_at(path, -2.7F)->quads->tint;
    ck_assert(tint.r == 1 && tint.g > 0.5F && tint.b == 0);
}
END_TEST

START_TEST(the_time_must_be_finite) {
    sconce_error error;
    ck_assert_ptr_null(sconce_scene_sample(scene_at("moving.json"), _i ? NAN : INFINITY, &error));
    assert_contains(error.message, "finite time");
}
END_TEST

void add_tests(TCase *tests) {
    use_scene_data(tests);
    tcase_add_loop_test(tests, a_track_has_its_value, 0, LENGTH(SAMPLES));
    tcase_add_test(tests, everything_that_may_move_does);
    tcase_add_test(tests, a_source_steps);
    tcase_add_test(tests, flicker_is_smooth_and_spans_its_range);
    tcase_add_test(tests, flicker_stops_at_the_ends_of_the_range);
    tcase_add_loop_test(tests, the_time_must_be_finite, 0, 2);
}
