#include "report/export.h"
#include "cli/commands.h"
#include "cli/scene_input.h"

#include <sconce/file.h>

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

static const command_help HELP = {
    .name = "sconce export",
    .usage = "SCENE -o DIR [--time T]",
    .about =
        "Writes what an engine needs to draw the frame: vertices, textures, shaders, and\n"
        "frame.json with the matrix, clear values and blend state. DIR/index.html draws it in\n"
        "any browser, times the light pass and saves captures for 'sconce verify'.\n",
    .examples = "  sconce export scenes/dungeon.json -o dungeon-gpu\n",
    .least_operands = 1,
    .most_operands = 1};

/* The flags that change the frame, as `sconce verify` needs to hear them again. */
typedef struct repeated_flags {
    const char *words[10];
    char time[32], light_scale[32];
} repeated_flags;

static const char *shortest(float value, char text[32]) {
    for (int32_t digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text, 32, "%.*g", digits, value);
        if (strtof(text, NULL) == value)
            break;
    }
    return text;
}

static void repeat_flags(const scene_flags *given, repeated_flags *repeated) {
    const char *const pairs[][2] = {
        {"--time", isnan(given->time) ? NULL : shortest(given->time, repeated->time)},
        {"--light-scale",
         given->light_scale > 0 ? shortest(given->light_scale, repeated->light_scale) : NULL},
        {"--light-format",
         given->light_format >= 0 ? sconce_format_name((sconce_format)given->light_format) : NULL},
        {"--diffuse", given->diffuse}};
    const char **word = repeated->words;
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        if (pairs[i][1]) {
            *word++ = pairs[i][0];
            *word++ = pairs[i][1];
        }
    if (given->options.unlimited_work)
        *word++ = "--unlimited-work";
    *word = NULL;
}

static bool write_files(const export_files *files, const char *folder) {
    bool written = make_folder(folder);
    for (const export_file *file = files->items; written && file < files->items + files->count;
         file++) {
        path name;
        sconce_error error;
        written =
            make_path(&name, "%s/%s", folder, file->name) &&
            succeeded(sconce_file_replace(name.text, file->bytes, file->size, &error), &error);
    }
    return written;
}

static bool export_frame(const scene_input *input, const char *folder) {
    path name = stem_of(input->path);
    if (!isnan(input->flags->time) && !timed_name(input->path, input->flags->time, &name))
        return false;
    repeated_flags repeated;
    repeat_flags(input->flags, &repeated);
    const export_labels labels = {name.text, input->path, repeated.words};
    sconce_error error;
    export_files files;
    const bool written = succeeded(report_export(input->frame, &labels, &files, &error), &error) &&
                         write_files(&files, folder);
    report_export_free(&files);
    return written;
}

exit_status run_export(int argc, char **argv) {
    const char *folder = NULL;
    scene_flags given = no_scene_flags();
    const flag flags[] = {
        {"output", "DIR", &AS_OUTPUT, &folder, "the folder, made if it is missing"},
        SCENE_FLAGS(&given),
        {0}};
    char **operands = parse_flags(&HELP, flags, argc, argv);
    if (!folder)
        return TROUBLE("export needs -o DIR");
    scene_input input;
    const bool written = open_scene(&input, operands[0], &given) && export_frame(&input, folder);
    close_scene(&input);
    if (written)
        say("wrote %s/frame.json and its files; open %s/index.html to draw it", folder, folder);
    return written ? STATUS_PASSED : STATUS_TROUBLE;
}
