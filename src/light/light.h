/* A light on screen, and what it gives at one point. docs/reference/lights.md defines it. */
#ifndef SCONCE_LIGHT_LIGHT_H
#define SCONCE_LIGHT_LIGHT_H

#include "core/light_place.h"
#include "light/formula.h"
#include "light/shadow.h"

/* A bit for each thing that a light has: its factors, a stretch and a turn. factors/table.h names
 * the bits. */
typedef uint32_t feature_set;

/* The numbers that one factor keeps for one light. A shader gets them as a vec4. */
typedef struct factor_numbers {
    double of[4];
} factor_numbers;

/* How many texels, 0 or 1, a filter may find beyond each side of a light's picture. */
typedef struct picture_border {
    int32_t left, top, right, bottom;
} picture_border;

/* All that can make a light more than a round (1 - d)^p. */
typedef struct light_shape {
    feature_set features;
    const factor_numbers *numbers; /* for each factor in the table */

    /* Its footprint, which footprint.h explains. */
    point x_axis, y_axis;
    own_axes sides; /* their inverse: the steps on screen along its own axes, for a radius of 1 */
    bool is_square;

    /* Its source: where the light comes from. */
    shadow_source source; /* in the world */
    point to_source; /* on screen, from the centre; for a sun, from anywhere, and of length 1 */
    double height;   /* on screen; a sun's is for that length of 1 */
    double shadow;   /* how much of it an occluder takes away; 0 if the frame has no edges */

    const formula *falloff; /* NULL for (1 - d)^p or, with a picture, for 1 */
    sconce_image picture;   /* the source rectangle alone; no pixels if there is none */
    sconce_filter filter;
    sconce_edge edge;
    picture_border border;
    bool premultiplied;

    sconce_blend blend; /* with HAS_OWN_BLEND; read it through blend_of_light */
    double opacity, shadow_opacity;
    /* With HAS_SHADOW_COLOR, its own colour and its shadows', as parts of the prepared colour. */
    double lit_part[3], shade_part[3];
} light_shape;

/* A light on screen. It holds only what every light has, so that it fits one line of the cache; the
 * rest is in its shape. */
typedef struct prepared_light {
    point centre;
    double radius, attenuation;
    double color[3];          /* its peak_color, which has the intensity and the opacity */
    const light_shape *shape; /* NULL for a round light; read it through shape_of */
} prepared_light;

static inline const light_shape *shape_of(const prepared_light *light) {
    static const light_shape round = {
        .x_axis = {1, 0}, .y_axis = {0, 1}, .sides = {{1, 0}, {0, 1}}};
    return light->shape ? light->shape : &round;
}

static inline bool is_placed_sun(const prepared_light *light) {
    return is_parallel(shape_of(light)->source);
}

/* Where a light that is no sun shines from, on screen. */
static inline point source_on_screen(const prepared_light *light) {
    return moved_along(light->centre, shape_of(light)->to_source, 1);
}

/* A light that is off is a round one of radius 0, whatever it was before. */
static inline void switch_off(prepared_light *light) {
    light->radius = 0;
    light->shape = NULL;
}

/* How far the light may reach from its centre, along the screen's x and y. */
point sconce_light_extent(const prepared_light *light);

/* What the frame has at a point, for one light. */
typedef struct light_surface {
    const uint8_t *normal; /* the normal buffer's pixel, or NULL if there is no such buffer */
    double hidden;
    bool is_specular;
    double shininess; /* of a specular surface, from 0 to 1 */
} light_surface;

/* A light's share is its colour times `product`. A factor that it does not have is 1. */
typedef struct light_factors {
    double distance;            /* d; 0 for a sun */
    double falloff, picture[3]; /* F, from the formula if there is one; the picture's factor */
    double hidden;
    double product[3];
    double weight; /* w; 0 for a light without HAS_WEIGHT */
} light_factors;

/* At a point of the screen. A light that is off gives zeros. */
light_factors sconce_light_on(const prepared_light *light, point at, light_surface surface);

/* The same, and each factor of the table in each channel, by factor_id. The light is not off. */
light_factors sconce_light_by_factors(const prepared_light *light, point at, light_surface surface,
                                      double each[][3]);

/* sconce_light_on for a flat surface in the open. */
static inline light_factors sconce_light_at(const prepared_light *light, point at) {
    return sconce_light_on(light, at, (light_surface){0});
}

#endif
