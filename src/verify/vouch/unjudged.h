/* Says what a verdict did not judge, and takes a pass away if that is too much. */
#ifndef SCONCE_VERIFY_VOUCH_UNJUDGED_H
#define SCONCE_VERIFY_VOUCH_UNJUDGED_H

#include "verify/vouch/judged_pixels.h"

/* Fills the verdict's `lights_not_judged`. */
bool sconce_list_unjudged(const verification *run, const light_result *results);

/* For a capture that fits its ranges. `results` is NULL for the diffuse stage. */
void sconce_demand_enough(const verification *run, const light_result *results,
                          const pixel_census *census);

#endif
