/* A sketch's light pass. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_SKETCH_LIGHT_H
#define SCONCE_VERIFY_DIAGNOSIS_SKETCH_LIGHT_H

#include "verify/diagnosis/sketch.h"

/* Stored values, and the COVER from 0 to 1. */
typedef struct sketched_light {
    double of[LIGHT_CHANNELS];
} sketched_light;

/* What the composite reads from a layer's light buffer under the sample. */
sketched_light sconce_sketch_light(const sketch *quick, const sampled_pixel *at, size_t layer);

/* The same for one light by itself on main, with no ambient. */
sketched_light sconce_sketch_share(const sketch *quick, const sampled_pixel *at, size_t light);

/* The same for a layer's ambient by itself. */
double sconce_sketch_ambient(const sketch *quick, size_t layer, int32_t channel);

#endif
