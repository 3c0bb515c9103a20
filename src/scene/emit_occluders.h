/* The occluders that one layer gives a frame. */
#ifndef SCONCE_SCENE_EMIT_OCCLUDERS_H
#define SCONCE_SCENE_EMIT_OCCLUDERS_H

#include "scene/contents.h"

/* Receives the occluders, and the points and names that those of a grid's cells point to. While its
 * arrays are NULL it only counts, and the count of points stops just past its limit. */
typedef struct occluder_sink {
    sconce_occluder *occluders;
    sconce_vec2 *points;
    char *names;
    size_t count, point_count, name_bytes;
} occluder_sink;

/* Only the size and camera of `frame` matter. */
void sconce_emit_occluders(const layer *drawn, const sconce_frame *frame, float time,
                           const corridor_list *corridors, occluder_sink *out);

#endif
