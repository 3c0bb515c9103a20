/* How far a correct engine's shadow may be from the definition's.
 *
 * Ranges allow anything from hidden to whole wherever a shadow is in doubt, which for a light on an
 * edge is everywhere. Real engines differ in only a few ways, and this is what those come to. */
#ifndef SCONCE_VERIFY_VOUCH_SHADOW_LEEWAY_H
#define SCONCE_VERIFY_VOUCH_SHADOW_LEEWAY_H

#include "verify/ranges/pipeline.h"

/* The directions in which a source may be moved off an edge. A set of them has a bit for each. */
enum { SIDES = 8 };
typedef uint8_t side_set;

/* Whether it casts shadows from so near an edge that a GPU may take it to be on either side. */
bool sconce_light_is_on_edge(const pipeline *gpu, size_t light);

/* By the definition such a light shines to both sides, while an engine may put it on one. These are
 * the sides that are in the open, and not inside the occluder. A light on no edge has none. */
side_set sconce_open_sides(const pipeline *gpu, size_t light);

/* Shares of the light as it would be with no shadow. */
typedef struct shadow_leeway {
    double defined;          /* what the definition leaves of it */
    double darker, brighter; /* how much less an engine may leave, and how much more */
    bool is_behind;          /* the point is dark if the light is on one of the given sides */
} shadow_leeway;

/* At a point of the screen. The light is taken to be on any of `sides`, or with none where it is.
 */
shadow_leeway sconce_shadow_leeway(const pipeline *gpu, size_t light, side_set sides, point at);

#endif
