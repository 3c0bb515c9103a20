/* What the verdict asks of a diagnosis, and the search keeps. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_REQUEST_H
#define SCONCE_VERIFY_DIAGNOSIS_REQUEST_H

#include "verify/ranges/tally.h"

typedef struct diagnosis_request {
    const pipeline *correct;    /* the scene's; of its terms only `debands` counts */
    const capture_tally *tally; /* holds the pixels outside, and is overwritten */
    color_coding colors;        /* how `correct` sends them */
    bool byte_color;            /* whether the other ways are accepted too */
    /* The default profile that the capture fits, or NONE. If it fits one, it is blamed only on
     * strong evidence. */
    sconce_profile fitted;
    sconce_profile demanded; /* or NONE */
    slack kept;              /* what a mistake may use to explain it */
} diagnosis_request;

#endif
