/* The exact light of `ideal` at the pixels of a strip where its estimate was not enough. */
#ifndef SCONCE_RASTER_VECTOR_SETTLE_H
#define SCONCE_RASTER_VECTOR_SETTLE_H

#include "raster/vector/columns.h"

enum { SETTLED_PIXELS = 1024 };

/* From some columns, left to right. */
typedef struct settled_pixels {
    double light[3][SETTLED_PIXELS + REAL_LANES];
    int32_t x[SETTLED_PIXELS], y[SETTLED_PIXELS];
    int32_t count;
    int32_t left, right;
    uint16_t first_from[SCONCE_MAX_SIDE + 1]; /* for each of those columns, and the next */
} settled_pixels;

/* Takes as many columns as fit, from `left` on. `doubtful` has a bit for each row of each. */
static void list_settled(const uint32_t *doubtful, pixel_box box, int32_t left,
                         settled_pixels *pixels) {
    int32_t x = left, count = 0;
    for (; x < box.right && count <= SETTLED_PIXELS - STRIP_ROWS; x++) {
        pixels->first_from[x] = (uint16_t)count;
        for (uint32_t rows = doubtful[x]; rows; rows &= rows - 1, count++) {
            pixels->x[count] = x;
            pixels->y[count] = box.top + __builtin_ctz(rows);
        }
    }
    for (int32_t c = 0; c < 3; c++) /* the rest of the last vector */
        memset(pixels->light[c] + count, 0, REAL_LANES * sizeof(double));
    pixels->first_from[x] = (uint16_t)count;
    pixels->count = count;
    pixels->left = left;
    pixels->right = x;
}

/* Goes through the lights once, in order, so a crowded strip costs no more for each pixel. */
static void settle_light(const light_plan *plan, light_workspace *workspace,
                         settled_pixels *pixels) {
    const prepared_frame *prepared = plan->prepared;
    for (int32_t c = 0; c < 3; c++)
        for (int32_t n = 0; n < pixels->count; n++)
            pixels->light[c][n] = plan->ambient.of[c];
    pixel_queue queue;
    open_pixels(&queue, prepared, workspace, sizeof pixels->light[0]);
    const index_list lights = bin_of(&prepared->light_bins, (size_t)pixels->y[0] / STRIP_ROWS);
    for (size_t i = 0; i < lights.count; i++) {
        const uint32_t index = lights.items[i];
        const pixel_box box = prepared->light_boxes[index];
        const int32_t left = greater_int(box.left, pixels->left),
                      right = lesser_int(box.right, pixels->right);
        if (left >= right || pixels->first_from[left] == pixels->first_from[right])
            continue;
        const bool has_shape = prepared->lights[index].shape;
        if (has_shape)
            flush_pixels(&queue);
        for (int32_t n = pixels->first_from[left]; n < pixels->first_from[right]; n++)
            if (pixels->y[n] >= box.top && pixels->y[n] < box.bottom)
                queue_pixel(&queue, index, pixels->x[n], pixels->y[n],
                            (uint8_t *)&pixels->light[0][n]);
        if (has_shape)
            flush_pixels(&queue);
    }
    flush_pixels(&queue);
}

/* --- With many in doubt, as where flat light makes ties, the whole strip is drawn again --- */

/* A pixel by itself costs about twice what it does in a row, and a hundred times with shadows. */
static bool rows_pay(const prepared_frame *prepared, const uint32_t *doubtful, pixel_box box) {
    int64_t count = 0;
    for (int32_t x = 0; x < box.right; x++)
        count += doubtful[x] ? __builtin_popcount(doubtful[x]) : 0;
    return count * (prepared->edges.count ? 100 : 3) > box_area(box);
}

/* They take the estimate's place. */
static canvas exact_rows(const composite_job *job) {
    return (canvas){job->light.bytes, light_stride(job->coding, job->box.right), job->light.top};
}

static void draw_exact_rows(const composite_job *job) {
    const prepared_frame *prepared = job->estimated_by->prepared;
    const index_list lights = bin_of(&prepared->light_bins, strip_of(job->box));
    job->workspace->has_exact_rows = true;
    clear_light(job->coding, job->estimated_by->ambient, job->box, exact_rows(job));
    for (size_t i = 0; i < lights.count; i++)
        draw_on_rows(job->estimated_by, lights.items[i],
                     box_overlap(prepared->light_boxes[lights.items[i]], job->box), job->workspace,
                     exact_rows(job));
}

static void read_settled(canvas exact, settled_pixels *pixels) {
    for (int32_t c = 0; c < 3; c++)
        for (int32_t n = 0; n < pixels->count; n++)
            pixels->light[c][n] = light_values(exact, pixels->y[n], c)[pixels->x[n]];
}

#endif
