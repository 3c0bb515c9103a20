/* The parts of a sconce_banding. Each function fills the fields that its comment names. */
#ifndef SCONCE_BANDING_FIGURES_H
#define SCONCE_BANDING_FIGURES_H

#include "banding/trial.h"

/* The public result, with the arrays that it lends out. */
typedef struct findings {
    sconce_banding figures; /* first, so that its address is this struct's */
    sconce_light_loss *losses;
    sconce_banding_trial *sweep;
    uint8_t *marks;
    double *profile;
} findings;

/* levels */
bool sconce_count_levels(const trial *own, findings *found, sconce_error *error);

/* marks, banded_percent and the widths */
bool sconce_find_bands(const trial *own, findings *found, sconce_error *error);

/* losses */
bool sconce_find_losses(const trial *own, findings *found, sconce_error *error);

/* profile */
bool sconce_trace_profile(const trial *own, findings *found, sconce_error *error);

/* output_clipped_pixels, output_rounding_percent, light_lost_percent and the blurred errors */
bool sconce_weigh_residue(const trial *own, findings *found, sconce_error *error);

/* sweep, the two scales and recommended, once `own` is known */
bool sconce_sweep(const yardstick *ideal, const sconce_banding_limits *limits, findings *found,
                  sconce_error *error);

#endif
