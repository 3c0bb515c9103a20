/* A scene's images. All are measured before any is decoded, so a refusal never waits for pixels. */
#ifndef SCONCE_SCENE_TEXTURES_H
#define SCONCE_SCENE_TEXTURES_H

#include "scene/field.h"

enum { NO_COLOR_KEY = -1 };

/* The image that a field names. It has its size at once, and its pixels after
 * sconce_decode_textures. Pixels of the colour `color_key`, as 0xrrggbb, will be transparent. */
const sconce_image *sconce_read_texture(field path, int32_t color_key);

/* From a PNG's or JPEG's header, decoding nothing. */
bool sconce_measure_image(const char *path, sconce_size *found, sconce_error *error);

/* Refuses a picture that lacks the size of something else, such as "the frame". */
bool sconce_expect_size(field at, sconce_size found, sconce_size expected, const char *owner);

static inline sconce_size size_of_image(const sconce_image *image) {
    return (sconce_size){image->width, image->height};
}

/* The normal map of `image`. With one, the scene has a normal buffer. */
bool sconce_read_normals(field path, const sconce_image *image, const sconce_image **normals);

/* A track of rectangles inside the image, by default all of it. */
bool sconce_read_source(field at, const sconce_image *image, track *source);

/* Refuses a source that goes past the right or the bottom of its image. */
bool sconce_check_source(field at, picture part);

/* Gives every image its pixels. */
bool sconce_decode_textures(loader *load);

#endif
