/* The row path, which takes any light into any buffer. It is the definition itself, compiled for
 * vectors, so it needs no error bound. */
#ifndef SCONCE_RASTER_VECTOR_ROWS_H
#define SCONCE_RASTER_VECTOR_ROWS_H

#include "raster/vector/reals.h"

#include "light/evaluate.h"
#include "raster/kernels.h"
#include "raster/store.h"

enum { RUN_PIXELS = RUN_LENGTH * REAL_LANES };

/* One light on its way into the buffer. */
typedef struct row_light {
    const prepared_frame *prepared;
    const prepared_light *light;
    size_t index;
    double gain[3];
    canvas buffer;
} row_light;

/* The part of row y of `box` that the light may reach, from a whole vector's start. */
INLINE pixel_box lit_part(const row_light *job, pixel_box box, int32_t y) {
    const prepared_light *light = job->light;
    const point pixel = job->prepared->light_pixel;
    const double dy = light_point(job->prepared, 0, y).y - light->centre.y;
    const double half_width = sqrt(greater(light->radius * light->radius - dy * dy, 0)) + 1;
    const int32_t left =
        first_centre_from((light->centre.x - half_width) / pixel.x, box.left, box.right);
    return (pixel_box){
        left & -REAL_LANES, y,
        first_centre_from((light->centre.x + half_width) / pixel.x, box.left, box.right), y + 1};
}

INLINE void blend_codes(const row_light *job, const light_run *run, int32_t left, int32_t y) {
    const light_coding coding = job->prepared->coding;
    const uint32_t bits = (uint32_t)field_bits(&coding), field = (1U << bits) - 1;
    const int32_t width = job->prepared->light_buffer.right;
    double offsets[DITHER_SIDE + REAL_LANES] = {0};
    for (int32_t x = 0; coding.dither && x < DITHER_SIDE + REAL_LANES; x++)
        offsets[x] = dither_offset(dither_phase(job->index), x, y);
    uint8_t *row = row_of(job->buffer, y);
    for (int32_t i = 0, x = left; i < run->count; i++, x += REAL_LANES) {
        const real_word before = load_words(row + 4 * x, width - x);
        const real offset = load_reals(offsets + x % DITHER_SIDE);
        real_word after = before & spare_bits(&coding);
        for (uint32_t c = 0; c < 3; c++)
            after |= blended_code(coding.largest[c], before >> c * bits & field,
                                  job->gain[c] * product_at(run, i, (int32_t)c), offset)
                     << c * bits;
        store_words(row + 4 * x, width - x, after);
    }
}

INLINE void blend_values(const row_light *job, const light_run *run, int32_t left, int32_t y) {
    const light_coding coding = job->prepared->coding;
    for (int32_t c = 0; c < 3; c++) {
        double *values = light_values(job->buffer, y, c) + left;
        for (int32_t i = 0; i < run->count; i++, values += REAL_LANES)
            store_reals(values, blended_value(&coding, load_reals(values),
                                              job->gain[c] * product_at(run, i, c)));
    }
}

/* A vector may take in pixels that the light does not reach, whose share is 0. */
static void draw_run(const row_light *job, int32_t left, int32_t right, int32_t y) {
    light_run run;
    run.y = light_point(job->prepared, 0, y).y;
    run.count = (right - left + REAL_LANES - 1) / REAL_LANES;
    for (int32_t i = 0; i < run.count; i++)
        run.x[i] = (counting_reals(left + i * REAL_LANES) + 0.5) * job->prepared->light_pixel.x;
    evaluate_light(job->light, &run);
    if (has_codes(&job->prepared->coding))
        blend_codes(job, &run, left, y);
    else
        blend_values(job, &run, left, y);
}

/* Blends one light into the pixels of `box`. */
static void draw_by_rows(const prepared_frame *prepared, size_t index, pixel_box box,
                         canvas buffer) {
    row_light job = {prepared, &prepared->lights[index], index, {0}, buffer};
    for (int32_t c = 0; c < 3; c++)
        job.gain[c] = gain_of(&prepared->coding, job.light, c);
    for (int32_t y = box.top; y < box.bottom; y++) {
        const pixel_box lit = lit_part(&job, box, y);
        for (int32_t x = lit.left; x < lit.right; x += RUN_PIXELS)
            draw_run(&job, x, lesser_int(x + RUN_PIXELS, lit.right), y);
    }
}

#endif
