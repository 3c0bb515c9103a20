/* One layer of a game's frame as a plain frame, with the pixels that can tell of its bands. */
#ifndef SCONCE_ADVICE_LIT_LAYER_H
#define SCONCE_ADVICE_LIT_LAYER_H

#include "advice/game_frame.h"
#include "banding/capture.h"
#include "core/layers.h"

#include <sconce/banding.h>

/* Whether a layer has a pixel here that light could show on, and that is not ignored. */
static inline bool has_art_at(const game_frame *whole, size_t number, int32_t x, int32_t y) {
    const uint8_t *pixel = sconce_image_at(layer_diffuse(&whole->frame, number), x, y);
    const bool is_clear = number > 0 && whole->frame.layers[number - 1].light_only && !pixel[3];
    return (pixel[0] | pixel[1] | pixel[2]) && !is_clear && !is_ignored_at(whole, x, y);
}

typedef enum pixel_zone {
    ZONE_NONE, /* it has no art of the layer's, shows another layer too, or is ignored */
    ZONE_OPEN,
    ZONE_PENUMBRA, /* where an engine's shadow filter has its own steps */
    ZONE_FAR,      /* the capture is not what the lights give, and not by rounding */
    ZONE_COUNT
} pixel_zone;

typedef struct lit_layer {
    const game_frame *whole;
    sconce_frame frame;
    sconce_light *lights;    /* the frame's; those that miss the layer are off */
    sconce_image art, model; /* the second is our own picture of it */
    /* The capture or, if too few pixels of that show this layer alone, the model. */
    const sconce_image *shown;
    uint8_t *zones; /* a pixel_zone for each pixel */
    int64_t pixels_in[ZONE_COUNT];
} lit_layer;

/* The capture may be NULL. The layer must not move afterwards. Free it even if this fails. */
bool sconce_lit_layer_create(const game_frame *whole, size_t number, const sconce_image *capture,
                             lit_layer *layer, sconce_error *error);
void sconce_lit_layer_free(lit_layer *layer);

typedef struct band_measure {
    int32_t step, largest_step;
    int64_t edges, image_edges; /* pixels; the second are those that a light's image makes */
    int64_t light;              /* whose image makes most, or -1 */
} band_measure;

/* The bands in the open zone of a picture of `lit`, which is the layer's frame or a changed copy of
 * it. A NULL picture is drawn. Their marks are added to `marks`, unless that is NULL. */
bool sconce_measure_open_light(const lit_layer *layer, const sconce_frame *lit,
                               const sconce_image *picture, uint8_t *marks, band_measure *found,
                               sconce_error *error);

/* Fewer edges than these are strays, and make no bands. */
static inline bool is_notable(const lit_layer *layer, band_measure bands) {
    const int64_t pixels = (int64_t)layer->frame.width * layer->frame.height;
    return bands.step >= 2 && bands.edges >= 16 && PIXELS_FOR_A_STRAY * bands.edges >= pixels;
}

#endif
