/* The passes that turn the layers' buffers into the final picture. */
#ifndef SCONCE_GPU_COMPOSITE_H
#define SCONCE_GPU_COMPOSITE_H

#include "gpu/builder.h"
#include "prepare/prepared.h"

/* `layers` has an entry for main and for each other layer. */
void sconce_add_composite(gpu_builder *builder, const prepared_frame *prepared,
                          const layer_textures *layers);

#endif
