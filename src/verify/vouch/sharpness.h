/* How small a mistake a pass would have caught. */
#ifndef SCONCE_VERIFY_VOUCH_SHARPNESS_H
#define SCONCE_VERIFY_VOUCH_SHARPNESS_H

#include "verify/vouch/evidence.h"

/* Makes ever smaller mistakes at the samples, until one would pass. */
bool sconce_measure_sharpness(const evidence *found, sconce_sharpness *sharpness,
                              sconce_error *error);

#endif
