/* A GPU pipeline with stated errors, and the range of values that it may produce at a pixel. */
#ifndef SCONCE_VERIFY_RANGES_PIPELINE_H
#define SCONCE_VERIFY_RANGES_PIPELINE_H

#include "core/layers.h"
#include "verify/ranges/ceiling.h"
#include "verify/ranges/coverage.h"
#include "verify/ranges/profiles.h"
#include "verify/ranges/quirks.h"
#include "verify/ranges/round_run.h"

/* What the user lets pass, whatever the profile. */
typedef struct allowance {
    double shadow_margin;   /* pixels */
    const uint8_t *ignored; /* a flag for each pixel of the capture, or NULL */
    int32_t width;          /* the capture's */
    bool no_seams;
    const ceiling_map *ceilings; /* may be NULL */
} allowance;

/* One way in which a driver may store light, out of all that the terms allow. */
typedef enum store_model {
    STORES_ANYHOW,
    STORES_NEAREST,
    STORES_CUT,
    STORES_TOP_BITS /* rounds to 8 bits, and drops those that the buffer lacks */
} store_model;

/* A light buffer's range has one more channel, for a light-only layer: the sum of its lights'
 * weights, times 255 and not limited. */
enum { COVER = 3, LIGHT_CHANNELS };

/* The last few pixels of a smaller light buffer that one thread worked out. Start it zeroed. */
typedef struct light_cache {
    struct cached_light {
        int64_t key;
        plain_interval light[LIGHT_CHANNELS];
    } entries[4][4];
} light_cache;

/* Our own renderer's pictures of the frame. The two buffers are kept only if the composite reads
 * one byte of each, and the picture only if the pipeline has no quirk. */
typedef struct reference_stages {
    sconce_image picture, diffuse, light;
    const sconce_image *unlit; /* the picture with no lights, if they all add a picture; or NULL */
} reference_stages;

/* A frame and a model of the GPU that draws it. With exact terms and no quirk, it draws what the
 * plain model does. */
typedef struct pipeline {
    const coverage *quads, *lights; /* they may be of two frames that have one size */
    pipeline_quirks quirks;
    error_terms terms;
    sconce_stage stage;
    size_t layer; /* whose diffuse and light buffers are meant; the final picture has them all */
    allowance allowed;
    store_model stores;
    sconce_isa isa;       /* the user's choice, for the parts that work in vectors */
    size_t omitted_light; /* 1 more than the index of a light that is not drawn, or 0 */
    /* These only save work, and any may be NULL. A pixel that equals the reference is known to
     * be in range. */
    const reference_stages *reference;
    light_cache *cache;
    const round_run *run; /* that holds the pixel */
} pipeline;

/* A pipeline with exact terms that stands in for the driver that drew a capture. */
typedef struct rounding_model {
    pipeline exact;
    bool is_faithful; /* it rounds as the driver does nearly everywhere, and not just on average */
} rounding_model;

static inline bool sconce_is_ignored(const pipeline *gpu, int32_t x, int32_t y) {
    return gpu->allowed.ignored && gpu->allowed.ignored[y * gpu->allowed.width + x];
}

static inline pipeline pipeline_with(const pipeline *gpu, error_terms terms) {
    pipeline changed = *gpu;
    changed.terms = terms;
    return changed;
}

static inline const light_coding *coding_of(const pipeline *gpu) {
    return &gpu->lights->prepared->coding;
}

/* Whether the capture shows more than one diffuse buffer times one light buffer. */
static inline bool shows_layers(const pipeline *gpu) {
    return gpu->stage == SCONCE_STAGE_FINAL && is_layered(gpu->lights->prepared->frame);
}

/* The layers that the capture shows, from `first` to `last`. */
typedef struct layer_range {
    size_t first, last;
} layer_range;

static inline layer_range shown_layers(const pipeline *gpu) {
    return shows_layers(gpu) ? (layer_range){0, gpu->lights->prepared->frame->layer_count}
                             : (layer_range){gpu->layer, gpu->layer};
}

/* Whether the picture is one diffuse buffer under lights that all have the buffer's blend, none of
 * which can darken it. The short cuts take no other. */
static inline bool is_simply_lit(const prepared_frame *prepared) {
    return !is_layered(prepared->frame) && !(prepared->blends & ~(1U << prepared->coding.blend)) &&
           prepared->coding.blend <= SCONCE_BLEND_SCREEN;
}

/* Whether some light can make the picture darker than it would be without it. */
static inline bool lights_may_darken(const prepared_frame *prepared) {
    return has_blend(prepared, SCONCE_BLEND_SUBTRACT) || has_blend(prepared, SCONCE_BLEND_MIX) ||
           prepared->light_only_layers;
}

/* The pipeline with no errors that rounds in the same places and directions as this one. A forward
 * renderer that stores each light also limits each, which shows only under lights that darken. */
