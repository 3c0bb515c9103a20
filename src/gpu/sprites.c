#include "gpu/sprites.h"

#include "core/coding.h"
#include "gpu/shaders.h"

static const char *const ATTRIBUTES[] = {"a_position", "a_color", "a_axes"};

static const sconce_gpu_blend OVER = {SCONCE_GL_FUNC_ADD, SCONCE_GL_SRC_ALPHA,
                                      SCONCE_GL_ONE_MINUS_SRC_ALPHA};

static sconce_color as_bytes(sconce_color color) {
    return scaled((sconce_color){byte_of(color.r), byte_of(color.g), byte_of(color.b)}, 1, 255);
}

static void sprite_corners(const sconce_quad *quad, const point world[4],
                           sconce_vertex corners[4]) {
    const sconce_color tint = as_bytes(quad->tint);
    const sconce_rect source = quad->source;
    for (int32_t k = 0; k < 4; k++) {
        const bool right = (k & 1) != !!(quad->flips & SCONCE_FLIP_X);
        const bool bottom = (k >> 1) != !!(quad->flips & SCONCE_FLIP_Y);
        const bool transposed = quad->flips & SCONCE_FLIP_DIAGONAL;
        const int32_t u = source.x + (transposed ? bottom : right) * source.width;
        const int32_t v = source.y + (transposed ? right : bottom) * source.height;
        corners[k] = (sconce_vertex){narrowed(world[k].x),
                                     narrowed(world[k].y),
                                     (float)u / (float)quad->image->width,
                                     (float)v / (float)quad->image->height,
                                     tint.r,
                                     tint.g,
                                     tint.b,
                                     (float)byte_of(quad->opacity) / 255};
    }
}

/* Adds the program and the mesh, and returns a draw that lacks only its texture and its range. */
static sconce_gpu_draw start_sprites(gpu_builder *builder, sconce_gpu_uniform matrix,
                                     const char *name, size_t count) {
    const sconce_shader shader = sconce_sprite_shader();
    const size_t program = sconce_add_program(
        builder, (sconce_gpu_program){name, shader.vertex, shader.fragment, &matrix, 1});
    const sconce_gpu_mesh layout = {name, ATTRIBUTES, .attribute_count = 2};
    return (sconce_gpu_draw){program, sconce_add_quad_mesh(builder, layout, count), .blend = OVER};
}

static void draw_sprite(gpu_builder *builder, sconce_gpu_draw draw, size_t index,
                        const sconce_quad *quad, const point world[4]) {
    sconce_vertex corners[4];
    sprite_corners(quad, world, corners);
    sconce_put_quad(builder, draw.mesh, index, corners, NULL);
    sconce_gpu_sampler texture = {"u_texture", sconce_add_image(builder, quad->image),
                                  SCONCE_GL_NEAREST};
    draw.samplers = &texture;
    draw.sampler_count = 1;
    sconce_draw_quad(builder, draw, index);
}

/* An engine's own buffer becomes one opaque sprite over the whole view. It is placed in clip space,
 * since corners that went through the camera and back would miss the target's by a hair. Clipping
 * that hair leaves slivers, in which softpipe reads any texel. */
