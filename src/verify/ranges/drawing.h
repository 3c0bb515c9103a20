/* The ranges of a whole capture, as two pictures. */
#ifndef SCONCE_VERIFY_RANGES_DRAWING_H
#define SCONCE_VERIFY_RANGES_DRAWING_H

#include "verify/ranges/tally.h"

/* Which pixels get their ranges, besides the ignored ones. The rest are left as they are. */
typedef enum drawn_pixels { EVERY_PIXEL, PIXELS_OUTSIDE, NO_PIXELS } drawn_pixels;

/* It borrows the tally's capture, threads and memory. Either image may be NULL. */
void sconce_draw_ranges(const pipeline *gpu, const capture_tally *tally, drawn_pixels which,
                        const sconce_image *low, const sconce_image *high);

#endif
