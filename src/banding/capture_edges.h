/* The edges of bands in an engine's own picture. An edge is a step from one pixel to the next that
 * neither the art nor the ideal light accounts for. */
#ifndef SCONCE_BANDING_CAPTURE_EDGES_H
#define SCONCE_BANDING_CAPTURE_EDGES_H

#include "banding/bands.h"
#include "banding/likeness.h"
#include "banding/measured_frame.h"
#include "banding/speckle.h"

#include <sconce/banding.h>

/* The kind of ideal light that a step of the capture lies in. */
typedef enum step_ground {
    IN_SMOOTH_LIGHT,
    ON_TERRACE, /* in steeper light, but far higher than its change and between two level runs */
    IN_STEEP_LIGHT,
    GROUND_COUNT
} step_ground;

/* What one thread counts. It holds whole numbers, so threads may take their rows in any order. */
typedef struct capture_counts {
    int64_t steps[GROUND_COUNT][256]; /* how many there are of each height */
    int64_t stairs[256]; /* the same for those in steep light that a light's image makes */
    int64_t squared_error;
    int32_t max_error;
    likeness like;
    speckle specks;
} capture_counts;

typedef struct light_tally {
    _Atomic int64_t stairs; /* the edges that its image makes */
} light_tally;

typedef struct capture_search {
    measured_frame measured;
    const sconce_image *capture;
    bool is_trusted;     /* see sconce_find_bands_in */
    sconce_image art;    /* diffuse */
    sconce_image change; /* of the ideal output, as in a row_view, up to 255 */
    int32_t noise;       /* steps up to this height are noise, and no edges; or 0 */
    band_map map;
    sconce_band_cause cause; /* whose edges are being linked */
    capture_counts *counts;  /* one for each thread */
    light_tally *lights;     /* one for each light */
} capture_search;

/* How high the steps of the capture's noise are, such as debanding adds; or 0 if it has none. */
int32_t sconce_measure_noise(const capture_search *search);

/* Fills the map's links with the edges that this cause makes. */
bool sconce_link_capture(capture_search *search, sconce_band_cause cause, sconce_error *error);

#endif
