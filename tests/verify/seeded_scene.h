/* Seeded scenes of every kind, and Mesa's two software drivers to draw them. */
#ifndef SCONCE_TESTS_VERIFY_SEEDED_SCENE_H
#define SCONCE_TESTS_VERIFY_SEEDED_SCENE_H

#include "support/random_layers.h"
#include "support/support.h"

enum { WIDTH = 160, HEIGHT = 96, TILE = 16, QUADS = 72, LIGHTS = 40, OCCLUDERS = 12 };

/* It points into itself. */
typedef struct scene {
    sconce_frame frame;
    sconce_quad quads[QUADS];
    sconce_light lights[LIGHTS];
    sconce_occluder occluders[OCCLUDERS];
    sconce_image tiles, normals, glow;
    random_layers layers;
} scene;

/* Odd seeds have round lights, and even ones every other kind too. */
void make_scene(uint64_t seed, scene *made);

/* Gives a finished scene layers of every kind, lights of every blend, and often a sun. */
void add_layers_and_blends(uint64_t seed, scene *made);

/* 0 is llvmpipe, and 1 is softpipe. */
void open_driver(int32_t number);
sconce_image drawn_by_driver(const sconce_frame *frame, sconce_stage stage);

typedef struct seed_range {
    uint64_t first, last;
} seed_range;

/* From 1 to `usual`, unless SCONCE_SEEDS=FIRST,LAST asks for others. */
seed_range seeds_to_run(uint64_t usual);

#endif
