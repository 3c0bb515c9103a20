/* How the lighting that a game means has changed. */
#ifndef SCONCE_GOLDEN_LIGHTING_H
#define SCONCE_GOLDEN_LIGHTING_H

#include "golden/changes.h"

/* The two frames show the same place. */
void sconce_compare_lighting(comparison *job);

#endif
