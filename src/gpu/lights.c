#include "gpu/lights.h"

#include "core/coding.h"
#include "gpu/shaders.h"

static const char *const ATTRIBUTES[] = {"a_position", "a_color", "a_phase"};

void sconce_light_corners(const sconce_frame *frame, const sconce_light *light,
                          sconce_vertex corners[4]) {
    const sconce_color color = scaled(light->color, light->intensity, frame->light_buffer.scale);
    for (int32_t k = 0; k < 4; k++) {
        const float x = k & 2 ? -1.0F : 1.0F, y = k & 1 ? -1.0F : 1.0F;
        corners[k] = (sconce_vertex){light->position.x + x * light->radius,
                                     light->position.y + y * light->radius,
                                     x,
                                     y,
                                     color.r,
                                     color.g,
                                     color.b,
                                     light->attenuation};
    }
}

size_t sconce_add_light_passes(gpu_builder *builder, const sconce_frame *frame) {
    const light_coding coding = sconce_light_coding(&frame->light_buffer);
    const size_t target = sconce_add_target(
        builder, (sconce_gpu_texture){"light",
                                      {.width = frame->width, .height = frame->height},
                                      .format = coding.format});
    sconce_add_pass(
        builder, clearing_pass(SCONCE_JOB_LIGHT, target, scaled(frame->ambient, 1, coding.scale)));
    const sconce_shader shader = sconce_plain_light_shader(coding.dither);
    sconce_gpu_uniform uniforms[] = {
        sconce_matrix_uniform(frame),
        {"u_height", 1, {(float)frame->height}},
        {"u_largest",
         3,
         {(float)coding.largest[0], (float)coding.largest[1], (float)coding.largest[2]}}};
    const size_t program =
        sconce_add_program(builder, (sconce_gpu_program){"light", shader.vertex, shader.fragment,
                                                         uniforms, coding.dither ? 3 : 1});
    const sconce_gpu_mesh layout = {"light", ATTRIBUTES, .attribute_count = coding.dither ? 3 : 2};
    const sconce_gpu_draw draw = {program,
                                  sconce_add_quad_mesh(builder, layout, frame->light_count),
                                  .blend = {SCONCE_GL_FUNC_ADD, SCONCE_GL_ONE, SCONCE_GL_ONE}};
    for (size_t i = 0; i < frame->light_count; i++) {
        sconce_vertex corners[4];
        sconce_light_corners(frame, &frame->lights[i], corners);
        sconce_put_quad(builder, draw.mesh, i, corners, (float[4]){(float)dither_phase(i)});
        sconce_draw_quad(builder, draw, i);
    }
    return target;
}
