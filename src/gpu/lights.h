/* The passes that fill the light buffer. */
#ifndef SCONCE_GPU_LIGHTS_H
#define SCONCE_GPU_LIGHTS_H

#include "gpu/builder.h"

/* A light's quad in the world, with its colour over the buffer's scale. */
void sconce_light_corners(const sconce_frame *frame, const sconce_light *light,
                          sconce_vertex corners[4]);

/* Returns their target. */
size_t sconce_add_light_passes(gpu_builder *builder, const sconce_frame *frame);

#endif
