#include "gpu/lights.h"

#include "compose/layers.h"
#include "gpu/cover.h"
#include "gpu/light_inputs.h"
#include "gpu/light_mesh.h"

/* A mixing light has its weight in alpha. */
static const sconce_gpu_blend BLENDS[] = {
    [SCONCE_BLEND_ADD] = {SCONCE_GL_FUNC_ADD, SCONCE_GL_ONE, SCONCE_GL_ONE},
    [SCONCE_BLEND_MAX] = {SCONCE_GL_MAX, SCONCE_GL_ONE, SCONCE_GL_ONE},
    [SCONCE_BLEND_SCREEN] = {SCONCE_GL_FUNC_ADD, SCONCE_GL_ONE, SCONCE_GL_ONE_MINUS_SRC_COLOR},
    [SCONCE_BLEND_SUBTRACT] = {SCONCE_GL_FUNC_REVERSE_SUBTRACT, SCONCE_GL_ONE, SCONCE_GL_ONE},
    [SCONCE_BLEND_MIX] = {SCONCE_GL_FUNC_ADD, SCONCE_GL_ONE, SCONCE_GL_ONE_MINUS_SRC_ALPHA}};

/* All layers share the lights' mesh, their programs and the shadows' masks. */
typedef struct light_drawer {
    gpu_builder *builder;
    const prepared_frame *prepared; /* the layer that is being drawn */
    size_t layer;
    size_t mesh, normals;
    size_t copy; /* of a float buffer, for screening; 0 until it is needed */
    light_programs programs;
    shadow_drawer shadows;
} light_drawer;

/* --- One light --- */

/* How a light enters the target. */
typedef struct light_entry {
    size_t index;
    sconce_blend blend;
    screening screens;
} light_entry;

static void draw_quad(light_drawer *drawer, light_entry light, shadow_drawing shadow,
                      sconce_gpu_stencil stencil) {
    light_inputs inputs =
        sconce_light_inputs(&drawer->shadows, light.index, shadow, drawer->normals);
    if (light.screens == SCREENS_OVER_COPY)
        inputs.samplers[inputs.sampler_count++] =
            (sconce_gpu_sampler){"u_before", drawer->copy, SCONCE_GL_NEAREST};
    const prepared_light *placed = &drawer->prepared->lights[light.index];
    const sconce_gpu_draw draw = {
        .program = sconce_light_program(&drawer->programs, placed, shadow, light.screens),
        .mesh = drawer->mesh,
        .blend = BLENDS[light.blend],
        .stencil = stencil,
        .samplers = inputs.samplers,
        .sampler_count = inputs.sampler_count,
        .uniforms = inputs.uniforms,
        .uniform_count = inputs.uniform_count};
    sconce_draw_quad(drawer->builder, draw, light.index);
}

/* The two draws share no pixel, so the light is still rounded once. */
static void draw_around_marks(light_drawer *drawer, light_entry light, const light_shape *shape) {
    const uint8_t mark = drawer->shadows.mark;
    draw_quad(drawer, light, SHADOWS_NONE, (sconce_gpu_stencil){SCONCE_GL_NOTEQUAL, mark, false});
    if (shape->shadow < 1 || shape->shadow_opacity > 0)
        draw_quad(drawer, light, SHADOWS_STENCIL,
                  (sconce_gpu_stencil){SCONCE_GL_EQUAL, mark, false});
}

static void draw_light(light_drawer *drawer, light_entry light) {
    const light_shape *shape = shape_of(&drawer->prepared->lights[light.index]);
    const bool casts = shape->shadow > 0, soft = is_soft(shape->source);
    if (casts && box_is_empty(drawer->prepared->light_boxes[light.index]))
        return;
    if (casts && soft && sconce_mask_soft_shadows(&drawer->shadows, light.index))
        draw_quad(drawer, light, SHADOWS_MASKS, (sconce_gpu_stencil){0});
    else if (casts && !soft && sconce_mark_hard_shadows(&drawer->shadows, light.index))
        draw_around_marks(drawer, light, shape);
    else
        draw_quad(drawer, light, SHADOWS_NONE, (sconce_gpu_stencil){0});
}

/* --- A float buffer, which may hold values outside 0 to 1 --- */

typedef struct float_contents {
    bool may_be_negative, may_pass_one;
} float_contents;

static sconce_gpu_texture light_target(const prepared_frame *prepared, const char *name) {
    return (sconce_gpu_texture){name, target_size(prepared->light_buffer),
                                .format = prepared->coding.format};
}

/* The copy is a pixel wider than the light, for a driver that moves its corners. */
static void copy_under_light(light_drawer *drawer, size_t index) {
    const prepared_frame *prepared = drawer->prepared;
    if (!drawer->copy)
        drawer->copy = sconce_add_target(drawer->builder, light_target(prepared, "before"));
    const size_t target = drawer->shadows.light_target;
    const sconce_rect scissor = scissor_of(prepared, box_round_light(prepared, index));
    sconce_add_copy_pass(drawer->builder,
                         (sconce_gpu_pass){SCONCE_JOB_LIGHT, drawer->copy, .scissor = scissor},
                         target);
    sconce_add_pass(drawer->builder, (sconce_gpu_pass){SCONCE_JOB_LIGHT, .target = target});
}

