/* The row path, which takes any light into any buffer. It is the definition itself, compiled for
 * vectors, so it needs no error bound. */
#ifndef SCONCE_RASTER_VECTOR_ROWS_H
#define SCONCE_RASTER_VECTOR_ROWS_H

#include "raster/vector/reals.h"

#include "light/evaluate.h"
#include "raster/store.h"
#include "raster/vector/shadows.h"

_Static_assert(sizeof(formula_stack) <= FORMULA_SCRATCH_SIZE, "a workspace holds the stack");

/* One light on its way into the buffer. Its vectors wait in a run, from any of its rows. */
typedef struct row_light {
    const prepared_frame *prepared;
    const prepared_light *light;
    size_t index;
    canvas buffer;
    formula_stack *stack;
    int32_t x[RUN_LENGTH], y[RUN_LENGTH]; /* each vector's first pixel */
    light_run run;
} row_light;

INLINE real dither_offsets(int32_t phase, int32_t x, int32_t y) {
    double offsets[REAL_LANES];
    for (int32_t lane = 0; lane < REAL_LANES; lane++)
        offsets[lane] = dither_offset(phase, x + lane, y);
    return load_reals(offsets);
}

INLINE void blend_codes(const row_light *job, const light_coding *coding, sconce_blend blend,
                        uint32_t bits, const double gain[3]) {
    const int32_t width = job->prepared->light_buffer.right;
    const canvas buffer = job->buffer;
    const real *const product[3] = {job->run.product[0], job->run.product[1], job->run.product[2]};
    FOR_RUN(&job->run) {
        const int32_t x = job->x[i], y = job->y[i];
        const real offset =
            coding->dither ? dither_offsets(dither_phase(job->index), x, y) : real_of(0);
        uint8_t *words = row_of(buffer, y) + 4 * x;
        const real_word before = load_words(words, width - x);
        real_word after = before & UINT32_MAX << 3 * bits;
#pragma GCC unroll 3
        for (uint32_t c = 0; c < 3; c++)
            after |=
                blended_code(blend, coding->largest[c], before >> c * bits & ((1U << bits) - 1),
                             gain[c] * product[c][i], offset)
                << c * bits;
        store_words(words, width - x, after);
    }
}

INLINE void blend_values(const row_light *job, const light_coding *coding, const double gain[3]) {
    const canvas buffer = job->buffer;
    FOR_RUN(&job->run) {
#pragma GCC unroll 3
        for (int32_t c = 0; c < 3; c++) {
            double *values = light_values(buffer, job->y[i], c) + job->x[i];
            store_reals(values, blended_value(coding, load_reals(values),
                                              gain[c] * job->run.product[c][i]));
        }
    }
}

static void flush_run(row_light *job) {
    const light_coding coding = job->prepared->coding;
    const double gain[3] = {gain_of(&coding, job->light, 0), gain_of(&coding, job->light, 1),
                            gain_of(&coding, job->light, 2)};
    evaluate_light(job->light, &job->run, job->stack);
    if (!has_codes(&coding))
        blend_values(job, &coding, gain);
    else if (coding.blend == SCONCE_BLEND_ADD && field_bits(&coding) == 8) /* as constants */
        blend_codes(job, &coding, SCONCE_BLEND_ADD, 8, gain);
    else
        blend_codes(job, &coding, coding.blend, (uint32_t)field_bits(&coding), gain);
    job->run.count = 0;
}

/* The normal buffer's pixels under the light buffer's, from (x, y) on. */
INLINE real_word normals_from(const prepared_frame *prepared, real screen_x, int32_t x, int32_t y) {
    const sconce_image *normals = &prepared->normals;
    const uint8_t *row = sconce_image_at(normals, 0, frame_pixel(light_point(prepared, 0, y).y));
    if (prepared->light_buffer.right == normals->width)
        return load_words(row + 4 * x, normals->width - x);
    return gather_words(
        row, 4.0 * real_min(real_floor(screen_x + TIE_MARGIN), real_of(normals->width - 1)));
}

/* The part of row y of `box` that the light may reach. Without a picture that is where the row
 * crosses the ellipse |u| = 1. */
INLINE pixel_box lit_part(const row_light *job, pixel_box box, int32_t y) {
    const prepared_light *light = job->light;
    const light_shape *shape = shape_of(light);
    if (shape->picture.pixels)
        return box;
    const point along = {shape->x_axis.x, shape->y_axis.x},
                down = {shape->x_axis.y, shape->y_axis.y};
    const double dy = light_point(job->prepared, 0, y).y - light->centre.y;
    const double per_square = 1 / (along.x * along.x + along.y * along.y);
    const double clearance = dy * side((point){0, 0}, along, down);
    const double middle = light->centre.x - dy * (along.x * down.x + along.y * down.y) * per_square;
    const double squared = light->radius * light->radius - clearance * clearance * per_square;
    const double half_width = sqrt(greater(squared, 0) * per_square) + 1;
    const double per_pixel = 1 / job->prepared->light_pixel.x;
    box.left = first_centre_from((middle - half_width) * per_pixel, box.left, box.right);
    box.right = first_centre_from((middle + half_width) * per_pixel, box.left, box.right);
    return box;
}

/* Blends one light into the pixels of `box`, which lies within one strip. A vector may take in
 * pixels that the light does not reach, whose share is 0. */
static void draw_by_rows(const prepared_frame *prepared, size_t index, pixel_box box,
                         light_workspace *workspace, canvas buffer) {
    if (box_is_empty(box))
        return;
    const light_shape *shape = shape_of(&prepared->lights[index]);
    const bool has_shadows = shape->shadow > 0, skips_hidden = shape->shadow == 1;
    const shadow_map shadows =
        has_shadows ? draw_shadow_map(prepared, shape->source, box, workspace) : (shadow_map){0};
    row_light job;
    job.prepared = prepared;
    job.light = &prepared->lights[index];
    job.index = index;
    job.buffer = buffer;
    job.stack = workspace->formula_scratch;
    light_run *run = &job.run;
    run->count = 0;
    run->has_normals = shape->height > 0 && prepared->normals.pixels;
    for (int32_t y = box.top; y < box.bottom; y++) {
        const pixel_box lit = lit_part(&job, box, y);
        for (int32_t x = lit.left & -REAL_LANES; x < lit.right; x += REAL_LANES) {
            if (skips_hidden && is_all_blocked(blocked_at(&shadows, x, y)))
                continue;
            const int32_t i = run->count++;
            job.x[i] = x;
            job.y[i] = y;
            run->x[i] = (counting_reals(x) + 0.5) * prepared->light_pixel.x;
            run->y[i] = real_of(light_point(prepared, 0, y).y);
            if (has_shadows)
                run->hidden[i] = hidden_at(&shadows, x, y);
            if (run->has_normals)
                run->normal[i] = normals_from(prepared, run->x[i], x, y);
            if (run->count == RUN_LENGTH)
                flush_run(&job);
        }
    }
    flush_run(&job);
}

#endif
