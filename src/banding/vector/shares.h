/* Finding the shares of the lights in a queue. */
#ifndef SCONCE_BANDING_VECTOR_SHARES_H
#define SCONCE_BANDING_VECTOR_SHARES_H

#include "banding/vector/planes.h"
#include "light/span.h"

#if REAL_LANES > 1
#include "raster/general/rows.h"
#endif

static void draw_light(const prepared_frame *prepared, size_t index, pixel_box box,
                       light_bench *bench) {
    bench->shares.top = box.top;
#if REAL_LANES > 1
    draw_by_rows(prepared, index, box, &bench->workspace, bench->shares);
#else
    for (int32_t x = box.left; x < box.right; x++) {
        light_pixel pixel = {{0}};
        sconce_blend_light(prepared, index, x, box.top, &pixel);
        for (int32_t c = 0; c < 3; c++)
            light_values(bench->shares, box.top, c)[x] = pixel.of[c];
    }
#endif
}

/* Moves the queue's block of a light that was drawn into its next place. False if it is dark. */
static bool take_shares(canvas drawn, light_queue *queue) {
    uint64_t any = 0;
    for (int32_t c = 0; c < 3; c++) {
        double *shares = light_values(drawn, queue->y, c) + queue->left;
        for (int32_t x = 0; x < BLOCK; x++) {
            uint64_t bits;
            memcpy(&bits, shares + x, sizeof bits);
            any |= bits;
        }
        memcpy(queue->shares[c][queue->count], shares, BLOCK * sizeof *shares);
        memset(shares, 0, BLOCK * sizeof *shares);
    }
    return any;
}

/* A round light takes the steps of light/evaluate.h, and so gets its bits, in three stages. */
typedef struct round_light {
    real gaps[BLOCK_REALS], logs[BLOCK_REALS]; /* 1 - d, and its logarithm */
    const prepared_light *light;
    int32_t place; /* in the queue */
} round_light;

REAL_INLINE void find_gaps(const real columns[BLOCK_REALS], double row, round_light *found) {
    const point centre = found->light->centre;
    const double per_pixel = 1 / found->light->radius, down = per_pixel * (row - centre.y);
    for (int32_t i = 0; i < BLOCK_REALS; i++) {
        const real across = per_pixel * (columns[i] - centre.x);
        found->gaps[i] = 1.0 - real_sqrt(across * across + down * down);
    }
}

REAL_INLINE void find_logs(round_light *found) {
    if (!is_small_whole(found->light->attenuation))
        for (int32_t i = 0; i < BLOCK_REALS; i++)
            found->logs[i] = real_log2(real_max(found->gaps[i], real_of(TIE_MARGIN)));
}

REAL_INLINE void find_shares(const round_light *found, light_queue *queue) {
    const prepared_light light = *found->light;
    const int32_t place = found->place;
    real falloffs[BLOCK_REALS];
    if (is_small_whole(light.attenuation))
        for (int32_t i = 0; i < BLOCK_REALS; i++)
            falloffs[i] = whole_pow(found->gaps[i], (int32_t)light.attenuation);
    else
#pragma GCC unroll 4
        for (int32_t i = 0; i < BLOCK_REALS; i++)
            falloffs[i] =
                past_pows_test(found->gaps[i], real_exp2(light.attenuation * found->logs[i]));
    for (int32_t c = 0; c < 3; c++)
        for (int32_t i = 0; i < BLOCK_REALS; i++)
            store_reals(queue->shares[c][place] + i * REAL_LANES, light.color[c] * falloffs[i]);
}

/* Each light is a stage behind the next, so that the divider and the multipliers work at once. */
static void evaluate_round_lights(const prepared_frame *prepared, light_queue *queue) {
    round_light lights[QUEUE_LENGTH];
    int32_t count = 0;
    for (int32_t place = 0; place < queue->count; place++) {
        lights[count].light = &prepared->lights[queue->lights[place]];
        lights[count].place = place;
        count += !lights[count].light->shape;
    }
    real columns[BLOCK_REALS];
    for (int32_t i = 0; i < BLOCK_REALS; i++)
        columns[i] = (counting_reals(queue->left + i * REAL_LANES) + 0.5) * prepared->light_pixel.x;
    const double row = light_point(prepared, 0, queue->y).y;
    for (int32_t i = -2; i < count; i++) {
        if (i + 2 < count)
            find_gaps(columns, row, &lights[i + 2]);
        if (i >= 0)
            find_shares(&lights[i], queue);
        if (i >= -1 && i + 1 < count)
            find_logs(&lights[i + 1]);
    }
}

#endif
