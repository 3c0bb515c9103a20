/* Whether a hypothesis explains the capture: the whole of it must fit that pipeline's ranges. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_PROOF_H
#define SCONCE_VERIFY_DIAGNOSIS_PROOF_H

#include "verify/diagnosis/search.h"

/* It points into itself and into the search, so there is one at a time, and it is not copied. */
typedef struct wrong_pipeline {
    pipeline gpu;
    prepared_frame prepared;
    coverage lights;
} wrong_pipeline;

/* Builds the pipeline that makes these mistakes, with the terms of the likeliest profile.
 * `pixels` is about how many will be looked at. Returns false if the mistakes are impossible.
 * Free it even then. */
bool sconce_build_pipeline(search *state, const hypothesis *supposed, size_t pixels,
                           wrong_pipeline *built);
void sconce_wrong_pipeline_free(wrong_pipeline *built);

typedef enum proof { FAILS_AT_SAMPLES, FAILS_ELSEWHERE, EXPLAINS } proof;

/* The widest profiles, and noise, are allowed only for a mistake that `is_evident`: one that
 * accounts for much of the error by itself. */
proof sconce_prove(search *state, const hypothesis *supposed, bool is_evident);

/* Whether the capture fits as it stands, an accepted profile rounds the lights' positions, and the
 * mistake might be no more than that rounding. */
bool sconce_may_be_rounded_positions(const search *state, const hypothesis *supposed);

#endif
