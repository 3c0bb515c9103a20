/* A quad on screen: which texel each pixel shows. */
#ifndef SCONCE_PREPARE_QUAD_H
#define SCONCE_PREPARE_QUAD_H

#include "core/geometry.h"

/* Where a pixel is sampled: just off its centre, which gives the top-left fill rule. */
#define SAMPLE_X (0.5 + NUDGE_X)
#define SAMPLE_Y (0.5 + NUDGE_Y)

/* One texel coordinate as a function of the offset from a quad's anchor on screen. */
typedef struct texel_axis {
    double origin, per_x, per_y;
    int32_t size;
} texel_axis;

typedef struct prepared_quad {
    point anchor;
    texel_axis u, v;       /* in the source rectangle, flips applied */
    const uint8_t *texels; /* the rectangle's top left */
    size_t stride;
    uint8_t tint[4];
    const uint8_t *normals; /* the same corner of its normal map, or NULL */
    size_t normal_stride;
} prepared_quad;

/* The quad has been checked, and is not flat. */
prepared_quad sconce_place_quad(const sconce_quad *quad, const view *eye);

static inline double texel_coordinate(const prepared_quad *quad, const texel_axis *axis, int32_t x,
                                      int32_t y) {
    const double dx = (x + SAMPLE_X) - quad->anchor.x, dy = (y + SAMPLE_Y) - quad->anchor.y;
    return axis->origin + (axis->per_x * dx + axis->per_y * dy);
}

/* The texel that pixel (x, y) shows, or NULL outside the quad. */
static inline const uint8_t *texel_at(const prepared_quad *quad, int32_t x, int32_t y) {
    const double u = texel_coordinate(quad, &quad->u, x, y);
    const double v = texel_coordinate(quad, &quad->v, x, y);
    if (u < 0 || u >= quad->u.size || v < 0 || v >= quad->v.size)
        return NULL;
    return quad->texels + (size_t)v * quad->stride + 4 * (size_t)u;
}

#endif
