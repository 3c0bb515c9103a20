/* A frame as a GPU wants it: vertices, a matrix, clear values and GLSL ES 1.00 shaders. This
 * is the short form, for plain lights; passes.h takes any frame. */
#ifndef SCONCE_BATCH_H
#define SCONCE_BATCH_H

#include <sconce/frame.h>

SCONCE_BEGIN_DECLS

/* Two vec4 attributes, a_position and a_color.
 *
 *            x, y           z, w                  r, g, b             a
 *   light    in the world   the corner, +-1       colour / scale      attenuation
 *   sprite   in the world   texture coordinates   tint                opacity
 *
 * Texture coordinates run from 0 to 1, with 0 at the image's first row. */
typedef struct sconce_vertex {
    float x, y, z, w, r, g, b, a;
} sconce_vertex;

/* Quads as triangles, six corners each. Up to 16,384 quads have four vertices each and indices;
 * more have six vertices each, and `indices` is NULL.
 *
 * Exactly 16,384 quads use index 65535, which always restarts the primitive in WebGL 2 and Metal.
 * There, widen the indices to 32 bits, or the last quad loses a triangle. */
typedef struct sconce_mesh {
    const sconce_vertex *vertices;
    size_t vertex_count;
    const uint16_t *indices;
    size_t corner_count; /* what the draw call takes */
} sconce_mesh;

/* A run of the sprite mesh that has one texture. */
typedef struct sconce_sprite_batch {
    size_t texture; /* an index into `textures` */
    size_t first_corner, corner_count;
} sconce_sprite_batch;

typedef struct sconce_shader {
    const char *vertex, *fragment;
} sconce_shader;

typedef struct sconce_batches {
    int32_t width, height;
    float matrix[16]; /* world to clip space, by columns; the picture's top is at y = +1 */

    /* Blend with SRC_ALPHA, ONE_MINUS_SRC_ALPHA over this colour. */
    sconce_color diffuse_clear;
    sconce_mesh sprites;
    const sconce_sprite_batch *sprite_batches;
    size_t sprite_batch_count;
    const sconce_image *textures; /* their pixels are the frame's */
    size_t texture_count;

    /* Blend with ONE, ONE over this colour. */
    sconce_color light_clear;
    sconce_mesh lights; /* one quad for each light, in order */
    sconce_light_buffer light_buffer;
    const float *dither_phases; /* a_phase, for each light vertex; NULL without dithering */
    sconce_color largest_codes; /* u_largest, for dithering */

    sconce_shader sprite_shader, light_shader, composite_shader;
} sconce_batches;

/* They borrow the frame's images. A ready diffuse buffer becomes one sprite. A frame that
 * needs more than this struct holds, such as a cone or a shadow, is SCONCE_ERROR_UNSUPPORTED, and
 * the message names the field. */
SCONCE_API sconce_batches *sconce_batches_create(const sconce_frame *frame, sconce_error *error);
SCONCE_API void sconce_batches_free(sconce_batches *batches); /* takes NULL */

SCONCE_END_DECLS

#endif
