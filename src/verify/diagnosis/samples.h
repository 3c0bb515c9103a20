/* Choosing the few pixels on which hypotheses are compared. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_SAMPLES_H
#define SCONCE_VERIFY_DIAGNOSIS_SAMPLES_H

#include "verify/diagnosis/search.h"

/* From the request's tally, before anything overwrites it. */
void sconce_fill_pool(search *state);

/* Makes this the base, and samples what it leaves unexplained. */
void sconce_focus_on(search *state, const hypothesis *base);

/* Keeps, for all later samples, some pixels at which the hypothesis fails. */
void sconce_learn_from(search *state, const hypothesis *refuted);

#endif
