/* Small seeded levels with each kind of light, in which to make mistakes. */
#ifndef SCONCE_TESTS_GPU_LEVEL_H
#define SCONCE_TESTS_GPU_LEVEL_H

#include <sconce/frame.h>

enum { LEVEL_WIDTH = 160, LEVEL_HEIGHT = 96, LEVEL_TILE = 16, GLOW_SIDE = 16 };
enum { LEVEL_LIGHTS = 16, LEVEL_QUADS = 70, LEVEL_OCCLUDERS = 6 };

typedef enum level_kind {
    ROUND_LIGHTS = 1,
    FORMULAS = 2, /* with cones and stretches */
    IMAGES = 4,
    NORMAL_MAPS = 8,
    SHADOWS = 16,
    SMALL_BUFFER = 32,
    ANY_KIND = 63
} level_kind;

/* The frame points into the rest, so this must not be copied. */
typedef struct level {
    level_kind kind;
    sconce_frame frame;
    sconce_light lights[LEVEL_LIGHTS + 1]; /* a mistake may add one */
    sconce_quad quads[LEVEL_QUADS];
    sconce_occluder occluders[LEVEL_OCCLUDERS];
    sconce_vec2 corners[LEVEL_OCCLUDERS][3];
    sconce_image tiles, smoke, normals, glow;
    uint8_t atlases[3][4 * 4 * LEVEL_TILE * LEVEL_TILE], glow_pixels[4 * GLOW_SIDE * GLOW_SIDE];
} level;

void make_level(uint64_t seed, level_kind kind, level *made);

const char *level_kind_name(level_kind kind);

#endif
