/* The short form: a view of the pass list of a frame of plain lights, as one flat struct. */
#include "core/error.h"
#include "core/layers.h"
#include "core/memory.h"
#include "gpu/passes.h"
#include "light/factors/table.h"

#include <sconce/render.h>

enum { MOST_INDEXED_QUADS = 16384, VERTEX_FLOATS = sizeof(sconce_vertex) / sizeof(float) };

typedef struct owned_batches {
    sconce_batches seen;
    gpu_builder builder;
} owned_batches;

/* Such a frame's list has one pass for each job, and adds its sprites' mesh and then its lights'.
 */
enum { DIFFUSE_PASS, LIGHT_PASS };
enum { SPRITE_MESH, LIGHT_MESH };

static sconce_mesh mesh_of(const sconce_gpu_mesh *mesh) {
    return (sconce_mesh){(const sconce_vertex *)mesh->vertices, mesh->vertex_count, mesh->indices,
                         mesh->corner_count};
}

static sconce_color clear_color_of(const sconce_gpu_pass *pass) {
    return (sconce_color){pass->clear_color[0], pass->clear_color[1], pass->clear_color[2]};
}

/* The list must have a program of that name. */
static sconce_shader shader_named(const sconce_passes *list, const char *name) {
    const sconce_gpu_program *program = list->programs;
    while (strcmp(program->name, name) != 0)
        program++;
    return (sconce_shader){program->vertex, program->fragment};
}

/* Their images are the textures between the diffuse buffer and the light buffer. */
static void view_sprites(gpu_builder *builder, sconce_batches *batches) {
    const sconce_passes *list = &builder->list;
    const sconce_gpu_pass *pass = &list->passes[DIFFUSE_PASS];
    const size_t first_image = pass->target + 1,
                 image_count = list->passes[LIGHT_PASS].target - first_image;
    sconce_image *images = sconce_builder_allocate(builder, image_count, sizeof *images);
    sconce_sprite_batch *runs = sconce_builder_allocate(builder, pass->draw_count, sizeof *runs);
    if (!images || !runs)
        return;
    for (size_t i = 0; i < image_count; i++)
        images[i] = list->textures[first_image + i].image;
    for (size_t i = 0; i < pass->draw_count; i++)
        runs[i] = (sconce_sprite_batch){pass->draws[i].samplers->texture - first_image,
                                        pass->draws[i].first_corner, pass->draws[i].corner_count};
    batches->sprites = mesh_of(&list->meshes[SPRITE_MESH]);
    batches->sprite_batches = runs;
    batches->sprite_batch_count = pass->draw_count;
    batches->textures = images;
    batches->texture_count = image_count;
}

/* The list has a dithered light's phase in its vertices, and the short form has it apart. */
static void view_lights(gpu_builder *builder, bool dither, sconce_batches *batches) {
    const sconce_gpu_mesh *mesh = &builder->list.meshes[LIGHT_MESH];
    batches->lights = mesh_of(mesh);
    if (!dither)
        return;
    sconce_vertex *vertices =
        sconce_builder_allocate(builder, mesh->vertex_count, sizeof *vertices);
    float *phases = sconce_builder_allocate(builder, mesh->vertex_count, sizeof *phases);
    for (size_t i = 0; vertices && phases && i < mesh->vertex_count; i++) {
        const float *vertex = mesh->vertices + 4 * mesh->attribute_count * i;
        memcpy(&vertices[i], vertex, sizeof *vertices);
        phases[i] = vertex[VERTEX_FLOATS];
    }
    batches->lights.vertices = vertices;
    batches->dither_phases = phases;
}

static const char *key_beyond_light(const sconce_light *light, bool has_edges) {
    if (light->blend != SCONCE_BLEND_ADD)
        return "blend";
    if (!reaches_layer(light, 0))
        return "layers";
    const feature_set more = features_of_given(light, has_edges) & ~(feature_set)ROUND_LIGHT;
    for (factor_id id = 0; id < FACTOR_COUNT; id++)
        if (more >> id & 1)
            return FACTORS[id]->key;
    return !more                     ? NULL
           : more & HAS_SHADOW_COLOR ? "shadow_color"
           : has_matrix(light)       ? "matrix"
                                     : "stretch";
}

static const char *key_beyond_settings(const sconce_frame *frame) {
    const sconce_size size = sconce_stage_size(frame, SCONCE_STAGE_LIGHT);
    return size.width != frame->width || size.height != frame->height ? "light_buffer.size"
           : frame->light_buffer.blend != SCONCE_BLEND_ADD            ? "light_buffer.blend"
           : frame->layer_count                                       ? "layers"
           : frame->emissive                                          ? "emissive"
           : frame->linear_light                                      ? "linear_light"
           : sconce_frame_has_normals(frame)                          ? "normals"
                                                                      : NULL;
}

static bool fits_batches(const sconce_frame *frame, sconce_error *error) {
    static const char advice[] = "batches cannot describe this; sconce_passes_create can";
    for (size_t i = 0; i < frame->light_count; i++) {
        const char *key = key_beyond_light(&frame->lights[i], frame->occluder_count > 0);
        if (key)
            return FAIL(error, SCONCE_ERROR_UNSUPPORTED, "lights[%zu].%s: %s", i, key, advice);
    }
    const char *key = key_beyond_settings(frame);
    return !key || FAIL(error, SCONCE_ERROR_UNSUPPORTED, "%s: %s", key, advice);
}

static bool view_list(gpu_builder *builder, const sconce_frame *frame, sconce_batches *batches,
                      sconce_error *error) {
    const sconce_passes *list = &builder->list;
    const light_coding coding = sconce_light_coding(&frame->light_buffer);
    *batches =
        (sconce_batches){.width = frame->width,
                         .height = frame->height,
                         .diffuse_clear = clear_color_of(&list->passes[DIFFUSE_PASS]),
                         .light_clear = clear_color_of(&list->passes[LIGHT_PASS]),
                         .light_buffer = frame->light_buffer,
                         .largest_codes = {(float)coding.largest[0], (float)coding.largest[1],
                                           (float)coding.largest[2]},
                         .sprite_shader = shader_named(list, "sprite"),
                         .light_shader = shader_named(list, "light"),
                         .composite_shader = shader_named(list, "composite")};
    const sconce_gpu_uniform matrix = sconce_matrix_uniform(frame);
    memcpy(batches->matrix, matrix.values, sizeof batches->matrix);
    view_sprites(builder, batches);
    view_lights(builder, coding.dither, batches);
    return !builder->failed || FAIL_MEMORY(error);
}

sconce_batches *sconce_batches_create(const sconce_frame *frame, sconce_error *error) {
    if (!sconce_frame_check(frame, &(sconce_options){.unlimited_work = true}, error) ||
        !fits_batches(frame, error))
        return NULL;
    owned_batches *owned = sconce_allocate(1, sizeof *owned, error);
    if (!owned)
        return NULL;
    owned->builder.most_indexed_quads = MOST_INDEXED_QUADS;
    owned->builder.has_one_matrix = true;
    if (sconce_build_passes(&owned->builder, frame, error) &&
        view_list(&owned->builder, frame, &owned->seen, error))
        return &owned->seen;
    sconce_batches_free(&owned->seen);
    return NULL;
}

void sconce_batches_free(sconce_batches *batches) {
    owned_batches *owned = (owned_batches *)batches;
    if (owned)
        sconce_builder_free(&owned->builder);
    free(owned);
}
