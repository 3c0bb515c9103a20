/* A light buffer of codes, as the short cuts see it. */
#ifndef SCONCE_RASTER_FAST_BUFFER_H
#define SCONCE_RASTER_FAST_BUFFER_H

#include "raster/model.h"

typedef struct code_buffer {
    const prepared_frame *prepared;
    light_pixel ambient;
    double gain[3];     /* the codes that a share of 1 adds */
    double least_share; /* in codes; any less surely rounds to nothing */
} code_buffer;

static inline code_buffer code_buffer_of(const prepared_frame *prepared) {
    const light_coding *coding = &prepared->coding;
    code_buffer made = {prepared, sconce_ambient_pixel(prepared),
                        .least_share = 0.99 * (coding->dither ? 0.5 / DITHER_LEVELS : 0.5)};
    for (int32_t c = 0; c < 3; c++)
        made.gain[c] = unit_of(coding, c) / coding->scale;
    return made;
}

/* The codes that a light's brightest channel adds where its factors are all 1, if the buffer had
 * room for them. The proofs call this K. */
static inline double most_gain_of(const code_buffer *buffer, const prepared_light *light) {
    return greater(greater(light->color[0] * buffer->gain[0], light->color[1] * buffer->gain[1]),
                   light->color[2] * buffer->gain[2]);
}

/* A little past the distance, in pixels, at which a round light's share comes down to nothing. */
static inline double reach_of(const code_buffer *buffer, const prepared_light *light) {
    const double least_f = buffer->least_share / greater(most_gain_of(buffer, light), 0x1p-100);
    return light->radius * (1 + 0x1p-16 - lesser(pow(least_f, 1 / light->attenuation), 1));
}

#endif
