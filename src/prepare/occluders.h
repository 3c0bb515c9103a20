/* From a frame's occluders to edges. */
#ifndef SCONCE_PREPARE_OCCLUDERS_H
#define SCONCE_PREPARE_OCCLUDERS_H

#include "light/shadow.h"

/* An occluder that has been checked, ready to give its edges. */
typedef struct outline {
    const sconce_occluder *occluder;
    turn rotation;
    size_t point_count, edge_count;
    int32_t facing;
} outline;

outline sconce_outline_of(const sconce_occluder *occluder);
edge sconce_outline_edge(const outline *shape, size_t index);

/* Checks the occluders, whose list has been checked. */
bool sconce_check_occluders(const sconce_frame *frame, sconce_error *error);

/* Level and upright edges that touch in one line become one, which changes no pixel. Free the tree
 * even if this fails. */
bool sconce_gather_edges(const sconce_frame *frame, edge_tree *tree, sconce_error *error);

/* The occluder that hides most of the source; of equals, the nearest. -1 if none hides any. */
int64_t sconce_hiding_occluder(const sconce_frame *frame, shadow_source source, point target);

#endif
