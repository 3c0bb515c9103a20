/* The interval twin of evaluate.h: all that a shader with stated errors may make of each factor. */
#ifndef SCONCE_LIGHT_TWIN_H
#define SCONCE_LIGHT_TWIN_H

#include "light/formula_twin.h"
#include "light/light.h"

enum { MOST_NORMALS = 4 };

/* As light_surface. */
typedef struct surface_intervals {
    /* The bytes of each pixel of the normal buffer that may be read; none without that buffer. */
    interval normals[MOST_NORMALS][3];
    int32_t normal_count;
    double normal_error; /* in codes, on top of those */
    interval hidden;
} surface_intervals;

/* As light_factors. */
typedef struct light_intervals {
    interval distance, falloff, product[3];
    /* 0 at its centre and 1 on its rim or, for a picture, on the sides of its square. */
    interval outward;
} light_intervals;

/* Whether any point within `moved` pixels of `at` may get some of the light. */
bool sconce_light_may_reach(const prepared_light *light, point at, double moved,
                            const shader_errors *errors);

/* For all those points. The light is not off. */
light_intervals sconce_light_around(const prepared_light *light, point at, double moved,
                                    const surface_intervals *surface, const shader_errors *errors);

/* For shaders that bend (1 - d)^p. */
interval sconce_power_over(interval base, double exponent, const shader_errors *errors);

#endif
