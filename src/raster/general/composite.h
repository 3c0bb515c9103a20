/* The composite for any buffer: the definition's own steps, over vectors. */
#ifndef SCONCE_RASTER_GENERAL_COMPOSITE_H
#define SCONCE_RASTER_GENERAL_COMPOSITE_H

#include "raster/composite.h"
#include "raster/kernels.h"

INLINE void light_under(const composite_job *job, int32_t x, int32_t y, real light[3]) {
    if (job->filtered_for)
        look_light_up(job->filtered_for, job->light, counting_reals(x), real_of(y), light);
    else
        read_light(job->coding, job->light, x, y, greater_int(job->box.right - x, 0), light);
}

INLINE vd lit_channel(const composite_job *job, vd diffuse, real light) {
    return (vd)ready_to_truncate(unrounded_output((real)diffuse, light, job->scale, job->curve),
                                 255);
}

/* For `count` pixels from x on, which is up to LANES. */
INLINE void multiply_vector(const composite_job *job, int32_t x, int32_t y, int32_t count) {
    const vi colors = vi_load_first(row_of(job->diffuse, y) + 4 * x, count);
    real low[3], high[3];
    light_under(job, x, y, low);
    light_under(job, x + REAL_LANES, y, high);
    vi pixels = vi_all(OPAQUE);
#pragma GCC unroll 3
    for (int32_t c = 0; c < 3; c++) {
        const vi diffuse = vi_and(vi_right(colors, 8 * c), vi_all(255));
        const vd white = vd_all(255);
        const vi codes =
            vi_truncated(lit_channel(job, job->is_white ? white : vd_low(diffuse), low[c]),
                         lit_channel(job, job->is_white ? white : vd_high(diffuse), high[c]));
        pixels = vi_or(pixels, vi_left(codes, 8 * c));
    }
    vi_store_first(row_of(job->final, y) + 4 * x, count, pixels);
}

/* It takes copies, which no store of a pixel can change. */
INLINE void multiply_rows(composite_job job, light_coding coding) {
    job.coding = &coding;
    for (int32_t y = job.box.top; y < job.box.bottom; y++) {
        int32_t x = job.box.left;
        for (; x + LANES <= job.box.right; x += LANES)
            multiply_vector(&job, x, y, LANES);
        if (x < job.box.right)
            multiply_vector(&job, x, y, job.box.right - x);
    }
}

static void multiply_in_reals(const composite_job *job) {
    if (job->coding->format != SCONCE_FORMAT_IDEAL || job->filtered_for || job->curve.is_used) {
        multiply_rows(*job, *job->coding);
        return;
    }
    /* Engines' frames get loops without branches, by having what is known set as constants. */
    composite_job usual = *job;
    usual.filtered_for = NULL;
    usual.curve.is_used = false;
    const light_coding ideal = {.format = SCONCE_FORMAT_IDEAL};
    if (usual.is_white) {
        usual.scale = 1;
        multiply_rows(usual, ideal);
    } else {
        multiply_rows(usual, ideal);
    }
}

#endif
