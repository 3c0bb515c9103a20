/* Pictures of where two images differ. */
#ifndef SCONCE_REPORT_DIFFERENCE_H
#define SCONCE_REPORT_DIFFERENCE_H

#include <sconce/image.h>

/* Colours one pixel of a heat map: `under` in dim grey for a difference of 0, then bright blue for
 * 1, through green, yellow and red, to white for 255. */
void report_heat(int32_t difference, const uint8_t under[3], uint8_t pixel[4]);

/* A new opaque image of at most `side` pixels each way. Each is the mean of a block or, for a heat
 * map, its hottest pixel, so that a thin line of errors stays. */
bool report_shrink(const sconce_image *image, int32_t side, bool is_heat_map, sconce_image *small,
                   sconce_error *error);

/* Saves three images side by side, or one above the other if that is all that fits. */
bool report_save_panels(const char *path, const sconce_image *const panels[3], sconce_error *error);

/* Saves the expected image, the actual one and a heat map. Their sizes may differ. */
bool report_save_difference(const char *path, const sconce_image *expected,
                            const sconce_image *actual, bool alpha, sconce_error *error);

#endif
