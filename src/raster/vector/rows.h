/* The row path, which takes any light into any buffer. It is the definition itself, compiled for
 * vectors, so it needs no error bound. */
#ifndef SCONCE_RASTER_VECTOR_ROWS_H
#define SCONCE_RASTER_VECTOR_ROWS_H

#include "raster/vector/reals.h"

#include "light/evaluate.h"
#include "raster/store.h"
#include "raster/vector/shadows.h"

_Static_assert(sizeof(formula_stack) <= FORMULA_SCRATCH_SIZE, "a workspace holds the stack");

/* One light in one strip. A vector may take in pixels that it does not reach, whose share is 0. */
typedef struct lit_strip {
    const prepared_frame *prepared;
    const prepared_light *light;
    size_t index;
    double gain[3];
    pixel_box box;                               /* starts on a whole vector */
    int32_t left[STRIP_ROWS], right[STRIP_ROWS]; /* its part of each row, by y % STRIP_ROWS */
    shadow_map shadows;                          /* zeroed if it casts none */
    light_workspace *workspace;
    canvas buffer;
    bool is_estimate; /* of `ideal`, which the buffer holds in place of its values */
} lit_strip;

/* Without a picture, a light's part of a row is where that crosses the ellipse |u| = 1. */
INLINE void find_lit_parts(lit_strip *strip, pixel_box box) {
    const prepared_light *light = strip->light;
    const light_shape *shape = shape_of(light);
    const point along = {shape->x_axis.x, shape->y_axis.x},
                down = {shape->x_axis.y, shape->y_axis.y};
    const double per_square = 1 / (along.x * along.x + along.y * along.y);
    const double slant = (along.x * down.x + along.y * down.y) * per_square;
    const double spread = side((point){0, 0}, along, down),
                 per_pixel = 1 / strip->prepared->light_pixel.x;
    for (int32_t top = box.top & -REAL_LANES; top < box.bottom; top += REAL_LANES) {
        const int32_t row = top % STRIP_ROWS;
        const real y = counting_reals(top);
        const real dy = (y + 0.5) * strip->prepared->light_pixel.y - light->centre.y;
        const real squared =
            light->radius * light->radius - dy * spread * (dy * spread) * per_square;
        const real middle = light->centre.x - dy * slant;
        const real half_width = shape->picture.pixels
                                    ? real_of(HUGE_VAL)
                                    : real_sqrt(real_max(squared, real_of(0)) * per_square) + 1.0;
        const real right = real_clamp((middle + half_width) * per_pixel + 0.5, box.left, box.right);
        const real_test in_box = is_equal(real_clamp(y, box.top, box.bottom - 1), y);
        store_words((uint8_t *)(strip->left + row), REAL_LANES,
                    truncated(real_clamp((middle - half_width) * per_pixel, box.left, box.right)));
        store_words((uint8_t *)(strip->right + row), REAL_LANES,
                    truncated(choose(in_box, right, real_of(0))));
    }
}

/* `box` is not empty, and lies within one strip. */
static void open_strip(lit_strip *strip, const prepared_frame *prepared, size_t index,
                       pixel_box box, light_workspace *workspace, canvas buffer) {
    *strip = (lit_strip){.prepared = prepared,
                         .light = &prepared->lights[index],
                         .index = index,
                         .box = {box.left & -LANES, box.top, box.right, box.bottom},
                         .workspace = workspace,
                         .buffer = buffer};
    for (int32_t c = 0; c < 3; c++)
        strip->gain[c] = gain_of(&prepared->coding, strip->light, c);
    find_lit_parts(strip, box);
    const light_shape *shape = shape_of(strip->light);
    if (shape->shadow > 0)
        strip->shadows = draw_shadow_map(prepared, shape->source, box, workspace);
}

INLINE bool needs_normals(const lit_strip *strip) {
    return shape_of(strip->light)->height > 0 && strip->prepared->normals.pixels;
}

/* The normal buffer's pixels under these points of the light buffer's row y. */
INLINE real_word normals_under(const prepared_frame *prepared, real screen_x, int32_t y) {
    const sconce_image *normals = &prepared->normals;
    return gather_words(
        sconce_image_at(normals, 0, frame_pixel(light_point(prepared, 0, y).y)),
        4.0 * real_min(real_floor(screen_x + TIE_MARGIN), real_of(normals->width - 1)));
}

__attribute__((noinline)) static void evaluate_run(const prepared_light *light, light_run *run,
                                                   const light_workspace *workspace) {
    evaluate_light(light, run, workspace->formula_scratch);
}

/* Vectors that wait for the definition, from any of the strip's rows. */
typedef struct vector_queue {
    light_run run;
    int32_t x[RUN_LENGTH], y[RUN_LENGTH]; /* each one's first pixel */
} vector_queue;

INLINE real dither_offsets(int32_t phase, int32_t x, int32_t y) {
    double offsets[REAL_LANES];
    for (int32_t lane = 0; lane < REAL_LANES; lane++)
        offsets[lane] = dither_offset(phase, x + lane, y);
    return load_reals(offsets);
}

