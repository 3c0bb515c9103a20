/* A penumbra's range runs from hidden to whole, so it also holds a shadow that has none. */
#ifndef SCONCE_VERIFY_VOUCH_PENUMBRAS_H
#define SCONCE_VERIFY_VOUCH_PENUMBRAS_H

#include "verify/verification.h"

/* Names the cause if, in a capture that fits, lights that should have soft shadows plainly have
 * hard ones. It also fills in `hides_softness`. */
bool sconce_check_penumbras(verification *run);

#endif
