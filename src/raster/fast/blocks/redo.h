/* Pixels that blocks or pieces left in doubt. They wait for the definition, each with its own light
 * in a lane of its own, because one light leaves too few to fill a vector. */
#ifndef SCONCE_RASTER_FAST_BLOCKS_REDO_H
#define SCONCE_RASTER_FAST_BLOCKS_REDO_H

#include "light/factors/falloff.h"
#include "raster/model.h"

enum { QUEUED_PIXELS = SPAN_LENGTH * REAL_LANES };

typedef struct pixel_queue {
    span_row dx, dy; /* from the light */
    span_row radius, attenuation, color[3];
    span_row offset;                /* the dither's */
    uint8_t *stored[QUEUED_PIXELS]; /* each pixel's word */
    int32_t count;
} pixel_queue;

__attribute__((noinline)) static void flush_pixels(pixel_queue *queue, light_coding coding) {
    const int32_t reals = (queue->count + REAL_LANES - 1) / REAL_LANES;
    span_row d, f;
    for (int32_t i = 0; i < reals; i++) {
        const real per_pixel = 1.0 / queue->radius[i];
        d[i] = real_length((real_point){per_pixel * queue->dx[i], per_pixel * queue->dy[i]});
    }
    find_falloffs(d, (span_values){queue->attenuation, 1}, reals, f);
    real_word codes[3][SPAN_LENGTH];
    for (int32_t c = 0; c < 3; c++)
        for (int32_t i = 0; i < reals; i++)
            codes[c][i] = blended_code(SCONCE_BLEND_ADD, coding.largest[c], (real_word){0},
                                       queue->color[c][i] / coding.scale * f[i], real_of(0),
                                       queue->offset[i]);
    /* Two lights may have queued the same pixel, so each is added by itself. */
    for (int32_t n = 0; n < queue->count; n++) {
        const uint32_t before = load_word(queue->stored[n], 0);
        uint32_t after = spare_bits(&coding);
        for (int32_t c = 0; c < 3; c++) {
            const int32_t sum =
                code_in(&coding, before, c) + (int32_t)load_word((const uint8_t *)codes[c], n);
            after |= (uint32_t)lesser_int(sum, coding.largest[c]) << c * field_bits(&coding);
        }
        store_word(queue->stored[n], 0, after);
    }
    queue->count = 0;
}

/* The first pixel of a vector fills all its lanes, so that those left over hold a light too. */
REAL_INLINE void put_lane(real *row, int32_t n, double value) {
    if (n % REAL_LANES == 0)
        row[n / REAL_LANES] = real_of(value);
    set_lane(row, n, value);
}

/* For the frame's round light number `index`, at pixel (x, y), whose word is at `stored`. */
REAL_INLINE void queue_pixel(pixel_queue *queue, const prepared_frame *prepared, uint32_t index,
                             int32_t x, int32_t y, uint8_t *stored) {
    const prepared_light *light = &prepared->lights[index];
    const point from = difference(light_point(prepared, x, y), light->centre);
    const int32_t n = queue->count++;
    put_lane(queue->dx, n, from.x);
    put_lane(queue->dy, n, from.y);
    put_lane(queue->radius, n, light->radius);
    put_lane(queue->attenuation, n, light->attenuation);
    for (int32_t c = 0; c < 3; c++)
        put_lane(queue->color[c], n, light->color[c]);
    put_lane(queue->offset, n,
             prepared->coding.dither ? dither_offset(dither_phase(index), x, y) : 0);
    queue->stored[n] = stored;
    if (queue->count == QUEUED_PIXELS)
        flush_pixels(queue, prepared->coding);
}

#endif
