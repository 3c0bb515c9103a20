/* The frame's lights in one light buffer, beside the yardstick. */
#ifndef SCONCE_BANDING_TRIAL_H
#define SCONCE_BANDING_TRIAL_H

#include "banding/yardstick.h"

#include <sconce/banding.h>

#include <stdlib.h>

typedef struct trial {
    const yardstick *ideal;
    sconce_light_buffer buffer;
    raw_light light;
    uint8_t (*outputs[3])[256]; /* the composite by channel, code and diffuse value, or NULL */
    uint8_t brightest[256];     /* the composite at L = 1, by diffuse value */
} trial;

/* Release it with sconce_trial_free, even if this fails. */
bool sconce_trial_create(const yardstick *ideal, sconce_light_buffer buffer, trial *tried,
                         sconce_error *error);
void sconce_trial_free(trial *tried);

bool sconce_trial_score(const trial *tried, const sconce_banding_limits *limits,
                        sconce_banding_trial *score, sconce_error *error);

/* L. */
static inline double stored_at(const trial *tried, place at, int32_t channel) {
    return stored_light(&tried->light.coding, tried->light.rows, at.x, at.y, channel);
}

/* The output for any diffuse value under the light that is stored at a pixel. */
static inline int32_t output_under(const trial *tried, place at, int32_t channel, int32_t diffuse) {
    const light_coding *coding = &tried->light.coding;
    if (!has_codes(coding))
        return (int32_t)composite(diffuse, stored_at(tried, at, channel), coding->scale);
    const uint32_t word = load_word(row_of(tried->light.rows, at.y), at.x);
    return tried->outputs[channel][code_in(coding, word, channel)][diffuse];
}

static inline int32_t output_at(const trial *tried, place at, int32_t channel) {
    return output_under(tried, at, channel, diffuse_at(tried->ideal, at, channel));
}

/* By how much a pixel would change under its neighbour's light; 0 unless it is smooth. */
static inline int32_t step_towards(const trial *tried, place at, place neighbour, int32_t channel) {
    if (!is_smooth(tried->ideal, at, channel))
        return 0;
    const int32_t diffuse = diffuse_at(tried->ideal, at, channel);
    return abs(output_under(tried, neighbour, channel, diffuse) -
               output_under(tried, at, channel, diffuse));
}

static inline bool is_clipped(const trial *tried, place at) {
    bool clipped = false;
    for (int32_t c = 0; c < 3; c++)
        clipped |=
            ideal_output(tried->ideal, at, c) > tried->brightest[diffuse_at(tried->ideal, at, c)];
    return clipped;
}

#endif
