#include "gpu/lights.h"

#include "core/memory.h"
#include "gpu/light_inputs.h"
#include "gpu/light_mesh.h"
#include "gpu/light_shader.h"
#include "gpu/shaders.h"
#include "gpu/shadows.h"

static const sconce_gpu_blend BLENDS[] = {
    [SCONCE_BLEND_ADD] = {SCONCE_GL_FUNC_ADD, SCONCE_GL_ONE, SCONCE_GL_ONE},
    [SCONCE_BLEND_MAX] = {SCONCE_GL_MAX, SCONCE_GL_ONE, SCONCE_GL_ONE},
    [SCONCE_BLEND_SCREEN] = {SCONCE_GL_FUNC_ADD, SCONCE_GL_ONE, SCONCE_GL_ONE_MINUS_SRC_COLOR}};

typedef struct light_drawer {
    gpu_builder *builder;
    const prepared_frame *prepared;
    size_t mesh, normals;
    light_programs programs;
    shadow_drawer shadows;
} light_drawer;

/* One draw of a light's quad, and what its shadows do to it. */
typedef struct shading {
    shadow_drawing shadow;
    sconce_gpu_stencil stencil;
} shading;

static void draw_quad(light_drawer *drawer, size_t index, shading shaded) {
    const sconce_frame *frame = drawer->prepared->frame;
    const prepared_light *placed = &drawer->prepared->lights[index];
    light_inputs inputs =
        sconce_light_inputs(&drawer->shadows, index, shaded.shadow, drawer->normals);
    sconce_gpu_draw draw = {.program =
                                sconce_light_program(&drawer->programs, placed, shaded.shadow),
                            .mesh = drawer->mesh,
                            .blend = BLENDS[frame->light_buffer.blend],
                            .stencil = shaded.stencil,
                            .samplers = inputs.samplers,
                            .sampler_count = inputs.sampler_count,
                            .uniforms = inputs.uniforms,
                            .uniform_count = inputs.uniform_count};
    sconce_draw_quad(drawer->builder, draw, index);
}

/* The two draws share no pixel, so the light is still rounded once. */
static void draw_around_marks(light_drawer *drawer, size_t index, float strength) {
    const uint8_t mark = drawer->shadows.mark;
    draw_quad(drawer, index, (shading){SHADOWS_NONE, {SCONCE_GL_NOTEQUAL, mark, false}});
    if (strength < 1 || shape_of(&drawer->prepared->lights[index])->shadow_opacity > 0)
        draw_quad(drawer, index, (shading){SHADOWS_STENCIL, {SCONCE_GL_EQUAL, mark, false}});
}

static void draw_light(light_drawer *drawer, size_t index) {
    const light_shape *shape = shape_of(&drawer->prepared->lights[index]);
    const float strength = (float)shape->shadow;
    const bool casts = strength > 0, soft = is_soft(shape->source);
    if (casts && box_is_empty(drawer->prepared->light_boxes[index]))
        return;
    if (casts && soft && sconce_mask_soft_shadows(&drawer->shadows, index))
        draw_quad(drawer, index, (shading){.shadow = SHADOWS_MASKS});
    else if (casts && !soft && sconce_mark_hard_shadows(&drawer->shadows, index))
        draw_around_marks(drawer, index, strength);
    else
        draw_quad(drawer, index, (shading){.shadow = SHADOWS_NONE});
}

size_t sconce_add_light_passes(gpu_builder *builder, const prepared_frame *prepared,
                               size_t normals) {
    const sconce_frame *frame = prepared->frame;
    const size_t target = sconce_add_target(
        builder, (sconce_gpu_texture){"light", target_size(prepared->light_buffer),
                                      .format = prepared->coding.format});
    sconce_add_pass(builder, clearing_pass(SCONCE_JOB_LIGHT, target,
                                           scaled(frame->ambient, 1, prepared->coding.scale)));
    light_drawer drawer = {builder,
                           prepared,
                           sconce_add_light_mesh(builder, prepared),
                           normals,
                           .programs = {builder, prepared, NULL},
                           .shadows = {builder, prepared, .light_target = target}};
    if (frame->light_count == 0) /* the short form has a light shader even then */
        sconce_light_program(&drawer.programs, &(prepared_light){0}, SHADOWS_NONE);
    for (size_t i = 0; i < frame->light_count && builder->list.program_count <= SCONCE_MAX_PROGRAMS;
         i++)
        draw_light(&drawer, i);
    sconce_finish_shadows(&drawer.shadows);
    return target;
}
