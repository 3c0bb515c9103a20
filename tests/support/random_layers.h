/* Gives a seeded frame lights of every blend, and layers of every kind. */
#ifndef SCONCE_TESTS_RANDOM_LAYERS_H
#define SCONCE_TESTS_RANDOM_LAYERS_H

#include "support/random_frame.h"

enum { RANDOM_LAYERS = 3, RANDOM_PICTURE_SIZE = 640 * 200 * 4 };

/* The frame comes to point into this, so it must not be copied. */
typedef struct random_layers {
    sconce_layer layers[RANDOM_LAYERS];
    sconce_image pictures[RANDOM_LAYERS + 2]; /* and then main's and the emissive one */
    uint8_t bytes[RANDOM_LAYERS + 2][RANDOM_PICTURE_SIZE];
} random_layers;

/* Call these after all else, in this order. `lights` are the frame's own. */
void add_random_blends(uint64_t seed, const sconce_frame *frame, sconce_light *lights);
void add_random_layers(uint64_t seed, sconce_frame *frame, sconce_light *lights,
                       random_layers *made);

#endif
