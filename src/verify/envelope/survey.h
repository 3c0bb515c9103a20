/* A frame placed on screen and indexed, so that any one pixel can be worked out alone. */
#ifndef SCONCE_VERIFY_ENVELOPE_SURVEY_H
#define SCONCE_VERIFY_ENVELOPE_SURVEY_H

#include "prepare/prepared.h"
#include "raster/store.h"
#include "verify/envelope/grid.h"

/* `magnitude` is the size, in pixels, of the coordinates that a GPU adds up to place a vertex.
 * A `clipped` quad crosses the frame's edge. */

typedef struct surveyed_light {
    prepared_light placed;
    double magnitude;
    bool clipped;
} surveyed_light;

typedef struct surveyed_quad {
    prepared_quad placed;
    double magnitude;
    bool clipped;
} surveyed_quad;

typedef struct survey {
    const sconce_frame *frame;
    view eye;
    surveyed_light *lights;
    surveyed_quad *quads;
    cell_grid light_grid, quad_grid;
    double radius_gain; /* the light grid holds lights up to this many times their size */
} survey;

/* Free the survey even if this fails. */
bool sconce_survey_create(survey *site, const prepared_frame *prepared, sconce_error *error);
void sconce_survey_free(survey *site);

/* Makes the light grid fit a port whose radii are this many times too large. */
bool sconce_survey_reach(survey *site, double radius_gain, sconce_error *error);

#endif
