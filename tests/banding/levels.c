/* The count of a light buffer's distinct values. */
#include "banding/distinct.h"
#include "support/support.h"

#include <stdlib.h>

START_TEST(keys_are_counted_once_however_often_they_repeat) {
    static const size_t kinds[] = {1, 7, 9000, 30000};
    enum { KEYS = 30000 };
    uint64_t *keys = kept(calloc(KEYS, sizeof *keys));
    for (size_t i = 0; i < KEYS; i++)
        keys[i] = (uint64_t)(i % kinds[_i] + 1) << 29;
    int64_t distinct = 0;
    sconce_error error;
    assert_ok(sconce_count_distinct(keys, KEYS, &distinct, &error), error);
    ck_assert_int_eq(distinct, (int64_t)kinds[_i]);
}
END_TEST

/* The last frame is large enough for its channels to be counted in turn. */
static const struct {
    sconce_format format;
    int32_t side;
    float intensity;
} RAMPS[] = {{SCONCE_FORMAT_RGB16F, 64, 1},
             {SCONCE_FORMAT_RGB16F, 64, 0x1p-13F},
             {SCONCE_FORMAT_IDEAL, 64, 1},
             {SCONCE_FORMAT_IDEAL, 2049, 1}};

/* Blue alone has a light, whose picture gives each of 16 columns its own value. */
START_TEST(the_fullest_channel_of_floats_is_counted) {
    const sconce_image ramp = new_image(16, 1, 0x000000ff);
    for (int32_t x = 0; x < ramp.width; x++)
        sconce_image_at(&ramp, x, 0)[2] = (uint8_t)(10 + 15 * x);
    sconce_light light = sconce_light_default();
    light.position = (sconce_vec2){32, 32};
    light.radius = 16;
    light.intensity = RAMPS[_i].intensity;
    light.image = &ramp;
    light.filter = SCONCE_FILTER_NEAREST;
    sconce_frame frame = sconce_frame_default(RAMPS[_i].side, RAMPS[_i].side);
    frame.light_buffer.format = RAMPS[_i].format;
    frame.light_buffer.scale = 1;
    frame.lights = &light;
    frame.light_count = 1;
    sconce_error error;
    sconce_banding *figures = sconce_banding_measure(&frame, NULL, NULL, &error);
    assert_ok(figures, error);
    ck_assert_int_eq(figures->levels, ramp.width + 1);
    sconce_banding_free(figures);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, keys_are_counted_once_however_often_they_repeat, 0, 4);
    tcase_add_loop_test(tests, the_fullest_channel_of_floats_is_counted, 0, LENGTH(RAMPS));
}
