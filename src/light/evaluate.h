/* What a light gives along a run of points on one row. This is its one definition: the plain model
 * compiles it for a run of one point, and each vector kernel for a run of vectors. */
#ifndef SCONCE_LIGHT_EVALUATE_H
#define SCONCE_LIGHT_EVALUATE_H

#include "core/coding.h"
#include "core/elementary.h"
#include "light/light.h"

/* In reals. Short loops over a run keep more steps in flight than one long one would. */
enum { RUN_LENGTH = REAL_LANES == 1 ? 1 : 128 / REAL_LANES };

typedef struct light_run {
    /* Given: the points, on screen. */
    real x[RUN_LENGTH];
    double y;
    int32_t count;

    /* Found. */
    real distance[RUN_LENGTH], falloff[RUN_LENGTH];
} light_run;

REAL_INLINE void find_distance(const prepared_light *light, light_run *run) {
    const double per_pixel = 1 / light->radius, v = (run->y - light->centre.y) * per_pixel;
    for (int32_t i = 0; i < run->count; i++) {
        const real u = (run->x[i] - light->centre.x) * per_pixel;
        run->distance[i] = real_sqrt(u * u + v * v);
    }
}

REAL_INLINE void find_falloff(const prepared_light *light, light_run *run) {
    for (int32_t i = 0; i < run->count; i++)
        run->falloff[i] = real_log2(real_max(1.0 - run->distance[i], real_of(TIE_MARGIN)));
    for (int32_t i = 0; i < run->count; i++)
        run->falloff[i] = choose(is_less(run->distance[i], real_of(1 - TIE_MARGIN)),
                                 real_exp2(light->attenuation * run->falloff[i]), real_of(0));
}

REAL_INLINE void evaluate_light(const prepared_light *light, light_run *run) {
    find_distance(light, run);
    find_falloff(light, run);
}

/* What multiplies one channel of the light's colour. */
REAL_INLINE real product_at(const light_run *run, int32_t i, int32_t channel) {
    (void)channel;
    return run->falloff[i];
}

#endif
