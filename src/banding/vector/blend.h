/* Blending a queue's lights into a block of a layer, by the definition. A layer takes all of them
 * in one go, so that its sums stay in registers. */
#ifndef SCONCE_BANDING_VECTOR_BLEND_H
#define SCONCE_BANDING_VECTOR_BLEND_H

#include "banding/vector/planes.h"

/* One channel of a queue, and the stored row that it goes into. */
typedef struct blend_job {
    const layer_stack *stack;
    const light_queue *queue;
    int32_t channel;
    uint8_t *stored;
} blend_job;

/* From pixel x of the block on. */
REAL_INLINE real share_in(const blend_job *job, int32_t place, int32_t x, double per_scale) {
    return load_reals(job->queue->shares[job->channel][place] + x) * per_scale;
}

static inline const dither_pattern *dither_in(const blend_job *job, int32_t place) {
    return &job->stack
                ->dither[job->queue->y % DITHER_SIDE][dither_phase(job->queue->lights[place])];
}

REAL_INLINE real offset_in(const blend_job *job, int32_t place, int32_t x, bool dither) {
    return dither ? load_reals(dither_in(job, place)->offsets + x % DITHER_SIDE) : real_of(0);
}

#define LEAST_NORMAL_HALF 0x1p-14

/* half(), but for its limit. From LEAST_NORMAL_HALF up, it only rounds the last bits away. */
REAL_INLINE real normal_half(real value) {
    const uint64_t spacing = UINT64_C(1) << (FRACTION_BITS - 10);
    return real_of_bits((bits_of_real(value) + (spacing / 2 + (spacing >> 30))) & -spacing);
}

REAL_INLINE bool are_normal_halves(const real values[BLOCK_REALS]) {
    real least = values[0];
    for (int32_t i = 1; i < BLOCK_REALS; i++)
        least = real_min(least, values[i]);
    return !any_at_most(least, real_of(LEAST_NORMAL_HALF));
}

/* Added light only grows, so a sum of halves stays normal, and its limit can wait. */
REAL_INLINE void blend_samples(const blend_job *job, light_coding coding, real sums[BLOCK_REALS]) {
    const double per_scale = 1 / coding.scale;
    const bool adds_halves =
        coding.format == SCONCE_FORMAT_RGB16F && coding.blend == SCONCE_BLEND_ADD;
    int32_t place = 0;
    for (; place < job->queue->count && !(adds_halves && are_normal_halves(sums)); place++)
        for (int32_t i = 0; i < BLOCK_REALS; i++)
            sums[i] = blended_sample(&coding, job->channel, sums[i],
                                     share_in(job, place, i * REAL_LANES, per_scale),
                                     offset_in(job, place, i * REAL_LANES, coding.dither));
    if (!adds_halves)
        return;
    for (; place < job->queue->count; place++)
        for (int32_t i = 0; i < BLOCK_REALS; i++)
            sums[i] = normal_half(sums[i] + share_in(job, place, i * REAL_LANES, per_scale));
    for (int32_t i = 0; i < BLOCK_REALS; i++)
        sums[i] = real_min(sums[i], real_of(LARGEST_HALF));
}

static void blend_by_definition(const blend_job *job, const layer *into) {
    double *stored = stored_values(job->stack, job->stored, into, job->channel) + job->queue->left;
    real sums[BLOCK_REALS];
    for (int32_t i = 0; i < BLOCK_REALS; i++)
        sums[i] = job->queue->is_first ? real_of(into->ambient.of[job->channel])
                                       : load_reals(stored + i * REAL_LANES);
    const light_coding coding = into->coding;
    const bool adds = coding.blend == SCONCE_BLEND_ADD; /* the usual two get loops of their own */
    if (adds && coding.format == SCONCE_FORMAT_IDEAL)
        blend_samples(job, (light_coding){.format = SCONCE_FORMAT_IDEAL, .scale = coding.scale},
                      sums);
    else if (adds && coding.format == SCONCE_FORMAT_RGB16F)
        blend_samples(job, (light_coding){.format = SCONCE_FORMAT_RGB16F, .scale = coding.scale},
                      sums);
    else
        blend_samples(job, coding, sums);
    for (int32_t i = 0; i < BLOCK_REALS; i++)
        store_reals(stored + i * REAL_LANES, sums[i]);
}

#endif
