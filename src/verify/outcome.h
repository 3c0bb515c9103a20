/* The ways in which a verdict ends other than by a diagnosis. Each `fix` is a constant. */
#ifndef SCONCE_VERIFY_OUTCOME_H
#define SCONCE_VERIFY_OUTCOME_H

#include <sconce/verify.h>

/* Causes that both the diagnosis and the vouching can name. */
#define MISSING_LIGHT "missing-light"
#define MISSING_LIGHT_FIX                                                                          \
    "Check the culling, the vertex and index counts, and any limit on the number of lights."
#define WRONG_GAIN "wrong-gain"
#define WRONG_GAIN_FIX                                                                             \
    "Divide the lights and the ambient by the scale once, and multiply by it once in the "         \
    "composite."
#define WRONG_LIGHT "wrong-light"
#define WRONG_LIGHT_FIX                                                                            \
    "Compare those lights' values in the port with the scene's: look for a stale value, a wrong "  \
    "index or a second entry in the list."

/* Takes a pass away, for want of evidence. */
void sconce_be_inconclusive(sconce_verdict *verdict, const char *why, const char *fix);

/* Makes this the only cause. The verdict's `detail` has been written. */
void sconce_name_cause(sconce_verdict *verdict, const char *cause, const char *fix);

#endif
