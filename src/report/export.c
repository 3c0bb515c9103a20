#include "report/export.h"

#include "platform/paths.h"
#include "report/export_passes.h"
#include "report/failure.h"
#include "report/page.h"

#include <sconce/batch.h>

#include <b64/cdecode.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char BODY[] = {
#include "webgl.html.inc"
};
static const char SCRIPT[] = {
#include "webgl.js.inc"
};

/* --- The files --- */

/* Functions that return JSON return NULL if memory ran out. */
typedef struct export_builder {
    export_files *files;
    json_t *urls; /* the same files for the page, by name */
} export_builder;

/* Takes over `bytes`, which may be NULL from a failed allocation. */
static bool keep_file(export_files *files, const char *name, void *bytes, size_t size) {
    export_file *items = bytes ? realloc(files->items, (files->count + 1) * sizeof *items) : NULL;
    if (!items) {
        free(bytes);
        return false;
    }
    files->items = items;
    export_file *file = &items[files->count++];
    *file = (export_file){.bytes = bytes, .size = size};
    snprintf(file->name, sizeof file->name, "%s", name);
    return true;
}

const export_file *report_find_file(const export_files *files, const char *name) {
    for (size_t i = 0; i < files->count; i++)
        if (strcmp(files->items[i].name, name) == 0)
            return &files->items[i];
    return NULL;
}

/* The batches and the pass list share a file where they agree on its bytes. Returns its name. */
static json_t *add_file(void *context, const char *stem, const char *suffix, const void *bytes,
                        size_t size) {
    export_builder *out = context;
    char name[64];
    snprintf(name, sizeof name, "%s.%s", stem, suffix);
    const export_file *taken = report_find_file(out->files, name);
    if (taken && taken->size == size && memcmp(taken->bytes, bytes, size) == 0)
        return json_string(name);
    if (taken)
        snprintf(name, sizeof name, "gpu-%s.%s", stem, suffix);
    const char *type = strcmp(suffix, "png") == 0 ? "image/png" : "application/octet-stream";
    void *copy = malloc(size + 1);
    const bool added =
        keep_file(out->files, name, copy ? memcpy(copy, bytes, size) : NULL, size) &&
        json_object_set_new(out->urls, name, report_data_url(type, bytes, size)) == 0;
    return added ? json_string(name) : NULL;
}

/* --- The short form: three batches, for a frame that is simple enough --- */

static json_t *add_shader(export_builder *out, const char *stem, sconce_shader shader) {
    return json_pack("{so so}", "vertex",
                     add_file(out, stem, "vert", shader.vertex, strlen(shader.vertex)), "fragment",
                     add_file(out, stem, "frag", shader.fragment, strlen(shader.fragment)));
}

static json_t *add_mesh(export_builder *out, const char *stem, const sconce_mesh *mesh,
                        const char *layout) {
    json_t *indices = mesh->indices ? add_file(out, stem, "indices.bin", mesh->indices,
                                               mesh->corner_count * sizeof *mesh->indices)
                                    : json_null();
    return json_pack("{so ss sI so sI}", "vertices",
                     add_file(out, stem, "vertices.bin", mesh->vertices,
                              mesh->vertex_count * sizeof *mesh->vertices),
                     "layout", layout, "vertex_count", (json_int_t)mesh->vertex_count, "indices",
                     indices, "corner_count", (json_int_t)mesh->corner_count);
}

/* The batches' textures are the first images of the pass list, which writes their files. */
static json_t *texture_names(const sconce_batches *batches) {
    json_t *names = json_array();
    for (size_t i = 0; i < batches->texture_count; i++) {
        char name[40];
        snprintf(name, sizeof name, "texture-%zu.png", i);
        names = report_append(names, json_string(name));
    }
    return names;
}

static json_t *color_json(sconce_color color) {
    return json_pack("[fff]", color.r, color.g, color.b);
}

static json_t *add_diffuse_pass(export_builder *out, const sconce_batches *batches) {
    json_t *runs = json_array();
    for (size_t i = 0; i < batches->sprite_batch_count; i++) {
        const sconce_sprite_batch *run = &batches->sprite_batches[i];
        runs = report_append(runs, json_pack("{sI sI sI}", "texture", (json_int_t)run->texture,
                                             "first_corner", (json_int_t)run->first_corner,
                                             "corner_count", (json_int_t)run->corner_count));
    }
    return json_pack("{so s[ss] so so so so}", "clear", color_json(batches->diffuse_clear), "blend",
                     "SRC_ALPHA", "ONE_MINUS_SRC_ALPHA", "shader",
                     add_shader(out, "sprite", batches->sprite_shader), "mesh",
                     add_mesh(out, "sprite", &batches->sprites, "x y u v r g b a"), "textures",
                     texture_names(batches), "batches", runs);
}