INLINE real_word blended_words(const light_coding *coding, real_word before, const real shares[3],
                               real offset) {
    const uint32_t bits = (uint32_t)field_bits(coding);
    real_word after = before & spare_bits(coding);
#pragma GCC unroll 3
    for (uint32_t c = 0; c < 3; c++)
        after |= blended_code(coding->blend, coding->largest[c],
                              before >> c * bits & ((1U << bits) - 1), shares[c], offset)
                 << c * bits;
    return after;
}

INLINE void blend_codes(const lit_strip *strip, const vector_queue *queue) {
    const light_coding coding = strip->prepared->coding;
    const int32_t width = strip->prepared->light_buffer.right;
    const canvas buffer = strip->buffer;
    const light_run *run = &queue->run;
    const real *const product[3] = {run->product[0], run->product[1], run->product[2]};
    FOR_RUN(run) {
        const int32_t x = queue->x[i], y = queue->y[i];
        const real offset =
            coding.dither ? dither_offsets(dither_phase(strip->index), x, y) : real_of(0);
        const real shares[3] = {strip->gain[0] * product[0][i], strip->gain[1] * product[1][i],
                                strip->gain[2] * product[2][i]};
        uint8_t *words = row_of(buffer, y) + 4 * x;
        store_words(words, width - x,
                    blended_words(&coding, load_words(words, width - x), shares, offset));
    }
}

INLINE void blend_values(const lit_strip *strip, const vector_queue *queue) {
    const light_coding coding = strip->prepared->coding;
    const canvas buffer = strip->buffer;
    FOR_RUN(&queue->run) {
        const int32_t x = queue->x[i], y = queue->y[i];
#pragma GCC unroll 3
        for (int32_t c = 0; c < 3; c++) {
            const real value = blended_value(&coding, load_values(&coding, buffer, x, y, c),
                                             strip->gain[c] * queue->run.product[c][i]);
            if (coding.format == SCONCE_FORMAT_RGB16F)
                store_as_floats(light_halves(buffer, y, c) + x, value);
            else
                store_reals(light_values(buffer, y, c) + x, value);
        }
    }
}

/* The shares are exact, so the only error is in rounding the sums. */
INLINE void add_to_estimate(const lit_strip *strip, const vector_queue *queue) {
    const canvas buffer = strip->buffer;
    FOR_RUN(&queue->run) {
        const int32_t x = queue->x[i], y = queue->y[i];
        real largest = real_of(0);
#pragma GCC unroll 3
        for (int32_t c = 0; c < 3; c++) {
            float *const sums = estimate_row(buffer, y, c) + x;
            const real sum = load_floats(sums) + strip->gain[c] * queue->run.product[c][i];
            store_as_floats(sums, sum);
            largest = real_max(largest, real_abs(sum));
        }
        float *const errors = estimate_row(buffer, y, 3) + x;
        store_as_floats(errors, load_floats(errors) + largest * 0x1p-23);
    }
}

static void flush_vectors(const lit_strip *strip, vector_queue *queue) {
    evaluate_run(strip->light, &queue->run, strip->workspace);
    if (has_codes(&strip->prepared->coding))
        blend_codes(strip, queue);
    else if (strip->is_estimate)
        add_to_estimate(strip, queue);
    else
        blend_values(strip, queue);
    queue->run.count = 0;
}

/* Draws the light from column `left` on, which starts a vector. */
__attribute__((noinline)) static void draw_by_rows(const lit_strip *strip, int32_t left) {
    const prepared_frame *prepared = strip->prepared;
    const bool skips_hidden = shape_of(strip->light)->shadow == 1;
    vector_queue queue;
    light_run *run = &queue.run;
    run->count = 0;
    run->has_normals = needs_normals(strip);
    for (int32_t y = strip->box.top; y < strip->box.bottom; y++) {
        const int32_t right = strip->right[y % STRIP_ROWS];
        const real screen_y = real_of(light_point(prepared, 0, y).y);
        for (int32_t x = greater_int(strip->left[y % STRIP_ROWS] & -REAL_LANES, left); x < right;
             x += REAL_LANES) {
            const int32_t i = run->count;
            if (strip->shadows.hidden) {
                run->hidden[i] =
                    (real)vd_low(hidden_points(&strip->shadows, x, y)) * (1.0 / SOURCE_POINTS);
                if (skips_hidden && !vd_any_at_most((vd)run->hidden[i], vd_all(0.99)))
                    continue;
            }
            queue.x[i] = x;
            queue.y[i] = y;
            run->x[i] = (counting_reals(x) + 0.5) * prepared->light_pixel.x;
            run->y[i] = screen_y;
            if (run->has_normals)
                run->normal[i] = normals_under(prepared, run->x[i], y);
            if (++run->count == RUN_LENGTH)
                flush_vectors(strip, &queue);
        }
    }
    flush_vectors(strip, &queue);
}

#endif
