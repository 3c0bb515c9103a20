#ifndef SCONCE_GPU_PASSES_H
#define SCONCE_GPU_PASSES_H

#include "gpu/builder.h"

/* Adds the frame's whole list. The builder starts with only `most_indexed_quads` set. Free it even
 * if this fails. */
bool sconce_build_passes(gpu_builder *builder, const sconce_frame *frame, sconce_error *error);

#endif
