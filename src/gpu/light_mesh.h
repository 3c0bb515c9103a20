/* The lights' vertices. */
#ifndef SCONCE_GPU_LIGHT_MESH_H
#define SCONCE_GPU_LIGHT_MESH_H

#include "gpu/builder.h"
#include "prepare/prepared.h"

/* Adds a mesh whose quad number i is the frame's light number i, and returns its index. */
size_t sconce_add_light_mesh(gpu_builder *builder, const prepared_frame *prepared);

/* The light buffer's pixels that a light's quad may cover. The box is a pixel wider than the light,
 * for a driver that moves its corners. */
static inline pixel_box box_round_light(const prepared_frame *prepared, size_t index) {
    const pixel_box lit = prepared->light_boxes[index];
    return box_overlap((pixel_box){lit.left - 1, lit.top - 1, lit.right + 1, lit.bottom + 1},
                       prepared->light_buffer);
}

/* A box of the light buffer, counted from the bottom as GL counts. */
static inline sconce_rect scissor_of(const prepared_frame *prepared, pixel_box box) {
    return (sconce_rect){box.left, prepared->light_buffer.bottom - box.bottom, box.right - box.left,
                         box.bottom - box.top};
}

#endif
