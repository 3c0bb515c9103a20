/* Pictures of where two images differ. */
#ifndef SCONCE_REPORT_DIFFERENCE_H
#define SCONCE_REPORT_DIFFERENCE_H

#include "report/json.h"

/* Colours one pixel of a heat map: `under` in dim grey for a difference of 0, then bright blue for
 * 1, through green, yellow and red, to white for 255. */
void report_heat(int32_t difference, const uint8_t under[3], uint8_t pixel[4]);

/* Those colours for a page, the hottest first, as an array of {from, color}. */
json_t *report_heat_steps(void);

/* A new opaque image of at most `side` pixels each way, in which each is the mean of a block; and
 * the same as a data: URL. */
bool report_shrink(const sconce_image *image, int32_t side, sconce_image *small,
                   sconce_error *error);
json_t *report_shrunk_image(const sconce_image *image, int32_t side);

/* The side of those blocks, and the one that becomes the pixel (x, y). */
int32_t report_shrink_step(const sconce_image *image, int32_t side);
sconce_rect report_block(const sconce_image *image, int32_t step, int32_t x, int32_t y);

/* Saves three images side by side, or one above the other if that is all that fits. */
bool report_save_panels(const char *path, const sconce_image *const panels[3], sconce_error *error);

/* Saves the expected image, the actual one and a heat map. Their sizes may differ. */
bool report_save_difference(const char *path, const sconce_image *expected,
                            const sconce_image *actual, bool alpha, sconce_error *error);

#endif