static inline pipeline exact_form_of(const pipeline *gpu) {
    const error_terms *terms = &gpu->terms;
    const bool limits_each =
        terms->forward && terms->rounding == ROUND_EACH && lights_may_darken(gpu->lights->prepared);
    return pipeline_with(gpu, (error_terms){.rounding = terms->rounding,
                                            .blends_bytes = terms->blends_bytes,
                                            .rounds_down = terms->rounds_down,
                                            .forward = limits_each,
                                            .target = terms->target});
}

static inline bool is_filtered(const pipeline *gpu) {
    return gpu->stage == SCONCE_STAGE_FINAL && has_smaller_light_buffer(gpu->lights->prepared);
}

static inline bool has_low_bits(const light_coding *coding) {
    return has_codes(coding) && coding->largest[0] < 255;
}

/* How far a stored code may be from the value that it stands for. */
static inline double store_reach(const pipeline *gpu) {
    return 0.5 + gpu->terms.store + gpu->quirks.looseness;
}

/* The value of the picture's largest code, in the target that it is drawn into. */
static inline double largest_in_target(const error_terms *terms) {
    return terms->target == TARGET_BYTES ? 255 : 1023;
}

/* Shifts a value so that rounding it to nearest rounds it down. */
static inline interval lowered_to_cut(interval value) {
    return interval_plus(value, exactly(TIE_MARGIN - 0.5));
}

/* What a blender that works in 8 bits makes of a code with fewer, in the units of that code. */
static inline double with_bits_repeated(double code, double most) {
    return (int32_t)(code * 256 * (most + 2) / ((most + 1) * (most + 1))) * most / 255;
}

/* A pass that is shifted by `offset` shows, along the border, whatever lay beyond its edge. */
static inline bool is_from_beyond(const pipeline *gpu, point at, point offset) {
    const sconce_frame *frame = gpu->quads->prepared->frame;
    at = (point){at.x - offset.x, at.y - offset.y};
    return !is_exact(&gpu->terms) &&
           (at.x < 0.5 || at.y < 0.5 || at.x > frame->width - 0.5 || at.y > frame->height - 0.5);
}

/* With `seams`, a lookup may stray outside a quad's source, and a clipped quad may crack. */

/* The diffuse buffer, 0 to 255. */
void sconce_diffuse_range(const pipeline *gpu, int32_t x, int32_t y, bool seams,
                          plain_interval diffuse[3]);

/* One of the frame's given pictures, such as a layer's, with its alpha. */
void sconce_given_range(const pipeline *gpu, const sconce_image *picture, int32_t x, int32_t y,
                        plain_interval pixel[4]);

/* The normal buffer's bytes. */
void sconce_normal_range(const pipeline *gpu, int32_t x, int32_t y, bool seams,
                         plain_interval normal[3]);

/* The light buffer's own pixel, in codes or, for a format without them, in stored values. */
void sconce_light_range(const pipeline *gpu, int32_t x, int32_t y, bool seams,
                        plain_interval light[LIGHT_CHANNELS]);

/* Sums the lights along a run whose place in the light buffer is set. Returns false if the short
 * cut for round lights does not accept the pipeline or the lights. */
bool sconce_light_run(const pipeline *gpu, round_run *run);

/* The same for a pixel of the capture, which a smaller light buffer reaches through its filter. */
void sconce_light_range_under(const pipeline *gpu, int32_t x, int32_t y, bool seams,
                              plain_interval light[LIGHT_CHANNELS]);

/* What the plain model sums for a pixel of the light buffer. If the pipeline rounds only once, that
 * is left to the caller. */
void sconce_sum_plainly(const pipeline *gpu, int32_t x, int32_t y, plain_interval sums[3]);

/* The stage as it is captured: whole numbers from 0 to 255. */
void sconce_pixel_range_at(const pipeline *gpu, int32_t x, int32_t y, plain_interval pixel[3]);

/* The same, before it is stored: from 0 to 255 and beyond. */
void sconce_unrounded_range_at(const pipeline *gpu, int32_t x, int32_t y, plain_interval value[3]);

typedef struct pixel_fit {
    int32_t miss; /* codes outside the range, in the worst channel; 0 if it fits */
    bool by_seam;
} pixel_fit;

pixel_fit sconce_fit_pixel(const pipeline *gpu, const sconce_image *capture, int32_t x, int32_t y);

/* How the lights' colours reach the shader. None of these limits them to 1. */
typedef enum color_coding { COLOR_FLOAT, COLOR_BYTE_ROUNDED, COLOR_BYTE_CUT } color_coding;

/* Sets the prepared lights' colours to what arrives of the frame's. */
void sconce_send_colors(const prepared_frame *prepared, color_coding colors);

#endif
