/* Single pixels that a short cut left in doubt. They wait for the definition, one to a lane. */
#ifndef SCONCE_RASTER_VECTOR_REDO_H
#define SCONCE_RASTER_VECTOR_REDO_H

#include "raster/vector/rows.h"

enum { QUEUED_PIXELS = RUN_LENGTH * REAL_LANES };

/* Lights without a shape may share one. Any other has it to itself, as every light has in rgb16f.
 */
typedef struct pixel_queue {
    const prepared_frame *prepared;
    light_workspace *workspace;
    const shadow_map *shadows; /* of its one light, or NULL if no map has been drawn */
    size_t plane_stride;       /* in bytes, from one channel's number to the next */
    int32_t count;
    int32_t x[QUEUED_PIXELS], y[QUEUED_PIXELS];
    uint32_t light[QUEUED_PIXELS];
    uint8_t *stored[QUEUED_PIXELS]; /* its word, or its first number */
} pixel_queue;

INLINE void open_pixels(pixel_queue *queue, const prepared_frame *prepared,
                        light_workspace *workspace, size_t plane_stride) {
    queue->prepared = prepared;
    queue->workspace = workspace;
    queue->shadows = NULL;
    queue->plane_stride = plane_stride;
    queue->count = 0;
}

/* The fields of round lights, one to a lane of a run. */
typedef struct light_lanes {
    real x[RUN_LENGTH], y[RUN_LENGTH], radius[RUN_LENGTH], attenuation[RUN_LENGTH];
    real color[3][RUN_LENGTH];
} light_lanes;

INLINE void set_lane(real *run, int32_t n, double value) {
    memcpy((char *)run + sizeof value * (uint32_t)n, &value, sizeof value);
}

INLINE double lane_of(const real *run, int32_t n) {
    double value;
    memcpy(&value, (const char *)run + sizeof value * (uint32_t)n, sizeof value);
    return value;
}

INLINE void set_light_lane(light_lanes *lights, int32_t n, const prepared_light *light) {
    set_lane(lights->x, n, light->centre.x);
    set_lane(lights->y, n, light->centre.y);
    set_lane(lights->radius, n, light->radius);
    set_lane(lights->attenuation, n, light->attenuation);
    for (int32_t c = 0; c < 3; c++)
        set_lane(lights->color[c], n, light->color[c]);
}

static void evaluate_shaped(const pixel_queue *queue, const prepared_light *light, light_run *run) {
    const prepared_frame *prepared = queue->prepared;
    run->has_normals = light->shape->height > 0 && prepared->normals.pixels;
    for (int32_t n = 0; n < run->count * REAL_LANES; n++) {
        if (light->shape->shadow > 0 && queue->shadows)
            set_lane(run->hidden, n,
                     *hidden_at(queue->shadows, queue->x[n], queue->y[n]) * (1.0 / SOURCE_POINTS));
        else if (light->shape->shadow > 0)
            set_lane(
                run->hidden, n,
                sconce_hidden_share(&prepared->edges, light->shape->source,
                                    shadow_target(&prepared->eye, light_point(prepared, queue->x[n],
                                                                              queue->y[n]))));
        if (run->has_normals)
            run->normal[n / REAL_LANES][n % REAL_LANES] =
                load_word(sconce_image_at(&prepared->normals, 0, frame_pixel(lane_of(run->y, n))),
                          frame_pixel(lane_of(run->x, n)));
    }
    evaluate_run(light, run, queue->workspace);
}

/* Two lights may have queued the same pixel, so each is added by itself. */
INLINE void add_queued_codes(const pixel_queue *queue, int32_t first, const real shares[3]) {
    const light_coding coding = queue->prepared->coding;
    real offset = real_of(0);
    for (int32_t lane = 0; coding.dither && lane < REAL_LANES; lane++)
        offset[lane] = dither_offset(dither_phase(queue->light[first + lane]),
                                     queue->x[first + lane], queue->y[first + lane]);
    real_word codes[3];
    for (int32_t c = 0; c < 3; c++)
        codes[c] =
            blended_code(SCONCE_BLEND_ADD, coding.largest[c], (real_word){0}, shares[c], offset);
    for (int32_t lane = 0; lane < REAL_LANES && first + lane < queue->count; lane++) {
        const uint32_t before = load_word(queue->stored[first + lane], 0);
        uint32_t after = spare_bits(&coding);
        for (int32_t c = 0; c < 3; c++)
            after |= (uint32_t)lesser_int(code_in(&coding, before, c) + (int32_t)codes[c][lane],
                                          coding.largest[c])
                     << c * field_bits(&coding);
        store_word(queue->stored[first + lane], 0, after);
    }
}

