/* Noise in a capture's errors. On busy art the steps between pixels prove too little to show faint
 * noise, but its errors against the ideal picture are unlike their neighbours', where those of a
 * band are alike. */
#ifndef SCONCE_BANDING_SPECKLE_H
#define SCONCE_BANDING_SPECKLE_H

#include "banding/row_view.h"

/* It holds whole numbers, so threads may take their rows in any order. */
typedef struct speckle {
    int64_t products, squares; /* of neighbours' errors */
    int64_t expected_moved;    /* values that half a code of noise would move, in parts of one */
    int64_t steps[256];        /* for each value that has moved, twice its error, rounded up */
} speckle;

void sconce_speckle_add_row(speckle *sums, const row_view *row, const sconce_image *capture);
void sconce_speckle_add(speckle *total, const speckle *part);

/* The highest step that the noise makes in smooth light, or 0 if the errors are not just noise. */
int32_t sconce_speckle_step(const speckle *sums);

#endif
