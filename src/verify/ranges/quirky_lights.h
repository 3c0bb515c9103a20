/* Draws the light buffer of a pipeline that blends or drops its lights wrongly, which the renderer
 * cannot do. A captured pixel that agrees with it is known to be in range, which saves working out
 * that range. */
#ifndef SCONCE_VERIFY_RANGES_QUIRKY_LIGHTS_H
#define SCONCE_VERIFY_RANGES_QUIRKY_LIGHTS_H

#include "simd/dispatch.h"
#include "verify/ranges/pipeline.h"

typedef struct quirky_drawing {
    const pipeline *gpu;
    const sconce_image *buffer;
} quirky_drawing;

typedef struct quirky_kernel {
    /* A step of a watched loop over the buffer's strips. Its context is a quirky_drawing. */
    void (*draw_strip)(void *context, size_t strip, int32_t worker);
} quirky_kernel;

DECLARE_PER_ISA(quirky_kernel, sconce_quirky_kernel);

/* It takes a full-size buffer of bytes that adds its lights, and lights whose footprints are discs.
 */
static inline bool can_draw_quirky_lights(const pipeline *gpu) {
    const prepared_frame *prepared = gpu->lights->prepared;
    const light_coding *coding = &prepared->coding;
    for (size_t i = 0; i < prepared->frame->light_count; i++)
        if (shape_of(&prepared->lights[i])->is_square)
            return false;
    return is_simply_lit(prepared) && coding->format == SCONCE_FORMAT_RGB8 &&
           coding->blend == SCONCE_BLEND_ADD && !coding->dither &&
           !has_smaller_light_buffer(prepared) && !has_normal_quirk(&gpu->quirks.normals);
}

#endif
