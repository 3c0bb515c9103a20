/* The outline of one edge's shadow, as functions of the pixel that are all above 0 inside it.
 * shadow_rows.h finds where rows cross them. */
#ifndef SCONCE_LIGHT_SHADOW_OUTLINE_H
#define SCONCE_LIGHT_SHADOW_OUTLINE_H

#include "light/shadow.h"

/* In the world: the target of pixel (0, 0), and the steps to the next pixels' targets. */
typedef struct target_grid {
    point origin, per_x, per_y;
} target_grid;

/* A function of the pixel: at_origin + per_x * x + per_y * y. */
typedef struct plane {
    double at_origin, per_x, per_y, x_per_unit;
} plane;

/* How far clockwise the target is of the line from `from` along `along`, times that one's length.
 */
static inline plane plane_of(const target_grid *grid, point from, point along, double sign) {
    along = (point){sign * along.x, sign * along.y};
    const double per_x = cross_product(along, grid->per_x);
    return (plane){cross_product(along, difference(grid->origin, from)), per_x,
                   cross_product(along, grid->per_y), per_x == 0 ? 0 : 1 / per_x};
}

/* The most that a plane differs between the source's middle and any of its rays: `fixed`, and so
 * much for each unit of the target's distance from the edge's end, and from a lamp. */
typedef struct plane_margin {
    double fixed, per_end, per_lamp;
} plane_margin;

/* The borders of a shadow. Only a sun's may have the last. */
enum { BEHIND_EDGE, BESIDE_A, BESIDE_B, WITHIN_LENGTH, MOST_PLANES };

/* An edge's shadow from the rays that come from one side of it. */
typedef struct edge_shadow {
    const edge *line;
    plane planes[MOST_PLANES]; /* all are above 0 where the source's middle is hidden */
    plane_margin margins[MOST_PLANES];
    int32_t plane_count;
    double error;
    bool is_whole; /* all the rays come from that side */
} edge_shadow;

/* `sign` is that of the edge's side from which the rays come. */
static inline void outline_from_lamp(const target_grid *grid, const shadow_source *lamp,
                                     double sign, edge_shadow *shadow) {
    const point o = lamp->position, a = widened(shadow->line->a), b = widened(shadow->line->b);
    const point along = difference(b, a), to_a = difference(a, o), to_b = difference(b, o);
    shadow->plane_count = WITHIN_LENGTH;
    shadow->planes[BEHIND_EDGE] = plane_of(grid, a, along, -sign);
    shadow->planes[BESIDE_A] = plane_of(grid, o, to_a, sign);
    shadow->planes[BESIDE_B] = plane_of(grid, o, to_b, -sign);
    shadow->margins[BEHIND_EDGE] = (plane_margin){0, 0, lamp->spread * size_of(along)};
    shadow->margins[BESIDE_A] = (plane_margin){0, lamp->radius, lamp->spread * size_of(to_a)};
    shadow->margins[BESIDE_B] = (plane_margin){0, lamp->radius, lamp->spread * size_of(to_b)};
    shadow->margins[WITHIN_LENGTH] = (plane_margin){0};
}

static inline void outline_from_sun(const target_grid *grid, const shadow_source *sun, double sign,
                                    edge_shadow *shadow) {
    const point a = widened(shadow->line->a), b = widened(shadow->line->b);
    const point along = difference(b, a);
    const double slant = fabs(dot(along, sun->direction));
    shadow->plane_count = sun->length > 0 ? MOST_PLANES : WITHIN_LENGTH;
    shadow->planes[BEHIND_EDGE] = plane_of(grid, a, along, -sign);
    shadow->planes[BESIDE_A] = plane_of(grid, a, sun->direction, sign);
    shadow->planes[BESIDE_B] = plane_of(grid, b, sun->direction, -sign);
    shadow->planes[WITHIN_LENGTH] =
        plane_of(grid, moved_along(a, sun->direction, sun->length), along, sign);
    shadow->margins[BEHIND_EDGE] = (plane_margin){.fixed = sun->radius * slant};
    shadow->margins[BESIDE_A] = (plane_margin){sun->radius, sun->spread, 0};
    shadow->margins[BESIDE_B] = shadow->margins[BESIDE_A];
    shadow->margins[WITHIN_LENGTH] =
        (plane_margin){.fixed = (sun->radius + sun->length * sun->spread) * slant};
}

static inline double highest_in(const plane *f, pixel_box box) {
    return f->at_origin + f->per_x * (f->per_x > 0 ? box.right : box.left) +
           f->per_y * (f->per_y > 0 ? box.bottom : box.top);
}

/* No target is further than `furthest` from either end of the edge, or from a lamp. */
static inline bool may_reach_box(const edge_shadow *shadow, pixel_box box, double furthest) {
    for (int32_t i = 0; i < shadow->plane_count; i++) {
        const plane_margin *margin = &shadow->margins[i];
        if (highest_in(&shadow->planes[i], box) <
            -shadow->error - margin->fixed - (margin->per_end + margin->per_lamp) * furthest)
            return false;
    }
    return true;
}

#endif