static void draw_into_floats(light_drawer *drawer, light_entry light, float_contents *contents) {
    if (box_is_empty(drawer->prepared->light_boxes[light.index]) && light.blend != SCONCE_BLEND_ADD)
        return; /* one that adds stays, so that its neighbours remain one draw call */
    if (light.blend == SCONCE_BLEND_MAX && contents->may_be_negative) {
        sconce_lift_to_zero(drawer->builder); /* as its share of 0 does, outside its quad */
        contents->may_be_negative = false;
    }
    if (light.blend == SCONCE_BLEND_SUBTRACT)
        contents->may_be_negative = true;
    else if (light.blend != SCONCE_BLEND_SCREEN)
        contents->may_pass_one = true;
    else if (!contents->may_pass_one)
        light.screens = SCREENS_BY_FACTORS;
    else {
        copy_under_light(drawer, light.index);
        light = (light_entry){light.index, SCONCE_BLEND_ADD, SCREENS_OVER_COPY};
    }
    draw_light(drawer, light);
}

/* --- A layer --- */

/* Past the program limit the list is refused, so no more of it is made. */
static bool is_drawn(const light_drawer *drawer, size_t index) {
    return drawer->builder->list.program_count <= SCONCE_MAX_PROGRAMS &&
           reaches_layer(&drawer->prepared->frame->lights[index], drawer->layer);
}

static void start_target(light_drawer *drawer, sconce_gpu_pass clearing) {
    sconce_add_pass(drawer->builder, clearing);
    drawer->shadows.light_target = clearing.target;
    drawer->shadows.mark = 0;
}

static size_t add_light_buffer(light_drawer *drawer) {
    const prepared_frame *prepared = drawer->prepared;
    const size_t target = sconce_add_target(drawer->builder, light_target(prepared, "light"));
    sconce_color start = scaled(prepared->frame->ambient, 1, prepared->coding.scale);
    /* softpipe keeps a clear above 1 until it stores the tile, and a light could subtract from it.
     */
    if (has_codes(&prepared->coding))
        start = (sconce_color){fminf(start.r, 1), fminf(start.g, 1), fminf(start.b, 1)};
    start_target(drawer, clearing_pass(SCONCE_JOB_LIGHT, target, start));
    float_contents contents = {.may_pass_one = start.r > 1 || start.g > 1 || start.b > 1};
    for (size_t i = 0; i < prepared->frame->light_count; i++) {
        if (!is_drawn(drawer, i))
            continue;
        const light_entry light = {i, blend_of_light(&prepared->lights[i], prepared->coding.blend),
                                   SCREENS_UNAIDED};
        if (has_codes(&prepared->coding))
            draw_light(drawer, light);
        else
            draw_into_floats(drawer, light, &contents);
    }
    if (contents.may_be_negative)
        sconce_lift_to_zero(drawer->builder);
    return target;
}

/* The lights are added once more, for their alpha. The light buffer's own would not do: a format
 * may have few bits of it or none, and a light's blend would apply to it. */
static size_t add_weights(light_drawer *drawer) {
    const prepared_frame *prepared = drawer->prepared;
    const size_t target = sconce_add_target(
        drawer->builder,
        (sconce_gpu_texture){"weights", .image = target_size(prepared->light_buffer)});
    start_target(drawer, (sconce_gpu_pass){SCONCE_JOB_LIGHT, target, .clears_color = true});
    for (size_t i = 0; i < prepared->frame->light_count; i++)
        if (is_drawn(drawer, i))
            draw_light(drawer, (light_entry){i, SCONCE_BLEND_ADD, SCREENS_UNAIDED});
    return target;
}

void sconce_add_light_passes(gpu_builder *builder, const prepared_frame *prepared, size_t normals,
                             layer_textures *layers) {
    frame_layer layer;
    light_drawer drawer = {builder,
                           &layer.prepared,
                           .mesh = sconce_add_light_mesh(builder, prepared),
                           .normals = normals,
                           .programs = {builder, &layer.prepared, NULL},
                           .shadows = {builder, .prepared = &layer.prepared}};
    for (; drawer.layer <= prepared->frame->layer_count; drawer.layer++) {
        sconce_view_layer(prepared, drawer.layer, &layer);
        layers[drawer.layer].light = add_light_buffer(&drawer);
        if (layer.light_only)
            layers[drawer.layer].weights = add_weights(&drawer);
    }
    if (prepared->frame->light_count == 0) /* the short form has a light shader even then */
        sconce_light_program(&drawer.programs, &(prepared_light){0}, SHADOWS_NONE, SCREENS_UNAIDED);
    sconce_finish_shadows(&drawer.shadows);
}
