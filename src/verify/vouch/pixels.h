/* Small questions about one pixel of a capture, which the tests of a pass share. */
#ifndef SCONCE_VERIFY_VOUCH_PIXELS_H
#define SCONCE_VERIFY_VOUCH_PIXELS_H

#include "raster/canvas.h"
#include "verify/ranges/pipeline.h"

#include <stdlib.h>

/* Stepping by these shares of a box's width and height, and wrapping round, spreads samples evenly
 * over it, however many are taken. */
#define SPREAD_X 0.7548776662
#define SPREAD_Y 0.5698402910

/* A correct capture may be this far from the nearest way of rounding, as a share of its light. */
#define ROUNDING_TOLERANCE 0.05

/* The value that a pipeline with exact terms gives. */
static inline void exact_pixel(const pipeline *exact, int32_t x, int32_t y, double value[3]) {
    interval range[3];
    sconce_pixel_range_at(exact, x, y, range);
    for (int32_t c = 0; c < 3; c++)
        value[c] = middle_of(range[c]);
}

/* The diffuse colour that a layer's light is multiplied by. The light stage is as if on white. */
static inline void layer_art_at(const pipeline *exact, size_t layer, int32_t x, int32_t y,
                                double art[3]) {
    interval range[3] = {{255, 255}, {255, 255}, {255, 255}};
    pipeline of_layer = *exact;
    of_layer.layer = layer;
    if (exact->stage != SCONCE_STAGE_LIGHT)
        sconce_diffuse_range(&of_layer, x, y, false, range);
    for (int32_t c = 0; c < 3; c++)
        art[c] = middle_of(range[c]);
}

/* The same, summed over the layers. */
static inline void art_at(const pipeline *exact, int32_t x, int32_t y, double art[3]) {
    const layer_range layers = shown_layers(exact);
    art[0] = art[1] = art[2] = 0;
    for (size_t layer = layers.first; layer <= layers.last; layer++) {
        double own[3];
        layer_art_at(exact, layer, x, y, own);
        for (int32_t c = 0; c < 3; c++)
            art[c] = lesser(art[c] + own[c], 255);
    }
}

/* -1 where light darkens a value, and otherwise 1. */
static inline double way_of_light(const pipeline *gpu, double with, double without) {
    return with < without && lights_may_darken(gpu->lights->prepared) ? -1 : 1;
}

/* Whether the calibration saw the engine limit a sprite there by itself, in some amount of light.
 */
static inline bool may_fall_behind(const pipeline *gpu, int32_t x, int32_t y) {
    const pixel_ceiling *ceiling = ceiling_at(gpu->allowed.ceilings, x, y);
    return ceiling && ceiling->falls_behind;
}

/* Whether it may do so in the frame's own light. The pixel then has no one right value. */
static inline bool is_above_ceiling(const pipeline *exact, int32_t x, int32_t y) {
    if (!may_fall_behind(exact, x, y))
        return false;
    interval range[3];
    sconce_pixel_range_at(exact, x, y, range);
    return range[0].high > range[0].low + 1 || range[1].high > range[1].low + 1 ||
           range[2].high > range[2].low + 1;
}

/* A capture that is this near what no limit would give, in codes, was not limited. */
enum { UNLIMITED_WITHIN = 2 };

/* What one code of whatever stores the light is worth in the capture, over this art. */
static inline double code_size(const pipeline *gpu, double art, int32_t channel) {
    const light_coding *coding = coding_of(gpu);
    const double full = gpu->stage == SCONCE_STAGE_FINAL ? art * coding->scale : 255;
    return has_codes(coding) ? greater(full / coding->largest[channel], 1) : 1;
}

/* The most that an amount of light can add to the capture, which is on white and in the dark. */
static inline double codes_on_white(const pipeline *gpu, double light) {
    if (gpu->stage == SCONCE_STAGE_LIGHT)
        return 255 * light / coding_of(gpu)->scale;
    const color_curve curve = curve_of(gpu->lights->prepared->frame);
    return 255 * (curve.is_used && light < 1 ? encoded_end(curve.gamma, light) : light);
}

/* The point of the screen at which a pixel of the capture takes its light. */
static inline point light_point_under(const pipeline *gpu, int32_t x, int32_t y) {
    const prepared_frame *prepared = gpu->lights->prepared;
    if (gpu->stage == SCONCE_STAGE_LIGHT)
        return light_point(prepared, x, y);
    return light_point(prepared, (int32_t)((x + 0.5) / prepared->light_pixel.x),
                       (int32_t)((y + 0.5) / prepared->light_pixel.y));
}

/* The capture's pixels that a light may reach. */
static inline pixel_box capture_box_of_light(const pipeline *gpu, size_t light) {
    const prepared_frame *prepared = gpu->lights->prepared;
    const pixel_box box = prepared->light_boxes[light];
    if (gpu->stage == SCONCE_STAGE_LIGHT || box_is_empty(box))
        return box;
    const point size = prepared->light_pixel;
    return box_between((point){box.left * size.x, box.top * size.y},
                       (point){box.right * size.x, box.bottom * size.y},
                       frame_box(prepared->frame));
}

/* In the channel that differs most. */
static inline int32_t difference_between(const sconce_image *a, const sconce_image *b, int32_t x,
                                         int32_t y) {
    const uint8_t *one = sconce_image_at(a, x, y), *other = sconce_image_at(b, x, y);
    return greater_int(abs(one[0] - other[0]),
                       greater_int(abs(one[1] - other[1]), abs(one[2] - other[2])));
}

/* The same for a whole row. It is written so that it runs in vectors. */
static inline void differences_along(const sconce_image *a, const sconce_image *b, int32_t y,
                                     uint8_t *restrict differences) {
    const uint8_t *one = sconce_image_at(a, 0, y), *other = sconce_image_at(b, 0, y);
    for (int32_t x = 0, width = a->width; x < width; x++) {
        uint8_t most = 0;
        for (uint32_t c = 0; c < 3; c++) {
            const uint8_t p = (uint8_t)(load_word(one, x) >> 8 * c),
                          q = (uint8_t)(load_word(other, x) >> 8 * c);
            const uint8_t apart = (uint8_t)((p > q ? p : q) - (p < q ? p : q));
            most = apart > most ? apart : most;
        }
        differences[x] = most;
    }
}

#endif
