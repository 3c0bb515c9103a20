/* A reference for the light passes that the renderer cannot draw: those with a quirk. It is drawn
 * in binary32, whose errors are far inside a loose store and a vertex's movement. */
#ifndef SCONCE_VERIFY_RANGES_ODD_LIGHTS_H
#define SCONCE_VERIFY_RANGES_ODD_LIGHTS_H

#include "core/progress.h"
#include "verify/ranges/pipeline.h"

/* Whether what it draws is inside this pipeline's ranges, if they hold any reference. */
bool sconce_can_draw_odd_lights(const pipeline *gpu);

/* Draws the whole light buffer. */
void sconce_draw_odd_lights(const pipeline *gpu, watched_search *watch, const sconce_image *buffer);

#endif
