#include "core/memory.h"

#include <sconce/game.h>

#include <string.h>

static const struct {
    const char *name;
    const char *opening; /* of what its exporter writes as `meta.engine` */
} ENGINES[] = {[SCONCE_ENGINE_GODOT4] = {"godot4", "Godot 4"},
               [SCONCE_ENGINE_GODOT3] = {"godot", "Godot 3"},
               [SCONCE_ENGINE_LOVE] = {"love", "L\xc3\x96VE"},
               [SCONCE_ENGINE_PHASER] = {"phaser", "Phaser"},
               [SCONCE_ENGINE_PIXI] = {"pixi", "PixiJS"}};

const char *sconce_engine_name(sconce_engine engine) {
    return (size_t)engine < COUNT_OF(ENGINES) ? ENGINES[engine].name : NULL;
}

sconce_engine sconce_engine_from_text(const char *text) {
    for (size_t i = SCONCE_ENGINE_NONE + 1; text && i < COUNT_OF(ENGINES); i++)
        if (strncmp(text, ENGINES[i].opening, strlen(ENGINES[i].opening)) == 0)
            return (sconce_engine)i;
    return SCONCE_ENGINE_NONE;
}
