/* How like its scene a capture is. Bands are measured against the scene's ideal light, so in a
 * picture of anything else they mean nothing. */
#ifndef SCONCE_BANDING_LIKENESS_H
#define SCONCE_BANDING_LIKENESS_H

#include "banding/loops.h"

/* The values that are known of one channel of a pixel. */
typedef enum sample_value { ONE, ART, IDEAL, SHOWN, VALUE_COUNT } sample_value;

/* What may be true of a pixel. It is "off" if it is more than twice LEAST_ALLOWED_ERROR from the
 * ideal picture, and "far" if the ideal light of its neighbours does not bring it that near. */
typedef enum pixel_trait {
    HAS_ART,
    IS_OFF,
    IS_FAR,
    IS_FAR_FROM_OWN, /* far, and as far from the picture in the scene's own buffer */
    OWN_IS_FAR,      /* it would be far in the scene's own buffer */
    TRAIT_COUNT
} pixel_trait;

typedef enum orientation { AS_GIVEN, FLIPPED, MIRRORED, ORIENTATION_COUNT } orientation;

/* It starts at zero. It holds whole numbers, so threads may count their rows in any order. */
typedef struct likeness {
    /* How many pixels have each trait: of those with ambient light alone, and of the others. */
    int64_t ambient_only[TRAIT_COUNT], reached[TRAIT_COUNT];
    /* For each channel, the sum over the pixels of the product of two values, the lower first. */
    int64_t products[3][VALUE_COUNT][VALUE_COUNT];
    int64_t squared_error[ORIENTATION_COUNT]; /* leaving out what clipping explains */
    bool is_shown[256], is_wanted[256];       /* the levels of the capture and the ideal picture */
} likeness;

/* `own` is the scene's own buffer. */
void sconce_likeness_add_row(likeness *sum, const row_view *row, const trial_buffer *own,
                             const sconce_image *capture);
void sconce_likeness_add(likeness *sum, const likeness *part);

/* The share of the lit pixels that are far from the ideal picture. */
double sconce_far_percent(const likeness *sum);

/* Fails, with the reason, unless the capture is the scene's picture under some rounding.
 * `high_band_pixels` counts the pixels in its bands if their usual edge is high, and is else 0. */
bool sconce_check_likeness(const likeness *sum, double high_band_pixels, sconce_error *error);

#endif
