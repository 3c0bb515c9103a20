/* A sketch's light pass. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_SKETCH_LIGHT_H
#define SCONCE_VERIFY_DIAGNOSIS_SKETCH_LIGHT_H

#include "verify/diagnosis/sketch.h"

/* What the composite reads from the light buffer under the sample, as stored values. */
void sconce_sketch_light(const sketch *quick, const sampled_pixel *at, double light[3]);

/* The same for one light by itself, with no ambient. */
void sconce_sketch_share(const sketch *quick, const sampled_pixel *at, size_t light,
                         double share[3]);

/* The same for the ambient by itself. */
double sconce_sketch_ambient(const sketch *quick, int32_t channel);

#endif
