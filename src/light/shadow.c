#include "light/shadow.h"

#include "light/interval.h"

#include <math.h>

/* The last test only says that two segments that cross have bounds that meet. It makes skipping
 * the edges that are out of reach exact, whatever the rounding in the others. */
static bool blocks(const edge *line, point source, point target) {
    const point a = widened(line->a), b = widened(line->b);
    const double source_side = side(a, b, source);
    return source_side * line->facing >= 0 && source_side * side(a, b, target) < 0 &&
           (side(source, target, a) < 0) != (side(source, target, b) < 0) &&
           boxes_meet(box_of_points(a, b), box_of_points(source, target));
}

/* The same for a ray that comes to the target along `way`, from `length` times that far. */
static bool blocks_sun(const edge *line, point way, double length, point target) {
    const point a = widened(line->a), b = widened(line->b);
    const double source_side = cross_product(way, difference(b, a)),
                 target_side = side(a, b, target);
    const double depth = length > 0 ? length : size_of(target) + 4.0 * SCONCE_MAX_COORDINATE;
    return source_side * line->facing >= 0 && source_side * target_side < 0 &&
           (length == 0 || fabs(target_side) < length * fabs(source_side)) &&
           (cross_product(way, difference(a, target)) < 0) !=
               (cross_product(way, difference(b, target)) < 0) &&
           boxes_meet(box_of_points(a, b), box_of_points(moved_along(target, way, -depth), target));
}

/* Where ray k lies across the source, from -1 to 1. */
static double place_of_ray(int32_t k) {
    return (2.0 * k + 1) / SOURCE_POINTS - 1;
}

static uint64_t blocked_from_lamp(const edge *line, shadow_source lamp, point target) {
    const point o = lamp.position, across = square_to(difference(target, o));
    if (!is_soft(lamp))
        return blocks(line, o, target) ? UINT64_MAX : 0;
    const double length = sqrt(dot(across, across));
    uint64_t blocked = 0;
    for (int32_t k = 0; length > 0 && k < SOURCE_POINTS; k++) {
        const double t = place_of_ray(k);
        blocked |= (uint64_t)blocks(line, moved_along(o, across, lamp.radius * t / length),
                                    moved_along(target, across, lamp.spread * t))
                   << k;
    }
    return blocked;
}

static uint64_t blocked_from_sun(const edge *line, shadow_source sun, point target) {
    if (!is_soft(sun))
        return blocks_sun(line, sun.direction, sun.length, target) ? UINT64_MAX : 0;
    const point across = square_to(sun.direction);
    uint64_t blocked = 0;
    for (int32_t k = 0; k < SOURCE_POINTS; k++) {
        const double t = place_of_ray(k);
        blocked |= (uint64_t)blocks_sun(line, moved_along(sun.direction, across, -sun.spread * t),
                                        sun.length, moved_along(target, across, sun.radius * t))
                   << k;
    }
    return blocked;
}

uint64_t sconce_blocked_points(const edge *line, shadow_source source, point target) {
    return is_parallel(source) ? blocked_from_sun(line, source, target)
                               : blocked_from_lamp(line, source, target);
}

/* The least and the greatest product of a box's points with `way`. */
static interval box_along(world_box box, point way) {
    return interval_plus(hull(exactly(box.low.x * way.x), exactly(box.high.x * way.x)),
                         hull(exactly(box.low.y * way.y), exactly(box.high.y * way.y)));
}

double sconce_depth_to_sun(const edge_tree *edges, shadow_source sun, world_box targets) {
    const double furthest = edges->count > 0
                                ? box_along(targets, sun.direction).high -
                                      box_along(sconce_edge_bounds(edges), sun.direction).low
                                : 0;
    const double past_all = greater(furthest, 0) * 1.001 + 1;
    return sun.length > 0 ? lesser(sun.length, past_all) : past_all;
}

static blocker_search search_towards_sun(const edge_tree *edges, shadow_source sun,
                                         world_box targets) {
    const double depth = sconce_depth_to_sun(edges, sun, targets);
    const double width = (sun.radius + sun.spread * depth) * 1.001 +
                         corridor_margin(size_of(targets.low) + size_of(targets.high));
    const world_box far = {moved_along(targets.low, sun.direction, -depth),
                           moved_along(targets.high, sun.direction, -depth)};
    const point normal = square_to(sun.direction);
    const interval across = box_along(targets, normal);
    return (blocker_search){{edges, box_grown(box_hull(targets, far), width), 0},
                            {normal, middle_of(across), (across.high - across.low) / 2 + width}};
}

blocker_search sconce_search_blockers(const edge_tree *edges, shadow_source source,
                                      world_box targets) {
    if (is_parallel(source))
        return search_towards_sun(edges, source, targets);
    const world_box rays = box_hull(box_of_points(source.position, source.position), targets);
    const double width = source.radius + source.spread * size_of(difference(rays.high, rays.low));
    return (blocker_search){.edges = {edges, box_grown(rays, width * 1.001), 0}};
}

double sconce_hidden_share(const edge_tree *edges, shadow_source source, point target) {
    blocker_search search = sconce_search_blockers(edges, source, box_of_points(target, target));
    uint64_t blocked = 0;
    for (const edge *line; blocked != UINT64_MAX && (line = next_blocker(&search));)
        blocked |= sconce_blocked_points(line, source, target);
    return (double)__builtin_popcountll(blocked) / SOURCE_POINTS;
}
