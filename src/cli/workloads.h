/* The seeded frames that `sconce bench` and bench/ measure. */
#ifndef SCONCE_CLI_WORKLOADS_H
#define SCONCE_CLI_WORKLOADS_H

#include "platform/program.h"

#include <sconce/frame.h>

typedef struct workload {
    const char *name;
    int32_t width, height, lights;
    float least_radius, most_radius, gain;
    /* Zero leaves each of these out. */
    sconce_format format;
    int32_t image_side;  /* of a picture that every light filters */
    float light_height;  /* over a noisy normal buffer */
    int32_t solid_cells; /* in a hundred, of a map of 16x16 tiles that covers the frame */
    float shadow_blur;
    const char *falloff;
    /* As games export: given art, a dim ambient, a scale of 1, white pictures with an alpha, and
     * one channel of each light at full strength. */
    bool is_exported;
    bool is_turned; /* each light by an angle of its own */
    /* A mixing sun, every third light mixing, a layer of figures that half the lights miss, a HUD
     * that all miss, and windows that glow. */
    bool is_layered;
    int32_t walls; /* so many 16x16 occluders, anywhere in the frame */
} workload;

enum {
    WORKLOAD_GAME,
    WORKLOAD_HD,
    WORKLOAD_SPARKS,
    WORKLOAD_HUGE,
    PLAIN_WORKLOAD_COUNT, /* those above have round lights in rgb8 */
    WORKLOAD_RGB16F = PLAIN_WORKLOAD_COUNT,
    WORKLOAD_IDEAL,
    WORKLOAD_FORMULA,
    WORKLOAD_IMAGE,
    WORKLOAD_NORMALS,
    WORKLOAD_SHADOWS,
    WORKLOAD_LAMPS,
    WORKLOAD_TURNED,
    WORKLOAD_LEVEL,
    WORKLOAD_HAZE,
    WORKLOAD_DUSK, /* the only one with layers */
    WORKLOAD_COUNT
};

#define WORKLOAD_NAMES                                                                             \
    "game, hd, sparks, huge, rgb16f, ideal, formula, image, normals, shadows, lamps, turned, "     \
    "level, haze or dusk"

extern const workload WORKLOADS[WORKLOAD_COUNT];

/* Uniform from `low` to `high`, and the same on every machine. */
float uniform(uint64_t *seed, double low, double high);

/* Lights on a grey floor or on art. Release the result, which holds all that the frame points to,
 * with free. NULL means that memory ran out. */
void *make_workload(const workload *recipe, sconce_frame *frame);

#endif
