/* sconce_hidden_around for many points of the screen that lie close together.
 *
 * The points come in groups, and one beam that is wide enough holds the beams of a whole group. If
 * no edge touches that, or edges close it, the same is so for each point. Elsewhere a point is
 * tested by itself, against only the edges that are near its group's beam. */
#ifndef SCONCE_LIGHT_SHADOW_GROUPS_H
#define SCONCE_LIGHT_SHADOW_GROUPS_H

#include "light/shadow_range.h"
#include "light/surroundings.h"

enum { GROUP_POINTS = 16, MOST_GROUPS = 16, MOST_LISTED_EDGES = 1024 };
enum { GROUP_REALS = GROUP_POINTS / REAL_LANES, REALS_OF_GROUPS = MOST_GROUPS / REAL_LANES };

/* Discs in the world that hold the points' targets: one for all, and a lane for each group. */
typedef struct point_groups {
    real_point centres[REALS_OF_GROUPS], centre;
    real radii[REALS_OF_GROUPS], radius;
    int32_t count;
} point_groups;

static inline void set_disc(const view *eye, world_box on_screen, int32_t lane, real_point *centre,
                            real *radius) {
    const point half = {(on_screen.high.x - on_screen.low.x) / 2,
                        (on_screen.high.y - on_screen.low.y) / 2};
    const point middle = shadow_target(eye, moved_along(on_screen.low, half, 1));
    set_lane(&centre->x, lane, middle.x);
    set_lane(&centre->y, lane, middle.y);
    set_lane(radius, lane, sqrt(dot(half, half)) / eye->zoom);
}

/* `boxes` has the bounds on screen of each group's points, and `all` of them all. */
static inline void place_groups(const view *eye, const world_box *boxes, int32_t count,
                                world_box all, point_groups *groups) {
    groups->count = count;
    for (int32_t i = 0; i < MOST_GROUPS; i++)
        set_disc(eye, boxes[lesser_int(i, count - 1)], i % REAL_LANES,
                 &groups->centres[i / REAL_LANES], &groups->radii[i / REAL_LANES]);
    FOR_LANES(lane) {
        set_disc(eye, all, lane, &groups->centre, &groups->radius);
    }
}

/* Opens a beam that holds those of all the points in a disc. Each of theirs is a little wider than
 * its margin at the target, and has its own turn of the source's bar. A beam to the whole disc has
 * more of both than any, so it is opened again with that much to spare. */
static inline beam_target open_beam_to_disc(const edge_tree *edges, const shadow_source *source,
                                            real_point centre, real radius, double margin,
                                            double drift, beam *rays) {
    beam_target target = {centre, (radius + margin) * (1 + 0x1p-10), real_of(drift)};
    open_beam(edges, source, &target, rays);
    if (rays->is_parallel)
        return target;
    const real turn_sine = rays->margin * rays->per_length;
    target.margin += rays->at_target - rays->margin + rays->margin * turn_sine * turn_sine;
    target.drift += drift + 2.0 * rays->at_source * turn_sine;
    open_beam(edges, source, &target, rays);
    return target;
}

/* One source's shadows over the groups. */
typedef struct group_shadows {
    interval hidden[REALS_OF_GROUPS]; /* from 0 to 1 where it settles nothing */
    const edge_tree *tree;
    const shadow_source *source;
    double drift;
    int32_t count; /* of the edges */
    const edge *edges[MOST_LISTED_EDGES];
    uint8_t near[REALS_OF_GROUPS][MOST_LISTED_EDGES]; /* a bit for each lane's group */
    /* Those that are near the group that was last looked into. */
    int32_t last_group, last_count;
    const edge *last_edges[MOST_LISTED_EDGES];
} group_shadows;

static inline void shade_real_of_groups(const point_groups *groups, int32_t i, double margin,
                                        group_shadows *found) {
    beam rays;
    const beam_target target = open_beam_to_disc(found->tree, found->source, groups->centres[i],
                                                 groups->radii[i], margin, found->drift, &rays);
    const real_test is_group = is_less(counting_reals(i * REAL_LANES), real_of(groups->count));
    beam_edges edges = {found->tree, found->edges, .count = found->count};
    uint8_t *const near = memset(found->near[i], 0, (size_t)found->count);
    found->hidden[i] = choose_interval(rays.is_too_near, from_to(0, 1),
                                       hidden_in_beam(&rays, found->source, &target, &edges,
                                                      but_not(is_group, rays.is_too_near), near));
    const uint8_t too_near = (uint8_t)lanes_passing(rays.is_too_near);
    for (int32_t k = 0; too_near && k < found->count; k++)
        near[k] |= too_near;
}

/* `margin` is the greatest that any point has. False if the edges are too many to list. */
static inline bool shade_groups(const edge_tree *tree, const shadow_source *source,
                                const point_groups *groups, double margin, double drift,
                                group_shadows *found) {
    found->tree = tree;
    found->source = source;
    found->drift = drift;
    found->last_group = -1;
    found->count = 0;
    beam rays;
    open_beam_to_disc(tree, source, groups->centre, groups->radius, margin, drift, &rays);
    blocker_search search = search_beam(tree, *source, point_in_lane(groups->centre, 0), &rays);
    for (const edge *line; (line = next_blocker(&search)); found->edges[found->count++] = line)
        if (found->count == MOST_LISTED_EDGES)
            return false;
    for (int32_t i = 0; i * REAL_LANES < groups->count; i++)
        if (found->count == 0 && !any_lane(rays.is_too_near))
            found->hidden[i] = exactly(0);
        else
            shade_real_of_groups(groups, i, margin, found);
    return true;
}

static inline interval hidden_one_by_one(group_shadows *shadows, int32_t group, const view *eye,
                                         real_point at, real margin, real_test wanted) {
    beam_target target = {at, margin, real_of(shadows->drift)};
    FOR_LANES(lane) {
        const point in_world = shadow_target(eye, point_in_lane(at, lane));
        set_lane(&target.at.x, lane, in_world.x);
        set_lane(&target.at.y, lane, in_world.y);
    }
    if (shadows->last_group != group) {
        const uint8_t *near = shadows->near[group / REAL_LANES];
        shadows->last_group = group;
        shadows->last_count = 0;
        for (int32_t k = 0; k < shadows->count; k++) {
            shadows->last_edges[shadows->last_count] = shadows->edges[k];
            shadows->last_count += near[k] >> group % REAL_LANES & 1;
        }
    }
    beam rays;
    open_beam(shadows->tree, shadows->source, &target, &rays);
    beam_edges edges = {shadows->tree, shadows->last_edges, .count = shadows->last_count};
    return hidden_in_beam(&rays, shadows->source, &target, &edges, wanted, NULL);
}

/* For points of the screen that are in this group. `margin` is in the world. */
REAL_INLINE interval hidden_in_group(group_shadows *shadows, int32_t group, const view *eye,
                                     real_point at, real margin, real_test wanted) {
    const interval *of_groups = &shadows->hidden[group / REAL_LANES];
    const double low = lane_of(&of_groups->low, group % REAL_LANES);
    return low == lane_of(&of_groups->high, group % REAL_LANES)
               ? exactly(low)
               : hidden_one_by_one(shadows, group, eye, at, margin, wanted);
}

#endif
