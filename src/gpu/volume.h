/* The part of a rectangle that one edge may hide from a lamp at the origin, or from a sun. Cutting
 * it out here, in binary64, leaves the driver nothing to clip, so neighbouring volumes meet with no
 * crack. */
#ifndef SCONCE_GPU_VOLUME_H
#define SCONCE_GPU_VOLUME_H

#include "core/geometry.h"

/* Convex. A rectangle's four corners, and room for what five cuts add. */
typedef struct shadow_volume {
    point corners[16];
    int32_t count;
} shadow_volume;

shadow_volume sconce_whole_volume(point low, point high);

/* For a point source. b is clockwise from a on screen, by less than half a turn. */
void sconce_cut_to_shadow(shadow_volume *volume, point a, point b);

/* For a source anywhere within `radius`. It keeps at least `margin` more on every side. */
void sconce_cut_to_penumbra(shadow_volume *volume, point a, point b, double radius, double margin);

/* A sun's light travels along the unit vector `way`, and shades `length` behind an edge, or without
 * end if that is 0. Its rays may lie `radius` aside, and slant by `spread`. */
typedef struct sun_rays {
    point way;
    double length, radius, spread;
} sun_rays;

/* The same two cuts for a sun. For the first, b is clockwise from a as the sun sees them. */
void sconce_cut_to_sun_shadow(shadow_volume *volume, point a, point b, sun_rays sun);
void sconce_cut_to_sun_penumbra(shadow_volume *volume, point a, point b, sun_rays sun,
                                double margin);

/* Drops the parts of an edge that lie farther along it than `reach`, which would cost a shader its
 * precision. An end within reach keeps its bits. */
void sconce_shorten_edge(point *a, point *b, double reach);

/* The same for the parts whose y is further than `reach` from 0. False if nothing is left. */
bool sconce_narrow_edge(point *a, point *b, double reach);

#endif
