/* The textures and the numbers that one draw of a light hands to its factors' GLSL. */
#ifndef SCONCE_GPU_LIGHT_INPUTS_H
#define SCONCE_GPU_LIGHT_INPUTS_H

#include "gpu/light_shader.h"
#include "gpu/shadows.h"

typedef struct light_inputs {
    sconce_gpu_sampler samplers[4 + MASK_COUNT]; /* one is spare, for the blend */
    sconce_gpu_uniform uniforms[5];
    size_t sampler_count, uniform_count;
} light_inputs;

/* For the light of this index, in the frame or the layer whose shadows `drawer` draws. `normals` is
 * the normal buffer's texture. */
light_inputs sconce_light_inputs(const shadow_drawer *drawer, size_t index, shadow_drawing shadows,
                                 size_t normals);

#endif
