/* A driver cuts a quad that crosses the frame's edge into several triangles. One that rasterises
 * in floating point, as softpipe does, may give a pixel exactly on a cut to both or to neither. */
#ifndef SCONCE_VERIFY_ENVELOPE_CRACK_H
#define SCONCE_VERIFY_ENVELOPE_CRACK_H

#include "core/geometry.h"

/* Whether `at` is within `tolerance` of a line that could be such a cut. All are on screen. */
bool sconce_is_on_cut(const point corners[4], pixel_box frame, point at, double tolerance);

#endif
