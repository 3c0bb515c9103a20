#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/guard.h"
#include "cli/own_files.h"
#include "cli/paths.h"
#include "report/checksum.h"

#include <sconce/file.h>

#include <stdlib.h>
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

static bool write_exporter(const struct exporter *exporter, const char *file) {
    const char *comment = has_suffix(exporter->file, ".gd")    ? "# "
                          : has_suffix(exporter->file, ".lua") ? "-- "
                                                               : "// ";
    size_t size = strlen(exporter->text);
    char *text = report_with_checksum(exporter->text, &size, (comment_marks){comment, ""});
    if (!text)
        return REFUSE("out of memory");
    sconce_error error;
    const bool written = succeeded(sconce_file_replace(file, text, size, &error), &error);
    free(text);
    return written;
}

/* The copy that is installed beside the program has no checksum, but is ours too. */
static bool is_unedited(const struct exporter *exporter, const char *file) {
    return is_missing_or_ours(file) ||
           is_missing_or_holds(file, exporter->text, strlen(exporter->text));
}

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
    if (!make_output_path(&file, folder, "%s", exporter->file) ||
        !will_write_chosen_if(file.text, is_unedited(exporter, file.text)) || !confirm_outputs() ||
        !make_folder(folder) || !write_exporter(exporter, file.text))
        return STATUS_TROUBLE;
    say("wrote %s; to save a frame, %s", file.text, exporter->use);
    return STATUS_PASSED;
}
