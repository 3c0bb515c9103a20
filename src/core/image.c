#include "core/image.h"

#include "core/error.h"
#include "core/memory.h"

#include <inttypes.h>

bool sconce_size_check(int64_t width, int64_t height, sconce_error *error) {
    if (width < 1 || height < 1)
        return FAIL(error, SCONCE_ERROR_INPUT,
                    "expected sides of 1 or more, got %" PRId64 "x%" PRId64, width, height);
    if (width > SCONCE_MAX_SIDE || height > SCONCE_MAX_SIDE)
        return FAIL(error, SCONCE_ERROR_LIMIT,
                    "%" PRId64 "x%" PRId64 " is past the side limit of %d pixels", width, height,
                    SCONCE_MAX_SIDE);
    return true;
}

bool sconce_image_check(const sconce_image *image, const char *role, sconce_error *error) {
    if (!image || !image->pixels)
        return FAIL(error, SCONCE_ERROR_INPUT, "%s: expected an image with pixels", role);
    if (!sconce_size_check(image->width, image->height, error))
        return FAIL_WITHIN(error, "%s: ", role);
    if (image->stride < 4 * (size_t)image->width)
        return FAIL(error, SCONCE_ERROR_INPUT, "%s: expected a stride of %d bytes or more, got %zu",
                    role, 4 * image->width, image->stride);
    return true;
}

bool sconce_image_check_size(const sconce_image *image, const char *role, int32_t width,
                             int32_t height, sconce_error *error) {
    if (!sconce_image_check(image, role, error))
        return false;
    if (image->width != width || image->height != height)
        return FAIL(error, SCONCE_ERROR_INPUT, "%s: expected the frame's size, %dx%d, got %dx%d",
                    role, width, height, image->width, image->height);
    return true;
}

bool sconce_image_create(int32_t width, int32_t height, sconce_image *image, sconce_error *error) {
    if (!REQUIRE(image, error))
        return false;
    *image = (sconce_image){0};
    if (!sconce_size_check(width, height, error))
        return false;
    uint8_t *pixels = sconce_allocate((size_t)width * (size_t)height, 4, error);
    if (pixels)
        *image = (sconce_image){pixels, width, height, 4 * (size_t)width};
    return pixels != NULL;
}

void sconce_image_free(sconce_image *image) {
    if (!image)
        return;
    free(image->pixels);
    *image = (sconce_image){0};
}
