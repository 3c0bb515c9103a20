/* What the verdict asks of a diagnosis, and the search keeps. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_REQUEST_H
#define SCONCE_VERIFY_DIAGNOSIS_REQUEST_H

#include "verify/diagnosis/work.h"
#include "verify/ranges/tally.h"

typedef struct diagnosis_request {
    const pipeline *correct;    /* the scene's; of its terms only `debands` counts */
    const capture_tally *tally; /* holds the pixels outside, and is overwritten */
    color_coding colors;        /* how `correct` sends them */
    bool byte_color;            /* whether the other ways are accepted too */
    /* The wide profile that the capture fits, or NONE. A capture that fits one is blamed only on
     * strong evidence. */
    sconce_profile fitted;
    sconce_profile demanded; /* or NONE */
    /* The errors that the pipeline may still have when a mistake explains the capture. */
    kept_errors kept;
    /* The capture fits with debanding noise, and the search is for a mistake that needs none. */
    bool may_be_noise;
    search_work work; /* that its count starts from */
} diagnosis_request;

#endif
