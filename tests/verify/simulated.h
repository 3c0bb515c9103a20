/* Correct pipelines that no driver at hand has, simulated step by step with none of Sconce's own
 * arithmetic, and the mistakes that a game may make on them. */
#ifndef SCONCE_TESTS_VERIFY_SIMULATED_H
#define SCONCE_TESTS_VERIFY_SIMULATED_H

#include "support/support.h"

enum { MOST_LIGHTS = 40 };

typedef enum port_mistake {
    NO_MISTAKE,
    TOO_BRIGHT,    /* every light, by 3% */
    TOO_DIM,       /* likewise */
    LIGHT_MISSING, /* the first */
    COARSE_BUFFER, /* the light is held in 5 bits */
    SHIFTED,       /* every light, by three pixels */
    MISTAKE_COUNT
} port_mistake;

/* It points into itself, so it must not be copied. */
typedef struct simulation {
    sconce_frame frame;
    sconce_verify_options wanted;
    sconce_light lights[MOST_LIGHTS];
    sconce_image diffuse, glow, capture;
    port_mistake mistake;
    uint64_t seed;
} simulation;

/* Each fills in a simulation that has its mistake and its seed, and is otherwise zero. */
typedef void simulator(simulation *made);

/* With no light buffer. */
simulator simulate_filtered_sprite, simulate_ten_bits, simulate_ten_bits_cut,
    simulate_phaser_on_a_phone, simulate_forward_with_noise;

/* With one. */
simulator simulate_byte_blender, simulate_sdl, simulate_white_noise, simulate_gradient_noise,
    simulate_tiler, simulate_half_logarithm, simulate_half_cosine, simulate_loose_arctangent;

/* As softpipe does when each light needs a draw of its own. It makes no mistakes. */
simulator simulate_flush_after_each_light;

/* This is no correct pipeline: its noise is twice as strong as debanding needs. */
simulator simulate_strong_noise;

#endif
