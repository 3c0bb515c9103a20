/* One capture and one frame, made ready, and which profiles' ranges the capture fits. */
#ifndef SCONCE_VERIFY_VERIFICATION_H
#define SCONCE_VERIFY_VERIFICATION_H

#include "verify/ranges/tally.h"

/* It points into itself, so it must not be copied. */
typedef struct verification {
    sconce_frame frame;
    prepared_frame prepared;
    reference_stages reference;
    sconce_image unlit; /* once sconce_draw_unlit has drawn it */
    uint8_t *ignored;
    ceiling_map ceilings;
    coverage quads, lights;
    color_coding colors; /* how the prepared lights have been sent */
    bool debands;        /* whether every pipeline is taken to add noise to the picture */
    bool shows_normals;  /* the normals stage was asked for, and `wanted` now says diffuse */
    capture_tally tally;
    pipeline measured;     /* what the verdict's figures are against */
    rounding_model driver; /* once the capture fits, the way of rounding that it is nearest */
    bool *hides_softness;  /* for each light, whether the shadow margin does; or NULL */
    sconce_verify_options wanted;
    sconce_options options;
    sconce_verdict *verdict;
    sconce_error *error;
} verification;

/* Prepares the frame and draws its reference. The caller has zeroed `run`, and set `wanted`,
 * `options`, `verdict` and `error`. Close it even if this fails. */
bool sconce_verification_open(verification *run, const sconce_frame *frame,
                              const sconce_image *capture, watched_search *watch);
void sconce_verification_close(verification *run);

/* Sees to it that the run has its picture with no lights, in a stage that shows light. */
bool sconce_draw_unlit(verification *run);

pipeline sconce_pipeline_of(const verification *run, sconce_profile profile);
void sconce_choose_colors(verification *run, color_coding colors);

/* The first profile that the capture fits, of those that are accepted when this one is demanded; or
 * NONE. It tries each accepted way of sending colours, and debanding noise, and leaves those and
 * the tally on the fit. */
sconce_profile sconce_first_accepted_fit(verification *run, sconce_profile demanded);

/* The profiles that failures are measured against when this one is demanded. If `before` is not
 * NONE, it leaves out that profile and those that are tried after it. */
profile_list sconce_measuring_profiles(const verification *run, sconce_profile demanded,
                                       sconce_profile before);

/* Returns the profile that has the fewest pixels outside. The lights' colours are left as they
 * were sent for it, and the tally holds its count of `rows`. */
sconce_profile sconce_measure_nearest(verification *run, profile_list profiles, counted_rows rows);

#endif
