#include "verify/diagnosis/sketch_shadow.h"

#include <math.h>
#include <stdlib.h>

/* From the target, in units that put the source's points at depth 1 and from -1 to 1 across. */
typedef struct sight {
    point target, across, depth;
} sight;

static point as_seen(const sight *from, sconce_vec2 end) {
    const point way = difference(widened(end), from->target);
    return (point){dot(from->across, way), dot(from->depth, way)};
}

/* How many of the source's points come before the one that this hides. */
static int32_t points_before(point seen) {
    return (int32_t)clamp((seen.x / seen.y + 1) * (SOURCE_POINTS / 2.0) + 0.5, 0, SOURCE_POINTS);
}

static point at_depth(point near, point far, double depth) {
    return (point){near.x + (far.x - near.x) * (depth - near.y) / (far.y - near.y), depth};
}

/* The part of an edge that lies between the target and the source hides one run of points. */
static uint64_t hidden_run(const sight *from, const edge *line) {
    static const double NEAREST = 0x1p-40;
    const double target_side = side(widened(line->a), widened(line->b), from->target);
    const point a = as_seen(from, line->a), b = as_seen(from, line->b);
    const point near = a.y < b.y ? a : b, far = a.y < b.y ? b : a;
    if (target_side == 0 || target_side * line->facing > 0 || far.y <= NEAREST || near.y >= 1)
        return 0;
    const int32_t one = points_before(near.y < NEAREST ? at_depth(near, far, NEAREST) : near);
    const int32_t other = points_before(far.y > 1 ? at_depth(near, far, 1) : far);
    const int32_t count = abs(one - other);
    return count ? UINT64_MAX >> (SOURCE_POINTS - count) << lesser_int(one, other) : 0;
}

double sconce_sketch_hidden_share(const edge_tree *edges, shadow_source source, point target) {
    const point ray = difference(source.position, target);
    const double length = sqrt(dot(ray, ray));
    if (length == 0)
        return 0;
    const point normal = {ray.y / length, -ray.x / length};
    const corridor lane = {normal, dot(normal, target), source.radius + 0x1p-20};
    edge_search search = {edges, box_between_source(source, box_of_points(target, target)), 0};
    const double per_radius = source.radius > 0 ? 1 / source.radius : 0;
    const sight from = {target,
                        {normal.x * per_radius, normal.y * per_radius},
                        {ray.x / dot(ray, ray), ray.y / dot(ray, ray)}};
    uint64_t hidden = 0;
    for (const edge *line; hidden != UINT64_MAX && (line = sconce_next_edge_in(&search, &lane));)
        hidden |= source.radius > 0 ? hidden_run(&from, line)
                                    : sconce_blocked_points(line, source, target);
    return (double)__builtin_popcountll(hidden) / SOURCE_POINTS;
}
