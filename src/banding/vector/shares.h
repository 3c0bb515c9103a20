/* Finding the shares of the lights in a queue. */
#ifndef SCONCE_BANDING_VECTOR_SHARES_H
#define SCONCE_BANDING_VECTOR_SHARES_H

#include "banding/vector/planes.h"
#include "light/evaluate.h"

#if REAL_LANES > 1
#include "raster/vector/rows.h"
#endif

static void draw_light(const prepared_frame *prepared, size_t index, pixel_box box,
                       light_bench *bench) {
    bench->shares.top = box.top;
#if REAL_LANES > 1
    lit_strip strip;
    open_strip(&strip, prepared, index, box, &bench->workspace, bench->shares);
    draw_by_rows(&strip, strip.box.left);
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

/* A round light over a block. It takes the steps of light/evaluate.h, and so gets their bits. */
typedef struct round_light {
    real gaps[BLOCK_REALS], logs[BLOCK_REALS]; /* 1 - d, and its logarithm */
    const prepared_light *light;
    double per_pixel, down; /* to its own space, and the row there */
    int32_t place;          /* in the queue */
} round_light;

REAL_INLINE real gap_at(const round_light *of, real column) {
    const real across = of->per_pixel * (column - of->light->centre.x);
    return 1.0 - real_sqrt(across * across + of->down * of->down);
}

REAL_INLINE void store_shares(const round_light *of, int32_t i, real falloff, light_queue *queue) {
    for (int32_t c = 0; c < 3; c++)
        store_reals(queue->shares[c][of->place] + i * REAL_LANES, of->light->color[c] * falloff);
}

/* Each light is a stage behind the next, so that no step waits for the last, and the divider works
 * beside the multipliers. */
static void raise_to_powers(round_light *lights, int32_t count, const real *columns,
                            light_queue *restrict queue) {
    for (int32_t first = 0; first < count + 2; first++) {
        const int32_t second = first - 1, third = first - 2;
#pragma GCC unroll 4
        for (int32_t i = 0; i < BLOCK_REALS; i++) {
            if (first < count)
                lights[first].gaps[i] = gap_at(&lights[first], columns[i]);
            if (third >= 0) {
                const round_light *last = &lights[third];
                const real power = real_exp2(last->light->attenuation * last->logs[i]);
                store_shares(last, i, past_pows_test(last->gaps[i], power), queue);
            }
            if (second >= 0 && second < count)
                lights[second].logs[i] =
                    real_log2(real_max(lights[second].gaps[i], real_of(TIE_MARGIN)));
        }
    }
}

static void evaluate_round_lights(const prepared_frame *prepared, light_queue *queue) {
    real columns[BLOCK_REALS];
    for (int32_t i = 0; i < BLOCK_REALS; i++)
        columns[i] = (counting_reals(queue->left + i * REAL_LANES) + 0.5) * prepared->light_pixel.x;
    const double row = light_point(prepared, 0, queue->y).y;
    round_light lights[QUEUE_LENGTH], *next = lights;
    for (int32_t place = 0; place < queue->count; place++) {
        const prepared_light *light = &prepared->lights[queue->lights[place]];
        if (light->shape)
            continue;
        next->light = light;
        next->per_pixel = 1 / light->radius;
        next->down = next->per_pixel * (row - light->centre.y);
        next->place = place;
        if (!is_small_whole(light->attenuation))
            next++;
        else
            for (int32_t i = 0; i < BLOCK_REALS; i++)
                store_shares(next, i,
                             whole_pow(gap_at(next, columns[i]), (int32_t)light->attenuation),
                             queue);
    }
    raise_to_powers(lights, (int32_t)(next - lights), columns, queue);
}

#endif
