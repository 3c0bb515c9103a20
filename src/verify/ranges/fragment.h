/* What one light's quad may give at one pixel, before it is blended. */
#ifndef SCONCE_VERIFY_RANGES_FRAGMENT_H
#define SCONCE_VERIFY_RANGES_FRAGMENT_H

#include "verify/ranges/pipeline.h"

/* A point of the screen that takes light. Zero the rest: its normals are found when first needed.
 */
typedef struct lit_point {
    point at;
    bool seams;
    bool has_read_normals;
    surface_intervals surface;
} lit_point;

typedef struct fragment {
    light_intervals factors;
    sconce_blend blend;
    double alpha; /* what multiplies its products, if it is blended by alpha */
    bool drawn_surely;
    bool on_crack; /* it may be left out, or drawn twice */
} fragment;

/* False if the light cannot be drawn there. */
bool sconce_shade(const pipeline *gpu, size_t index, lit_point *place, fragment *made);

#endif
