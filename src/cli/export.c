#include "report/export.h"
#include "cli/commands.h"
#include "cli/guard.h"
#include "cli/own_files.h"
#include "cli/scene_input.h"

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

/* The flags that change the frame. The page repeats them in the `sconce verify` command that it
 * offers. */
typedef struct repeated_flags {
    const char *words[10];
    number_text time, light_scale;
} repeated_flags;

static void repeat_flags(const scene_flags *given, repeated_flags *repeated) {
    repeated->time = sconce_fewest_digits(given->time);
    repeated->light_scale = sconce_fewest_digits(given->light_scale);
    const char *const pairs[][2] = {
        {"--time", isnan(given->time) ? NULL : repeated->time.text},
        {"--light-scale", given->light_scale > 0 ? repeated->light_scale.text : NULL},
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

static bool is_missing_or_is(const char *file, const export_file *known) {
    return known && is_missing_or_holds(file, known->bytes, known->size);
}

/* The page carries its own checksum, and a copy of each of the export's other files. */
static bool declare_files(const export_files *files, const export_files *last, const char *folder) {
    for (const export_file *item = files->items; item < files->items + files->count; item++) {
        path file;
        if (!make_output_path(&file, folder, "%s", item->name))
            return false;
        const bool is_ours =
            has_suffix(item->name, ".html")
                ? is_missing_or_ours(file.text)
                : is_missing_or_is(file.text, item) ||
                      is_missing_or_is(file.text, report_find_file(last, item->name));
        if (!will_write_chosen_if(file.text, is_ours))
            return false;
    }
    return confirm_outputs();
}

static bool read_last_export(const char *folder, export_files *last) {
    path file;
    if (!make_output_path(&file, folder, "index.html"))
        return false;
    char *html = read_old_text(file.text);
    const bool is_read = !html || report_read_export(html, last);
    free(html);
    return is_read || REFUSE("out of memory");
}

/* Removes the last export's files that this one neither wrote nor read. One that has been edited
 * since is now the user's. */
static void remove_stale_files(const export_files *files, const export_files *last,
                               const char *folder) {
    for (size_t i = 0; i < last->count; i++) {
        const export_file *item = &last->items[i];
        path file;
        if (report_find_file(files, item->name) ||
            !make_output_path(&file, folder, "%s", item->name) || is_declared(file.text))
            continue;
        if (!is_missing_or_is(file.text, item))
            warn("%s is not part of this export; it stays, as it has been changed", file.text);
        else if (!sconce_remove_file(file.text))
            warn("%s is not part of this export; cannot remove it: %s", file.text,
                 sconce_system_reason().text);
    }
}

static bool refuse_write(const char *file) {
    return REFUSE("%s: cannot write: %s", file, sconce_system_reason().text);
}

/* No file is replaced until all are on the disk. */
static bool replace_files(const export_files *files, const char *folder) {
    file_draft *drafts = calloc(files->count, sizeof *drafts);
    if (!drafts)
        return REFUSE("out of memory");
    bool written = make_folder(folder);
    for (size_t i = 0; written && i < files->count; i++) {
        const export_file *item = &files->items[i];
        path file;
        written = make_output_path(&file, folder, "%s", item->name) &&
                  (sconce_draft_write(&drafts[i], file.text, item->bytes, item->size) ||
                   refuse_write(file.text));
    }
    for (size_t i = 0; i < files->count; i++) {
        written = written && (sconce_draft_commit(&drafts[i]) || refuse_write(drafts[i].target));
        sconce_draft_discard(&drafts[i]);
    }
    free(drafts);
    return written;
}

static bool write_files(const export_files *files, const char *folder) {
    export_files last = {0};
    const bool declared = read_last_export(folder, &last) && declare_files(files, &last, folder);
    const held_interrupts held = sconce_hold_interrupts();
    const bool written = declared && replace_files(files, folder);
    if (written)
        remove_stale_files(files, &last, folder);
    sconce_release_interrupts(&held);
    report_export_free(&last);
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
        {"output", "DIR", &AS_DESTINATION, &folder, "the folder, made if it is missing"},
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
