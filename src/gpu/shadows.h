/* What is drawn before a light that casts shadows. A hard one's volumes mark the light buffer's
 * stencil. A soft one's are added up in masks, as how much of the source each pixel cannot see. */
#ifndef SCONCE_GPU_SHADOWS_H
#define SCONCE_GPU_SHADOWS_H

#include "gpu/builder.h"
#include "prepare/prepared.h"

enum { MASK_COUNT = 4 };

/* The volumes of all hard lights, or of all soft ones. */
typedef struct volume_mesh {
    float *vertices;
    size_t vertex_count, room;
    size_t mesh; /* added with the first vertices */
} volume_mesh;

/* Start with all but the first three zeroed. To go on in another target, set `mark` to 0 too. */
typedef struct shadow_drawer {
    gpu_builder *builder;
    const prepared_frame *prepared;
    size_t light_target;
    volume_mesh hard, soft;
    size_t volume_program, penumbra_programs[2]; /* for a lamp, and for a sun */
    bool has_penumbra_program[2];
    uint8_t mark;
    sconce_gpu_sampler masks[MASK_COUNT];
} shadow_drawer;

/* Both return false if nothing can hide the light, and leave a pass into the light buffer last.
 * After the first, its shadows are where the stencil equals `mark`; after the second, in `masks`.
 */
bool sconce_mark_hard_shadows(shadow_drawer *drawer, size_t light);
bool sconce_mask_soft_shadows(shadow_drawer *drawer, size_t light);

/* Hands the meshes to the list. */
void sconce_finish_shadows(shadow_drawer *drawer);

#endif
