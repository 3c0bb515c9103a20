#include "support/support.h"

sconce_image new_image(int32_t width, int32_t height, uint32_t rrggbbaa) {
    sconce_image image;
    sconce_error error;
    assert_ok(sconce_image_create(width, height, &image, &error), error);
    for (size_t i = 0; i < image.stride * (size_t)height; i++)
        image.pixels[i] = (uint8_t)(rrggbbaa >> (24 - i % 4 * 8));
    kept(image.pixels);
    return image;
}

sconce_image loaded(const char *path) {
    sconce_image image;
    sconce_error error;
    assert_ok(sconce_image_load(path, &image, &error), error);
    kept(image.pixels);
    return image;
}

void save(const char *path, sconce_image image) {
    sconce_error error;
    assert_ok(sconce_image_save(path, &image, &error), error);
}

sconce_image rendered(const sconce_frame *frame, sconce_stage stage) {
    const sconce_size size = sconce_stage_size(frame, stage);
    const sconce_image image = new_image(size.width, size.height, 0);
    sconce_error error;
    assert_ok(sconce_render(frame, NULL, stage, &image, &error), error);
    return image;
}

sconce_verdict verdict_on(const sconce_frame *frame, sconce_image capture,
                          const sconce_verify_options *wanted) {
    sconce_verdict verdict;
    sconce_error error;
    assert_ok(sconce_verify(frame, NULL, &capture, wanted, &verdict, &error), error);
    if (verdict.lights)
        kept(verdict.lights);
    if (verdict.occluders)
        kept(verdict.occluders);
    if (verdict.lights_not_judged)
        kept(verdict.lights_not_judged);
    return verdict;
}

uint32_t rgb_at(sconce_image image, int32_t x, int32_t y) {
    const uint8_t *pixel = sconce_image_at(&image, x, y);
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

void assert_same_pixels(sconce_image expected, sconce_image actual, const char *what) {
    ck_assert_msg(expected.width == actual.width && expected.height == actual.height,
                  "%s: %dx%d, expected %dx%d", what, actual.width, actual.height, expected.width,
                  expected.height);
    for (int32_t y = 0; y < expected.height; y++)
        for (int32_t x = 0; x < expected.width; x++)
            if (memcmp(sconce_image_at(&expected, x, y), sconce_image_at(&actual, x, y), 4) != 0)
                ck_abort_msg("%s: (%d, %d) is %06x%02x, expected %06x%02x", what, x, y,
                             rgb_at(actual, x, y), sconce_image_at(&actual, x, y)[3],
                             rgb_at(expected, x, y), sconce_image_at(&expected, x, y)[3]);
}
