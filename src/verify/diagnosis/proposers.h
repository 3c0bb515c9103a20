/* The causes that need more than a few lines to propose. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_PROPOSERS_H
#define SCONCE_VERIFY_DIAGNOSIS_PROPOSERS_H

#include "verify/diagnosis/inquiry.h"

void sconce_propose_missing_lights(inquiry *state);
void sconce_propose_light_cap(inquiry *state);
void sconce_propose_dither(inquiry *state);

/* How the capture answers to the light buffer at one pixel, in one channel. */
typedef struct light_reading {
    double light;  /* the stored value L that the capture implies */
    double weight; /* output codes for each unit of L; 0 if the pixel tells nothing */
} light_reading;

void sconce_read_light(const inquiry *state, sample at, light_reading readings[3]);

#endif
