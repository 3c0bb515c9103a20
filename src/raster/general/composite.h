/* The composite for any buffer: the definition's own steps, over vectors. */
#ifndef SCONCE_RASTER_GENERAL_COMPOSITE_H
#define SCONCE_RASTER_GENERAL_COMPOSITE_H

#include "raster/composite.h"
#include "raster/kernels.h"

INLINE real_word lit_pixels(const composite_job *job, real_word colors, const real light[3]) {
    real_word pixels = (real_word){0} + OPAQUE;
    for (uint32_t c = 0; c < 3; c++)
        pixels |= rounded_up_to(unrounded_output(real_of_word(colors >> 8 * c & 255), light[c],
                                                 job->scale, job->curve),
                                255)
                  << 8 * c;
    return pixels;
}

INLINE void multiply_reals(const composite_job *job, int32_t x, int32_t y) {
    const real_word colors = load_words(row_of(job->diffuse, y) + 4 * x, job->box.right - x);
    real light[3];
    if (job->filtered_for)
        look_light_up(job->filtered_for, job->light, counting_reals(x), real_of(y), light);
    else
        read_light(job->coding, job->light, x, y, job->box.right - x, light);
    store_words(row_of(job->final, y) + 4 * x, job->box.right - x, lit_pixels(job, colors, light));
}

static void multiply_in_reals(const composite_job *given) {
    const light_coding coding = *given->coding; /* copies, which no store of a pixel can change */
    composite_job job = *given;
    job.coding = &coding;
    for (int32_t y = job.box.top; y < job.box.bottom; y++)
        for (int32_t x = 0; x < job.box.right; x += REAL_LANES)
            multiply_reals(&job, x, y);
}

#endif
