/* Draws of one triangle that covers the whole target. */
#ifndef SCONCE_GPU_COVER_H
#define SCONCE_GPU_COVER_H

#include "gpu/builder.h"

/* Adds such a draw to the last pass. `draw` needs no mesh and no corners. */
void sconce_draw_cover(gpu_builder *builder, sconce_gpu_draw draw);

/* Adds a pass that copies a texture's colours, whether that is a target or an image, to the pass's
 * own target, which has the same size. */
void sconce_add_copy_pass(gpu_builder *builder, sconce_gpu_pass pass, size_t texture);

/* Adds a draw to the last pass that lifts every value below 0 to 0. */
void sconce_lift_to_zero(gpu_builder *builder);

#endif
