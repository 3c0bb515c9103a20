/* A light's program: the product of the factors that it has, and no others. */
#ifndef SCONCE_GPU_LIGHT_SHADER_H
#define SCONCE_GPU_LIGHT_SHADER_H

#include "gpu/builder.h"
#include "prepare/prepared.h"

typedef enum edge_kind { EDGE_NONE, EDGE_HARD, EDGE_SOFT } edge_kind;

/* Lights of one kind share a program. Zeroed, it is (1 - d)^p. */
typedef struct light_kind {
    const formula *falloff;
    bool picture, height;
    edge_kind cone, shadow;
} light_kind;

light_kind sconce_light_kind(const light_shape *shape, edge_kind shadow);

/* Screen blending needs a light of at most 1. A buffer of codes sees to that, and a float buffer
 * does not, so there even a plain light cannot use the plain shader. */
static inline bool must_limit_lights(const prepared_frame *prepared) {
    return !has_codes(&prepared->coding) &&
           prepared->frame->light_buffer.blend == SCONCE_BLEND_SCREEN;
}

/* Start with `known` NULL. */
typedef struct light_programs {
    gpu_builder *builder;
    const prepared_frame *prepared;
    struct known_program *known;
} light_programs;

/* Adds the program the first time. They are called "light", "light-1" and so on. */
size_t sconce_light_program(light_programs *programs, light_kind kind);

#endif
