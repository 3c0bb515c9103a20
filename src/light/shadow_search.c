/* The plain edge test's result at one point, found with fewer tests. */
#include "light/soft_shadow.h"

static uint64_t blocked_points(const edge *line, shadow_source source, point target,
                               double magnitude) {
    if (source.radius > 0) {
        real clearance;
        const uint64_t blocked =
            blocked_by_signs(line, source, (real_point){target.x, target.y}, &clearance);
        if (clearance > side_error(lengths_around(line, source), magnitude))
            return blocked;
    }
    return sconce_blocked_points(line, source, target);
}

/* Only an edge that meets the corridor from the source to the target can block any of it. The
 * corridor's margin is so much wider than any rounding that no edge outside it could seem to. */
double sconce_hidden_share_quickly(const edge_tree *edges, shadow_source source, point target) {
    const point ray = difference(target, source.position);
    const double length = sqrt(dot(ray, ray));
    if (length < 0x1p-100)
        return sconce_hidden_share(edges, source, target);
    const double magnitude = size_of(target) + size_of(source.position) + source.radius;
    const point normal = {ray.y / length, -ray.x / length};
    const double margin = 0x1p-20 * (magnitude + SCONCE_MAX_COORDINATE);
    const corridor lane = {normal, dot(normal, target), source.radius + margin};
    edge_search search = {edges, box_between_source(source, box_of_points(target, target)), 0};
    uint64_t blocked = 0;
    for (const edge *line; blocked != UINT64_MAX && (line = sconce_next_edge_in(&search, &lane));)
        blocked |= blocked_points(line, source, target, magnitude);
    return (double)__builtin_popcountll(blocked) / SOURCE_POINTS;
}
