/* The whole list: the quads' passes, the lights' passes, and the composite. */
#include "core/error.h"
#include "core/memory.h"
#include "gpu/lights.h"
#include "gpu/shaders.h"
#include "gpu/sprites.h"

#include <sconce/render.h>

/* One quad more would use index 65535. */
enum { MOST_INDEXED_QUADS = 16383 };

typedef struct owned_passes {
    sconce_passes seen;
    gpu_builder builder;
} owned_passes;

static size_t add_cover(gpu_builder *builder) {
    static const char *const attributes[] = {"a_position"};
    static const float corners[] = {-1, -1, 0, 0, 3, -1, 0, 0, -1, 3, 0, 0};
    float *vertices = sconce_builder_copy(builder, corners, COUNT_OF(corners), sizeof *corners);
    return sconce_add_mesh(builder,
                           (sconce_gpu_mesh){"cover", attributes, 1, vertices, 3, NULL, 3});
}

static void add_covering_pass(gpu_builder *builder, sconce_gpu_job job, sconce_gpu_texture target,
                              sconce_gpu_draw draw) {
    sconce_add_pass(builder, (sconce_gpu_pass){job, .target = sconce_add_target(builder, target)});
    draw.corner_count = 3;
    sconce_add_draw(builder, draw);
}

static void add_composite(gpu_builder *builder, const sconce_frame *frame, size_t cover,
                          size_t diffuse, size_t light) {
    const sconce_shader shader = sconce_plain_composite_shader();
    sconce_gpu_uniform scale = {"u_scale", 1, {frame->light_buffer.scale}};
    const size_t program = sconce_add_program(
        builder, (sconce_gpu_program){"composite", shader.vertex, shader.fragment, &scale, 1});
    sconce_gpu_sampler samplers[] = {{"u_diffuse", diffuse, SCONCE_GL_NEAREST},
                                     {"u_light", light, SCONCE_GL_NEAREST}};
    const sconce_image size = {.width = frame->width, .height = frame->height};
    add_covering_pass(builder, SCONCE_JOB_COMPOSITE,
                      (sconce_gpu_texture){"final", size, .stage = "final"},
                      (sconce_gpu_draw){program, cover, .samplers = samplers, .sampler_count = 2});
}

/* GLES 2 promises to read back only 8 bits a channel. */
static void add_light_capture(gpu_builder *builder, const sconce_frame *frame, size_t cover,
                              size_t light) {
    const sconce_shader shader = sconce_copy_shader();
    const size_t program = sconce_add_program(
        builder, (sconce_gpu_program){"copy", shader.vertex, .fragment = shader.fragment});
    sconce_gpu_sampler sampler = {"u_texture", light, SCONCE_GL_NEAREST};
    const sconce_image size = {.width = frame->width, .height = frame->height};
    add_covering_pass(builder, SCONCE_JOB_CAPTURE,
                      (sconce_gpu_texture){"light-capture", size, .stage = "light"},
                      (sconce_gpu_draw){program, cover, .samplers = &sampler, .sampler_count = 1});
}

static void add_passes(gpu_builder *builder, const sconce_frame *frame) {
    const size_t diffuse = sconce_add_diffuse_pass(builder, frame);
    const size_t light = sconce_add_light_passes(builder, frame);
    const size_t cover = add_cover(builder);
    add_composite(builder, frame, cover, diffuse, light);
    add_light_capture(builder, frame, cover, light);
}

sconce_passes *sconce_passes_create(const sconce_frame *frame, sconce_error *error) {
    /* The work is a GPU's. */
    if (!sconce_frame_check(frame, &(sconce_options){.unlimited_work = true}, error))
        return NULL;
    owned_passes *owned = sconce_allocate(1, sizeof *owned, error);
    if (!owned)
        return NULL;
    owned->builder.most_indexed_quads = MOST_INDEXED_QUADS;
    add_passes(&owned->builder, frame);
    owned->seen = owned->builder.list;
    if (!owned->builder.failed)
        return &owned->seen;
    sconce_passes_free(&owned->seen);
    (void)FAIL_MEMORY(error);
    return NULL;
}

void sconce_passes_free(sconce_passes *passes) {
    owned_passes *owned = (owned_passes *)passes;
    if (owned)
        sconce_builder_free(&owned->builder);
    free(owned);
}
