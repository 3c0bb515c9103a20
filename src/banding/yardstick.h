/* The frame under ideal light: what every light buffer is held against, whatever its scale. */
#ifndef SCONCE_BANDING_YARDSTICK_H
#define SCONCE_BANDING_YARDSTICK_H

#include "raster/render.h"
#include "raster/store.h"

typedef struct yardstick {
    const sconce_frame *frame;
    prepared_frame prepared;
    sconce_options options;
    sconce_image diffuse;
    bool on_white;
    raw_light light; /* at scale 1, so it holds L * S */
    /* The ideal output. In place of alpha, bit c is set if the pixel is smooth in channel c. */
    sconce_image output;
} yardstick;

/* Release it with sconce_yardstick_free, even if this fails. */
bool sconce_yardstick_create(const sconce_frame *frame, const sconce_options *options,
                             yardstick *ideal, sconce_error *error);
void sconce_yardstick_free(yardstick *ideal);

typedef struct place {
    int32_t x, y;
} place;

/* Left, right, above and below. Past the frame's edge a pixel stands in for its own neighbour. */
static inline void find_neighbours(const sconce_frame *frame, place at, place neighbours[4]) {
    neighbours[0] = (place){greater_int(at.x - 1, 0), at.y};
    neighbours[1] = (place){lesser_int(at.x + 1, frame->width - 1), at.y};
    neighbours[2] = (place){at.x, greater_int(at.y - 1, 0)};
    neighbours[3] = (place){at.x, lesser_int(at.y + 1, frame->height - 1)};
}

static inline int32_t diffuse_at(const yardstick *ideal, place at, int32_t channel) {
    return sconce_image_at(&ideal->diffuse, at.x, at.y)[channel];
}

static inline double ideal_light(const yardstick *ideal, place at, int32_t channel) {
    return light_values(ideal->light.rows, at.y, channel)[at.x];
}

/* Neither rounded nor limited. */
static inline double ideal_result(const yardstick *ideal, place at, int32_t channel) {
    return diffuse_at(ideal, at, channel) * ideal_light(ideal, at, channel);
}

static inline int32_t ideal_output(const yardstick *ideal, place at, int32_t channel) {
    return sconce_image_at(&ideal->output, at.x, at.y)[channel];
}

static inline bool is_smooth(const yardstick *ideal, place at, int32_t channel) {
    return sconce_image_at(&ideal->output, at.x, at.y)[3] >> channel & 1;
}

#endif
