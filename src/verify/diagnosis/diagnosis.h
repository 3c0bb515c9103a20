/* Finding out why a capture is wrong. This is all that the verdict knows of it. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_DIAGNOSIS_H
#define SCONCE_VERIFY_DIAGNOSIS_DIAGNOSIS_H

#include "verify/ranges/tally.h"

typedef struct diagnosis_request {
    const pipeline *correct;    /* the scene's; its terms play no part */
    const capture_tally *tally; /* holds the pixels outside, and is overwritten */
    color_coding colors;        /* how `correct` sends them */
    bool byte_color;            /* whether the other ways are accepted too */
    /* The default profile that the capture fits, or NONE. If it fits one, it is blamed only on
     * strong evidence. */
    sconce_profile fitted;
    sconce_profile demanded; /* or NONE */
    slack kept;              /* what a mistake may use to explain it */
} diagnosis_request;

/* Fills the verdict's cause, and what goes with it, if one explains the whole capture. False only
 * on an error. */
bool sconce_diagnose(const diagnosis_request *request, sconce_verdict *verdict,
                     sconce_error *error);

#endif
