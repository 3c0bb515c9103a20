/* The search for a mistake. Each cause proposes mistakes, which are screened on a sample of pixels.
 */
#ifndef SCONCE_VERIFY_DIAGNOSIS_SEARCH_H
#define SCONCE_VERIFY_DIAGNOSIS_SEARCH_H

#include "core/error.h"
#include "verify/diagnosis/diagnosis.h"
#include "verify/diagnosis/mistake.h"

enum { OUTSIDE_SAMPLES = 512, EVEN_SAMPLES = 256, MOST_CANDIDATES = 64, MOST_ASSUMED = 1 };

typedef struct sample {
    int32_t x, y;
    bool outside; /* known to be outside the correct pipeline's range */
} sample;

typedef struct search search;

enum {
    IN_DIFFUSE = 1 << SCONCE_STAGE_DIFFUSE,
    IN_LIGHT = 1 << SCONCE_STAGE_LIGHT,
    IN_FINAL = 1 << SCONCE_STAGE_FINAL,
    IN_BINARY16 = IN_FINAL << 1 /* it can hide in the ranges of a binary16 shader */
};

typedef struct cause {
    const char *name;
    uint32_t stages; /* IN_ flags: the captures that can show it */
    void (*propose)(search *state);
    const char *fix;
} cause;

/* A mistake that fits the samples. */
typedef struct candidate {
    const cause *cause;
    mistake made;
    double loss;
    char detail[sizeof((sconce_verdict *)0)->detail];
} candidate;

struct search {
    diagnosis_request request;
    const sconce_image *capture;

    /* Edits that come before each proposal, and the pipeline with only those. */
    mistake assumed[MOST_ASSUMED];
    size_t assumed_count;
    const pipeline *base;

    sample samples[OUTSIDE_SAMPLES + EVEN_SAMPLES]; /* the two kinds, mixed */
    size_t sample_count;
    uint64_t seed;

    const cause *cause; /* the one that is proposing */
    candidate candidates[MOST_CANDIDATES];
    size_t candidate_count;
    bool *missing[ROUND_ANYWHERE]; /* owned; the sets that missing-light found */

    sconce_error *error;
    bool out_of_memory;
};

void sconce_take_samples(search *state);

/* The pipeline with the assumed edits and `made`, which may be NULL. False if there is none. Free
 * it even then. */
bool sconce_try_mistake(search *state, const mistake *made, size_t pixels, wrong_pipeline *wrong);

/* The mean distance, in codes, from the first `count` samples to what is drawn with the mistake, or
 * with NULL, without it. */
double sconce_loss(search *state, const mistake *made, rounding_rule rounding, size_t count);

/* Whether the mistake brings the picture much nearer to the capture. */
bool sconce_is_far_likelier(search *state, const mistake *made);

/* Makes the mistake a candidate, with these words, if it fits the samples. */
PRINTF_LIKE(3) void sconce_propose(search *state, mistake made, const char *detail, ...);

bool sconce_explains_capture(search *state, const mistake *made);

/* How the capture answers to the light buffer at one pixel, in one channel. */
typedef struct light_reading {
    double light;  /* the stored value L that the capture implies */
    double weight; /* output codes for each unit of L; 0 if the pixel tells nothing */
} light_reading;

void sconce_read_light(const search *state, sample at, light_reading readings[3]);

/* From 0 to limit - 1; the same sequence in every search. */
static inline int32_t next_random(search *state, int64_t limit) {
    state->seed = state->seed * 6364136223846793005U + 1442695040888963407U;
    return (int32_t)((state->seed >> 32) * (uint64_t)limit >> 32);
}

#endif
