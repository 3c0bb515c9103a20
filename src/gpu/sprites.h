/* The passes that draw a frame's quads. */
#ifndef SCONCE_GPU_SPRITES_H
#define SCONCE_GPU_SPRITES_H

#include "gpu/builder.h"
#include "prepare/prepared.h"

/* Each adds one pass and its one mesh, and returns its target. */
size_t sconce_add_diffuse_pass(gpu_builder *builder, const sconce_frame *frame);
size_t sconce_add_normal_pass(gpu_builder *builder, const prepared_frame *prepared);

#endif
