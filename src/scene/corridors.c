#include "scene/corridors.h"

#include "core/light_place.h"
#include "scene/tileset.h"

/* More than rounding to binary32 moves a corner that is within the coordinate limit. */
static const double ROUNDING_MARGIN = 0.125;

static reach box_at(point centre, double half) {
    return reach_around(centre, (point){half + ROUNDING_MARGIN, half + ROUNDING_MARGIN});
}

static reach overlap(reach a, reach b) {
    return (reach){{greater(a.x.low, b.x.low), lesser(a.x.high, b.x.high)},
                   {greater(a.y.low, b.y.low), lesser(a.y.high, b.y.high)}};
}

static bool holds(reach outer, reach inner) {
    return outer.x.low <= inner.x.low && inner.x.high <= outer.x.high &&
           outer.y.low <= inner.y.low && inner.y.high <= outer.y.high;
}

/* Sorts rays into directions, by where one from the middle of a square would cross its border. */
static size_t direction_of(point ray) {
    const bool is_steep = fabs(ray.y) > fabs(ray.x);
    const double along = is_steep ? ray.y : ray.x, across = is_steep ? ray.x : ray.y;
    const double share = along != 0 ? (across / along + 1) / 2 : 0;
    const size_t side = (is_steep ? 2U : 0U) + (along < 0);
    return side * DIRECTIONS_A_SIDE +
           (size_t)lesser(share * DIRECTIONS_A_SIDE, DIRECTIONS_A_SIDE - 1);
}

static reach view_bounds(const sconce_frame *frame) {
    const window seen = sconce_window_of(frame, (point){0, 0});
    reach whole = NOWHERE;
    for (size_t i = 0; i < 4; i++)
        whole = reach_of_both(whole, box_at(seen.corners[i], 0));
    return whole;
}

static reach moved_and_grown(reach box, point by, double growth) {
    return (reach){{box.x.low + by.x - growth, box.x.high + by.x + growth},
                   {box.y.low + by.y - growth, box.y.high + by.y + growth}};
}

/* A blurred shadow is looked up to this far to the side, for each unit of distance. */
static double blur_slope(const sconce_light *light) {
    const turn half = sconce_turn(light->shadow_blur / 2.0);
    return turned(half, (point){1, 0}).y / turned(half, (point){1, 0}).x;
}

/* A sun's rays come from the view itself, moved back as far as a shadow can be long. */
static corridor corridor_of_sun(const sconce_light *sun, reach seen) {
    const double length = sun->shadow_length > 0 ? sun->shadow_length : 3 * SCONCE_MAX_COORDINATE;
    const point way = direction_in_world(sun);
    const reach lit = moved_and_grown(seen, (point){0, 0}, sun->source_radius);
    return (corridor){
        moved_and_grown(lit, (point){-way.x * length, -way.y * length}, length * blur_slope(sun)),
        lit};
}

static corridor corridor_of_lamp(const sconce_light *lamp, reach seen, double margin) {
    const point centre = widened(lamp->position);
    const double farthest = light_reach(lamp) + margin;
    const reach lit = overlap(box_at(centre, farthest), seen);
    return (corridor){box_at(centre, lamp->source_radius),
                      reaches_anywhere(lit)
                          ? moved_and_grown(lit, (point){0, 0}, farthest * blur_slope(lamp))
                          : NOWHERE};
}

static point middle_of_reach(reach box) {
    return (point){(box.x.low + box.x.high) / 2, (box.y.low + box.y.high) / 2};
}

void sconce_find_corridors(const sconce_frame *frame, corridor_list *found) {
    const reach seen = view_bounds(frame);
    const double margin = VIEW_MARGIN / (double)frame->camera.zoom;
    corridor *corridors = found->items;
    for (size_t i = 0; i < MOST_CORRIDORS; i++)
        corridors[i] = (corridor){NOWHERE, NOWHERE};
    corridors[MOST_CORRIDORS - 1] = (corridor){seen, seen};
    for (size_t i = 0; i < frame->light_count; i++) {
        const sconce_light *light = &frame->lights[i];
        if (light->shadow == 0 || (light->radius == 0 && !is_sun(light)))
            continue;
        const corridor own =
            is_sun(light) ? corridor_of_sun(light, seen) : corridor_of_lamp(light, seen, margin);
        if (!reaches_anywhere(own.to) || (holds(seen, own.from) && holds(seen, own.to)))
            continue;
        corridor *way =
            &corridors[direction_of(difference(middle_of_reach(own.from), middle_of_reach(seen)))];
        *way = (corridor){reach_of_both(way->from, own.from), reach_of_both(way->to, own.to)};
    }
    found->count = 0;
    found->bounds = seen;
    for (size_t i = 0; i < MOST_CORRIDORS; i++) {
        found->bounds =
            reach_of_both(found->bounds, reach_of_both(corridors[i].from, corridors[i].to));
        if (reaches_anywhere(corridors[i].from))
            corridors[found->count++] = corridors[i];
    }
}

/* A value goes evenly from `start` at share 0 to `end` at share 1. This narrows a range of shares
 * to those at which it is `most` or less. */
static axis_range shares_up_to(axis_range shares, double start, double end, double most) {
    if (start > most && end > most)
        return NOWHERE.x;
    if (start > most)
        shares.low = greater(shares.low, (start - most) / (start - end));
    if (end > most)
        shares.high = lesser(shares.high, (most - start) / (end - start));
    return shares;
}

static double between(double start, double end, double share) {
    return start + (end - start) * share;
}

/* The corridor is all that its first box covers as it slides and grows into the second. */
axis_range sconce_corridor_across(const corridor *way, axis_range y) {
    const reach from = way->from, to = way->to;
    axis_range shares = shares_up_to((axis_range){0, 1}, from.y.low, to.y.low, y.high);
    shares = shares_up_to(shares, -from.y.high, -to.y.high, -y.low);
    if (shares.low > shares.high)
        return NOWHERE.x;
    return (axis_range){
        between(from.x.low, to.x.low, from.x.low < to.x.low ? shares.low : shares.high),
        between(from.x.high, to.x.high, from.x.high > to.x.high ? shares.low : shares.high)};
}
