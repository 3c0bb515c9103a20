#ifndef SCONCE_CORE_IMAGE_H
#define SCONCE_CORE_IMAGE_H

#include <sconce/image.h>

/* The limit on a file: room for the largest image as RGBA8 that does not compress at all. */
enum { MAX_IMAGE_BYTES = 272 << 20 };

/* Refuses a size that is empty or past the limit. */
bool sconce_size_check(int64_t width, int64_t height, sconce_error *error);

/* Refuses an image that could not be read safely. The message starts with `role`. */
bool sconce_image_check(const sconce_image *image, const char *role, sconce_error *error);

/* The same, and it must have this size. */
bool sconce_image_check_size(const sconce_image *image, const char *role, int32_t width,
                             int32_t height, sconce_error *error);

#endif
