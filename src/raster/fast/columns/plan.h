/* What columns find out about a frame's pictures, once.
 *
 * Most pictures have one tone: they are one colour with an alpha, or greys with one alpha. Their
 * value is then a tint times a single filtered channel. */
#ifndef SCONCE_RASTER_FAST_COLUMNS_PLAN_H
#define SCONCE_RASTER_FAST_COLUMNS_PLAN_H

#include "prepare/prepared.h"

typedef struct picture_tone {
    sconce_image picture;
    int32_t channel; /* the one that varies, or NO_TONE */
    double tint[3];  /* the picture's value where that channel is 255 */
    /* NULL unless a turned light has the picture. A cell is the square between four texels'
     * centres, and its word has that channel of each, in the order of `filtered`. There is one more
     * cell than there are texels, each way. */
    uint32_t *cells;
} picture_tone;

enum { NO_TONE = -1, MOST_TONES = 32 };

typedef struct tone_plan {
    picture_tone tones[MOST_TONES];
    int32_t count;
    int64_t cell_budget;
} tone_plan;

/* The picture's place in the list, or the list's length. */
static inline int32_t find_tone(const tone_plan *plan, const sconce_image *picture) {
    int32_t place = 0;
    for (; place < plan->count; place++) {
        const sconce_image *own = &plan->tones[place].picture;
        if (own->pixels == picture->pixels && own->stride == picture->stride &&
            own->width == picture->width && own->height == picture->height)
            break;
    }
    return place;
}

/* NULL unless the light's picture was found to have one tone. */
static inline const picture_tone *tone_of(const tone_plan *plan, const prepared_light *light) {
    const int32_t place = find_tone(plan, &light->shape->picture);
    return place < plan->count && plan->tones[place].channel != NO_TONE ? &plan->tones[place]
                                                                        : NULL;
}

/* A turned picture's places are whole numbers of 2^-bits texels. This gives the most bits with
 * which they fit a word, at every pixel of the columns over the light's box. */
int32_t sconce_place_bits(const prepared_frame *prepared, size_t index);

/* With fewer, too many pixels would be in doubt. */
enum { LEAST_PLACE_BITS = 17 };

/* Looks at the picture of the frame's light number `index`, if the light is large enough to repay
 * that. */
bool sconce_add_tone(tone_plan *plan, const prepared_frame *prepared, size_t index,
                     bool wants_cells, sconce_error *error);
void sconce_tone_plan_free(tone_plan *plan);

#endif
