/* The same as blend.h for rungs, in 16-bit lanes.
 *
 * At a whole scale S, a light of v = M * share adds round(v / S) = (floor(2v) + S) / 2S codes, by
 * division of whole numbers. So one floor, its half codes, serves every scale. */
#ifndef SCONCE_BANDING_VECTOR_RUNGS_H
#define SCONCE_BANDING_VECTOR_RUNGS_H

#include "banding/vector/blend.h"

/* A block of each light in a queue. */
typedef struct queued_shorts {
    _Alignas(64) uint16_t of[QUEUE_LENGTH][BLOCK];
} queued_shorts;

typedef struct half_codes {
    queued_shorts lights;
    int32_t largest;   /* M, or 0 until they are found */
    uint32_t doubtful; /* a bit for each light that is left out, as 0 */
} half_codes;

/* One channel of a queue's shares, in the forms that rungs take. */
typedef struct fixed_shares {
    queued_shorts high, low; /* rounded down: 4 bits and 12 of fraction, and then 16 more */
    half_codes kept[2];      /* for M = 255, and for the last other */
} fixed_shares;

/* So much light fills every rung, whatever the dither. */
#define FIXED_LIMIT (16 - 0x1p-12)

static void fix_shares(const blend_job *job, fixed_shares *fixed) {
    for (int32_t place = 0; place < job->queue->count; place++) {
        uint64_t raised[BLOCK]; /* from 256 to 512, a double has 44 bits of fraction */
        for (int32_t x = 0; x < BLOCK; x += REAL_LANES) {
            const real share = real_min(share_in(job, place, x, 1), real_of(FIXED_LIMIT)) + 256.0;
            memcpy(raised + x, &share, sizeof share);
        }
        for (int32_t x = 0; x < BLOCK; x++) {
            const uint32_t bits = (uint32_t)(raised[x] >> 16);
            fixed->high.of[place][x] = (uint16_t)(bits >> 16);
            fixed->low.of[place][x] = (uint16_t)bits;
        }
    }
    fixed->kept[0].largest = fixed->kept[1].largest = 0;
}

typedef struct fixed_point {
    shorts whole, fraction;
} fixed_point;

/* 2v, with the margin for ties, is at least this, and under two units of its fraction more. So its
 * floor is in doubt only where the fraction is all ones. */
INLINE fixed_point twice_the_codes(const fixed_shares *fixed, int32_t place, int32_t x,
                                   int32_t largest) {
    const shorts gain = shorts_of(2 * largest << 4), high = load_shorts(fixed->high.of[place] + x);
    const shorts part = high * gain;
    const shorts fraction = part + high_product(load_shorts(fixed->low.of[place] + x), gain);
    const shorts carry = (part & ~fraction) >> 15;
    return (fixed_point){high_product(high, gain) + carry, fraction};
}

static const half_codes *find_half_codes(fixed_shares *fixed, int32_t count, int32_t largest) {
    half_codes *found = &fixed->kept[largest != 255];
    if (found->largest == largest)
        return found;
    uint32_t doubtful = 0;
    for (int32_t place = 0; place < count; place++)
        for (int32_t x = 0; x < BLOCK; x += SHORT_LANES) {
            const fixed_point light = twice_the_codes(fixed, place, x, largest);
            store_shorts(found->lights.of[place] + x, light.whole);
            if (__builtin_expect(any_is_all_ones(light.fraction), false))
                doubtful |= 1U << place;
        }
    found->largest = largest;
    found->doubtful = doubtful;
    for (; doubtful; doubtful &= doubtful - 1)
        memset(found->lights.of[__builtin_ctz(doubtful)], 0, sizeof *found->lights.of);
    return found;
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

/* From the half codes of a format with `finer` times the codes. Each scale of the sweep is a power
 * of two, or three times one. */
INLINE void climb(const blend_job *job, fixed_shares *fixed, const layer *rungs, int32_t finer) {
    const int32_t count = job->queue->count;
    const half_codes *halves =
        find_half_codes(fixed, count, finer * rungs->coding.largest[job->channel]);
    for (int32_t x = 0; x < BLOCK; x += SHORT_LANES) {
        signed_shorts sums[RUNGS] = {0};
        for (int32_t place = 0; place < count; place++) {
            const shorts given = load_shorts(halves->lights.of[place] + x);
            const shorts whole = finer > 1 ? divided(given, divisor_of(finer)) : given;
            const shorts third = high_product(whole, shorts_of(UINT16_MAX / 3 + 1));
#pragma GCC unroll 8
            for (int32_t i = 0; i < RUNGS; i++)
                sums[i] = limited_sum(sums[i], rounded_shift(SWEEP_SCALES[i] % 3 ? whole : third,
                                                             __builtin_ctz(2U * SWEEP_SCALES[i])));
        }
        store_sums(job, rungs, RUNGS, x, sums, halves->doubtful);
    }
}

/* 15 divides 255, and 31 divides 1023, so those formats share their half codes. */
static void add_to_ladder(const blend_job *job, fixed_shares *fixed, const layer *rungs) {
    const int32_t largest = rungs->coding.largest[job->channel];
    if (largest == 15)
        climb(job, fixed, rungs, 255 / 15);
    else if (largest == 31)
        climb(job, fixed, rungs, 1023 / 31);
    else
        climb(job, fixed, rungs, 1);
}

/* Dithering changes the S that is added before the division to S * level / 16. */
static void add_to_rung(const blend_job *job, const fixed_shares *fixed, const layer *rung) {
    const int32_t scale = (int32_t)rung->coding.scale, largest = rung->coding.largest[job->channel];
    const divisor twice_scale = divisor_of(2 * scale);
    for (int32_t x = 0; x < BLOCK; x += SHORT_LANES) {
        signed_shorts sum = {0};
        uint32_t doubtful = 0;
        for (int32_t place = 0; place < job->queue->count; place++) {
            const fixed_point light = twice_the_codes(fixed, place, x, largest);
            if (__builtin_expect(any_is_all_ones(light.fraction | 0xf000), false)) {
                doubtful |= 1U << place;
                continue;
            }
            const shorts level = rung->coding.dither ? load_shorts(dither_in(job, place)->levels)
                                                     : shorts_of(DITHER_LEVELS);
            const shorts sixteenths = (light.fraction >> 12) + level * shorts_of(scale);
            sum = limited_sum(sum, divided(light.whole + (sixteenths >> 4), twice_scale));
        }
        store_sums(job, rung, 1, x, &sum, doubtful);
    }
}

#endif
