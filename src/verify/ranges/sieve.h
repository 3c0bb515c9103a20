/* Settles most pixels of a capture quickly, so that few need sconce_fit_pixel: by the reference
 * where the capture is nearly that, and elsewhere by a run of round lights. */
#ifndef SCONCE_VERIFY_RANGES_SIEVE_H
#define SCONCE_VERIFY_RANGES_SIEVE_H

#include "verify/ranges/pipeline.h"

/* What one pipeline's composite makes of each diffuse code and light code, as far as that has been
 * asked. Threads share it. */
typedef struct output_table output_table;

/* Release it with free. */
output_table *sconce_output_table_create(sconce_error *error);

/* Before it is used with this pipeline. */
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

/* A pixel that may be outside, with bounds on its miss. If `least` is above 0, no seam helps. */
typedef struct suspect_pixel {
    int32_t x;
    uint8_t least, most;
} suspect_pixel;

/* Returns how many it lists. The part's other pixels fit, with no seam. */
int32_t sconce_sift(const pipeline *gpu, output_table *table, const sconce_image *capture,
                    row_part pixels, suspect_pixel suspects[RUN_LENGTH]);

#endif
