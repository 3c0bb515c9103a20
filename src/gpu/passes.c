/* The whole list: the quads' passes, the lights' passes, and the composite. */
#include "gpu/passes.h"

#include "core/error.h"
#include "core/memory.h"
#include "gpu/composite.h"
#include "gpu/cover.h"
#include "gpu/lights.h"
#include "gpu/sprites.h"

/* One quad more would use index 65535. */
enum { MOST_INDEXED_QUADS = 16383 };

typedef struct owned_passes {
    sconce_passes seen;
    gpu_builder builder;
} owned_passes;

/* Only a light-only layer's alpha counts. */
static size_t add_picture(gpu_builder *builder, const sconce_layer *layer) {
    const sconce_image picture =
        layer->light_only ? *layer->diffuse : sconce_opaque_copy(builder, layer->diffuse);
    return sconce_add_image(builder, &picture);
}

static void add_capture(gpu_builder *builder, sconce_gpu_texture target, size_t texture) {
    const sconce_gpu_pass pass = {SCONCE_JOB_CAPTURE, .target = sconce_add_target(builder, target)};
    sconce_add_copy_pass(builder, pass, texture);
}

/* GLES 2 promises to read back only a target, and only 8 bits a channel. */
static void add_captures(gpu_builder *builder, const prepared_frame *prepared,
                         const layer_textures *layers) {
    const sconce_image buffer = target_size(prepared->light_buffer),
                       frame = target_size(frame_box(prepared->frame));
    for (size_t k = 0; k <= prepared->frame->layer_count; k++) {
        add_capture(builder,
                    (sconce_gpu_texture){"light-capture", buffer, .stage = "light", .layer = k},
                    layers[k].light);
        if (k > 0)
            add_capture(
                builder,
                (sconce_gpu_texture){"diffuse-capture", frame, .stage = "diffuse", .layer = k},
                layers[k].diffuse);
    }
}

static bool add_passes(gpu_builder *builder, const prepared_frame *prepared, sconce_error *error) {
    const sconce_frame *frame = prepared->frame;
    layer_textures layers[SCONCE_MAX_LAYERS] = {
        {.diffuse = sconce_add_diffuse_pass(builder, frame)}};
    const size_t normals = prepared->has_normals ? sconce_add_normal_pass(builder, prepared) : 0;
    for (size_t i = 0; i < frame->layer_count; i++)
        layers[i + 1].diffuse = add_picture(builder, &frame->layers[i]);
    sconce_add_light_passes(builder, prepared, normals, layers);
    sconce_add_composite(builder, prepared, layers);
    add_captures(builder, prepared, layers);
    if (builder->list.program_count > SCONCE_MAX_PROGRAMS)
        return FAIL(error, SCONCE_ERROR_LIMIT,
                    "lights: their falloffs need more shaders than the program limit of %d; a "
                    "formula that uses p can serve many lights",
                    SCONCE_MAX_PROGRAMS);
    return !builder->failed || FAIL_MEMORY(error);
}

bool sconce_build_passes(gpu_builder *builder, const sconce_frame *frame, sconce_error *error) {
    const sconce_options options = {.unlimited_work = true}; /* the work is a GPU's */
    prepared_frame prepared;
    const bool made =
        sconce_prepare(frame, &options, &prepared, error) && add_passes(builder, &prepared, error);
    sconce_prepared_free(&prepared);
    return made;
}

sconce_passes *sconce_passes_create(const sconce_frame *frame, sconce_error *error) {
    owned_passes *owned = sconce_allocate(1, sizeof *owned, error);
    if (!owned)
        return NULL;
    owned->builder.most_indexed_quads = MOST_INDEXED_QUADS;
    if (!sconce_build_passes(&owned->builder, frame, error)) {
        sconce_passes_free((sconce_passes *)owned);
        return NULL;
    }
    owned->seen = owned->builder.list;
    return &owned->seen;
}

void sconce_passes_free(sconce_passes *passes) {
    owned_passes *owned = (owned_passes *)passes;
    if (owned)
        sconce_builder_free(&owned->builder);
    free(owned);
}
