/* What an exported frame says of the game that it came from. Advice is worded for its engine. */
#ifndef SCONCE_GAME_H
#define SCONCE_GAME_H

#include <sconce/image.h>

SCONCE_BEGIN_DECLS

typedef enum sconce_engine {
    SCONCE_ENGINE_NONE, /* a renderer of your own, or an engine that Sconce does not know */
    SCONCE_ENGINE_GODOT4,
    SCONCE_ENGINE_GODOT3,
    SCONCE_ENGINE_LOVE,
    SCONCE_ENGINE_PHASER,
    SCONCE_ENGINE_PIXI
} sconce_engine;

/* Something that the engine gives only so many lights, such as a sprite or a camera. */
typedef struct sconce_capped_item {
    const char *name;
    int32_t lights; /* that are on it, those past the cap too */
} sconce_capped_item;

/* It borrows what it points to. Zero is its default: a frame that is of no game. */
typedef struct sconce_game {
    sconce_engine engine;
    int32_t light_cap; /* the most lights that the engine draws on one item, or 0 */
    const sconce_capped_item *items;
    size_t item_count;
    /* Pixels that the frame does not describe, as in sconce_verify_options. */
    const sconce_rect *ignore;
    size_t ignore_count;
    const sconce_image *ignore_mask;
} sconce_game;

/* "godot4", "love" and so on; NULL for NONE, and past the last one. */
SCONCE_API const char *sconce_engine_name(sconce_engine engine);

/* The engine that a scene's `meta.engine` names, as "Godot 4.6.3-stable" does. NULL is NONE. */
SCONCE_API sconce_engine sconce_engine_from_text(const char *text);

SCONCE_END_DECLS

#endif
