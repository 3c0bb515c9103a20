/* Finds the pixels of a capture at which one light makes a difference, or learns why there are
 * none. */
#ifndef SCONCE_VERIFY_VOUCH_LIGHT_SAMPLES_H
#define SCONCE_VERIFY_VOUCH_LIGHT_SAMPLES_H

#include "verify/vouch/pixels.h"

/* In codes of the capture. A light shows at a pixel where it adds VISIBLE_CODES. It can be blamed
 * only where it adds STRONG_CODES, which is more than rounding could take away. */
enum { VISIBLE_CODES = 4, STRONG_CODES = 12 };

/* What stops a light from showing at a pixel, in the order in which the light meets these. So the
 * greatest over a light's pixels is the one that says why it shows at none. */
typedef enum obstacle {
    OBSTACLE_OFF,
    OBSTACLE_OUT_OF_VIEW,
    OBSTACLE_SHADOW,
    OBSTACLE_FAINT,
    OBSTACLE_IGNORED,
    OBSTACLE_OTHER_LAYERS,
    OBSTACLE_DARK_ART,
    OBSTACLE_OTHER_LIGHT, /* the ambient and the other lights leave no room for it */
    OBSTACLE_CEILING,
    OBSTACLE_NONE
} obstacle;

/* One pixel at which the light shows. Values are in codes of the capture. In a channel that the
 * light darkens, `adds` and `shown` count downwards, so they are still how much of it there is. */
typedef struct sample_of_light {
    int32_t x, y;
    point at;          /* on screen, where the pixel takes its light */
    double without[3]; /* the picture if this light were left out */
    double adds[3];    /* what the light should add to that */
    double shown[3];   /* what the capture has over it */
    double code;       /* what one code of the light buffer is worth here */

    bool is_strong;
} sample_of_light;

/* It visits each pixel that the light may reach once, in an order that spreads the first few evenly
 * over them all. */
typedef struct light_sampler {
    pipeline with, without;
    const sconce_image *capture;
    /* If this is set, a sample at which the capture equals it is quick, and says only that the two
     * agree. */
    const sconce_image *reference;
    bool only_strong; /* it passes over samples that are not, mostly without drawing them */
    size_t light;
    pixel_box box; /* in the capture's pixels */
    int64_t stride, visited;
    int64_t pixels_drawn; /* with all their lights, which is the slow step */
    obstacle furthest;
} light_sampler;

/* `exact` has no errors, and rounds as the capture's driver seems to. */
light_sampler sconce_light_sampler(const pipeline *exact, const sconce_image *capture,
                                   size_t light);

/* Whether the light shows at this pixel. If so it fills the sample. */
bool sconce_sample_light_at(light_sampler *sampler, int32_t x, int32_t y, sample_of_light *sample);

/* How far a sampler may go, counted from its start. */
typedef struct sampling_limit {
    int64_t visits, pixels_drawn;
} sampling_limit;

/* False once the pixels or the limit have run out. */
bool sconce_next_light_sample(light_sampler *sampler, sampling_limit limit,
                              sample_of_light *sample);

#endif
