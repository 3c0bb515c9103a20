#include "gpu/broken_port.h"

#include "gles/context.h"
#include "gles/draw.h"
#include "support/random.h"

enum { TILE = 16, ACROSS = 12, DOWN = 7 };

static sconce_color random_color(uint64_t *seed, double least, double most) {
    const float r = random_float(seed, least, most), g = random_float(seed, least, most);
    return (sconce_color){r, g, random_float(seed, least, most)};
}

static sconce_vec2 random_place(uint64_t *seed) {
    const float x = random_float(seed, 0, ACROSS * TILE);
    return (sconce_vec2){x, random_float(seed, 0, DOWN * TILE)};
}

static sconce_image random_texture(uint64_t *seed, bool opaque) {
    const sconce_image image = new_image(4 * TILE, TILE, 0);
    for (size_t i = 0; i < image.stride * TILE; i++)
        image.pixels[i] = (uint8_t)(opaque && i % 4 == 3 ? 255 : random_int(seed, 40, 220));
    return image;
}

static sconce_quad random_quad(uint64_t *seed, const level *made, int32_t index) {
    const bool is_tile = index < ACROSS * DOWN;
    sconce_quad quad = sconce_quad_default(is_tile ? &made->tiles : &made->smoke);
    const int32_t row = index / ACROSS;
    quad.source = (sconce_rect){TILE * random_int(seed, 0, 3), 0, TILE, TILE};
    quad.position = (sconce_vec2){(float)(index % ACROSS * TILE), (float)(row * TILE)};
    if (!is_tile) {
        quad.position = random_place(seed);
        quad.rotation = random_float(seed, 0, 360);
        quad.tint = random_color(seed, 0.5, 1);
        quad.opacity = random_float(seed, 0.5, 1);
    }
    return quad;
}

void make_level(uint64_t seed, level *made) {
    sconce_frame *frame = &made->frame;
    *frame = sconce_frame_default(ACROSS * TILE, DOWN * TILE);
    frame->ambient = random_color(&seed, 0.05, 0.25);
    made->tiles = random_texture(&seed, true);
    made->smoke = random_texture(&seed, false);
    frame->quads = made->quads;
    frame->quad_count = LEVEL_QUADS;
    for (int32_t i = 0; i < LEVEL_QUADS; i++)
        made->quads[i] = random_quad(&seed, made, i);
    frame->lights = made->lights;
    frame->light_count = (size_t)random_int(&seed, 8, LEVEL_LIGHTS);
    for (sconce_light *light = made->lights; light < made->lights + frame->light_count; light++) {
        *light = sconce_light_default();
        light->position = random_place(&seed);
        light->radius = random_float(&seed, 12, 60);
        light->color = random_color(&seed, 0.2, 1);
        light->intensity = random_float(&seed, 0.7, 2);
        light->attenuation = random_float(&seed, 0.6, 3);
    }
    if (one_in(&seed, 2)) {
        frame->camera.position = frame->camera.offset = (sconce_vec2){96, 56};
        frame->camera.zoom = random_float(&seed, 0.8, 1.1);
        frame->camera.rotation = random_float(&seed, -10, 10);
    }
}

void open_driver(const char *name) {
    setenv("GALLIUM_DRIVER", name, 1);
    sconce_error error;
    assert_ok(gles_open_context(&error), error);
    assert_contains(gles_renderer(), name);
}

static void edit_blend(sconce_gpu_blend *blend, sconce_gpu_job job, blend_edit edit) {
    if (job == SCONCE_JOB_LIGHT && edit == LIGHTS_MAXIMUM)
        blend->equation = SCONCE_GL_MAX;
    if (job == SCONCE_JOB_LIGHT && edit == LIGHTS_REPLACE)
        blend->destination = SCONCE_GL_ZERO;
    if (job == SCONCE_JOB_DIFFUSE && edit == SPRITES_ONE)
        blend->source = SCONCE_GL_ONE;
}

static sconce_gpu_program *program_named(const sconce_passes *passes, const char *name) {
    size_t i = 0;
    while (i < passes->program_count && strcmp(passes->programs[i].name, name) != 0)
        i++;
    ck_assert_msg(i < passes->program_count, "there is no %s program", name);
    return &passes->programs[i];
}

static void edit_shader(const char **source, shader_edit edit) {
    if (!edit.before)
        return;
    const char *at = strstr(*source, edit.before);
    ck_assert_msg(at && !strstr(at + 1, edit.before), "not once in the shader: %s", edit.before);
    *source =
        text_of("%.*s%s%s", (int)(at - *source), *source, edit.after, at + strlen(edit.before));
}

sconce_image draw_on_gpu(const sconce_frame *frame, const port_edits *edits, sconce_stage stage) {
    sconce_error error;
    sconce_passes *passes = sconce_passes_create(frame, &error);
    assert_ok(passes, error);
    edit_shader(&program_named(passes, "sprite")->vertex, edits->sprite_vertex);
    edit_shader(&program_named(passes, "sprite")->fragment, edits->sprite);
    edit_shader(&program_named(passes, "light")->vertex, edits->light_vertex);
    edit_shader(&program_named(passes, "light")->fragment, edits->light);
    edit_shader(&program_named(passes, "composite")->fragment, edits->composite);
    for (sconce_gpu_pass *pass = passes->passes; pass < passes->passes + passes->pass_count; pass++)
        for (size_t i = 0; i < pass->draw_count; i++)
            edit_blend(&pass->draws[i].blend, pass->job, edits->blend);
    const sconce_image capture = new_image(frame->width, frame->height, 0);
    assert_ok(gles_capture(passes, stage, &capture, &error), error);
    sconce_passes_free(passes);
    return capture;
}
