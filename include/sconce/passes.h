/* A frame as a list of GPU passes, for OpenGL ES 2, WebGL 1 and anything newer. To draw it, create
 * each texture, mesh and program, and then run the passes in order. That takes no knowledge of
 * lights: src/gles/draw.c does it in a few pages.
 *
 * Culling, depth testing, dithering and multisampling are off. Textures clamp to their edges and
 * have no mipmaps. Anything here may be edited before it is drawn, pointers too. Fields may be
 * appended, and zero will mean what it means today. */
#ifndef SCONCE_PASSES_H
#define SCONCE_PASSES_H

#include <sconce/frame.h>

/* In one list. Each different falloff formula takes one or more. */
#define SCONCE_MAX_PROGRAMS 4096

SCONCE_BEGIN_DECLS

/* OpenGL's constants, with its values. More may be added. */
typedef enum sconce_gl {
    SCONCE_GL_ZERO = 0,
    SCONCE_GL_ONE = 1,
    SCONCE_GL_EQUAL = 0x0202,
    SCONCE_GL_NOTEQUAL = 0x0205,
    SCONCE_GL_ALWAYS = 0x0207,
    SCONCE_GL_ONE_MINUS_SRC_COLOR = 0x0301,
    SCONCE_GL_SRC_ALPHA = 0x0302,
    SCONCE_GL_ONE_MINUS_SRC_ALPHA = 0x0303,
    SCONCE_GL_NEAREST = 0x2600,
    SCONCE_GL_LINEAR = 0x2601,
    SCONCE_GL_FUNC_ADD = 0x8006,
    SCONCE_GL_MAX = 0x8008, /* EXT_blend_minmax in GLES 2 and WebGL 1 */
    SCONCE_GL_FUNC_REVERSE_SUBTRACT = 0x800B
} sconce_gl;

/* An image to upload, top row first, or a target to draw into, whose top is at y = +1. */
typedef struct sconce_gpu_texture {
    const char *name;
    sconce_image image;   /* a target has a size, and no pixels */
    sconce_format format; /* of a target; rgb8 comes with 8 bits of alpha */
    bool stencil;         /* a target that needs 8 stencil bits */
    /* If not NULL, this rgb8 target ends up showing the stage of this name: "diffuse", "light",
     * "final" or "normals". Its alpha means nothing. */
    const char *stage;
    size_t layer; /* whose diffuse or light stage that is; main is 0 */
} sconce_gpu_texture;

/* Triangles. A vertex is a vec4 for each attribute, side by side; a program may use only some. */
typedef struct sconce_gpu_mesh {
    const char *name;
    const char *const *attributes;
    size_t attribute_count;
    float *vertices;
    size_t vertex_count;
    uint16_t *indices;   /* or NULL; never 65535, which restarts the primitive in WebGL 2 */
    size_t corner_count; /* of the indices, or else of the vertices */
} sconce_gpu_mesh;

typedef struct sconce_gpu_uniform {
    const char *name;
    size_t size; /* 1 to 4 floats, or 16 for a mat4 by columns */
    float values[16];
} sconce_gpu_uniform;

typedef struct sconce_gpu_program {
    const char *name;
    const char *vertex, *fragment; /* GLSL ES 1.00 */
    sconce_gpu_uniform *uniforms;  /* those that no draw changes */
    size_t uniform_count;
} sconce_gpu_program;

typedef struct sconce_gpu_sampler {
    const char *name;
    size_t texture;   /* an index into `textures` */
    sconce_gl filter; /* NEAREST or LINEAR */
} sconce_gpu_sampler;

typedef struct sconce_gpu_blend {
    sconce_gl equation; /* 0 switches blending off */
    sconce_gl source, destination;
} sconce_gpu_blend;

typedef struct sconce_gpu_stencil {
    sconce_gl test; /* 0 switches the stencil off */
    uint8_t reference;
    bool marks; /* the draw writes `reference` to the stencil, and no colour */
} sconce_gpu_stencil;

typedef struct sconce_gpu_draw {
    size_t program, mesh; /* indices into `programs` and `meshes` */
    size_t first_corner, corner_count;
    sconce_gpu_blend blend;
    sconce_gpu_stencil stencil;
    sconce_gpu_sampler *samplers; /* one for each texture unit, from 0; at most 8 */
    size_t sampler_count;
    sconce_gpu_uniform *uniforms;
    size_t uniform_count;
} sconce_gpu_draw;

/* What a pass is for, so that one part of the work can be timed. More may be added. */
typedef enum sconce_gpu_job {
    SCONCE_JOB_DIFFUSE,
    SCONCE_JOB_NORMALS,
    SCONCE_JOB_LIGHT, /* shadows too */
    SCONCE_JOB_COMPOSITE,
    SCONCE_JOB_CAPTURE /* shows a buffer as rgb8, to be read back; a game leaves it out */
} sconce_gpu_job;

typedef struct sconce_gpu_pass {
    sconce_gpu_job job;
    size_t target;       /* an index into `textures`; the viewport is all of it */
    sconce_rect scissor; /* from the bottom left, as GL counts; a width of 0 is none */
    bool clears_color, clears_stencil; /* before the draws; the stencil to 0 */
    float clear_color[4];
    sconce_gpu_draw *draws;
    size_t draw_count;
} sconce_gpu_pass;

typedef struct sconce_passes {
    sconce_gpu_texture *textures;
    size_t texture_count;
    sconce_gpu_mesh *meshes;
    size_t mesh_count;
    sconce_gpu_program *programs;
    size_t program_count;
    sconce_gpu_pass *passes;
    size_t pass_count;
} sconce_passes;

/* They borrow the pixels of the frame's images. */
SCONCE_API sconce_passes *sconce_passes_create(const sconce_frame *frame, sconce_error *error);
SCONCE_API void sconce_passes_free(sconce_passes *passes);

SCONCE_END_DECLS

#endif
