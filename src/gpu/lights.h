/* The passes that fill each layer's light buffer. */
#ifndef SCONCE_GPU_LIGHTS_H
#define SCONCE_GPU_LIGHTS_H

#include "gpu/builder.h"
#include "prepare/prepared.h"

/* Gives each layer its `light`, and a light-only one its `weights`. `normals` is the normal
 * buffer's target, if the frame has one. */
void sconce_add_light_passes(gpu_builder *builder, const prepared_frame *prepared, size_t normals,
                             layer_textures *layers);

#endif
