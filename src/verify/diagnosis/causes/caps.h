/* A port that draws only its first so many lights. These are ways to have a missing light. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_CAUSES_CAPS_H
#define SCONCE_VERIFY_DIAGNOSIS_CAUSES_CAPS_H

#include "verify/diagnosis/search.h"

/* In the whole frame. Returns the share of the loss that is left. */
double sconce_propose_light_cap(search *state);

/* In each cell of a grid, as a tiled or a forward renderer may. */
void sconce_propose_region_cap(search *state);

#endif
