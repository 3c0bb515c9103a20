/* Putting a pass list together. Once memory has run out `failed` is set and nothing more is added,
 * so only a caller that writes through a returned pointer has anything to check. */
#ifndef SCONCE_GPU_BUILDER_H
#define SCONCE_GPU_BUILDER_H

#include "core/geometry.h"
#include "core/pool.h"

#include <sconce/batch.h>
#include <sconce/passes.h>

#include <float.h>

typedef struct gpu_builder {
    sconce_passes list;
    size_t texture_room, mesh_room, program_room, pass_room;
    size_t draw_room; /* of the last pass */
    pool memory;
    size_t most_indexed_quads;
    bool has_one_matrix; /* for all of its draws, as the short form does */
    bool failed;
    /* Each is added when it is first needed, and is 0 until then: the sprites' come first. */
    struct {
        size_t cover_mesh, copy_program, image_program, zero_program;
    } shared;
} gpu_builder;

/* What one layer hands to the composite, as indices into the list's textures. */
typedef struct layer_textures {
    size_t diffuse; /* a target for main, and an image for any other layer */
    size_t light;
    size_t weights; /* of a light-only layer: their sum, in alpha */
} layer_textures;

void sconce_builder_free(gpu_builder *builder);

/* Zeroed memory, or a copy, that lives as long as the list. */
void *sconce_builder_allocate(gpu_builder *builder, size_t count, size_t size);
void *sconce_builder_copy(gpu_builder *builder, const void *items, size_t count, size_t size);

/* The image with an alpha of 255, since a browser may drop the colour of a clear pixel. It has no
 * pixels if memory has run out. */
sconce_image sconce_opaque_copy(gpu_builder *builder, const sconce_image *image);

/* Each returns an index. An image that is there already is not added again. */
size_t sconce_add_image(gpu_builder *builder, const sconce_image *image);
size_t sconce_add_target(gpu_builder *builder, sconce_gpu_texture target);
size_t sconce_add_mesh(gpu_builder *builder, sconce_gpu_mesh mesh);

/* These copy the uniforms and samplers. A draw goes into the last pass. */
size_t sconce_add_program(gpu_builder *builder, sconce_gpu_program program);
void sconce_add_pass(gpu_builder *builder, sconce_gpu_pass pass);
void sconce_add_draw(gpu_builder *builder, sconce_gpu_draw draw);

enum { CORNERS_PER_QUAD = 6 };

/* Adds a mesh with room for the quads, given its name and attributes. */
size_t sconce_add_quad_mesh(gpu_builder *builder, sconce_gpu_mesh layout, size_t quad_count);

/* `more` is the attributes after the first two, which all four corners share. */
void sconce_put_quad(gpu_builder *builder, size_t mesh, size_t index,
                     const sconce_vertex corners[4], const float *more);

/* Draws quad number `index` as `draw` says. If the last draw call is alike and ends just before it,
 * that call is made longer instead. */
void sconce_draw_quad(gpu_builder *builder, sconce_gpu_draw draw, size_t index);

/* u_matrix: from the world to clip space. */
sconce_gpu_uniform sconce_matrix_uniform(const sconce_frame *frame);

static inline float narrowed(double value) {
    return (float)clamp(value, -FLT_MAX, FLT_MAX);
}

static inline sconce_color scaled(sconce_color color, double times, double over) {
    return (sconce_color){narrowed(color.r * times / over), narrowed(color.g * times / over),
                          narrowed(color.b * times / over)};
}

static inline sconce_gl gl_filter(sconce_filter filter) {
    return filter == SCONCE_FILTER_NEAREST ? SCONCE_GL_NEAREST : SCONCE_GL_LINEAR;
}

/* A target has a size, and no pixels. */
static inline sconce_image target_size(pixel_box box) {
    return (sconce_image){.width = box.right, .height = box.bottom};
}

static inline sconce_gpu_pass clearing_pass(sconce_gpu_job job, size_t target, sconce_color color) {
    return (sconce_gpu_pass){job, target, .clears_color = true,
                             .clear_color = {color.r, color.g, color.b, 1}};
}

#endif
