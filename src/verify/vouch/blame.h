/* Fails a capture that fits its ranges, for the lights that it gets wrong inside them. */
#ifndef SCONCE_VERIFY_VOUCH_BLAME_H
#define SCONCE_VERIFY_VOUCH_BLAME_H

#include "verify/vouch/each_light.h"

/* Names the lights that are missing or altered, if there are any. */
bool sconce_blame_lights(const verification *run, const light_result *results);

/* If a missing light lies on an occluder's edge, the port may be right and the level at fault, so
 * the verdict says that. */
void sconce_point_out_edges(const verification *run);

#endif
