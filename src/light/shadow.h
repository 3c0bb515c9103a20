/* The plain edge test: how much of a light's source is hidden from a point. All is in the world. */
#ifndef SCONCE_LIGHT_SHADOW_H
#define SCONCE_LIGHT_SHADOW_H

#include "light/edges.h"

/* A source with a radius is this many points on a bar. */
enum { SOURCE_POINTS = 64 };

typedef struct shadow_source {
    point position;
    double radius;
} shadow_source;

/* Above 0 if q is clockwise of the line from a to b, with y down. */
static inline double side(point a, point b, point q) {
    return (b.x - a.x) * (q.y - a.y) - (b.y - a.y) * (q.x - a.x);
}

/* The point at which a point of the screen is tested. */
static inline point shadow_target(const view *eye, point at) {
    return to_world(eye, (point){at.x + NUDGE_X, at.y + NUDGE_Y});
}

/* Holds every edge that can come between the source and these points. */
static inline world_box box_between_source(shadow_source source, world_box targets) {
    return box_grown(box_hull(box_of_points(source.position, source.position), targets),
                     source.radius * 1.001);
}

/* A bit for each of the source's points that the edge blocks: all or none, for a hard source. */
uint64_t sconce_blocked_points(const edge *line, shadow_source source, point target);

/* From 0 to 1. */
double sconce_hidden_share(const edge_tree *edges, shadow_source source, point target);

/* The same number, in less time. The plain model keeps to the test as it is written. */
double sconce_hidden_share_quickly(const edge_tree *edges, shadow_source source, point target);

#endif
