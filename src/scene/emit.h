/* The quads and lights that one layer gives a frame. */
#ifndef SCONCE_SCENE_EMIT_H
#define SCONCE_SCENE_EMIT_H

#include "scene/contents.h"

/* Receives the quads and lights. While its arrays are NULL it only counts them, so that a first run
 * can find how much room a second needs. Counting stops just past a limit. */
typedef struct sink {
    sconce_quad *quads;
    size_t quad_count;
    sconce_light *lights;
    size_t light_count;
} sink;

/* Only the size and camera of `frame` matter. */
void sconce_emit_layer(const layer *drawn, const sconce_frame *frame, float time, sink *out);

/* Where a layer lies in the world at this time, once parallax has moved it. */
sconce_vec2 sconce_layer_position(const layer *drawn, const sconce_frame *frame, float time);

#endif
