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
    ANY_KIND = 63, /* of those, which have one layer, and lights that add */
    /* Two more layers and emission, a sun with shadows, and lights that subtract or mix. */
    LAYERS = 64
} level_kind;

/* A level with LAYERS has these after main. */
enum { PROPS_LAYER = 1, HUD_LAYER };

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
    sconce_layer layers[2];
    sconce_image pictures[3]; /* of those, and the emissive one */
    uint8_t picture_pixels[3][4 * LEVEL_WIDTH * LEVEL_HEIGHT];
} level;

void make_level(uint64_t seed, level_kind kind, level *made);

const char *level_kind_name(level_kind kind);

#endif
