/* The lights' vertices. */
#ifndef SCONCE_GPU_LIGHT_MESH_H
#define SCONCE_GPU_LIGHT_MESH_H

#include "gpu/builder.h"
#include "prepare/prepared.h"

/* Adds a mesh whose quad number i is the frame's light number i, and returns its index. */
size_t sconce_add_light_mesh(gpu_builder *builder, const prepared_frame *prepared);

/* One of the light's colours, times a number and over the buffer's scale. */
sconce_color sconce_color_to_draw(const sconce_frame *frame, const sconce_light *light,
                                  sconce_color given, double times);

#endif
