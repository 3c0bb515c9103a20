/* The few calls that we make into stb, whose own symbols stay static. */
#ifndef SCONCE_IMAGE_STB_H
#define SCONCE_IMAGE_STB_H

#include "image/png_check.h"

#include <sconce/image.h>

/* Decodes a PNG or JPEG to RGBA. `rows` are a PNG's, which it frees; a JPEG has none. */
bool sconce_stb_decode(const uint8_t *file, size_t size, png_chunk rows, sconce_image *image,
                       sconce_error *error);

/* Encodes rows of 3 or 4 channels as a PNG. NULL means that memory ran out. */
uint8_t *sconce_stb_encode(const sconce_image *rows, int32_t channels, size_t *size);

#endif
