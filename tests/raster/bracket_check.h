/* Holds the short cuts' brackets to the plain model at every pixel of a frame's first light. */
#ifndef SCONCE_TESTS_RASTER_BRACKET_CHECK_H
#define SCONCE_TESTS_RASTER_BRACKET_CHECK_H

#include "prepare/prepared.h"
#include "simd/dispatch.h"

/* Counts of pixels. */
typedef struct bracket_tally {
    int64_t lit, narrow; /* those with a product above 0, and those of them with a useful bracket */
    int64_t outside;     /* of their bracket */
} bracket_tally;

/* Each does nothing if its short cut would not take the light. */
typedef void bracket_check(const prepared_frame *prepared, bracket_tally *seen);

enum { CHECK_BLOCKS, CHECK_PIECES, CHECK_COLUMNS, CHECK_CELLS, CHECK_COUNT };

typedef struct bracket_checks {
    bracket_check *of[CHECK_COUNT];
} bracket_checks;

DECLARE_PER_ISA(bracket_checks, checks);

#endif
