/* A light on screen, and what it gives at one point. */
#ifndef SCONCE_LIGHT_LIGHT_H
#define SCONCE_LIGHT_LIGHT_H

#include "core/geometry.h"

typedef struct prepared_light {
    point centre;
    double radius, attenuation;
    double color[3]; /* times the intensity */
} prepared_light;

/* A light's share is its colour times `product`. */
typedef struct light_factors {
    double distance; /* d */
    double falloff;
    double product[3];
} light_factors;

/* At a point of the screen. A light that is off gives zeros. */
light_factors sconce_light_at(const prepared_light *light, point at);

#endif
