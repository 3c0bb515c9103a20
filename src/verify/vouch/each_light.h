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

/* How far the capture is from the reference at a pixel; 0 if that is too little to show a light, or
 * the pixel is ignored. */
static inline int32_t visible_difference(const verification *run, int32_t x, int32_t y) {
    const int32_t codes = difference_between(run->tally.capture, &run->reference.picture, x, y);
    return codes > VISIBLE_CODES && !sconce_is_ignored(&run->measured, x, y) ? codes : 0;
}

/* One result for each of the frame's lights, to be freed; NULL on failure. A capture that fits no
 * ranges has failed already, so then a light counts as judged wherever it would show. */
light_result *sconce_judge_each_light(const verification *run, bool capture_fits);

#endif
