/* How to make one picture from files, and the arithmetic that does it. */
#ifndef SCONCE_SCENE_RECIPE_H
#define SCONCE_SCENE_RECIPE_H

#include "scene/field.h"

typedef enum pixel_format { PIXELS_RGBA8, PIXELS_RGBA16F, PIXELS_RGBA32F } pixel_format;

static inline size_t bytes_a_pixel(pixel_format format) {
    return (size_t)4 << format;
}

typedef struct recipe {
    const field *named_at;
    const char *path;
    bool is_raw; /* the file is bare pixels, and not a PNG or a JPEG */
    pixel_format format;
    sconce_size size;

    /* The steps, in their order. All the other pictures have the same size. */
    bool flips_y, is_premultiplied;
    const struct recipe *minus; /* the first of a list */
    const struct recipe *alpha;
    bool encodes;
    const struct recipe *differs_from;
    int32_t allowed_difference;

    const struct recipe *next; /* in a list */
} recipe;

/* Allocates the image. If the recipe is the first of a list, each channel has the greatest value
 * that any of them gives. */
bool sconce_follow_recipe(const recipe *first, sconce_image *made);

#endif
