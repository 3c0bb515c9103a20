/* The steps that fill a sconce_banding, in the order in which measure.c takes them. */
#ifndef SCONCE_BANDING_FIGURES_H
#define SCONCE_BANDING_FIGURES_H

#include "banding/walk.h"

#include <sconce/banding.h>

/* The most that one light adds anywhere in view, and in which channel. */
typedef struct light_peak {
    double share;
    int32_t channel;
} light_peak;

/* How bright, how dim and how wide the frame's light is: what a buffer's faults are judged by. */
typedef struct light_extent {
    light_peak brightest;           /* the ambient light's, if no light is in view */
    light_peak dimmest_needed;      /* of the lights that are brighter than allowed_light */
    double allowed_light;           /* what the allowed error is worth on white */
    double most_light;              /* on any one pixel */
    int64_t pixels, reached_pixels; /* all the frame's, and those that mark_reached counts */
    bool needs_larger_buffer;
} light_extent;

/* The error, in output codes, that a limit on steps allows. */
static inline int32_t error_allowed_by(int32_t max_step) {
    return lesser_int(greater_int(max_step, LEAST_ALLOWED_ERROR), 255);
}

/* A smaller share of light than this adds nothing to a buffer. */
static inline double least_stored_share(const light_coding *coding, int32_t channel) {
    if (!has_codes(coding))
        return coding->format == SCONCE_FORMAT_RGB16F ? 0x1p-25 * coding->scale : 0;
    const double codes = (coding->dither ? 0.5 / DITHER_LEVELS : 0.5) - TIE_MARGIN;
    return codes * coding->scale / coding->largest[channel];
}

static inline sconce_frame with_full_size_buffer(const sconce_frame *frame) {
    sconce_frame full_size = *frame;
    full_size.light_buffer.size = (sconce_size){0, 0};
    return full_size;
}

sconce_buffer_fault sconce_find_fault(const light_extent *extent, const sconce_banding_trial *tried,
                                      const sconce_banding_limits *limits);

/* The public result, with the arrays that it lends out. */
typedef struct findings {
    sconce_banding figures; /* first, so that its address is this struct's */
    light_extent extent;
    sconce_banding_trial own_alone; /* figures.own, before other layers' figures joined it */
    sconce_light_loss *losses;
    sconce_banding_trial sweep[MAX_BUFFERS];
    uint8_t *marks;
    double *profile;
} findings;

/* Lists the lights that rounding cuts short, chooses the row through the brightest light, and finds
 * the extent's two peaks. */
bool sconce_examine_lights(const measured_frame *measured, const sconce_banding_limits *limits,
                           findings *found, sconce_error *error);

/* Finds blurred_percent, and from it whether the light needs a buffer of more pixels. */
bool sconce_check_size(const measured_frame *measured, const sconce_banding_limits *limits,
                       findings *found, sconce_error *error);

/* Scores every trial, and finds the bands and the errors of the frame's own buffer. */
bool sconce_sweep(const measured_frame *measured, const sconce_banding_limits *limits,
                  findings *found, sconce_error *error);

/* Chooses what to recommend from among the sweep's trials. */
bool sconce_advise(const measured_frame *measured, findings *found, sconce_error *error);

#endif
