/* Noise of any pattern and strength, in the light buffer or in the picture. It has no exact
 * picture, and its ranges would hold other mistakes too, so it is proposed only if the errors
 * behave as noise does. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_CAUSES_NOISE_H
#define SCONCE_VERIFY_DIAGNOSIS_CAUSES_NOISE_H

#include "verify/diagnosis/causes/causes.h"

void sconce_propose_noise(search *state);

#endif
