/* How many of a capture's lit pixels a verdict speaks for. */
#ifndef SCONCE_VERIFY_VOUCH_JUDGED_PIXELS_H
#define SCONCE_VERIFY_VOUCH_JUDGED_PIXELS_H

#include "verify/vouch/each_light.h"

/* A pixel is lit if the lights change it. Each lit pixel is of one of these kinds. */
typedef enum pixel_kind {
    PIXEL_JUDGED,
    PIXEL_IGNORED,
    PIXEL_OF_LEFT_OUT_LIGHT, /* of a light that an exporter could not describe */
    PIXEL_OF_UNSURE_LIGHT,
    PIXEL_KINDS
} pixel_kind;

typedef struct pixel_census {
    int64_t pixels[PIXEL_KINDS];
    int64_t light[PIXEL_KINDS]; /* what the lights add to those, in codes */
    int64_t clearly_lit;        /* judged pixels with more light than one rounding could fake */
    int64_t with_room;          /* judged or unlit pixels that more light would still change */
    int64_t ignored;            /* lit or not */
} pixel_census;

/* The diffuse stage has no light, so there every pixel counts as lit, and `lights` is NULL. */
bool sconce_count_judged_pixels(const verification *run, const light_result *lights,
                                pixel_census *census);

/* Of a census's pixels, or of its light. It is 0 if there is nothing to judge. */
double sconce_judged_percent(const int64_t amounts[PIXEL_KINDS]);

#endif
