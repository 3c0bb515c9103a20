/* Blending a queue's lights into a block of every layer. A layer takes all of them in one go, so
 * that its sums stay in registers. */
#ifndef SCONCE_BANDING_VECTOR_BLEND_H
#define SCONCE_BANDING_VECTOR_BLEND_H

#include "banding/vector/planes.h"

/* One channel of a queue. */
typedef struct blend_job {
    const layer_stack *stack;
    const light_queue *queue;
    int32_t channel;
    uint8_t *stored;
    /* The shares in fixed point, rounded down: 4 bits and 12 of fraction, and then 16 more. */
    _Alignas(64) uint16_t high[QUEUE_LENGTH][BLOCK], low[QUEUE_LENGTH][BLOCK];
} blend_job;

/* --- By the definition --- */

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

/* --- Rungs, from the shares in fixed point --- */

/* So much light fills every rung, whatever the dither. */
#define FIXED_LIMIT (16 - 0x1p-12)

static void fix_shares(blend_job *job) {
    for (int32_t place = 0; place < job->queue->count; place++) {
        uint64_t raised[BLOCK]; /* from 256 to 512, a double has 44 bits of fraction */
        for (int32_t x = 0; x < BLOCK; x += REAL_LANES) {
            const real share = real_min(share_in(job, place, x, 1), real_of(FIXED_LIMIT)) + 256.0;
            memcpy(raised + x, &share, sizeof share);
        }
        for (int32_t x = 0; x < BLOCK; x++) {
            const uint32_t fixed = (uint32_t)(raised[x] >> 16);
            job->high[place][x] = (uint16_t)(fixed >> 16);
            job->low[place][x] = (uint16_t)fixed;
        }
    }
}

/* A light of v = M * share adds round(v / S) = (floor(2v) + S) / 2S codes at a whole scale S, by
 * division of whole numbers. So one floor serves every scale. */
typedef struct half_codes {
    shorts whole, fraction;
} half_codes;

/* 2v, with the margin for ties, is at least this, and under two units of its fraction more. So its
 * floor is in doubt only where the fraction is all ones. */
INLINE half_codes half_codes_in(const blend_job *job, int32_t place, int32_t x, int32_t largest) {
    const shorts gain = shorts_of(2 * largest << 4), high = load_shorts(job->high[place] + x);
    const shorts part = high * gain;
    const shorts fraction = part + high_product(load_shorts(job->low[place] + x), gain);
    const shorts carry = (part & ~fraction) >> 15;
    return (half_codes){high_product(high, gain) + carry, fraction};
}

static void redo_lights(const blend_job *job, const layer *into, uint32_t doubtful, int32_t first,
                        uint16_t *codes) {
    const light_coding *coding = &into->coding;
    for (; doubtful; doubtful &= doubtful - 1) {
        const int32_t place = __builtin_ctz(doubtful);
        for (int32_t x = first; x < first + SHORT_LANES; x += REAL_LANES)
            store_as_shorts(codes + x,
                            blended_sample(coding, job->channel, load_as_reals(codes + x),
                                           share_in(job, place, x, 1 / coding->scale),
                                           offset_in(job, place, x, coding->dither)));
    }
}

/* `sums` are of all the lights but those with a bit in `doubtful`. */
INLINE void store_sums(const blend_job *job, const layer *rungs, int32_t count, int32_t x,
                       const signed_shorts *sums, uint32_t doubtful) {
    uint16_t *first = stored_codes(job->stack, job->stored, rungs, job->channel) + job->queue->left;
    const size_t rung_pitch = 3 * job->stack->pitch;
    const shorts largest = shorts_of(rungs->coding.largest[job->channel]);
    const bool is_first = job->queue->is_first;
    const int32_t channel = job->channel;
#pragma GCC unroll 8
    for (int32_t i = 0; i < count; i++) {
        uint16_t *codes = first + (size_t)i * rung_pitch + x;
        const shorts before =
            is_first ? shorts_of((int32_t)rungs[i].ambient.of[channel]) : load_shorts(codes);
        store_shorts(codes, shorts_min((shorts)limited_sum(sums[i], before), largest));
    }
    for (int32_t i = 0; doubtful && i < count; i++)
        redo_lights(job, rungs + i, doubtful, x, first + (size_t)i * rung_pitch);
}

/* Each scale of the sweep is a power of two, or three times one. */
INLINE void add_to_ladder(const blend_job *job, const layer *rungs, int32_t x) {
    signed_shorts sums[RUNGS] = {0};
    uint32_t doubtful = 0;
    for (int32_t place = 0; place < job->queue->count; place++) {
        const half_codes light = half_codes_in(job, place, x, rungs->coding.largest[job->channel]);
        if (__builtin_expect(any_is_all_ones(light.fraction), false)) {
            doubtful |= 1U << place;
            continue;
        }
        const shorts third = high_product(light.whole, shorts_of(UINT16_MAX / 3 + 1));
#pragma GCC unroll 8
        for (int32_t i = 0; i < RUNGS; i++)
            sums[i] = limited_sum(sums[i], rounded_shift(SWEEP_SCALES[i] % 3 ? light.whole : third,
                                                         __builtin_ctz(2U * SWEEP_SCALES[i])));
    }
    store_sums(job, rungs, RUNGS, x, sums, doubtful);
}

/* Dithering changes the S that is added before the division to S * level / 16. The product with the
 * reciprocal is that division for any number below 2^15. */
INLINE void add_to_rung(const blend_job *job, const layer *rung, int32_t x) {
    const int32_t scale = (int32_t)rung->coding.scale;
    const int32_t shift = 31 - __builtin_clz(2U * (uint32_t)scale - 1);
    const shorts reciprocal = shorts_of(((1 << (15 + shift)) + scale - 1) / scale);
    signed_shorts sum = {0};
    uint32_t doubtful = 0;
    for (int32_t place = 0; place < job->queue->count; place++) {
        const half_codes light = half_codes_in(job, place, x, rung->coding.largest[job->channel]);
        if (__builtin_expect(any_is_all_ones(light.fraction | 0xf000), false)) {
            doubtful |= 1U << place;
            continue;
        }
        const shorts level = rung->coding.dither ? load_shorts(dither_in(job, place)->levels)
                                                 : shorts_of(DITHER_LEVELS);
        const shorts sixteenths = (light.fraction >> 12) + level * shorts_of(scale);
        sum = limited_sum(sum, high_product(light.whole + (sixteenths >> 4), reciprocal) >> shift);
    }
    store_sums(job, rung, 1, x, &sum, doubtful);
}

/* Returns how many layers it has drawn. */
static int32_t blend_layers(const blend_job *job, const layer *first) {
    if (first->starts_ladder) {
        for (int32_t x = 0; x < BLOCK; x += SHORT_LANES)
            add_to_ladder(job, first, x);
        return RUNGS;
    }
    if (first->is_rung)
        for (int32_t x = 0; x < BLOCK; x += SHORT_LANES)
            add_to_rung(job, first, x);
    else
        blend_by_definition(job, first);
    return 1;
}

static void blend_queue(const layer_stack *stack, const light_queue *queue, uint8_t *stored) {
    blend_job job; /* too large to clear */
    job.stack = stack;
    job.queue = queue;
    job.stored = stored;
    for (job.channel = 0; job.channel < 3; job.channel++) {
        if (stack->has_rungs)
            fix_shares(&job);
        for (const layer *next = stack->layers; next < stack->layers + stack->count;)
            next += blend_layers(&job, next);
    }
}

#endif
