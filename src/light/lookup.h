/* Looking a picture up between its texels: a light's image, or a smaller light buffer. */
#ifndef SCONCE_LIGHT_LOOKUP_H
#define SCONCE_LIGHT_LOOKUP_H

#include "simd/real.h"

#include <sconce/frame.h>

/* The two texels along one axis that a lookup mixes, and how much it takes of the second. */
typedef struct taps {
    real first, second, weight;
} taps;

/* A position is in texels, with their centres at +0.5. This is for a picture without end. */
REAL_INLINE taps linear_taps(real position) {
    const real from_centre = position - 0.5, before = real_floor(from_centre);
    return (taps){before, before + 1.0, from_centre - before};
}

REAL_INLINE taps taps_at(real position, int32_t size, sconce_filter filter) {
    if (filter == SCONCE_FILTER_NEAREST) {
        const real texel = real_clamp(real_floor(position), 0, size - 1);
        return (taps){texel, texel, real_of(0)};
    }
    const taps near = linear_taps(position);
    return (taps){real_clamp(near.first, 0, size - 1), real_clamp(near.second, 0, size - 1),
                  near.weight};
}

/* The corners are top left, top right, bottom left and bottom right. */
REAL_INLINE real filtered(const real corners[4], taps across, taps down) {
    return mixed(mixed(corners[0], corners[1], across.weight),
                 mixed(corners[2], corners[3], across.weight), down.weight);
}

/* In bytes, for texels of `size` bytes. */
REAL_INLINE real corner_offset(int32_t corner, taps across, taps down, double size, double stride) {
    return (corner & 1 ? across.second : across.first) * size +
           (corner & 2 ? down.second : down.first) * stride;
}

#endif
