/* What a GPU port does with a frame, mistakes included. Diagnosis changes a copy of the correct
 * one. */
#ifndef SCONCE_VERIFY_ENVELOPE_PORT_H
#define SCONCE_VERIFY_ENVELOPE_PORT_H

#include "core/coding.h"
#include "core/geometry.h"

#include <sconce/render.h>

typedef enum transfer { AS_STORED, SRGB_ENCODE, SRGB_DECODE, GAMMA_ENCODE, GAMMA_DECODE } transfer;

typedef enum falloff_shape {
    FALLOFF_CORRECT,    /* (1 - d)^p */
    FALLOFF_INVERTED,   /* d^p */
    FALLOFF_COMPLEMENT, /* 1 - d^p */
    FALLOFF_SQUARED,    /* (1 - d^2)^p */
    FALLOFF_MIRRORED,   /* |1 - d|^p, past the rim too */
    FALLOFF_FLOODED,    /* full brightness past the rim, from a NaN */
    FALLOFF_WIPED       /* the buffer turns black past the rim, from a NaN */
} falloff_shape;

typedef enum blend_mode { BLEND_ADD, BLEND_MAXIMUM, BLEND_REPLACE, BLEND_REPLACE_DISC } blend_mode;

typedef enum color_coding { COLOR_FLOAT, COLOR_BYTE_ROUNDED, COLOR_BYTE_TRUNCATED } color_coding;

typedef struct gpu_port {
    /* The diffuse pass. */
    point diffuse_offset;
    transfer texel_transfer;
    int32_t texel_alpha_power, tint_alpha_power; /* how often a colour is multiplied by each */

    /* The light pass. */
    light_coding coding;
    size_t light_cap;
    const bool *missing; /* for each light, or NULL */
    point light_offset;
    double light_gain, ambient_gain, radius_gain;
    double attenuation_gain, attenuation_plus, attenuation_power;
    falloff_shape shape;
    blend_mode blend;
    color_coding colors;
    bool swap_colors; /* red and blue, in the lights but not the ambient */
    bool whole_codes; /* the picture must show exactly one of the buffer's codes, not a mixture */

    /* The composite. */
    bool flip_y, light_flip_y, swap_diffuse, swap_light, clamped_gain;
    transfer diffuse_transfer, light_transfer, output_transfer;
    double composite_gain;
    int32_t output_largest[3]; /* the codes of a low-bit framebuffer, or 0 */

    /* The capture. */
    bool shows_other_stage;
    sconce_stage other_stage;

    double looseness; /* codes by which every store may miss, past the profile's term */
} gpu_port;

static inline gpu_port correct_port(const sconce_frame *frame) {
    return (gpu_port){.texel_alpha_power = 1,
                      .tint_alpha_power = 1,
                      .coding = sconce_light_coding(&frame->light_buffer),
                      .light_cap = frame->light_count,
                      .light_gain = 1,
                      .ambient_gain = 1,
                      .radius_gain = 1,
                      .attenuation_gain = 1,
                      .attenuation_power = 1,
                      .composite_gain = 1};
}

#endif
