/* Choosing the few pixels on which hypotheses are compared. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_SAMPLES_H
#define SCONCE_VERIFY_DIAGNOSIS_SAMPLES_H

#include "verify/diagnosis/search.h"

/* Chooses the pixels that samples are later drawn from. It reads the request's tally, so it must
 * come before anything overwrites that. */
void sconce_fill_pool(search *state);

/* Makes this the base, and samples what it leaves unexplained. */
void sconce_focus_on(search *state, const hypothesis *base);

/* Keeps, for all later samples, some pixels at which the hypothesis fails. */
void sconce_learn_from(search *state, const hypothesis *refuted);

#endif
