/* All that a lookup may give when its position is known only within bounds: lookup.h over
 * intervals. */
#ifndef SCONCE_LIGHT_LOOKUP_RANGE_H
#define SCONCE_LIGHT_LOOKUP_RANGE_H

#include "light/interval.h"

typedef struct texture {
    void (*fetch)(const void *context, int32_t x, int32_t y, interval texel[4]);
    const void *context;
    sconce_size size;
    sconce_filter filter;
    int32_t channels;
    double step_error; /* what a value may lose in each of the filter's two steps, or half gain */
} texture;

/* For any position in `x` and `y`, in texels. False if those hold too many to look at. */
bool sconce_look_up_over(const texture *source, interval x, interval y, interval found[4]);

#endif