/* For `max` and `screen`, where a queue is one light's. */
INLINE void blend_queued_codes(const pixel_queue *queue, int32_t first, const real shares[3]) {
    const light_coding coding = queue->prepared->coding;
    real_word words = {0};
    for (int32_t lane = 0; lane < REAL_LANES; lane++)
        words[lane] = load_word(queue->stored[first + lane], 0);
    words = blended_words(&coding, words, shares, real_of(0));
    for (int32_t lane = 0; lane < REAL_LANES && first + lane < queue->count; lane++)
        store_word(queue->stored[first + lane], 0, words[lane]);
}

INLINE void add_queued_halves(const pixel_queue *queue, int32_t first, const real shares[3]) {
    for (int32_t c = 0; c < 3; c++) {
        const size_t at = (size_t)c * queue->plane_stride;
        real_word words;
#pragma GCC unroll 8
        for (int32_t lane = 0; lane < REAL_LANES; lane++)
            words[lane] = load_word(queue->stored[first + lane] + at, 0);
        float sums[REAL_LANES];
        memcpy(sums, &words, sizeof sums);
        store_as_floats(sums,
                        half(blended_amount(SCONCE_BLEND_ADD, 1, load_floats(sums), shares[c])));
        KEEP_IN_MEMORY(sums);
#pragma GCC unroll 8
        for (int32_t lane = 0; lane < REAL_LANES; lane++)
            memcpy(queue->stored[first + lane] + at, &sums[lane], sizeof *sums);
    }
}

INLINE void add_queued_values(const pixel_queue *queue, int32_t first, const real shares[3]) {
    for (int32_t lane = 0; lane < REAL_LANES && first + lane < queue->count; lane++)
        for (int32_t c = 0; c < 3; c++)
            *(double *)(void *)(queue->stored[first + lane] + (size_t)c * queue->plane_stride) +=
                lane_of(shares + c, lane);
}

__attribute__((noinline)) static void flush_pixels(pixel_queue *queue) {
    if (queue->count == 0)
        return;
    const prepared_frame *prepared = queue->prepared;
    for (int32_t n = queue->count, last = n - 1; n % REAL_LANES; n++) {
        queue->x[n] = queue->x[last];
        queue->y[n] = queue->y[last];
        queue->light[n] = queue->light[last];
        queue->stored[n] = queue->stored[last];
    }
    light_run run;
    light_lanes lights;
    run.count = (queue->count + REAL_LANES - 1) / REAL_LANES;
    for (int32_t n = 0; n < run.count * REAL_LANES; n++)
        set_light_lane(&lights, n, &prepared->lights[queue->light[n]]);
    FOR_RUN(&run) {
        const uint8_t *x = (const uint8_t *)(queue->x + i * REAL_LANES);
        const uint8_t *y = (const uint8_t *)(queue->y + i * REAL_LANES);
        run.x[i] = (real_of_word(load_words(x, REAL_LANES)) + 0.5) * prepared->light_pixel.x;
        run.y[i] = (real_of_word(load_words(y, REAL_LANES)) + 0.5) * prepared->light_pixel.y;
    }
    const prepared_light *first = &prepared->lights[queue->light[0]];
    if (first->shape)
        evaluate_shaped(queue, first, &run);
    else
        find_round_lights(lights.x, lights.y, lights.radius, lights.attenuation, &run);
    FOR_RUN(&run) {
        real shares[3];
        for (int32_t c = 0; c < 3; c++)
            shares[c] = lights.color[c][i] / prepared->coding.scale * run.product[c][i];
        if (prepared->coding.blend != SCONCE_BLEND_ADD)
            blend_queued_codes(queue, i * REAL_LANES, shares);
        else if (has_codes(&prepared->coding))
            add_queued_codes(queue, i * REAL_LANES, shares);
        else if (prepared->coding.format == SCONCE_FORMAT_RGB16F)
            add_queued_halves(queue, i * REAL_LANES, shares);
        else
            add_queued_values(queue, i * REAL_LANES, shares);
    }
    queue->workspace->taken.redone_pixels += queue->count;
    queue->count = 0;
}

INLINE void queue_pixel(pixel_queue *queue, uint32_t light, int32_t x, int32_t y, uint8_t *stored) {
    const int32_t n = queue->count++;
    queue->x[n] = x;
    queue->y[n] = y;
    queue->light[n] = light;
    queue->stored[n] = stored;
    if (n + 1 == QUEUED_PIXELS)
        flush_pixels(queue);
}

#endif
