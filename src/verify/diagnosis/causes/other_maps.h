/* Quads that are drawn with a normal map that is not theirs. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_CAUSES_OTHER_MAPS_H
#define SCONCE_VERIFY_DIAGNOSIS_CAUSES_OTHER_MAPS_H

#include "verify/diagnosis/causes/quad_faults.h"

void sconce_propose_other_maps(search *state);

#endif
