/* The quads and lights that one layer gives a frame. */
#ifndef SCONCE_SCENE_EMIT_H
#define SCONCE_SCENE_EMIT_H

#include "scene/contents.h"

/* Collects them, or only counts while the arrays are NULL. Counts stop just past their limits. */
typedef struct sink {
    sconce_quad *quads;
    size_t quad_count;
    sconce_light *lights;
    size_t light_count;
} sink;

/* Only the size and camera of `frame` matter. */
void sconce_emit_layer(const layer *drawn, const sconce_frame *frame, float time, sink *out);

/* With its parallax. */
sconce_vec2 sconce_layer_position(const layer *drawn, const sconce_frame *frame, float time);

#endif
