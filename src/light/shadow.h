/* The plain edge test: how much of a light's source is hidden from a point. All is in the world. */
#ifndef SCONCE_LIGHT_SHADOW_H
#define SCONCE_LIGHT_SHADOW_H

#include "light/edges.h"

/* A soft shadow is the average of this many rays. */
enum { SOURCE_POINTS = 64 };

/* How far a wrong port's shadows may be from the definition's. It widens only their ranges. */
typedef struct shadow_doubt {
    double depth;    /* light may get this far past an edge */
    double slant;    /* a shadow's edge may be off by this share of its distance from a lamp */
    double widening; /* a penumbra may be wider by this share */
} shadow_doubt;

/* A lamp shines from a place, and a sun along a direction. */
typedef struct shadow_source {
    point position; /* a lamp's; for a sun, some point in view */
    double radius;
    double spread;             /* the tangent of half the angle by which its shadows are blurred */
    point direction;           /* in which a sun's light travels, of length 1; (0, 0) for a lamp */
    double length;             /* of a sun's shadows; 0 is without end */
    const shadow_doubt *doubt; /* NULL but in verify's diagnosis */
} shadow_source;

static inline bool is_parallel(shadow_source source) {
    return source.direction.x != 0 || source.direction.y != 0;
}

static inline bool is_soft(shadow_source source) {
    return source.radius > 0 || source.spread > 0;
}

/* The same source with only its middle ray. */
static inline shadow_source hard_source(shadow_source source) {
    source.radius = source.spread = 0;
    return source;
}

/* The point that lies `distance` nearer the source, or else the source itself. */
static inline point towards_source(shadow_source source, point from, double distance) {
    if (is_parallel(source))
        return moved_along(from, source.direction, -distance);
    const point ray = difference(source.position, from);
    const double length = sqrt(dot(ray, ray));
    return length > distance ? moved_along(from, ray, distance / length) : source.position;
}

/* Above 0 if q is clockwise of the line from a to b, with y down. */
static inline double side(point a, point b, point q) {
    return (b.x - a.x) * (q.y - a.y) - (b.y - a.y) * (q.x - a.x);
}

/* The point at which a point of the screen is tested. */
static inline point shadow_target(const view *eye, point at) {
    return to_world(eye, (point){at.x + NUDGE_X, at.y + NUDGE_Y});
}

/* Above 0 if the source's middle is clockwise of the edge. A sun is taken to be infinitely far. */
static inline double source_side_of(const edge *line, shadow_source source) {
    const point a = widened(line->a), b = widened(line->b);
    return is_parallel(source) ? cross_product(source.direction, difference(b, a))
                               : side(a, b, source.position);
}

/* Visits every edge that can come between a source and some points, and few others. */
typedef struct blocker_search {
    edge_search edges;
    corridor lane;
} blocker_search;

blocker_search sconce_search_blockers(const edge_tree *edges, shadow_source source,
                                      world_box targets);

/* NULL after the last. */
static inline const edge *next_blocker(blocker_search *search) {
    return sconce_next_edge_in(&search->edges, &search->lane);
}

/* How far towards a sun from these points an edge may lie and still shade them. */
double sconce_depth_to_sun(const edge_tree *edges, shadow_source sun, world_box targets);

/* A bit for each of the source's rays that the edge blocks: all or none, for a hard source. */
uint64_t sconce_blocked_points(const edge *line, shadow_source source, point target);

/* From 0 to 1. */
double sconce_hidden_share(const edge_tree *edges, shadow_source source, point target);

/* The same number, in less time. The plain model keeps to the test as it is written. */
double sconce_hidden_share_quickly(const edge_tree *edges, shadow_source source, point target);

/* The same, for a ray that is much like an earlier one. `hint` is NULL or one of the tree's edges,
 * which is tried first. It becomes the edge that left the source wholly hidden, or NULL. */
double sconce_hidden_share_by_hint(const edge_tree *edges, shadow_source source, point target,
                                   const edge **hint);

#endif
