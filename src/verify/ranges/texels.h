/* The texels of a quad that a pixel may show, and the normal that each of them writes. */
#ifndef SCONCE_VERIFY_RANGES_TEXELS_H
#define SCONCE_VERIFY_RANGES_TEXELS_H

#include "verify/ranges/pipeline.h"

/* The texels along one axis that a lookup may reach, counted from the source's edge. */
typedef struct texel_reach {
    bool covers_maybe, covers_surely;
    int32_t first, last;
    interval share; /* the same lookup, from 0 to 1 across the source */
} texel_reach;

/* One texel of a quad's art, out of those that a pixel may show. */
typedef struct texel_lookup {
    size_t quad;
    texel_reach u, v;
    int32_t i, j;
    bool repeats;
} texel_lookup;

/* Past the image's edge a texture may clamp or repeat. */
static inline int32_t addressed(int32_t index, int32_t size, bool repeats) {
    return repeats ? (index % size + size) % size : lesser_int(greater_int(index, 0), size - 1);
}

/* (i, j) counts from the source's corner. */
static inline const uint8_t *texel_of(const sconce_image *image, sconce_rect source, int32_t i,
                                      int32_t j, bool repeats) {
    return sconce_image_at(image, addressed(source.x + i, image->width, repeats),
                           addressed(source.y + j, image->height, repeats));
}

/* What the normal buffer starts as, and what a quad with no map writes. */
void sconce_flat_normal_range(const pipeline *gpu, interval normal[3]);

/* What a texel whose art has this alpha writes, from 0 to 255. Returns the alpha, from 0 to 1, by
 * which that is blended. */
double sconce_texel_normal_range(const pipeline *gpu, const texel_lookup *at, uint8_t art_alpha,
                                 interval normal[3]);

#endif
