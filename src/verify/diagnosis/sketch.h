/* A quick estimate of what a draft draws at a few pixels. The search makes thousands, so it reuses
 * its memory and has no intervals. It only decides what is worth proving with the ranges. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_SKETCH_H
#define SCONCE_VERIFY_DIAGNOSIS_SKETCH_H

#include "verify/diagnosis/mistake.h"
#include "verify/diagnosis/sketch_memo.h"

/* The formulas that edits may bring in, besides the scene's. */
enum { MOST_ADDED_FORMULAS = 256 };

/* A pixel of the capture. */
typedef struct sampled_pixel {
    int32_t x, y;
    bool outside; /* known to be outside the ranges */
    uint8_t seen[3];
    uint8_t diffuse[2][3]; /* the scene's, there and in the mirrored row */
} sampled_pixel;

typedef struct sketch {
    const pipeline *correct;
    draft wrong;
    assumed_rounding rounding;
    prepared_frame placed; /* has no quads, boxes or bins */
    sketch_edges edges;
    sketch_memo memo;
    bool has_plain_diffuse;
    size_t omitted_light; /* 1 more than the index of a light that estimates leave out, or 0 */

    /* The screen is cut into a few bands from left to right, and again from top to bottom. Each
     * band has a bit for each light, and a light may reach a pixel if both its bands have it. */
    uint64_t *bands;
    size_t band_words;
    pixel_box *entered; /* for each light, the bands that have its bit */
    point bands_a_pixel;
    uint32_t *listed;
    void *formula_stack;
} sketch;

/* It points into itself, so it must not be copied. Free it even if this fails. */
bool sconce_sketch_create(sketch *quick, const pipeline *correct, sconce_error *error);
void sconce_sketch_free(sketch *quick);

/* Makes the mistakes, and places the lights of the edited frame. It fails also if that frame is
 * past a limit. */
bool sconce_sketch_suppose(sketch *quick, const hypothesis *supposed, sconce_error *error);

static inline bool is_light_flipped(const sketch *quick) {
    return quick->wrong.quirks.flip_y != quick->wrong.quirks.light_flip_y;
}

static inline bool shows_light_buffer(const sketch *quick) {
    return quick->correct->stage == SCONCE_STAGE_LIGHT;
}

static inline int32_t light_row(const sketch *quick, const sampled_pixel *at) {
    const int32_t height =
        shows_light_buffer(quick) ? quick->placed.light_buffer.bottom : quick->wrong.frame.height;
    return is_light_flipped(quick) ? height - 1 - at->y : at->y;
}

/* The point of the screen whose light the sample shows, and the reverse. */
point sconce_lit_point(const sketch *quick, const sampled_pixel *at);
sconce_vec2 sconce_pixel_lit_from(const sketch *quick, point lit);

/* The lights that may reach the sample. The list is valid until the next call or the next
 * estimate. */
index_list sconce_lights_near(const sketch *quick, const sampled_pixel *at);

/* A pipeline with no errors, which draws the draft's diffuse and normal buffers. */
static inline pipeline exact_pipeline(const sketch *quick) {
    return (pipeline){quick->wrong.quads, quick->correct->lights, .quirks = quick->wrong.quirks,
                      .stage = quick->wrong.stage, .layer = quick->correct->layer};
}

#endif
