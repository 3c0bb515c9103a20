/* The range of a light at a point: all that a correct shader may make of it. It is what span.h
 * finds, over intervals. It has a header to itself so that verify need not compile the factors. */
#ifndef SCONCE_LIGHT_RANGES_H
#define SCONCE_LIGHT_RANGES_H

#include "light/formula_range.h"
#include "light/light.h"
#include "light/surroundings.h"

enum { MOST_NORMALS = 4 };

/* What a shader may find in the frame at a point. */
typedef struct surface_intervals {
    /* The bytes of each pixel of the normal buffer that may be read; none without that buffer. */
    interval normals[MOST_NORMALS][3];
    int32_t normal_count;
    double normal_error; /* in codes, on top of those */
    interval hidden;     /* read only if the span has no edges around it */
} surface_intervals;

typedef struct light_intervals {
    interval product[3]; /* the share is the light's colour times this */
    interval weight;     /* w; 0 for a light without HAS_WEIGHT */
    interval distance, hidden, alpha;
    /* 0 at its centre and 1 on its rim or, for a picture, on the sides of its square. */
    interval outward;
} light_intervals;

/* `count` points of the screen under one light. Each array has an item for each. */
typedef struct range_span {
    int32_t count;
    const point *at;
    const double *moved; /* pixels by which a shader may misplace the point */
    const surface_intervals *surfaces;
    light_intervals *found;

    /* For highlights, and for shadows. Where `moved` is 0 they are the definition's, exactly. */
    const light_surroundings *around;
    double shadow_margin; /* pixels by which an edge of a shadow may be off, besides `moved` */
    double drift;         /* pixels by which the source may be misplaced */
} range_span;

/* Whether any point within `moved` pixels of `at` may get some of the light. */
bool sconce_light_may_reach(const prepared_light *light, point at, double moved,
                            const shader_errors *errors);

/* Fills in span->found, for any light that is not off. */
void sconce_light_ranges(const prepared_light *light, const range_span *span,
                         const shader_errors *errors);

#endif
