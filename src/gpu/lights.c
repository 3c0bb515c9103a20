#include "gpu/lights.h"

#include "core/memory.h"
#include "gpu/light_shader.h"
#include "gpu/shadows.h"

/* Plain lights have the first two, or three with dithering. */
static const char *const ATTRIBUTES[] = {"a_position", "a_color", "a_phase",
                                         "a_place",    "a_cone",  "a_source"};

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

void sconce_light_corners(const sconce_frame *frame, const sconce_light *light,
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

static void put_light(const light_drawer *drawer, size_t index) {
    const sconce_light *given = &drawer->prepared->frame->lights[index];
    const prepared_light *light = &drawer->prepared->lights[index];
    const light_shape *shape = shape_of(light);
    const float h = light->radius > 0 ? narrowed(shape->height / light->radius) : 0;
    const float more[] = {
        /* clang-format off */
        (float)dither_phase(index), 0, 0, 0,
        (float)light->centre.x, (float)light->centre.y, (float)shape->height, h,
        (float)shape->cos_outer, (float)shape->cos_inner, 0, 0,
        (float)given->source.x, (float)given->source.y,
        (float)shape->picture.width, (float)shape->picture.height
        /* clang-format on */
    };
    sconce_vertex corners[4];
    sconce_light_corners(drawer->prepared->frame, given, corners);
    sconce_put_quad(drawer->builder, drawer->mesh, index, corners, more);
}

static size_t add_light_mesh(gpu_builder *builder, const prepared_frame *prepared) {
    const bool plain = !prepared->shapes.shape_count && !must_limit_lights(prepared);
    const size_t attributes = !plain ? COUNT_OF(ATTRIBUTES) : prepared->coding.dither ? 3 : 2;
    return sconce_add_quad_mesh(
        builder, (sconce_gpu_mesh){"light", ATTRIBUTES, .attribute_count = attributes},
        prepared->frame->light_count);
}

/* --- Draws --- */

/* One draw of a light's quad, and what its shadows do to it. */
typedef struct shading {
    edge_kind shadow;
    float strength;
    sconce_gpu_stencil stencil;
} shading;

static void draw_quad(light_drawer *drawer, size_t index, shading shaded) {
    const sconce_frame *frame = drawer->prepared->frame;
    const sconce_light *light = &frame->lights[index];
    const light_kind kind =
        sconce_light_kind(shape_of(&drawer->prepared->lights[index]), shaded.shadow);
    sconce_gpu_sampler samplers[2 + MASK_COUNT];
    sconce_gpu_uniform uniforms[2];
    sconce_gpu_draw draw = {.program = sconce_light_program(&drawer->programs, kind),
                            .mesh = drawer->mesh,
                            .blend = BLENDS[frame->light_buffer.blend],
                            .stencil = shaded.stencil,
                            .samplers = samplers,
                            .uniforms = uniforms};
    if (kind.picture) {
        samplers[draw.sampler_count++] = (sconce_gpu_sampler){
            "u_image", sconce_add_image(drawer->builder, light->image), gl_filter(light->filter)};
        uniforms[draw.uniform_count++] = (sconce_gpu_uniform){
            "u_image_size", 2, {(float)light->image->width, (float)light->image->height}};
    }
    if (kind.height && drawer->prepared->has_normals)
        samplers[draw.sampler_count++] =
            (sconce_gpu_sampler){"u_normals", drawer->normals, SCONCE_GL_NEAREST};
    for (int32_t i = 0; kind.shadow == EDGE_SOFT && i < MASK_COUNT; i++)
        samplers[draw.sampler_count++] = drawer->shadows.masks[i];
    if (kind.shadow != EDGE_NONE)
        uniforms[draw.uniform_count++] = (sconce_gpu_uniform){"u_shadow", 1, {shaded.strength}};
    sconce_draw_quad(drawer->builder, draw, index);
}

/* The two draws share no pixel, so the light is still rounded once. */
static void draw_around_marks(light_drawer *drawer, size_t index, float strength) {
    const uint8_t mark = drawer->shadows.mark;
    draw_quad(drawer, index, (shading){EDGE_NONE, 0, {SCONCE_GL_NOTEQUAL, mark, false}});
    if (strength < 1)
        draw_quad(drawer, index, (shading){EDGE_HARD, strength, {SCONCE_GL_EQUAL, mark, false}});
}

static void draw_light(light_drawer *drawer, size_t index) {
    const light_shape *shape = shape_of(&drawer->prepared->lights[index]);
    const float strength = (float)shape->shadow;
    const bool casts = strength > 0, soft = shape->source.radius > 0;
    if (casts && box_is_empty(drawer->prepared->light_boxes[index]))
        return;
    if (casts && soft && sconce_mask_soft_shadows(&drawer->shadows, index))
        draw_quad(drawer, index, (shading){EDGE_SOFT, .strength = strength});
    else if (casts && !soft && sconce_mark_hard_shadows(&drawer->shadows, index))
        draw_around_marks(drawer, index, strength);
    else
        draw_quad(drawer, index, (shading){.shadow = EDGE_NONE});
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
    for (size_t i = 0; i < frame->light_count && builder->list.program_count <= SCONCE_MAX_PROGRAMS;
         i++) {
        put_light(&drawer, i);
        draw_light(&drawer, i);
    }
    sconce_finish_shadows(&drawer.shadows);
    return target;
}
