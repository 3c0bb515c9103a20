/* The GLSL in shaders/: whole shaders, and parts to put the others together. */
#ifndef SCONCE_GPU_SHADERS_H
#define SCONCE_GPU_SHADERS_H

#include "gpu/builder.h"
#include "platform/text.h"

sconce_shader sconce_sprite_shader(void);
sconce_shader sconce_plain_composite_shader(void);
sconce_shader sconce_copy_shader(void);

/* Text that lives as long as the builder's list. Start with only `builder` set. */
typedef struct glsl_text {
    gpu_builder *builder;
    char *text;
    size_t length, room;
} glsl_text;

void sconce_glsl_add(glsl_text *out, const char *text);

/* For a line or two of names and whole numbers. */
PRINTF_LIKE(2) void sconce_glsl_print(glsl_text *out, const char *format, ...);

/* Adds lines, each of which ends in a newline, one level in. */
void sconce_glsl_add_indented(glsl_text *out, const char *lines);

/* Adds the part of that name from a .glsl file, and a blank line. False if there is no such part.
 */
bool sconce_glsl_add_part(glsl_text *out, const char *name);

/* A shader of the parts that are named, up to a NULL. */
const char *sconce_glsl_of_parts(gpu_builder *builder, const char *const *names);

/* For the parts "sizes" and "nearest texel". The ratio is of the other size over our own. */
sconce_gpu_uniform sconce_size_uniform(const char *name, pixel_box size);
sconce_gpu_uniform sconce_ratio_uniform(pixel_box own, pixel_box other);

#endif
