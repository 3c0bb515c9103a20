#include "report/export.h"

#include "report/failure.h"
#include "report/page.h"

#include <sconce/batch.h>
#include <sconce/file.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char BODY[] = {
#include "webgl.html.inc"
};
static const char SCRIPT[] = {
#include "webgl.js.inc"
};

/* Each file goes to the list and, as a data: URL, to the page. The functions below return the
 * manifest's entry for what they added, or NULL if memory ran out. */
typedef struct exporter {
    export_files *files;
    json_t *urls;
} exporter;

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

static json_t *add_file(exporter *out, const char *stem, const char *suffix, const void *bytes,
                        size_t size) {
    char name[64];
    snprintf(name, sizeof name, "%s.%s", stem, suffix);
    const char *type = strcmp(suffix, "png") == 0 ? "image/png" : "application/octet-stream";
    void *copy = malloc(size + 1);
    const bool added =
        keep_file(out->files, name, copy ? memcpy(copy, bytes, size) : NULL, size) &&
        json_object_set_new(out->urls, name, report_data_url(type, bytes, size)) == 0;
    return added ? json_string(name) : NULL;
}

static json_t *add_shader(exporter *out, const char *stem, sconce_shader shader) {
    return json_pack("{so so}", "vertex",
                     add_file(out, stem, "vert", shader.vertex, strlen(shader.vertex)), "fragment",
                     add_file(out, stem, "frag", shader.fragment, strlen(shader.fragment)));
}

static json_t *add_mesh(exporter *out, const char *stem, const sconce_mesh *mesh,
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

static json_t *add_textures(exporter *out, const sconce_batches *batches) {
    json_t *names = json_array();
    for (size_t i = 0; names && i < batches->texture_count; i++) {
        char stem[32];
        size_t size = 0;
        snprintf(stem, sizeof stem, "texture-%zu", i);
        uint8_t *png = sconce_image_encode(&batches->textures[i], &size, NULL);
        names = report_append(names, png ? add_file(out, stem, "png", png, size) : NULL);
        free(png);
    }
    return names;
}

static json_t *color_json(sconce_color color) {
    return json_pack("[fff]", color.r, color.g, color.b);
}

static json_t *add_diffuse_pass(exporter *out, const sconce_batches *batches) {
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
                     add_textures(out, batches), "batches", runs);
}

static json_t *add_light_pass(exporter *out, const sconce_batches *batches) {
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

static json_t *add_frame(exporter *out, const char *name, const sconce_batches *batches) {
    json_t *matrix = json_array();
    for (int32_t i = 0; i < 16; i++)
        matrix = report_append(matrix, json_real(batches->matrix[i]));
    return json_pack("{si so s[ii] so s{s[sss] ss ss} so so s{sf so}}", "version", 1, "name",
                     report_text(name), "size", batches->width, batches->height, "matrix", matrix,
                     "state", "disabled", "CULL_FACE", "DITHER", "MULTISAMPLE", "filter", "NEAREST",
                     "wrap", "CLAMP_TO_EDGE", "diffuse", add_diffuse_pass(out, batches), "light",
                     add_light_pass(out, batches), "composite", "scale",
                     batches->light_buffer.scale, "shader",
                     add_shader(out, "composite", batches->composite_shader));
}

static json_t *verify_words(const export_labels *labels) {
    json_t *flags = json_array();
    for (const char *const *word = labels->verify_flags; *word; word++)
        flags = report_append(flags, report_text(*word));
    return json_pack("{so so}", "scene", report_text(labels->scene), "flags", flags);
}

static bool add_manifest_and_page(exporter *out, json_t *manifest, const export_labels *labels) {
    static const report_page page = {"Sconce in WebGL", BODY, SCRIPT};
    char *text = json_dumps(manifest, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    if (!keep_file(out->files, "frame.json", text, text ? strlen(text) : 0))
        return false;
    size_t size = 0;
    char *html = report_page_html(&page,
                                  json_pack("{sO sO so}", "frame", manifest, "files", out->urls,
                                            "verify", verify_words(labels)),
                                  &size);
    return keep_file(out->files, "index.html", html, size);
}

bool report_export(const sconce_frame *frame, const export_labels *labels, export_files *files,
                   sconce_error *error) {
    *files = (export_files){0};
    sconce_batches *batches = sconce_batches_create(frame, error);
    if (!batches)
        return false;
    exporter out = {files, json_object()};
    json_t *manifest = add_frame(&out, labels->name, batches);
    const bool made = add_manifest_and_page(&out, manifest, labels);
    json_decref(manifest);
    json_decref(out.urls);
    sconce_batches_free(batches);
    return made || report_out_of_memory(error);
}

void report_export_free(export_files *files) {
    for (size_t i = 0; i < files->count; i++)
        free(files->items[i].bytes);
    free(files->items);
    *files = (export_files){0};
}
