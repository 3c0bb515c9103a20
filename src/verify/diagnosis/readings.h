/* A sketch's composite: forwards to the capture's pixels, and back from them to the light. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_READINGS_H
#define SCONCE_VERIFY_DIAGNOSIS_READINGS_H

#include "verify/diagnosis/sketch_light.h"

sampled_pixel sconce_sample_at(const pipeline *correct, const sconce_image *capture, int32_t x,
                               int32_t y);

/* The capture less the estimate, in codes. */
void sconce_sketch_errors(const sketch *quick, const sampled_pixel *at, float errors[3]);

/* What the capture says of one channel of the light buffer. Of several layers, it is that of the
 * one with the brightest art there, and the others are taken to be as the sketch has them. */
typedef struct light_reading {
    double light;   /* the stored value */
    double weight;  /* output codes for each unit of it; 0 if the pixel tells nothing */
    double ambient; /* the stored value that it starts from */
    bool saturated; /* it may be any more than that */
} light_reading;

void sconce_read_light(const sketch *quick, const sampled_pixel *at, light_reading readings[3]);

#endif
