#include "gpu/lights.h"

#include "core/memory.h"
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

/* --- Vertices --- */

/* Screen blending leaves a channel that starts above 1 alone. In a float buffer a GPU would pull
 * it down, so no light is drawn there. */
static sconce_color vertex_color(const sconce_frame *frame, const sconce_light *light) {
    const float scale = frame->light_buffer.scale;
    const sconce_color color = scaled(light->color, light->intensity, scale),
                       start = frame->ambient;
    if (frame->light_buffer.blend != SCONCE_BLEND_SCREEN)
        return color;
    return (sconce_color){start.r > scale ? 0 : color.r, start.g > scale ? 0 : color.g,
                          start.b > scale ? 0 : color.b};
}

/* A light's quad in the world, with its colour over the buffer's scale. */
static void light_corners(const sconce_frame *frame, const sconce_light *light,
                          sconce_vertex corners[4]) {
    const sconce_color color = vertex_color(frame, light);
    const point stretch = light->stretch.x == 0 ? (point){1, 1} : widened(light->stretch);
    const turn rotation = sconce_turn(light->rotation);
    for (int32_t k = 0; k < 4; k++) {
        const float x = k & 2 ? -1.0F : 1.0F, y = k & 1 ? -1.0F : 1.0F;
        const point offset =
            turned(rotation, (point){x * stretch.x * light->radius, y * stretch.y * light->radius});
        corners[k] = (sconce_vertex){(float)(light->position.x + offset.x),
                                     (float)(light->position.y + offset.y),
                                     x,
                                     y,
                                     color.r,
                                     color.g,
                                     color.b,
                                     light->attenuation};
    }
}

/* Every light has a position and a colour, and a dithered one its phase. If any light of the frame
 * has a shape, all have those three and the attribute of each factor that has one. */
enum { COMMON_ATTRIBUTES = 3, MOST_ATTRIBUTES = COMMON_ATTRIBUTES + FACTOR_COUNT };

static void put_light(const light_drawer *drawer, size_t index) {
    const sconce_light *given = &drawer->prepared->frame->lights[index];
    float more[4 * MOST_ATTRIBUTES] = {(float)dither_phase(index)}, *next = more + 4;
    for (factor_id id = 0; id < FACTOR_COUNT; id++) {
        const factor_numbers numbers = find_numbers(id, given, &drawer->prepared->lights[index]);
        for (int32_t i = 0; FACTORS[id]->attribute && i < 4; i++)
            *next++ = narrowed(numbers.of[i]);
    }
    sconce_vertex corners[4];
    light_corners(drawer->prepared->frame, given, corners);
    sconce_put_quad(drawer->builder, drawer->mesh, index, corners, more);
}

static size_t add_light_mesh(gpu_builder *builder, const prepared_frame *prepared) {
    const char *names[MOST_ATTRIBUTES] = {"a_position", "a_color", "a_phase"};
    const bool has_shapes = prepared->shapes.shape_count > 0;
    size_t count = has_shapes || prepared->coding.dither ? COMMON_ATTRIBUTES : 2;
    for (factor_id id = 0; has_shapes && id < FACTOR_COUNT; id++) {
        if (!FACTORS[id]->attribute)
            continue;
        glsl_text name = {.builder = builder};
        sconce_glsl_add(&name, "a_");
        sconce_glsl_add(&name, FACTORS[id]->attribute);
        names[count++] = name.text;
    }
    const sconce_gpu_mesh layout = {"light",
                                    sconce_builder_copy(builder, names, count, sizeof *names),
                                    .attribute_count = count};
    return sconce_add_quad_mesh(builder, layout, prepared->frame->light_count);
}

/* --- Draws --- */

/* One draw of a light's quad, and what its shadows do to it. */
typedef struct shading {
    shadow_drawing shadow;
    float strength;
    sconce_gpu_stencil stencil;
} shading;

static void draw_quad(light_drawer *drawer, size_t index, shading shaded) {
    const sconce_frame *frame = drawer->prepared->frame;
    const sconce_light *light = &frame->lights[index];
    const prepared_light *placed = &drawer->prepared->lights[index];
    sconce_gpu_sampler samplers[2 + MASK_COUNT];
    sconce_gpu_uniform uniforms[2];
    sconce_gpu_draw draw = {.program =
                                sconce_light_program(&drawer->programs, placed, shaded.shadow),
                            .mesh = drawer->mesh,
                            .blend = BLENDS[frame->light_buffer.blend],
                            .stencil = shaded.stencil,
                            .samplers = samplers,
                            .uniforms = uniforms};
    if (has_factor(placed, FACTOR_PICTURE)) {
        samplers[draw.sampler_count++] = (sconce_gpu_sampler){
            "u_image", sconce_add_image(drawer->builder, light->image), gl_filter(light->filter)};
        uniforms[draw.uniform_count++] = (sconce_gpu_uniform){
            "u_image_size", 2, {(float)light->image->width, (float)light->image->height}};
    }
    if (has_factor(placed, FACTOR_N_DOT_L) && drawer->prepared->has_normals)
        samplers[draw.sampler_count++] =
            (sconce_gpu_sampler){"u_normals", drawer->normals, SCONCE_GL_NEAREST};
    for (int32_t i = 0; shaded.shadow == SHADOWS_MASKS && i < MASK_COUNT; i++)
        samplers[draw.sampler_count++] = drawer->shadows.masks[i];
    if (shaded.shadow != SHADOWS_NONE)
        uniforms[draw.uniform_count++] = (sconce_gpu_uniform){"u_shadow", 1, {shaded.strength}};
    sconce_draw_quad(drawer->builder, draw, index);
}

/* The two draws share no pixel, so the light is still rounded once. */
static void draw_around_marks(light_drawer *drawer, size_t index, float strength) {
    const uint8_t mark = drawer->shadows.mark;
    draw_quad(drawer, index, (shading){SHADOWS_NONE, 0, {SCONCE_GL_NOTEQUAL, mark, false}});
    if (strength < 1)
        draw_quad(drawer, index,
                  (shading){SHADOWS_STENCIL, strength, {SCONCE_GL_EQUAL, mark, false}});
}

static void draw_light(light_drawer *drawer, size_t index) {
    const light_shape *shape = shape_of(&drawer->prepared->lights[index]);
    const float strength = (float)shape->shadow;
    const bool casts = strength > 0, soft = shape->source.radius > 0;
    if (casts && box_is_empty(drawer->prepared->light_boxes[index]))
        return;
    if (casts && soft && sconce_mask_soft_shadows(&drawer->shadows, index))
        draw_quad(drawer, index, (shading){SHADOWS_MASKS, .strength = strength});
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
                           add_light_mesh(builder, prepared),
                           normals,
                           .programs = {builder, prepared, NULL},
                           .shadows = {builder, prepared, .light_target = target}};
    if (frame->light_count == 0) /* the short form has a light shader even then */
        sconce_light_program(&drawer.programs, &(prepared_light){0}, SHADOWS_NONE);
    for (size_t i = 0; i < frame->light_count && builder->list.program_count <= SCONCE_MAX_PROGRAMS;
         i++) {
        put_light(&drawer, i);
        draw_light(&drawer, i);
    }
    sconce_finish_shadows(&drawer.shadows);
    return target;
}
