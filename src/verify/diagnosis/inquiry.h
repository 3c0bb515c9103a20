/* Finding out why a capture is wrong. Each cause proposes ports that make its mistake. A proposal
 * is screened on a sample of pixels, and named only if the whole capture then fits its envelope. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_INQUIRY_H
#define SCONCE_VERIFY_DIAGNOSIS_INQUIRY_H

#include "core/error.h"
#include "verify/envelope/judge.h"

enum { OUTSIDE_SAMPLES = 512, EVEN_SAMPLES = 256, MOST_SUSPECTS = 64 };

typedef struct sample {
    int32_t x, y;
    bool outside; /* known to be outside the correct port's range */
} sample;

typedef struct inquiry inquiry;

enum {
    IN_DIFFUSE = 1 << SCONCE_STAGE_DIFFUSE,
    IN_LIGHT = 1 << SCONCE_STAGE_LIGHT,
    IN_FINAL = 1 << SCONCE_STAGE_FINAL,
    IN_BINARY16 = IN_FINAL << 1 /* it can hide in the ranges of a binary16 shader */
};

typedef struct cause {
    const char *name;
    uint32_t stages; /* IN_ flags: the captures that can show it */
    void (*propose)(inquiry *state);
    const char *fix;
} cause;

/* Ends with a zeroed entry. Between two that explain a capture equally well, the earlier wins. */
extern const cause sconce_causes[];

typedef struct suspect {
    const cause *cause;
    gpu_port port;
    double factor, loss;
    char detail[sizeof((sconce_verdict *)0)->detail];
} suspect;

struct inquiry {
    survey *site;
    const judge *court;
    sconce_stage stage;
    gpu_port correct;
    /* The default profile that the capture fits, or NONE. If it fits one, it is blamed only on
     * strong evidence. */
    sconce_profile fitted;
    slack kept; /* what a mistake may use to explain it */

    sample samples[OUTSIDE_SAMPLES + EVEN_SAMPLES]; /* the two kinds, mixed */
    size_t sample_count;
    uint64_t seed;

    const cause *cause; /* the one that is proposing */
    suspect suspects[MOST_SUSPECTS];
    size_t suspect_count;
    bool *missing[ROUND_ANYWHERE]; /* owned; the sets that missing-light found */

    sconce_error *error;
    bool out_of_memory;
};

/* `state` has its first six fields and the error set, and its judge holds the pixels outside.
 * Fills the verdict's cause if one explains the capture. False only on an error. */
bool sconce_diagnose(inquiry *state, sconce_verdict *verdict);

/* --- For the causes --- */

/* `factor` is for the verdict, or 0. */
PRINTF_LIKE(4)
void sconce_propose(inquiry *state, const gpu_port *port, double factor, const char *detail, ...);

/* The mean distance, in codes, from the first `count` samples to what the port aims at. */
double sconce_loss(inquiry *state, const gpu_port *port, rounding_rule rounding, size_t count);

/* Whether the port is much nearer the capture than the correct one is. */
bool sconce_is_far_likelier(inquiry *state, const gpu_port *port);

/* From 0 to limit - 1; the same sequence in every inquiry. */
static inline int32_t next_random(inquiry *state, int64_t limit) {
    state->seed = state->seed * 6364136223846793005U + 1442695040888963407U;
    return (int32_t)((state->seed >> 32) * (uint64_t)limit >> 32);
}

#endif
