#include "gpu/light_inputs.h"

#include "light/weight.h"

static void add_sampler(light_inputs *inputs, sconce_gpu_sampler sampler) {
    inputs->samplers[inputs->sampler_count++] = sampler;
}

static void add_uniform(light_inputs *inputs, sconce_gpu_uniform uniform) {
    inputs->uniforms[inputs->uniform_count++] = uniform;
}

static void add_picture(light_inputs *inputs, gpu_builder *builder, const sconce_light *light) {
    const sconce_image *image = light->image;
    add_sampler(inputs, (sconce_gpu_sampler){"u_image", sconce_add_image(builder, image),
                                             gl_filter(light->filter)});
    add_uniform(inputs, (sconce_gpu_uniform){
                            "u_image_size", 2, {(float)image->width, (float)image->height}});
}

static void add_shininess(light_inputs *inputs, gpu_builder *builder, const layer_gloss *gloss) {
    if (gloss->map.pixels)
        add_sampler(inputs,
                    (sconce_gpu_sampler){"u_shininess", sconce_add_image(builder, &gloss->map),
                                         SCONCE_GL_NEAREST});
    else
        add_uniform(inputs,
                    (sconce_gpu_uniform){"u_shininess_value", 1, {(float)gloss->shininess}});
}

static void add_shadow(light_inputs *inputs, const sconce_frame *frame, const sconce_light *light,
                       feature_set features) {
    add_uniform(inputs, (sconce_gpu_uniform){"u_shadow", 1, {light->shadow}});
    if (!(features & HAS_WEIGHT))
        return;
    const sconce_color color =
        scaled(light->shadow_color, shows_shadow_color(features), frame->light_buffer.scale);
    add_uniform(inputs, (sconce_gpu_uniform){
                            "u_in_shadow", 4, {color.r, color.g, color.b, light->shadow_opacity}});
}

light_inputs sconce_light_inputs(const shadow_drawer *drawer, size_t index, shadow_drawing shadows,
                                 size_t normals) {
    const prepared_frame *prepared = drawer->prepared;
    const sconce_light *light = &prepared->frame->lights[index];
    const feature_set features = features_on(&prepared->lights[index], prepared->gloss.is_specular);
    light_inputs inputs = {0};
    if (features & HAS_PICTURE)
        add_picture(&inputs, drawer->builder, light);
    if (features & (HAS_N_DOT_L | HAS_SPECULAR) && prepared->has_normals)
        add_sampler(&inputs, (sconce_gpu_sampler){"u_normals", normals, SCONCE_GL_NEAREST});
    if (features & HAS_SPECULAR)
        add_shininess(&inputs, drawer->builder, &prepared->gloss);
    if (features & HAS_WEIGHT)
        add_uniform(&inputs, (sconce_gpu_uniform){"u_opacity", 1, {(float)opacity_of(light)}});
    for (int32_t i = 0; shadows == SHADOWS_MASKS && i < MASK_COUNT; i++)
        add_sampler(&inputs, drawer->masks[i]);
    if (shadows != SHADOWS_NONE)
        add_shadow(&inputs, prepared->frame, light, features);
    return inputs;
}
