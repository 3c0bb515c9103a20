/* The three passes of a frame of plain lights, as one flat struct. */
#include "core/coding.h"
#include "core/error.h"
#include "core/memory.h"
#include "gpu/lights.h"
#include "gpu/shaders.h"
#include "gpu/sprites.h"
#include "light/factors/table.h"

#include <sconce/render.h>

#include <string.h>

enum { MOST_INDEXED_QUADS = 16384 };

typedef struct owned_batches {
    sconce_batches seen;
    gpu_builder builder;
} owned_batches;

static sconce_mesh last_mesh(const gpu_builder *builder) {
    const sconce_gpu_mesh *mesh = &builder->list.meshes[builder->list.mesh_count - 1];
    return (sconce_mesh){(const sconce_vertex *)mesh->vertices, mesh->vertex_count, mesh->indices,
                         mesh->corner_count};
}

static void add_sprites(gpu_builder *builder, const sconce_frame *frame, sconce_batches *batches) {
    const size_t first_image = sconce_add_diffuse_pass(builder, frame) + 1;
    if (builder->failed)
        return;
    const sconce_gpu_pass *pass = builder->list.passes;
    const size_t image_count = builder->list.texture_count - first_image;
    sconce_image *images = sconce_builder_allocate(builder, image_count, sizeof *images);
    sconce_sprite_batch *runs = sconce_builder_allocate(builder, pass->draw_count, sizeof *runs);
    if (!images || !runs)
        return;
    for (size_t i = 0; i < image_count; i++)
        images[i] = builder->list.textures[first_image + i].image;
    for (size_t i = 0; i < pass->draw_count; i++)
        runs[i] = (sconce_sprite_batch){pass->draws[i].samplers->texture - first_image,
                                        pass->draws[i].first_corner, pass->draws[i].corner_count};
    batches->diffuse_clear =
        (sconce_color){pass->clear_color[0], pass->clear_color[1], pass->clear_color[2]};
    batches->sprites = last_mesh(builder);
    batches->sprite_batches = runs;
    batches->sprite_batch_count = pass->draw_count;
    batches->textures = images;
    batches->texture_count = image_count;
}

static void add_lights(gpu_builder *builder, const sconce_frame *frame, sconce_batches *batches) {
    const size_t mesh =
        sconce_add_quad_mesh(builder, (sconce_gpu_mesh){.attribute_count = 2}, frame->light_count);
    if (builder->failed)
        return;
    for (size_t i = 0; i < frame->light_count; i++) {
        sconce_vertex corners[4];
        sconce_light_corners(frame, &frame->lights[i], corners);
        sconce_put_quad(builder, mesh, i, corners, NULL);
    }
    batches->lights = last_mesh(builder);
}

static void add_phases(gpu_builder *builder, sconce_batches *batches) {
    const sconce_mesh *mesh = &batches->lights;
    float *phases = sconce_builder_allocate(builder, mesh->vertex_count, sizeof *phases);
    for (size_t i = 0; phases && i < mesh->vertex_count; i++)
        phases[i] = (float)dither_phase(i / (mesh->indices ? 4 : CORNERS_PER_QUAD));
    batches->dither_phases = phases;
}

static const char *key_beyond_light(const sconce_light *light, bool has_edges) {
    const feature_set more = features_of_given(light, has_edges) & ~(feature_set)ROUND_LIGHT;
    for (factor_id id = 0; id < FACTOR_COUNT; id++)
        if (more >> id & 1)
            return FACTORS[id]->key;
    return more ? "stretch" : NULL;
}

static const char *key_beyond_settings(const sconce_frame *frame) {
    const sconce_size size = sconce_stage_size(frame, SCONCE_STAGE_LIGHT);
    return size.width != frame->width || size.height != frame->height ? "light_buffer.size"
           : frame->light_buffer.blend != SCONCE_BLEND_ADD            ? "light_buffer.blend"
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

sconce_batches *sconce_batches_create(const sconce_frame *frame, sconce_error *error) {
    /* The work is a GPU's, and the batches' size has limits of its own. */
    if (!sconce_frame_check(frame, &(sconce_options){.unlimited_work = true}, error) ||
        !fits_batches(frame, error))
        return NULL;
    owned_batches *owned = sconce_allocate(1, sizeof *owned, error);
    if (!owned)
        return NULL;
    const light_coding coding = sconce_light_coding(&frame->light_buffer);
    sconce_batches *batches = &owned->seen;
    *batches =
        (sconce_batches){.width = frame->width,
                         .height = frame->height,
                         .light_clear = scaled(frame->ambient, 1, coding.scale),
                         .light_buffer = frame->light_buffer,
                         .largest_codes = {(float)coding.largest[0], (float)coding.largest[1],
                                           (float)coding.largest[2]},
                         .sprite_shader = sconce_sprite_shader(),
                         .light_shader = sconce_plain_light_shader(coding.dither),
                         .composite_shader = sconce_plain_composite_shader()};
    const sconce_gpu_uniform matrix = sconce_matrix_uniform(frame);
    memcpy(batches->matrix, matrix.values, sizeof batches->matrix);
    owned->builder.most_indexed_quads = MOST_INDEXED_QUADS;
    add_sprites(&owned->builder, frame, batches);
    add_lights(&owned->builder, frame, batches);
    if (coding.dither)
        add_phases(&owned->builder, batches);
    if (!owned->builder.failed)
        return batches;
    sconce_batches_free(batches);
    (void)FAIL_MEMORY(error);
    return NULL;
}

void sconce_batches_free(sconce_batches *batches) {
    owned_batches *owned = (owned_batches *)batches;
    if (owned)
        sconce_builder_free(&owned->builder);
    free(owned);
}
