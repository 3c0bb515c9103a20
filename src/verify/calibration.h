/* What an engine's calibration pictures tell: the ceilings, and the pixels that its layers do not
 * describe. None of this looks at the capture. */
#ifndef SCONCE_VERIFY_CALIBRATION_H
#define SCONCE_VERIFY_CALIBRATION_H

#include "prepare/prepared.h"
#include "verify/ranges/ceiling.h"

#include <sconce/verify.h>

/* For the final stage of a frame that has calibration pictures, this fills in the ceilings, and
 * sets a flag in `ignored` for each pixel that is not to be judged. It creates those flags if they
 * are NULL. Release them and the map's pixels with free, even if this fails. */
bool sconce_calibrate(const prepared_frame *prepared, const sconce_options *options,
                      const sconce_verify_options *wanted, ceiling_map *ceilings, uint8_t **ignored,
                      sconce_error *error);

#endif
