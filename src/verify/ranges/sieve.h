/* Decides most pixels of a capture quickly, so that few need sconce_fit_pixel. Where the capture
 * is nearly the reference it compares with that, and elsewhere it uses the short cut for round
 * lights. */
#ifndef SCONCE_VERIFY_RANGES_SIEVE_H
#define SCONCE_VERIFY_RANGES_SIEVE_H

#include "verify/ranges/pipeline.h"

/* A table of the range that one pipeline's composite gives for each diffuse code and light code.
 * Entries are filled in when they are first needed, and threads share them. */
typedef struct output_table output_table;

/* Release it with free. */
output_table *sconce_output_table_create(sconce_error *error);

/* Empties the table, which must be done before it serves another pipeline. */
void sconce_output_table_clear(output_table *table, const pipeline *gpu);

/* Up to RUN_LENGTH pixels of one row of the capture, from a multiple of that. */
typedef struct row_part {
    int32_t left, right, y;
} row_part;

static inline row_part row_part_from(const sconce_image *capture, int32_t x, int32_t y) {
    return (row_part){x, lesser_int(x + RUN_LENGTH, capture->width), y};
}

/* Sums the part's lights. Returns the run, or NULL if there can be none. */
const round_run *sconce_run_under(const pipeline *gpu, row_part pixels, round_run *run);

/* A pixel that may be outside its range, by from `least` to `most` codes. If `least` is above 0,
 * it is outside even as a seam. */
typedef struct suspect_pixel {
    int32_t x;
    uint8_t least, most;
} suspect_pixel;

/* Returns how many it lists. The part's other pixels fit, with no seam. */
int32_t sconce_sift(const pipeline *gpu, output_table *table, const sconce_image *capture,
                    row_part pixels, suspect_pixel suspects[RUN_LENGTH]);

#endif
