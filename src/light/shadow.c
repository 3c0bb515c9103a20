#include "light/shadow.h"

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

uint64_t sconce_blocked_points(const edge *line, shadow_source source, point target) {
    const point o = source.position, ray = {target.x - o.x, target.y - o.y};
    if (source.radius == 0)
        return blocks(line, o, target) ? UINT64_MAX : 0;
    const double length = sqrt(ray.x * ray.x + ray.y * ray.y);
    uint64_t blocked = 0;
    for (int32_t k = 0; length > 0 && k < SOURCE_POINTS; k++) {
        const double along = source.radius * ((2.0 * k + 1) / SOURCE_POINTS - 1) / length;
        blocked |= (uint64_t)blocks(line, (point){o.x - along * ray.y, o.y + along * ray.x}, target)
                   << k;
    }
    return blocked;
}

double sconce_hidden_share(const edge_tree *edges, shadow_source source, point target) {
    edge_search search = {edges, box_between_source(source, box_of_points(target, target)), 0};
    uint64_t blocked = 0;
    for (const edge *line; blocked != UINT64_MAX && (line = sconce_next_edge(&search));)
        blocked |= sconce_blocked_points(line, source, target);
    return (double)__builtin_popcountll(blocked) / SOURCE_POINTS;
}
