/* Whether a capture shows debanding noise. Ranges that allow for half a code of noise would also
 * hold a small mistake or a coarse light buffer, so fitting them is not enough. */
#ifndef SCONCE_VERIFY_RANGES_NOISE_H
#define SCONCE_VERIFY_RANGES_NOISE_H

#include "verify/ranges/pipeline.h"

/* Whether the capture differs from the pipeline's unrounded picture as noise does: in about as many
 * pixels, by nothing on average, and with no likeness between neighbours. */
bool sconce_differs_by_noise(const pipeline *gpu, const sconce_image *capture);

#endif
