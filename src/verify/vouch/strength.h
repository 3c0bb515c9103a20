/* Whether the lights of a capture that fits its ranges have the right strength.
 *
 * A forward renderer's ranges allow a code for each light and for each given picture, which in dim
 * light is more than a tenth of it. But those errors lean to neither side, so over many pixels the
 * capture must still be nearer to the frame than to one with stronger or weaker lights. */
#ifndef SCONCE_VERIFY_VOUCH_STRENGTH_H
#define SCONCE_VERIFY_VOUCH_STRENGTH_H

#include "verify/vouch/evidence.h"

/* `gain` becomes about what the capture multiplies the lights by, or 1 if nothing speaks against
 * that. `driver` is the way of rounding that the capture is nearest. */
bool sconce_weigh_strength(const evidence *found, const rounding_model *driver, double *gain,
                           sconce_error *error);

#endif
