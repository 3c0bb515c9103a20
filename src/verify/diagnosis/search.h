/* The state of a search for mistakes: the pixels that it looks at, and what it has found. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_SEARCH_H
#define SCONCE_VERIFY_DIAGNOSIS_SEARCH_H

#include "core/error.h"
#include "core/pool.h"
#include "verify/diagnosis/readings.h"
#include "verify/diagnosis/request.h"

enum {
    ALL_SAMPLES = 384,
    /* The first so many, which are enough for a rough fit. */
    QUICK_SAMPLES = 96,
    POOL_SIZE = 3072,
    MOST_COUNTEREXAMPLES = 96,
    MOST_CANDIDATES = 256,
    MOST_FITTED = 24
};

typedef struct pixel_place {
    int32_t x, y;
    bool outside;
} pixel_place;

typedef struct candidate {
    hypothesis supposed;
    double loss;
    /* Whether it has been fitted to all the samples, and not only to the quick ones. */
    bool polished;
    bool tried;
    bool loose; /* its ranges hold many pictures, so its loss says little */
} candidate;

struct search {
    diagnosis_request request;
    const sconce_image *capture;
    const sconce_frame *frame; /* the scene's */
    sketch quick;
    /* The edited frame that is being put to the proof. */
    draft proved;

    /* The samples are drawn from these. */
    pixel_place pool[POOL_SIZE];
    size_t pool_count;
    pixel_place counterexamples[MOST_COUNTEREXAMPLES];
    size_t counterexample_count;

    /* What is supposed before each proposal: no mistake, or the first of a pair. */
    hypothesis base;
    /* Every other one is outside the base's ranges, if any is. */
    sampled_pixel samples[ALL_SAMPLES];
    size_t sample_count;
    double base_loss;  /* of the quick samples */
    double dark_share; /* of the base's error, where the capture is the darker */

    /* The widest profiles and noise could hide a second mistake, so they play no part in the search
     * for a pair, and a mistake that needed them does not end the search. */
    bool seeks_pair, needed_wide_profile;

    const cause *cause; /* the one that is proposing */
    candidate candidates[MOST_CANDIDATES];
    size_t candidate_count;

    float slopes[MOST_FITTED + 1][3 * ALL_SAMPLES]; /* for fitting */
    struct suspicion *suspicions;                   /* scratch, for each light */
    double lights_a_sample;
    search_work work;
    uint64_t seed;
    pool kept;
    sconce_error *error;
    bool out_of_memory;
};

search *sconce_search_create(const diagnosis_request *request, sconce_error *error);
void sconce_search_free(search *state);

/* Zeroed memory that lasts as long as the search, or NULL. `release`, if given, is called on it at
 * the end. */
void *sconce_keep(search *state, size_t count, size_t size, void (*release)(void *memory));

/* Passes on an error that is a lack of memory. Any other only rules a hypothesis out. */
void sconce_note_failure(search *state, const sconce_error *error);

/* The search's base with this mistake added, as one of the cause that is proposing. */
hypothesis sconce_base_with(const search *state, const mistake *made);

static inline mistake *last_part(hypothesis *supposed) {
    return &supposed->parts[supposed->count - 1];
}

/* Makes the sketch show this hypothesis. Returns false if it is impossible. */
bool sconce_suppose(search *state, const hypothesis *supposed);

/* The mean distance, in codes, from the first `count` samples to the sketch. Past `enough` it may
 * stop, and give HUGE_VAL. */
double sconce_loss_below(search *state, const hypothesis *supposed, size_t count, double enough);

static inline double loss_of(search *state, const hypothesis *supposed, size_t count) {
    return sconce_loss_below(state, supposed, count, HUGE_VAL);
}

/* Whether this way of rounding makes a difference to the frame that was sketched last. */
bool sconce_rounding_matters(const search *state, assumed_rounding rounding);

/* Gives the hypothesis the way of rounding, and the accepted way of sending colours, that fit
 * best. Returns the loss with those. */
double sconce_choose_rounding(search *state, hypothesis *supposed, size_t count);

/* Lists up to `most` of the scene's lights under which the hypothesis errs most.
 * Returns how many. */
size_t sconce_suspect_lights(search *state, const hypothesis *supposed, uint32_t *suspects,
                             size_t most);

/* From 0 to limit - 1; the same sequence in every search. */
static inline int32_t next_random(search *state, int64_t limit) {
    state->seed = state->seed * 6364136223846793005U + 1442695040888963407U;
    return (int32_t)((state->seed >> 32) * (uint64_t)limit >> 32);
}

/* A pixel of the capture that shows the sketched light within `part` of its reach. False if it
 * finds none that counts. */
bool sconce_pixel_under(search *state, size_t light, double part, pixel_place *found);

#endif
