/* The sum of round lights' ranges at a run of neighbouring pixels, in binary32 and in loops that a
 * compiler makes vectors of. Where its own error could change a code it gives no answer, so that
 * the ranges are the same with it as without. */
#ifndef SCONCE_VERIFY_RANGES_ROUND_RUN_H
#define SCONCE_VERIFY_RANGES_ROUND_RUN_H

#include "verify/ranges/coverage.h"
#include "verify/ranges/profiles.h"

enum { ROUND_RUN = 8 }; /* it lies in one cell of a coverage */

/* Start it zeroed. */
typedef struct round_run {
    int32_t key;
    bool is_usable;
    bool may_crack; /* the frame's edge may cut one of its lights */
    /* In codes: of each light's rounded share, or of the shares themselves. */
    float low[3][ROUND_RUN], high[3][ROUND_RUN];
    float error[ROUND_RUN]; /* of any of those, at most */
} round_run;

/* Moves the run to the light buffer's pixel (x, y), which is then number x % ROUND_RUN. `reach` is
 * the stores', from 1/2 to 1. The buffer has codes, adds, and is neither dithered nor smaller. */
void sconce_sum_round_run(round_run *run, const coverage *lights, const error_terms *terms,
                          double reach, int32_t x, int32_t y);

#endif
