/* The passes that fill the light buffer. */
#ifndef SCONCE_GPU_LIGHTS_H
#define SCONCE_GPU_LIGHTS_H

#include "gpu/builder.h"
#include "prepare/prepared.h"

/* A light's quad in the world, with its colour over the buffer's scale. */
void sconce_light_corners(const sconce_frame *frame, const sconce_light *light,
                          sconce_vertex corners[4]);

/* Returns their target. `normals` is the normal buffer's, if the frame has one. */
size_t sconce_add_light_passes(gpu_builder *builder, const prepared_frame *prepared,
                               size_t normals);

#endif
