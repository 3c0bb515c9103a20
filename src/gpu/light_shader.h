/* A light's program: the product of the factors that it has, and no others. */
#ifndef SCONCE_GPU_LIGHT_SHADER_H
#define SCONCE_GPU_LIGHT_SHADER_H

#include "gpu/builder.h"
#include "light/factors/table.h"
#include "prepare/prepared.h"

/* Start with `known` NULL. */
typedef struct light_programs {
    gpu_builder *builder;
    const prepared_frame *prepared;
    struct known_program *known;
} light_programs;

/* Adds the program the first time. They are called "light", "light-1" and so on. */
size_t sconce_light_program(light_programs *programs, const prepared_light *light,
                            shadow_drawing shadows);

#endif
