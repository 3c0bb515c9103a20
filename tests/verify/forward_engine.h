/* An engine with no light buffer, simulated with none of Sconce's own arithmetic, and its exporter.
 * It draws a stack of sprites, of which some are translucent, added or unshaded, and limits each to
 * white by itself. Its lights add, subtract and mix, and have masks. */
#ifndef SCONCE_TESTS_VERIFY_FORWARD_ENGINE_H
#define SCONCE_TESTS_VERIFY_FORWARD_ENGINE_H

#include "support/support.h"

enum { GAME_WIDTH = 128, GAME_HEIGHT = 80, GAME_LIGHTS = 5, GAME_LEVELS = 15 };

/* Its layers. The floor is main. */
enum { FLOOR, ACTORS, HUD, GAME_LAYERS };

/* The sprites that follow the floor and the actors. */
static const sconce_rect SMOKE = {8, 8, 36, 30}, SPARKS = {70, 44, 20, 20},
                         WINDOW = {96, 6, 20, 16}, PANEL = {0, 68, 128, 12},
                         STAIN = {50, 4, 12, 10};

/* It points into itself, so it must not be copied. */
typedef struct game {
    uint64_t seed;
    float brightness;       /* of the lamps; 0 stands for 1 */
    bool has_stain;         /* a sprite whose shader squares its light, which no layer describes */
    bool stores_each_light; /* and limits the picture after each; then every sprite is opaque */

    /* What its exporter writes. The first light is a sun. */
    sconce_frame frame;
    sconce_verify_options wanted;
    sconce_light lights[GAME_LIGHTS];
    sconce_layer layers[GAME_LAYERS - 1];
    sconce_image arts[GAME_LAYERS], emissive, glow, levels[GAME_LEVELS];
    sconce_calibration calibration[GAME_LEVELS];
} game;

/* For a game that has its first fields, and is otherwise zero. */
void export_game(game *made);

/* What the engine draws if it is given these lights, in the place of the frame's. */
sconce_image play_game(const game *played, const sconce_light lights[GAME_LIGHTS]);

#endif
