/* Judges each light of a frame by itself, so that one cannot vouch for another. */
#ifndef SCONCE_VERIFY_VOUCH_EACH_LIGHT_H
#define SCONCE_VERIFY_VOUCH_EACH_LIGHT_H

#include "verify/verification.h"
#include "verify/vouch/light_evidence.h"

typedef struct light_result {
    light_standing standing;
    obstacle furthest; /* if it is unseen, why */
    float misfit;      /* if it is missing, sconce_misfit_without_light */
} light_result;

/* One result for each of the frame's lights, to be freed; NULL on failure. A capture that fits no
 * ranges has failed already, so then a light counts as judged wherever it would show. */
light_result *sconce_judge_each_light(const verification *run, bool capture_fits);

#endif
