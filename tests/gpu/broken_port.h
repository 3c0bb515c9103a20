/* The project's GLES port with its parts laid open, so that a test can make a mistake as an engine
 * would: in the shaders, the GL state, or the values that it sends. These end the program if they
 * fail, which fails a test. */
#ifndef SCONCE_TESTS_GPU_BROKEN_PORT_H
#define SCONCE_TESTS_GPU_BROKEN_PORT_H

#include <sconce/sconce.h>

typedef enum shader_name {
    SPRITE_VERTEX,
    SPRITE,
    LIGHT_VERTEX,
    LIGHT,
    COMPOSITE_VERTEX,
    COMPOSITE,
    PENUMBRA_VERTEX,
    PENUMBRA, /* of lamps with soft shadows */
    NORMALS_VERTEX,
    NORMALS
} shader_name;

/* In each such shader, replaces the first `before`, which one of them must have. Without a
 * `before`, adds statements to the end of main. */
typedef struct shader_edit {
    shader_name shader;
    const char *before;
    char after[256];
} shader_edit;

enum { MOST_SHADER_EDITS = 6 };

typedef struct port_edits {
    shader_edit shaders[MOST_SHADER_EDITS];     /* up to one with no `after` */
    sconce_gpu_blend light_blend, sprite_blend; /* with no equation, as given */
} port_edits;

/* Opens Mesa's driver of that name, for the rest of the process. */
void open_driver(const char *name);

/* The image has the stage's size. */
void draw_on_gpu(const sconce_frame *frame, const port_edits *edits, sconce_stage stage,
                 const sconce_image *capture);

#endif
