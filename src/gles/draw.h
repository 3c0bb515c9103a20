/* A pass list, drawn with OpenGL ES 2 in the current context. Start a port from draw.c. */
#ifndef SCONCE_GLES_DRAW_H
#define SCONCE_GLES_DRAW_H

#include <sconce/passes.h>
#include <sconce/render.h>

#include <GLES2/gl2.h>

typedef struct gles_texture {
    GLuint texture, framebuffer, stencil;
} gles_texture;

/* The driver's objects, in the list's order. */
typedef struct gles_passes {
    const sconce_passes *list;
    gles_texture *textures;
    GLuint *programs;
} gles_passes;

/* Refuses, by name, what the driver cannot do. Unload even if this fails. */
bool gles_load(gles_passes *loaded, const sconce_passes *list, sconce_error *error);
void gles_unload(gles_passes *loaded);

/* Runs the passes of one job, or all of them. */
void gles_draw_job(const gles_passes *loaded, sconce_gpu_job job);
void gles_draw(const gles_passes *loaded);

/* Reads a stage that has been drawn, such as "final", into an image of its size: a layer's, or
 * main's. */
bool gles_read_layer(const gles_passes *loaded, const char *stage, size_t layer,
                     const sconce_image *image, sconce_error *error);
bool gles_read(const gles_passes *loaded, const char *stage, const sconce_image *image,
               sconce_error *error);

/* All of the above, once. */
bool gles_capture(const sconce_passes *list, sconce_stage stage, const sconce_image *image,
                  sconce_error *error);

#endif
