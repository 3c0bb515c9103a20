/* Gives a seeded frame every kind of light, buffer and occluder, with many ties. */
#ifndef SCONCE_TESTS_RANDOM_SHAPES_H
#define SCONCE_TESTS_RANDOM_SHAPES_H

#include "support/random_frame.h"

enum { RANDOM_OCCLUDERS = 24, RANDOM_POINTS = 6, RANDOM_NORMALS_SIZE = 640 * 200 * 4 };
enum { RANDOM_CROWD = 300 };

/* The frame comes to point into this, so it must not be copied. */
typedef struct random_shapes {
    char formulas[RANDOM_LIGHTS][SCONCE_MAX_FORMULA_LENGTH + 1];
    sconce_light crowd[RANDOM_CROWD];
    sconce_occluder occluders[RANDOM_OCCLUDERS];
    sconce_vec2 points[RANDOM_OCCLUDERS][RANDOM_POINTS];
    sconce_image normal_map, normals;
    uint8_t normal_bytes[RANDOM_NORMALS_SIZE];
} random_shapes;

void write_random_formula(uint64_t *seed, char text[SCONCE_MAX_FORMULA_LENGTH + 1]);

/* Includes occluders, in half of the frames. */
void add_random_shapes(uint64_t seed, random_frame *made, random_shapes *shapes);

/* Occluders alone, with the lights on their corners and edges, and casting shadows. Some
 * of the lights become suns. */
void add_random_occluders(uint64_t seed, random_frame *made, random_shapes *shapes);

/* In place of add_random_shapes: only what the short cuts accept, and now and then a crowd of
 * lights. */
void suit_short_cuts(uint64_t seed, random_frame *made, random_shapes *shapes);

#endif
