/* The short cuts of the light pass, and what each of them accepts.
 *
 * A short cut is offered a light only if it accepts every feature of the light and of the buffer.
 * So a feature that is new, and is not listed here, takes the general path and is drawn correctly
 * without any short cut hearing of it. */
#ifndef SCONCE_RASTER_FAST_TABLE_H
#define SCONCE_RASTER_FAST_TABLE_H

#include "light/factors/table.h"
#include "prepare/prepared.h"
#include "raster/paths.h"

/* The features of a light buffer. */
enum {
    BUFFER_HAS_CODES = 1 << 0,
    BUFFER_HAS_FLOATS = 1 << 1,
    BUFFER_IS_DITHERED = 1 << 2,
    BUFFER_IS_SMALLER = 1 << 3,
    BUFFER_IS_SPECULAR = 1 << 4,
    BUFFER_ADDS = 1 << 5 /* blend number b has the bit BUFFER_ADDS << b */
};

static inline feature_set features_of_buffer(const prepared_frame *prepared) {
    _Static_assert(SCONCE_BLEND_ADD == 0, "it has the first of the blends' bits");
    const light_coding *coding = &prepared->coding;
    return (has_codes(coding) ? BUFFER_HAS_CODES : BUFFER_HAS_FLOATS) |
           (coding->dither ? BUFFER_IS_DITHERED : 0U) |
           (has_smaller_light_buffer(prepared) ? BUFFER_IS_SMALLER : 0U) |
           (prepared->gloss.is_specular ? BUFFER_IS_SPECULAR : 0U) |
           (feature_set)BUFFER_ADDS << coding->blend;
}

typedef struct short_cut {
    feature_set light, buffer; /* all that each may have */
} short_cut;

/* Codes that are added give the same sum in any order, so within a run of lights that add, each
 * short cut draws its own when it likes. None minds an opacity, which is part of a light's colour.
 */
enum { ADDED_CODES = BUFFER_HAS_CODES | BUFFER_ADDS };

static const short_cut ACCEPTS[PATH_ROWS] = {
    [PATH_RINGS] = {ROUND_LIGHT, ADDED_CODES},
    [PATH_PIECES] = {ROUND_LIGHT, ADDED_CODES | BUFFER_IS_DITHERED},
    [PATH_BLOCKS] = {ROUND_LIGHT, ADDED_CODES | BUFFER_IS_DITHERED},
    [PATH_COLUMNS] = {HAS_PICTURE | HAS_STRETCH,
                      ADDED_CODES | BUFFER_IS_DITHERED | BUFFER_IS_SMALLER},
    [PATH_CELLS] = {HAS_PICTURE | HAS_STRETCH | HAS_TURN | HAS_SHEAR,
                    ADDED_CODES | BUFFER_IS_DITHERED | BUFFER_IS_SMALLER},
};

#endif
