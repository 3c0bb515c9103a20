/* What the causes propose, and which of it explains the capture. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_CANDIDATES_H
#define SCONCE_VERIFY_DIAGNOSIS_CANDIDATES_H

#include "verify/diagnosis/search.h"

/* Fits the mistake from where it stands, with the base, and makes it a candidate. The words have
 * "{}" for each value that is not FIXED. Returns the share of the base's loss that it leaves. */
PRINTF_LIKE(3) double sconce_propose(search *state, mistake made, const char *words, ...);

/* Takes the candidates that might prove best, fits them to all the samples, and chooses the way
 * of rounding for each. */
void sconce_polish_contenders(search *state);

/* The candidate with the least loss, or NULL if there is none. */
const candidate *sconce_least_loss(const search *state);

/* The best candidate that has not been put to the proof, or NULL. An earlier one wins unless a
 * later one is clearly better. */
candidate *sconce_likeliest(search *state);

/* Whether it explains the capture, perhaps once its values are adjusted. */
bool sconce_confirm(search *state, candidate *likely);

#endif
