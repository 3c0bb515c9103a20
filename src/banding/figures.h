/* The parts of a sconce_banding. Each function fills the fields that its comment names. */
#ifndef SCONCE_BANDING_FIGURES_H
#define SCONCE_BANDING_FIGURES_H

#include "banding/walk.h"

#include <sconce/banding.h>

/* The public result, with the arrays that it lends out. */
typedef struct findings {
    sconce_banding figures; /* first, so that its address is this struct's */
    sconce_light_loss *losses;
    sconce_banding_trial sweep[MAX_LAYERS];
    uint8_t *marks;
    double *profile;
} findings;

/* losses, and where the profile runs */
bool sconce_examine_lights(const subject *measured, findings *found, sconce_error *error);

/* levels, in a format without codes */
bool sconce_count_float_levels(const subject *measured, findings *found, sconce_error *error);

/* own, sweep, the profile's values, levels in a format with codes, the bands and the errors */
bool sconce_sweep(const subject *measured, const sconce_banding_limits *limits, findings *found,
                  sconce_error *error);

/* the two scales, recommended and better, once the sweep is known */
bool sconce_advise(const subject *measured, findings *found, sconce_error *error);

#endif
