/* What stb_image does not check in a JPEG. Before 2.28 it writes past an array for a Huffman table
 * that is too large, and overflows on coded data that no encoder makes. Every version draws a file
 * that is cut short as if it were whole. */
#ifndef SCONCE_IMAGE_JPEG_CHECK_H
#define SCONCE_IMAGE_JPEG_CHECK_H

#include <sconce/base.h>

/* `file` starts with the JPEG signature. */
bool sconce_jpeg_check(const uint8_t *file, size_t size, sconce_error *error);

#endif
