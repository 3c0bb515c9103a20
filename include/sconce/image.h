/* Pixels in memory. */
#ifndef SCONCE_IMAGE_H
#define SCONCE_IMAGE_H

#include <sconce/base.h>

SCONCE_BEGIN_DECLS

/* Four bytes a pixel: red, green, blue and straight alpha. Row 0 is the top row. Fill one in to
 * point at pixels of your own; they need no alignment. */
typedef struct sconce_image {
    uint8_t *pixels;
    int32_t width, height;
    size_t stride; /* bytes from one row to the next, at least 4 * width */
} sconce_image;

typedef struct sconce_size {
    int32_t width, height;
} sconce_size;

/* In pixels, from the top left. */
typedef struct sconce_rect {
    int32_t x, y, width, height;
} sconce_rect;

/* Allocates pixels that are all zero. Release them with sconce_image_free. */
SCONCE_API bool sconce_image_create(int32_t width, int32_t height, sconce_image *image,
                                    sconce_error *error);

/* Releases pixels that the library allocated and zeroes *image. It takes NULL, or a zeroed image.
 */
SCONCE_API void sconce_image_free(sconce_image *image);

/* The four bytes of pixel (x, y), which must be inside the image. */
static inline uint8_t *sconce_image_at(const sconce_image *image, int32_t x, int32_t y) {
    return image->pixels + (size_t)y * image->stride + 4 * (size_t)x;
}

SCONCE_END_DECLS

#endif
