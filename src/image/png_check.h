/* What stb_image does not check: CRCs, the end of the file and the size of the inflated data. */
#ifndef SCONCE_IMAGE_PNG_CHECK_H
#define SCONCE_IMAGE_PNG_CHECK_H

#include <sconce/base.h>

enum { PNG_SIGNATURE_SIZE = 8, PNG_COLOR_TYPE_OFFSET = 25, PNG_GREY = 0, PNG_INDEXED = 3 };

/* A chunk's data, in the file. Its four-letter type stands just before. */
typedef struct png_chunk {
    uint8_t *data;
    size_t size;
} png_chunk;

typedef struct png_layout {
    uint32_t width, height, depth, color_type;
    bool interlaced;
    png_chunk palette, transparency; /* zeroed if absent */
    png_chunk rows;                  /* inflated, and still filtered */
} png_layout;

/* `file` starts with the PNG signature. On success the caller owns the layout's rows. */
bool sconce_png_check(uint8_t *file, size_t size, png_layout *layout, sconce_error *error);

#endif
