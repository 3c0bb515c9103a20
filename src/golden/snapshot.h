/* All that a golden keeps of a frame. A check makes the same of the new frame, and compares the
 * two.
 *
 * The layers' own pictures are not kept. Two smaller ones stand for them all: the art with no light
 * on it, and a map of which layer each pixel belongs to. */
#ifndef SCONCE_GOLDEN_SNAPSHOT_H
#define SCONCE_GOLDEN_SNAPSHOT_H

#include "core/geometry.h"
#include "core/pool.h"

#include <sconce/golden.h>

#include <stdlib.h>

enum { GOLDEN_VERSION = 1 };

/* A pixel's owner is a layer's number, or one of these. What glows is like a layer that no light
 * reaches. A pixel that is dark, or that layers share, has no owner. */
enum { GLOW = SCONCE_MAX_LAYERS, NO_OWNER, OWNER_COUNT };

/* In the map, red is the owner times this, and blue is 255 where no model covers the pixel. */
enum { OWNER_STEP = 7 };

/* Two correct drivers draw unlit art, or a light's picture, within this many codes of each other.
 */
enum { ART_CODES = 2 };

typedef struct snapshot {
    const sconce_frame *frame; /* a loaded golden's has no true pictures but its lights' */
    const sconce_image *capture, *art, *map;
    const sconce_left_out_light *left_out;
    size_t left_out_count;
    sconce_origin origin;
    bool is_unverified; /* its capture failed verify, and was accepted all the same */
} snapshot;

struct sconce_golden {
    snapshot kept;
    sconce_scene *scene;
    sconce_frame *frame;
};

/* The snapshot's frame has finished buffers in place of any quads. The shot has been verified. */
bool sconce_take_snapshot(const sconce_shot *shot, const sconce_options *options, pool *memory,
                          snapshot *taken, sconce_error *error);

bool sconce_check_item_counts(const snapshot *taken, sconce_error *error);

/* Whether the lights would draw another picture in another order. */
bool sconce_order_matters(const sconce_frame *frame);

/* A picture of the frame's size that is all zero, and lasts as long as the pool. */
const sconce_image *sconce_pooled_picture(const sconce_frame *frame, pool *memory,
                                          sconce_error *error);

static inline size_t owner_at(const snapshot *of, int32_t x, int32_t y) {
    const size_t owner = sconce_image_at(of->map, x, y)[0] / OWNER_STEP;
    return owner <= of->frame->layer_count || owner == GLOW ? owner : NO_OWNER;
}

static inline bool is_unmodelled(const snapshot *of, int32_t x, int32_t y) {
    return of->is_unverified || sconce_image_at(of->map, x, y)[2];
}

static inline int32_t brightest(const uint8_t *pixel) {
    return greater_int(pixel[0], greater_int(pixel[1], pixel[2]));
}

/* In the colour channel that differs most. */
static inline int32_t codes_apart(const sconce_image *a, const sconce_image *b, int32_t x,
                                  int32_t y) {
    const uint8_t *one = sconce_image_at(a, x, y), *other = sconce_image_at(b, x, y);
    return greater_int(abs(one[0] - other[0]),
                       greater_int(abs(one[1] - other[1]), abs(one[2] - other[2])));
}

static inline bool has_same_size(const snapshot *a, const snapshot *b) {
    return a->frame->width == b->frame->width && a->frame->height == b->frame->height;
}

#endif
