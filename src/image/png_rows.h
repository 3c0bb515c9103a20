/* The pixels of a plain PNG, as engines and we write them. stb does the same a byte at a time,
 * which took longer than all else that most commands do with a game's frame. */
#ifndef SCONCE_IMAGE_PNG_ROWS_H
#define SCONCE_IMAGE_PNG_ROWS_H

#include "image/png_check.h"

#include <sconce/image.h>

/* Whether it has 8-bit RGB or RGBA in one pass, with nothing else to heed or to refuse. */
bool sconce_png_is_plain(const png_layout *layout);

/* For such a PNG. It frees the layout's rows. */
bool sconce_png_unfilter(const png_layout *layout, sconce_image *image, sconce_error *error);

#endif
