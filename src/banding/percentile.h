#ifndef SCONCE_BANDING_PERCENTILE_H
#define SCONCE_BANDING_PERCENTILE_H

#include <stdint.h>

/* By nearest rank, given how often each value below `size` occurs. 0 if none does. */
static inline int32_t percentile(const int64_t *counts, int32_t size, int32_t percent) {
    int64_t total = 0;
    for (int32_t value = 0; value < size; value++)
        total += counts[value];
    int32_t value = 0;
    for (int64_t reached = counts[0]; 100 * reached < percent * total;)
        reached += counts[++value];
    return value;
}

#endif
