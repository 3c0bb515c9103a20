#include "cli/exporters.h"

#include <string.h>

static const char GODOT_4[] = {
#include "sconce4.gd.inc"
};
static const char GODOT[] = {
#include "sconce.gd.inc"
};
static const char LOVE[] = {
#include "sconce.lua.inc"
};
static const char PHASER[] = {
#include "sconce-phaser.js.inc"
};
static const char PIXI[] = {
#include "sconce-pixi.js.inc"
};
static const char NODE[] = {
#include "sconce-node.mjs.inc"
};

static const exporter EXPORTERS[] = {
    {"godot4", "sconce.gd", GODOT_4, "run godot -s sconce.gd"},
    {"godot", "sconce.gd", GODOT, "run godot3 -s sconce.gd"},
    {"love", "sconce.lua", LOVE, "call require(\"sconce\").saveOnKey(\"f12\", \"frame\")"},
    {"phaser", "sconce-phaser.js", PHASER, "call its saveFrame(scene)"},
    {"pixi", "sconce-pixi.js", PIXI, "call its saveFrame(app, {lights, overlay, ambient})"},
    {"node", "sconce-node.mjs", NODE, "call its saveExport(folder, exporting) in a browser's test"},
    {0},
};

const exporter *exporter_for(const char *engine) {
    for (const exporter *row = EXPORTERS; row->engine; row++)
        if (strcmp(row->engine, engine) == 0)
            return row;
    return NULL;
}

const embedded_file *love_launcher(void) {
    static const embedded_file files[] = {{"conf.lua", "require(\"sconce\").launch()\n"}, {0}};
    return files;
}
