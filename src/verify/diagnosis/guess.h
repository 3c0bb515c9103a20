/* What to suggest when nothing explains the whole capture. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_GUESS_H
#define SCONCE_VERIFY_DIAGNOSIS_GUESS_H

#include "verify/diagnosis/search.h"

typedef struct guess {
    sconce_finding words; /* no cause if nothing comes near */
    double share;         /* of the error at the samples */
} guess;

/* From the candidates for a single mistake, or from the look of the error. */
guess sconce_guess(search *state);

#endif
