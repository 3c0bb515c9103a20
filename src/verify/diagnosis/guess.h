/* What to suggest when nothing explains the whole capture. A wrong guess is worse than none, so
 * each needs evidence that other differences would not give. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_GUESS_H
#define SCONCE_VERIFY_DIAGNOSIS_GUESS_H

#include "verify/diagnosis/search.h"

typedef struct guess {
    sconce_finding words; /* no cause if there is no such evidence */
    double share;         /* of the error at the samples */
} guess;

/* From the candidates for a single mistake, or from the look of the error. */
guess sconce_guess(search *state);

/* Light from earlier frames, which has no one picture. */
guess sconce_guess_leftover_light(search *state);

#endif
