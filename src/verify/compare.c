#include "core/error.h"
#include "core/geometry.h"
#include "core/image.h"

#include <sconce/compare.h>

#include <stdlib.h>

sconce_tolerance sconce_tolerance_default(void) {
    return (sconce_tolerance){0};
}

static void compare_pixel(const uint8_t *expected, const uint8_t *actual, int32_t x, int32_t y,
                          const sconce_tolerance *tolerance, sconce_comparison *result) {
    int32_t difference = 0;
    for (int32_t c = 0; c < (tolerance->alpha ? 4 : 3); c++)
        difference = greater_int(difference, abs(expected[c] - actual[c]));
    result->alpha_different += expected[3] != actual[3];
    result->pixels_different += difference > 0;
    result->pixels_over += difference > tolerance->max_diff;
    if (difference > result->max_diff) {
        result->max_diff = difference;
        result->max_x = x;
        result->max_y = y;
    }
}

bool sconce_compare(const sconce_image *expected, const sconce_image *actual,
                    const sconce_tolerance *tolerance, sconce_comparison *result,
                    sconce_error *error) {
    if (!REQUIRE(result, error))
        return false;
    *result = (sconce_comparison){0};
    if (!sconce_image_check(expected, "expected", error) ||
        !sconce_image_check(actual, "actual", error))
        return false;
    result->same_size = expected->width == actual->width && expected->height == actual->height;
    if (!result->same_size)
        return true;
    const sconce_tolerance allowed = tolerance ? *tolerance : sconce_tolerance_default();
    for (int32_t y = 0; y < expected->height; y++)
        for (int32_t x = 0; x < expected->width; x++)
            compare_pixel(sconce_image_at(expected, x, y), sconce_image_at(actual, x, y), x, y,
                          &allowed, result);
    result->pass = result->pixels_over <= allowed.max_pixels;
    return true;
}
