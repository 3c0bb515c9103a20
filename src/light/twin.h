/* The interval twin of evaluate.h: all that a shader with stated errors may make of each factor. */
#ifndef SCONCE_LIGHT_TWIN_H
#define SCONCE_LIGHT_TWIN_H

#include "light/interval.h"
#include "light/light.h"

typedef struct shader_errors {
    double unit;      /* relative error of one step */
    double logarithm; /* absolute error of log2 */
    double exponent;  /* relative error of the exponent that pow applies */
} shader_errors;

/* As light_factors. */
typedef struct light_intervals {
    interval distance, falloff, product[3];
} light_intervals;

/* For any point within `moved` pixels of `at`. False, and nothing found, if no light gets there. */
bool sconce_light_around(const prepared_light *light, point at, double moved,
                         const shader_errors *errors, light_intervals *found);

/* Its parts, for shaders that use them wrongly. */
interval sconce_distance_around(const prepared_light *light, point at, double moved,
                                const shader_errors *errors);
interval sconce_power_over(interval base, double exponent, const shader_errors *errors);

#endif
