/* Whether a capture has a step where a soft shadow's edge should be. The step may lie anywhere
 * within the shadow margin, so this walks across the edge, and asks only how the light changes. */
#ifndef SCONCE_VERIFY_VOUCH_EDGE_STEPS_H
#define SCONCE_VERIFY_VOUCH_EDGE_STEPS_H

#include "verify/ranges/pipeline.h"

/* Exact pipelines that differ in their shadows. */
typedef struct edge_pictures {
    const sconce_image *capture;
    size_t light;
    const pipeline *soft;
    const pipeline *hard, *unshaded; /* in this light alone */
    const pipeline *all_hard;
} edge_pictures;

typedef enum edge_kind { EDGE_UNCLEAR, EDGE_STEP, EDGE_GRADUAL } edge_kind;

/* `at` is on the hard shadow's edge, in the capture's pixels, and `along` is that edge's direction.
 * It is unclear where the light is faint, the penumbra is narrow, or another one crosses it. */
edge_kind sconce_edge_kind_at(const edge_pictures *pictures, point at, point along);

#endif
