#include "cli/commands.h"
#include "cli/exporters.h"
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
    .about = "Writes the exporter for an engine: godot4, godot (for Godot 3), love, phaser or\n"
             "pixi. It is one file to drop into a game. One call in it saves the current frame\n"
             "as a folder, which 'sconce verify FOLDER' judges. The name node gives a file that\n"
             "saves the frames of Phaser and PixiJS from a test in Node.js.\n",
    .examples = "  sconce engine godot4 -o my-game\n",
    .least_operands = 1,
    .most_operands = 1};

static bool write_exporter(const exporter *chosen, const char *file) {
    const char *comment = has_suffix(chosen->file, ".gd")    ? "# "
                          : has_suffix(chosen->file, ".lua") ? "-- "
                                                             : "// ";
    size_t size = strlen(chosen->text);
    char *text = report_with_checksum(chosen->text, &size, (comment_marks){comment, ""});
    if (!text)
        return REFUSE("out of memory");
    sconce_error error;
    const bool written = succeeded(sconce_file_replace(file, text, size, &error), &error);
    free(text);
    return written;
}

/* The copy that is installed beside the program has no checksum, but is ours too. */
static bool is_unedited(const exporter *chosen, const char *file) {
    return is_missing_or_ours(file) ||
           is_missing_or_holds(file, chosen->text, strlen(chosen->text));
}

exit_status run_engine(int argc, char **argv) {
    const char *folder = NULL;
    const flag flags[] = {
        {"output", "DIR", &AS_DESTINATION, &folder, "the game's folder, made if it is missing"},
        {0}};
    char **operands = parse_flags(&HELP, flags, argc, argv);
    const exporter *chosen = exporter_for(operands[0]);
    if (!chosen)
        return TROUBLE("unknown engine '%s'; expected godot4, godot, love, phaser, pixi or node",
                       operands[0]);
    if (!folder)
        return TROUBLE("engine needs -o DIR");
    path file;
    if (!make_output_path(&file, folder, "%s", chosen->file) ||
        !will_write_chosen_if(file.text, is_unedited(chosen, file.text)) || !confirm_outputs() ||
        !make_folder(folder) || !write_exporter(chosen, file.text))
        return STATUS_TROUBLE;
    say("wrote %s; to save a frame, %s", file.text, chosen->use);
    return STATUS_PASSED;
}