static void draw_ready_buffer(gpu_builder *builder, const sconce_frame *frame, const char *name,
                              const sconce_image *buffer) {
    const sconce_image copy = sconce_opaque_copy(builder, buffer);
    if (!copy.pixels)
        return;
    const view eye = view_of(&frame->camera);
    sconce_gpu_uniform matrix = {"u_matrix", 16, {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    point corners[4] = {{-1, 1}, {1, 1}, {-1, -1}, {1, -1}};
    if (builder->has_one_matrix) {
        matrix = sconce_matrix_uniform(frame);
        for (int32_t k = 0; k < 4; k++)
            corners[k] =
                to_world(&eye, (point){k & 1 ? frame->width : 0, k & 2 ? frame->height : 0});
    }
    const sconce_quad quad = sconce_quad_default(&copy);
    draw_sprite(builder, start_sprites(builder, matrix, name, 1), 0, &quad, corners);
}

static size_t start_pass(gpu_builder *builder, const sconce_frame *frame, sconce_gpu_job job,
                         const char *stage, sconce_color clear) {
    const size_t target = sconce_add_target(
        builder, (sconce_gpu_texture){stage, target_size(frame_box(frame)), .stage = stage});
    sconce_add_pass(builder, clearing_pass(job, target, clear));
    return target;
}

size_t sconce_add_diffuse_pass(gpu_builder *builder, const sconce_frame *frame) {
    const size_t target =
        start_pass(builder, frame, SCONCE_JOB_DIFFUSE, "diffuse", as_bytes(frame->background));
    if (frame->diffuse) {
        draw_ready_buffer(builder, frame, "sprite", frame->diffuse);
        return target;
    }
    const sconce_gpu_draw draw =
        start_sprites(builder, sconce_matrix_uniform(frame), "sprite", frame->quad_count);
    for (size_t i = 0; i < frame->quad_count; i++) {
        point world[4];
        sconce_quad_corners(&frame->quads[i], world);
        draw_sprite(builder, draw, i, &frame->quads[i], world);
    }
    return target;
}

/* --- The normal buffer --- */

static const uint8_t FLAT[4] = {128, 128, 255, 255};

static void put_unit_vector(const texel_axis *axis, float out[2]) {
    const double length = sqrt(axis->per_x * axis->per_x + axis->per_y * axis->per_y);
    out[0] = (float)(axis->per_x / length);
    out[1] = (float)(axis->per_y / length);
}

/* A quad with no map reads `flat`, upright. */
static void draw_normal_map(gpu_builder *builder, sconce_gpu_draw draw,
                            const prepared_frame *prepared, size_t index,
                            const sconce_image *flat) {
    const sconce_quad *quad = &prepared->frame->quads[index];
    float axes[4] = {1, 0, 0, 1};
    if (quad->normals && !is_flat(quad)) {
        put_unit_vector(&prepared->quads[index].u, &axes[0]);
        put_unit_vector(&prepared->quads[index].v, &axes[2]);
    }
    point world[4];
    sconce_vertex corners[4];
    sconce_quad_corners(quad, world);
    sprite_corners(quad, world, corners);
    sconce_put_quad(builder, draw.mesh, index, corners, axes);
    const size_t texture = sconce_add_image(builder, quad->image);
    const size_t map = sconce_add_image(builder, quad->normals ? quad->normals : flat);
    sconce_gpu_sampler samplers[] = {{"u_texture", texture, SCONCE_GL_NEAREST},
                                     {"u_normals", map, SCONCE_GL_NEAREST}};
    draw.samplers = samplers;
    draw.sampler_count = 2;
    sconce_draw_quad(builder, draw, index);
}

static void draw_normal_maps(gpu_builder *builder, const prepared_frame *prepared) {
    const char *vertex = sconce_glsl_of_parts(builder, (const char *[]){"normals vertex", NULL});
    const char *fragment =
        sconce_glsl_of_parts(builder, (const char *[]){"precision", "normals fragment", NULL});
    sconce_gpu_uniform matrix = sconce_matrix_uniform(prepared->frame);
    const size_t program =
        sconce_add_program(builder, (sconce_gpu_program){"normals", vertex, fragment, &matrix, 1});
    const sconce_gpu_mesh layout = {"normals", ATTRIBUTES, .attribute_count = 3};
    const size_t mesh = sconce_add_quad_mesh(builder, layout, prepared->quad_count);
    const sconce_image flat = {sconce_builder_copy(builder, FLAT, 4, 1), 1, 1, 4};
    for (size_t i = 0; i < prepared->quad_count; i++)
        draw_normal_map(builder, (sconce_gpu_draw){program, mesh, .blend = OVER}, prepared, i,
                        &flat);
}

size_t sconce_add_normal_pass(gpu_builder *builder, const prepared_frame *prepared) {
    const sconce_frame *frame = prepared->frame;
    const sconce_color flat = scaled((sconce_color){FLAT[0], FLAT[1], FLAT[2]}, 1, 255);
    const size_t target = start_pass(builder, frame, SCONCE_JOB_NORMALS, "normals", flat);
    if (frame->normals)
        draw_ready_buffer(builder, frame, "normals", frame->normals);
    else
        draw_normal_maps(builder, prepared);
    return target;
}
