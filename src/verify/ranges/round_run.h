/* A short cut to the light buffer's ranges along a run of pixels in one row. It accepts only lights
 * whose features are ROUND_LIGHT. It sums them in vectors of binary32, whose own errors leave each
 * range known only to lie between an inner range and an outer one. Nearly always those two are the
 * same, and the few pixels where they are not are worked out by the general path. */
#ifndef SCONCE_VERIFY_RANGES_ROUND_RUN_H
#define SCONCE_VERIFY_RANGES_ROUND_RUN_H

#include "simd/dispatch.h"
#include "verify/ranges/coverage.h"
#include "verify/ranges/profiles.h"

enum { RUN_LENGTH = 256 };

/* The true low end of a range lies from OUTER_LOW to INNER_LOW, and its high end from INNER_HIGH
 * to OUTER_HIGH. The two inner bounds may cross. */
typedef enum run_bound { OUTER_LOW, INNER_LOW, INNER_HIGH, OUTER_HIGH, RUN_BOUNDS } run_bound;

typedef int32_t run_codes[3][RUN_LENGTH];

typedef struct round_run {
    int32_t left, right, y;
    run_codes codes[RUN_BOUNDS];
    int32_t doubt[RUN_LENGTH]; /* 0 where the inner ranges are the outer */
    /* Pixels for which the run has no answer, such as those on a crack. */
    bool left_out[RUN_LENGTH];
} round_run;

/* A light buffer that has codes, adds, and is neither dithered nor smaller. */
typedef struct run_buffer {
    const coverage *lights;
    const error_terms *terms;
    plain_interval cleared[3];
    double reach; /* of its stores, from 1/2 to 1 */
} run_buffer;

typedef struct round_kernel {
    /* Fills in a run whose place is set, and starts at a multiple of RUN_LENGTH. Returns false if
     * it does not accept one of the lights there. */
    bool (*sum_run)(round_run *run, const run_buffer *buffer);
} round_kernel;

DECLARE_PER_ISA(round_kernel, sconce_round_kernel);

#endif
