/* The passes that fill the light buffer. */
#ifndef SCONCE_GPU_LIGHTS_H
#define SCONCE_GPU_LIGHTS_H

#include "gpu/builder.h"
#include "prepare/prepared.h"

/* Returns their target. `normals` is the normal buffer's, if the frame has one. */
size_t sconce_add_light_passes(gpu_builder *builder, const prepared_frame *prepared,
                               size_t normals);

#endif
