/* The plain edge test's result at one point, found with fewer tests. */
#include "light/soft_shadow.h"

static uint64_t blocked_points(const edge *line, shadow_source source, point target,
                               double magnitude) {
    if (line->a.x == line->b.x && line->a.y == line->b.y)
        return 0;
    if (is_soft(source)) {
        real clearance;
        const uint64_t blocked =
            blocked_by_signs(line, source, (real_point){target.x, target.y}, &clearance);
        if (clearance > side_error(line, source, magnitude))
            return blocked;
    }
    return sconce_blocked_points(line, source, target);
}

double sconce_hidden_share_by_hint(const edge_tree *edges, shadow_source source, point target,
                                   const edge **hint) {
    const double magnitude = size_of(target) + size_of(source.position) + source.radius;
    if (*hint && blocked_points(*hint, source, target, magnitude) == UINT64_MAX)
        return 1;
    blocker_search search = sconce_search_blockers(edges, source, box_of_points(target, target));
    const point ray = difference(target, source.position);
    const double length = sqrt(dot(ray, ray));
    /* Only an edge that meets the corridor from a lamp to the target can block any of it. */
    if (!is_parallel(source) && length >= 0x1p-100) {
        const point normal = {ray.y / length, -ray.x / length};
        search.lane =
            (corridor){normal, dot(normal, target),
                       source.radius + source.spread * length + corridor_margin(magnitude)};
    }
    uint64_t blocked = 0;
    while (blocked != UINT64_MAX && (*hint = next_blocker(&search)))
        blocked |= blocked_points(*hint, source, target, magnitude);
    return (double)__builtin_popcountll(blocked) / SOURCE_POINTS;
}

double sconce_hidden_share_quickly(const edge_tree *edges, shadow_source source, point target) {
    return sconce_hidden_share_by_hint(edges, source, target, &(const edge *){NULL});
}
