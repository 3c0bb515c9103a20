/* The patterns that are worth a remark in a capture that passes. */
#ifndef SCONCE_VERIFY_REMARKS_H
#define SCONCE_VERIFY_REMARKS_H

#include "verify/ranges/pipeline.h"

/* Fills `dithered` and the rings, from how the capture differs from the reference. */
void sconce_find_patterns(const pipeline *gpu, const sconce_image *reference,
                          const sconce_image *capture, sconce_verdict *verdict);

#endif
