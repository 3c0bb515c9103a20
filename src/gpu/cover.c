#include "gpu/cover.h"

#include "core/memory.h"
#include "gpu/shaders.h"

void sconce_draw_cover(gpu_builder *builder, sconce_gpu_draw draw) {
    static const char *const attributes[] = {"a_position"};
    static const float corners[] = {-1, -1, 0, 0, 3, -1, 0, 0, -1, 3, 0, 0};
    if (!builder->shared.cover_mesh) {
        float *vertices = sconce_builder_copy(builder, corners, COUNT_OF(corners), sizeof *corners);
        builder->shared.cover_mesh = sconce_add_mesh(
            builder, (sconce_gpu_mesh){"cover", attributes, 1, vertices, 3, NULL, 3});
    }
    draw.mesh = builder->shared.cover_mesh;
    draw.corner_count = 3;
    sconce_add_draw(builder, draw);
}

static size_t copy_program(gpu_builder *builder, bool of_image) {
    size_t *known = of_image ? &builder->shared.image_program : &builder->shared.copy_program;
    if (*known)
        return *known;
    const sconce_shader shader = sconce_copy_shader();
    sconce_gpu_program program = {"copy", shader.vertex, .fragment = shader.fragment};
    if (of_image) {
        program.name = "copy-image";
        program.vertex = sconce_glsl_of_parts(builder, (const char *[]){"image vertex", NULL});
    }
    return *known = sconce_add_program(builder, program);
}

void sconce_add_copy_pass(gpu_builder *builder, sconce_gpu_pass pass, size_t texture) {
    if (builder->failed)
        return;
    const size_t program = copy_program(builder, builder->list.textures[texture].image.pixels);
    sconce_gpu_sampler sampler = {"u_texture", texture, SCONCE_GL_NEAREST};
    sconce_add_pass(builder, pass);
    sconce_draw_cover(builder,
                      (sconce_gpu_draw){program, .samplers = &sampler, .sampler_count = 1});
}

void sconce_lift_to_zero(gpu_builder *builder) {
    if (!builder->shared.zero_program) {
        const char *fragment =
            sconce_glsl_of_parts(builder, (const char *[]){"precision", "zero fragment", NULL});
        builder->shared.zero_program =
            sconce_add_program(builder, (sconce_gpu_program){"zero", sconce_copy_shader().vertex,
                                                             .fragment = fragment});
    }
    sconce_draw_cover(builder,
                      (sconce_gpu_draw){builder->shared.zero_program,
                                        .blend = {SCONCE_GL_MAX, SCONCE_GL_ONE, SCONCE_GL_ONE}});
}
