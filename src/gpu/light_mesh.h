/* The lights' vertices. */
#ifndef SCONCE_GPU_LIGHT_MESH_H
#define SCONCE_GPU_LIGHT_MESH_H

#include "gpu/builder.h"
#include "prepare/prepared.h"

/* Adds a mesh whose quad number i is the frame's light number i, and returns its index. */
size_t sconce_add_light_mesh(gpu_builder *builder, const prepared_frame *prepared);

#endif
