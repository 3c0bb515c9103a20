/* The light buffer's ranges along a run of one row, where all the lights are round. They are summed
 * in binary32, in loops that a compiler makes vectors of, so each is known only to lie between an
 * inner range and an outer. Nearly always those are the same. */
#ifndef SCONCE_VERIFY_RANGES_ROUND_RUN_H
#define SCONCE_VERIFY_RANGES_ROUND_RUN_H

#include "verify/ranges/coverage.h"
#include "verify/ranges/profiles.h"

enum { RUN_LENGTH = 256 };

/* Each pair bounds one end of a range, from below and from above. Inner ends may cross. */
typedef enum run_bound { OUTER_LOW, INNER_LOW, INNER_HIGH, OUTER_HIGH, RUN_BOUNDS } run_bound;

typedef int32_t run_codes[3][RUN_LENGTH];

typedef struct round_run {
    int32_t left, right, y;
    run_codes codes[RUN_BOUNDS];
    int32_t doubt[RUN_LENGTH]; /* 0 where the inner ranges are the outer */
    bool left_out[RUN_LENGTH]; /* it says nothing of these */
} round_run;

/* A light buffer that has codes, adds, and is neither dithered nor smaller. */
typedef struct run_buffer {
    const coverage *lights;
    const error_terms *terms;
    interval cleared[3];
    double reach; /* of its stores, from 1/2 to 1 */
} run_buffer;

/* Fills in a run that has its place, from a multiple of RUN_LENGTH. False if some light is not for
 * this path. */
bool sconce_sum_round_run(round_run *run, const run_buffer *buffer);

#endif
