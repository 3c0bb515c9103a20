#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/guard.h"
#include "cli/paths.h"

#include <string.h>

static const command_help HELP = {
    .name = "sconce engine",
    .usage = "NAME -o DIR",
    .about = "Writes the exporter for an engine: godot, love, phaser or pixi. It is one file to\n"
             "drop into a game. One call in it saves the current frame as a folder, which\n"
             "'sconce verify FOLDER' judges. The name node gives a file that saves the frames\n"
             "of Phaser and PixiJS from a test in Node.js.\n",
    .examples = "  sconce engine godot -o my-game\n",
    .least_operands = 1,
    .most_operands = 1};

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

static const struct exporter {
    const char *engine, *file, *text, *use;
} EXPORTERS[] = {
    {"godot", "sconce.gd", GODOT, "run godot3 -s sconce.gd"},
    {"love", "sconce.lua", LOVE, "call require(\"sconce\").save(\"frame\", lightCanvas)"},
    {"phaser", "sconce-phaser.js", PHASER, "call its saveFrame(scene)"},
    {"pixi", "sconce-pixi.js", PIXI, "call its saveFrame(app, {lights, overlay, ambient})"},
    {"node", "sconce-node.mjs", NODE, "call its saveExport(folder, exporting) in a browser's test"},
    {0},
};

exit_status run_engine(int argc, char **argv) {
    const char *folder = NULL;
    const flag flags[] = {
        {"output", "DIR", &AS_DESTINATION, &folder, "the game's folder, made if it is missing"},
        {0}};
    char **operands = parse_flags(&HELP, flags, argc, argv);
    const struct exporter *exporter = EXPORTERS;
    while (exporter->engine && strcmp(exporter->engine, operands[0]) != 0)
        exporter++;
    if (!exporter->engine)
        return TROUBLE("unknown engine '%s'; expected godot, love, phaser, pixi or node",
                       operands[0]);
    if (!folder)
        return TROUBLE("engine needs -o DIR");
    path file;
    if (!make_output_path(&file, folder, "%s", exporter->file) || !will_write(file.text) ||
        !make_folder(folder))
        return STATUS_TROUBLE;
    if (!sconce_write_whole_file(file.text, exporter->text, strlen(exporter->text)))
        return TROUBLE("%s: cannot write: %s", file.text, sconce_system_reason().text);
    say("wrote %s; to save a frame, %s", file.text, exporter->use);
    return STATUS_PASSED;
}
