/* The whole list: the quads' passes, the lights' passes, and the composite. */
#include "gpu/passes.h"

#include "core/error.h"
#include "core/memory.h"
#include "gpu/lights.h"
#include "gpu/shaders.h"
#include "gpu/sprites.h"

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

static const char *composite_fragment(gpu_builder *builder, bool by_texel, bool linear_light) {
    glsl_text out = {.builder = builder};
    sconce_glsl_add_part(&out, "precision");
    sconce_glsl_add_part(&out, "composite inputs");
    if (by_texel) {
        sconce_glsl_add_part(&out, "sizes");
        sconce_glsl_add_part(&out, "nearest texel");
    }
    if (linear_light)
        sconce_glsl_add_part(&out, "srgb");
    sconce_glsl_add(&out, "void main() {\n"
                          "    vec3 diffuse = texture2D(u_diffuse, v_local).rgb;\n"
                          "    vec3 light = texture2D(u_light, ");
    sconce_glsl_add(&out, by_texel ? "nearest_texel(u_frame_size, u_buffer_size)" : "v_local");
    sconce_glsl_add(&out, ").rgb;\n    gl_FragColor = vec4(");
    sconce_glsl_add(&out, linear_light ? "encode(decode(diffuse) * light * u_scale)"
                                       : "diffuse * light * u_scale");
    sconce_glsl_add(&out, ", 1.0);\n}\n");
    return out.text;
}

static void add_composite(gpu_builder *builder, const prepared_frame *prepared, size_t cover,
                          size_t diffuse, size_t light) {
    const sconce_frame *frame = prepared->frame;
    const bool smaller = has_smaller_light_buffer(prepared);
    const sconce_gl filter = smaller ? gl_filter(frame->light_buffer.filter) : SCONCE_GL_NEAREST;
    const bool by_texel = smaller && filter == SCONCE_GL_NEAREST;
    sconce_shader shader = sconce_plain_composite_shader();
    if (by_texel || frame->linear_light)
        shader.fragment = composite_fragment(builder, by_texel, frame->linear_light);
    sconce_gpu_uniform uniforms[] = {
        {"u_scale", 1, {frame->light_buffer.scale}},
        sconce_size_uniform("u_frame_size", frame_box(frame)),
        sconce_size_uniform("u_buffer_size", prepared->light_buffer),
        sconce_ratio_uniform(frame_box(frame), prepared->light_buffer)};
    const size_t program = sconce_add_program(
        builder, (sconce_gpu_program){"composite", shader.vertex, shader.fragment, uniforms,
                                      by_texel ? COUNT_OF(uniforms) : 1});
    sconce_gpu_sampler samplers[] = {{"u_diffuse", diffuse, SCONCE_GL_NEAREST},
                                     {"u_light", light, filter}};
    add_covering_pass(
        builder, SCONCE_JOB_COMPOSITE,
        (sconce_gpu_texture){"final", target_size(frame_box(frame)), .stage = "final"},
        (sconce_gpu_draw){program, cover, .samplers = samplers, .sampler_count = 2});
}

/* GLES 2 promises to read back only 8 bits a channel. */
static void add_light_capture(gpu_builder *builder, const prepared_frame *prepared, size_t cover,
                              size_t light) {
    const sconce_shader shader = sconce_copy_shader();
    const size_t program = sconce_add_program(
        builder, (sconce_gpu_program){"copy", shader.vertex, .fragment = shader.fragment});
    sconce_gpu_sampler sampler = {"u_texture", light, SCONCE_GL_NEAREST};
    const sconce_image size = target_size(prepared->light_buffer);
    add_covering_pass(builder, SCONCE_JOB_CAPTURE,
                      (sconce_gpu_texture){"light-capture", size, .stage = "light"},
                      (sconce_gpu_draw){program, cover, .samplers = &sampler, .sampler_count = 1});
}

static bool add_passes(gpu_builder *builder, const prepared_frame *prepared, sconce_error *error) {
    const size_t diffuse = sconce_add_diffuse_pass(builder, prepared->frame);
    const size_t normals = prepared->has_normals ? sconce_add_normal_pass(builder, prepared) : 0;
    const size_t light = sconce_add_light_passes(builder, prepared, normals);
    const size_t cover = add_cover(builder);
    add_composite(builder, prepared, cover, diffuse, light);
    add_light_capture(builder, prepared, cover, light);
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
