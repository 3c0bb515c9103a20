/* The ways in which a verdict ends other than by a diagnosis. Each `fix` is a constant. */
#ifndef SCONCE_VERIFY_OUTCOME_H
#define SCONCE_VERIFY_OUTCOME_H

#include <sconce/verify.h>

/* Causes that are spoken of both in the diagnosis and outside it. */
#define MISSING_LIGHT "missing-light"
#define WRONG_GAIN "wrong-gain"
#define WRONG_LIGHT "wrong-light"
#define WRONG_SOFTNESS "wrong-softness"

/* These words are in the detail of a `dither` that is noise. Noise has no exact picture, so a cause
 * that is found after the diagnosis may displace it. */
#define NOISE_IS_ADDED "noise is added"

/* Takes a pass away, for want of evidence. */
void sconce_be_inconclusive(sconce_verdict *verdict, const char *why, const char *fix);

/* Makes this the only cause. The verdict's `detail` has been written. A NULL fix leaves that to
 * fixes.h. */
void sconce_name_cause(sconce_verdict *verdict, const char *cause, const char *fix);

#endif
