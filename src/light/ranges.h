/* What the range of a light is made of, and what it is made from. light_range.h finds it. */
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
    real normal_error; /* in codes, on top of those */
    int32_t normal_count;
} surface_intervals;

typedef struct light_intervals {
    interval product[3]; /* the share is the light's colour times this */
    interval weight;     /* w; 0 for a light without HAS_WEIGHT */
    interval hidden, alpha;
    interval distance; /* a picture or a sun has it only if a factor may ask */
    /* 0 at its centre and 1 on its rim or, for a picture, on the sides of its square. */
    interval outward;
} light_intervals;

#endif
