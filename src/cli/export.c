#include "report/export.h"
#include "cli/commands.h"
#include "cli/guard.h"
#include "cli/scene_input.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static bool declare_files(const export_files *files, const char *folder) {
    for (size_t i = 0; i < files->count; i++) {
        path file;
        if (!make_output_path(&file, folder, "%s", files->items[i].name) || !will_write(file.text))
            return false;
    }
    return true;
}

static uint8_t *read_whole(const char *file, size_t *size) {
    uint64_t found = 0;
    uint8_t *bytes = sconce_read_whole_file(file, SIZE_MAX / 2, &found);
    *size = (size_t)found;
    return bytes;
}

/* The data of the folder's page, whose "files" are the last export's, by name, as data: URLs.
 * NULL if there is no such page. */
static json_t *read_last_page(const char *folder) {
    static const char marker[] = "<script>const data = ";
    path file;
    size_t size = 0;
    char *html =
        make_output_path(&file, folder, "index.html") ? (char *)read_whole(file.text, &size) : NULL;
    const char *start = html ? strstr(html, marker) : NULL;
    json_t *data = start ? json_loads(start + strlen(marker), JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    free(html);
    return data;
}

static bool is_unchanged(const char *file, const char *exported_url) {
    size_t size = 0;
    uint8_t *bytes = read_whole(file, &size);
    json_t *url = bytes ? report_data_url("", bytes, size) : NULL;
    const char *exported = exported_url ? strchr(exported_url, ',') : NULL;
    const bool same = url && exported && strcmp(strchr(json_string_value(url), ','), exported) == 0;
    json_decref(url);
    free(bytes);
    return same;
}

/* Leaves those of the last export's files that are there, and that this one has no use for. */
static void narrow_to_stale(const char *folder, json_t *exported) {
    const char *name = NULL;
    const json_t *url = NULL;
    void *next = NULL;
    json_object_foreach_safe(exported, next, name, url) {
        path file;
        if (folder_length(name) || !make_output_path(&file, folder, "%s", name) ||
            sconce_file_kind(file.text) != FILE_REGULAR || is_declared(file.text))
            json_object_del(exported, name);
    }
}

/* A file that has been edited since is now the user's. */
static void remove_stale_files(const char *folder, json_t *stale) {
    const char *name = NULL;
    const json_t *url = NULL;
    json_object_foreach(stale, name, url) {
        path file;
        if (!make_output_path(&file, folder, "%s", name))
            continue;
        if (!is_unchanged(file.text, json_string_value(url)))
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
    if (!declare_files(files, folder))
        return false;
    json_t *last_page = read_last_page(folder), *stale = json_object_get(last_page, "files");
    narrow_to_stale(folder, stale);
    const held_interrupts held = sconce_hold_interrupts();
    const bool written = replace_files(files, folder);
    if (written)
        remove_stale_files(folder, stale);
    sconce_release_interrupts(&held);
    json_decref(last_page);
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
