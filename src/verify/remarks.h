/* What is worth saying of a capture that passes. */
#ifndef SCONCE_VERIFY_REMARKS_H
#define SCONCE_VERIFY_REMARKS_H

#include "verify/vouch/evidence.h"

/* Fills `dithered` and the rings, from how the capture differs from the reference. */
void sconce_find_patterns(const pipeline *gpu, const sconce_image *reference,
                          const sconce_image *capture, sconce_verdict *verdict);

/* Makes ever smaller mistakes at the samples, until one would pass. */
bool sconce_measure_sharpness(const evidence *found, sconce_sharpness *sharpness,
                              sconce_error *error);

#endif
