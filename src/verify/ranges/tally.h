/* A whole capture against a pipeline's ranges, on all threads. */
#ifndef SCONCE_VERIFY_RANGES_TALLY_H
#define SCONCE_VERIFY_RANGES_TALLY_H

#include "core/progress.h"
#include "verify/ranges/batch.h"
#include "verify/ranges/sieve.h"

typedef struct row_tally {
    bool counted;
    int32_t outside, first, last; /* how many pixels, and the columns that bound them */
    int32_t worst, worst_x;
    int32_t seams, seam_x;
} row_tally;

typedef struct capture_tally {
    const sconce_image *capture;
    watched_search *watch;
    row_tally *rows;
    uint8_t *outside;      /* a flag for each pixel of the rows that have any */
    output_table *outputs; /* of the pipeline that is being counted */
    void *workspaces;      /* one for each thread */
} capture_tally;

/* A thread takes a band of BATCH_SIDE rows at a time. */
static inline size_t count_bands(const sconce_image *capture) {
    return (size_t)(capture->height + BATCH_SIDE - 1) / BATCH_SIDE;
}

static inline void *workspace_of(const capture_tally *tally, int32_t worker) {
    return (char *)tally->workspaces + (size_t)worker * WORKSPACE_SIZE;
}

/* Free it even if this fails. */
bool sconce_tally_create(capture_tally *tally, const sconce_image *capture, watched_search *watch,
                         sconce_error *error);
void sconce_tally_free(capture_tally *tally);

/* Forgets the rows counted so far. Without this, rows that fitted are taken to fit the next ranges
 * too, which is right when those contain the last. */
void sconce_tally_reset(const capture_tally *tally);

/* Whether a pixel that the last count found outside is outside these ranges too. It costs next to
 * nothing, and rules out most profiles for a wrong capture. */
bool sconce_tally_misses_again(const capture_tally *tally, const pipeline *gpu);

/* It stops soon after a pixel is found outside. Which ones are found by then depends on the
 * threads, so nothing but the answer may go into a result. */
bool sconce_tally_fits(const capture_tally *tally, const pipeline *gpu);

/* A search for a mistake needs only some rows of a large capture, spread evenly over it. */
typedef enum counted_rows { EVERY_ROW, ROWS_TO_SEARCH } counted_rows;

/* Returns how many pixels of those rows are outside. */
int64_t sconce_tally_count(const capture_tally *tally, const pipeline *gpu, counted_rows rows);

/* Counts a pixel as outside if `miss` is above 0, for a test other than the ranges. Start from a
 * reset, and go from left to right. */
void sconce_tally_add_outside(const capture_tally *tally, int32_t x, int32_t y, int32_t miss);

/* Fills the verdict's figures from the counted rows. */
void sconce_tally_report(const capture_tally *tally, sconce_verdict *verdict);

#endif
