#ifndef SCONCE_BANDING_CAPTURE_H
#define SCONCE_BANDING_CAPTURE_H

#include <sconce/banding.h>

/* sconce_banding_measure_capture, for a caller that has made sure that the picture is of the frame.
 * Of its marks, those for edges that a light's image makes also have MARK_IMAGE_EDGE. */
sconce_capture_banding *sconce_find_bands_in(const sconce_frame *frame,
                                             const sconce_options *options,
                                             const sconce_image *picture, sconce_error *error);

enum { MARK_IMAGE_EDGE = 128 };

/* In a game's frame, what is on fewer than one pixel in so many makes no bands. */
enum { PIXELS_FOR_A_STRAY = 2000 };

#endif
