/* A light's program: the product of the factors that it has, and no others. */
#ifndef SCONCE_GPU_LIGHT_SHADER_H
#define SCONCE_GPU_LIGHT_SHADER_H

#include "gpu/builder.h"
#include "light/factors/table.h"
#include "prepare/prepared.h"

/* What a shader does so that its light may screen a float buffer. */
typedef enum screening {
    SCREENS_UNAIDED,    /* nothing: the light has another blend, or the buffer holds codes */
    SCREENS_BY_FACTORS, /* it limits the light to 1, as a buffer of codes would */
    SCREENS_OVER_COPY   /* it also reads the buffer from u_before, and gives what is to be added */
} screening;

/* Start with `known` NULL. */
typedef struct light_programs {
    gpu_builder *builder;
    const prepared_frame *prepared;
    struct known_program *known;
} light_programs;

/* Adds the program the first time. They are called "light", "light-1" and so on. */
size_t sconce_light_program(light_programs *programs, const prepared_light *light,
                            shadow_drawing shadows, screening screens);

#endif
