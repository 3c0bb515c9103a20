/* A whole capture against an envelope, on all threads. */
#ifndef SCONCE_VERIFY_ENVELOPE_JUDGE_H
#define SCONCE_VERIFY_ENVELOPE_JUDGE_H

#include "verify/envelope/envelope.h"

typedef struct row_tally {
    bool judged;
    int32_t outside, first, last; /* how many pixels, and the columns that bound them */
    int32_t worst, worst_x;
    int32_t seams, seam_x;
} row_tally;

typedef struct judge {
    const sconce_image *capture;
    int32_t threads;
    row_tally *rows;
    uint8_t *outside; /* a flag for each pixel of the judged rows */
} judge;

/* Free it even if this fails. */
bool sconce_judge_create(judge *court, const sconce_image *capture, int32_t threads,
                         sconce_error *error);
void sconce_judge_free(judge *court);

/* Forgets the rows judged so far. Without this, rows that fitted are taken to fit the next envelope
 * too, which is right when it contains the last. */
void sconce_judge_reset(const judge *court);

/* Stops at the first pixel that is outside. */
bool sconce_judge_fits(const judge *court, const envelope *env);

/* Counts the pixels outside in every `row_step`th row. */
int64_t sconce_judge_count(const judge *court, const envelope *env, int32_t row_step);

/* Fills the verdict's figures from the judged rows. */
void sconce_judge_report(const judge *court, sconce_verdict *verdict);

/* Writes each pixel's range. Either image may be NULL. */
void sconce_draw_ranges(const envelope *env, int32_t threads, const sconce_image *low,
                        const sconce_image *high);

#endif