static json_t *add_light_pass(export_builder *out, const sconce_batches *batches) {
    json_t *dither = batches->dither_phases
                         ? json_pack("{so so}", "phases",
                                     add_file(out, "light", "phases.bin", batches->dither_phases,
                                              batches->lights.vertex_count * sizeof(float)),
                                     "largest_codes", color_json(batches->largest_codes))
                         : json_null();
    return json_pack(
        "{ss so s[ss] so so so}", "format", sconce_format_name(batches->light_buffer.format),
        "clear", color_json(batches->light_clear), "blend", "ONE", "ONE", "shader",
        add_shader(out, "light", batches->light_shader), "mesh",
        add_mesh(out, "light", &batches->lights, "x y corner_x corner_y r g b attenuation"),
        "dither", dither);
}

static json_t *add_batches(export_builder *out, const sconce_batches *batches) {
    json_t *matrix = json_array();
    for (int32_t i = 0; i < 16; i++)
        matrix = report_append(matrix, json_real(batches->matrix[i]));
    return json_pack("{so s{s[sss] ss ss} so so s{sf so}}", "matrix", matrix, "state", "disabled",
                     "CULL_FACE", "DITHER", "MULTISAMPLE", "filter", "NEAREST", "wrap",
                     "CLAMP_TO_EDGE", "diffuse", add_diffuse_pass(out, batches), "light",
                     add_light_pass(out, batches), "composite", "scale",
                     batches->light_buffer.scale, "shader",
                     add_shader(out, "composite", batches->composite_shader));
}

static bool describe_batches(export_builder *out, const sconce_frame *frame, json_t *manifest) {
    sconce_error error;
    sconce_batches *batches = sconce_batches_create(frame, &error);
    if (!batches)
        return error.code == SCONCE_ERROR_UNSUPPORTED;
    const bool described = json_object_update_new(manifest, add_batches(out, batches)) == 0;
    sconce_batches_free(batches);
    return described;
}

/* --- The manifest and the page --- */

static json_t *verify_words(const export_labels *labels) {
    json_t *flags = json_array();
    for (const char *const *word = labels->verify_flags; *word; word++)
        flags = report_append(flags, report_text(*word));
    return json_pack("{so so}", "scene", report_text(labels->scene), "flags", flags);
}

/* By the numbers that the list's textures have. */
static json_t *layer_names(const sconce_frame *frame) {
    json_t *names = json_array();
    for (size_t i = 0; sconce_layer_name(frame, i); i++)
        names = report_append(names, report_text(sconce_layer_name(frame, i)));
    return names;
}

static bool add_manifest(export_files *files, const json_t *manifest) {
    char *text = json_dumps(manifest, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    return keep_file(files, "frame.json", text, text ? strlen(text) : 0);
}

static bool add_page(export_builder *out, json_t *manifest, const sconce_frame *frame,
                     const export_labels *labels) {
    static const report_page page = {"Sconce in WebGL", BODY, {SCRIPT}};
    json_t *data = json_pack("{sO sO so sI}", "frame", manifest, "files", out->urls, "verify",
                             verify_words(labels), "light_count", (json_int_t)frame->light_count);
    size_t size = 0;
    char *html = report_page_html(&page, data, &size);
    return keep_file(out->files, "index.html", html, size);
}

bool report_export(const sconce_frame *frame, const export_labels *labels, export_files *files,
                   sconce_error *error) {
    *files = (export_files){0};
    sconce_passes *passes = sconce_passes_create(frame, error);
    if (!passes)
        return false;
    export_builder out = {files, json_object()};
    const file_store store = {add_file, &out};
    json_t *manifest =
        json_pack("{si so s[ii] so}", "version", 1, "name", report_text(labels->name), "size",
                  frame->width, frame->height, "layers", layer_names(frame));
    const bool made = describe_batches(&out, frame, manifest) &&
                      json_object_set_new(manifest, "gpu", report_passes(passes, &store)) == 0 &&
                      add_manifest(files, manifest) && add_page(&out, manifest, frame, labels);
    json_decref(manifest);
    json_decref(out.urls);
    sconce_passes_free(passes);
    return made || report_out_of_memory(error);
}

/* The page is a file on the user's disk, so a name in it may be anything. */
static bool read_embedded_file(export_files *files, const char *name, const char *url) {
    const char *comma = url ? strchr(url, ',') : NULL;
    if (!comma || folder_length(name) || strlen(name) >= sizeof files->items->name)
        return true;
    const size_t length = strlen(comma + 1);
    char *bytes = malloc(length + 1);
    base64_decodestate decoder;
    base64_init_decodestate(&decoder);
    const size_t size =
        bytes ? (size_t)base64_decode_block(comma + 1, (int)length, bytes, &decoder) : 0;
    return keep_file(files, name, bytes, size);
}

bool report_read_export(const char *html, export_files *files) {
    *files = (export_files){0};
    json_t *data = report_read_page_data(html);
    const json_t *manifest = json_object_get(data, "frame"), *url = NULL;
    bool is_read = !json_is_object(manifest) || add_manifest(files, manifest);
    const char *name = NULL;
    json_object_foreach(json_object_get(data, "files"), name, url) {
        is_read = is_read && read_embedded_file(files, name, json_string_value(url));
    }
    json_decref(data);
    return is_read;
}

void report_export_free(export_files *files) {
    for (size_t i = 0; i < files->count; i++)
        free(files->items[i].bytes);
    free(files->items);
    *files = (export_files){0};
}
