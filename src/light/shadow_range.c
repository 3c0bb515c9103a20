#include "light/shadow_range.h"

/* The part of an edge that is surely between a soft source and the target. */
typedef struct crossing {
    segment line;
    double entry; /* how far from a to b a path from the low side joins it; above 1 if none does */
    bool two_sided; /* if not, it blocks where a to b runs towards the beam's high side */
    bool followed;  /* since `entry` was set */
} crossing;

/* An edge past these is forgotten. That can only widen the range, never fail a correct GPU. */
enum { MOST_CROSSINGS = 128 };

static const double JOINED = 0x1p-24;

static double side_of(segment line, real_point p) {
    return side(point_in_lane(line.a, 0), point_in_lane(line.b, 0), point_in_lane(p, 0));
}

static world_box box_of_segment(segment line) {
    return box_of_points(point_in_lane(line.a, 0), point_in_lane(line.b, 0));
}

/* How far along `line` the other segment first meets it, or above 1. */
static double first_meeting(segment line, segment other) {
    if (!boxes_meet(box_of_segment(line), box_grown(box_of_segment(other), 2 * JOINED)))
        return 2;
    if (distance_to_segment(line.a, other) < JOINED)
        return 0;
    const double from = side_of(other, line.a), to = side_of(other, line.b);
    double first = distance_to_segment(line.b, other) < JOINED ? 1 : 2;
    if (from * to < 0 && side_of(line, other.a) * side_of(line, other.b) < 0)
        first = from / (from - to);
    for (int32_t i = 0; i < 2; i++)
        if (distance_to_segment(i ? other.b : other.a, line) < JOINED)
            first = lesser(first, nearest_along(i ? other.b : other.a, line));
    return first;
}

static bool follow_crossings(const beam *rays, crossing *all, const crossing *end) {
    for (crossing *one = all; one < end;) {
        if (one->entry > 1 || one->followed) {
            one++;
            continue;
        }
        const real_point a = one->line.a, b = one->line.b;
        const segment rest = {{mixed(a.x, b.x, one->entry), mixed(a.y, b.y, one->entry)}, b};
        if (place_across(rays, rest.b) >= 1 || place_across(rays, rest.a) >= 1)
            return true;
        one->followed = true;
        for (crossing *next = all; next < end; next++) {
            const double entry =
                next->entry > 0 && next != one ? first_meeting(next->line, rest) : 2;
            if (entry <= 1 && entry < next->entry - 0x1p-20)
                *next = (crossing){next->line, next->two_sided ? 0 : entry, next->two_sided, false};
        }
        one = all;
    }
    return false;
}

static crossing crossing_of(const edge_in_beam *met, int32_t facing) {
    const bool starts = (facing >= 0 && met->from <= 0) || (facing <= 0 && met->to <= 0);
    return (crossing){facing < 0 ? (segment){met->part.b, met->part.a} : met->part, starts ? 0 : 2,
                      !facing, false};
}

bool sconce_has_path_across(beam_edges *edges, const shadow_source *source, point target,
                            double margin, double drift) {
    beam rays;
    open_beam(edges->tree, source, &(beam_target){at_every_lane(target), margin, drift}, &rays);
    crossing crossings[MOST_CROSSINGS];
    int32_t count = 0;
    const edge *line;
    for (int32_t i = 0; count < MOST_CROSSINGS && (line = edge_for_beam(edges, i)); i++) {
        edge_in_beam met;
        if (meet_edge(&rays, line, true, &met) && met.is_between)
            crossings[count++] = crossing_of(&met, line->facing);
    }
    return follow_crossings(&rays, crossings, crossings + count);
}

bool sconce_is_near_edge(const edge_tree *edges, point at, double reach) {
    edge_search search = {edges, box_grown(box_of_points(at, at), reach), 0};
    for (const edge *line; (line = sconce_next_edge(&search));)
        if (distance_to_segment(at_every_lane(at), (segment){at_every_lane(widened(line->a)),
                                                             at_every_lane(widened(line->b))}) <=
            reach)
            return true;
    return false;
}

static interval hidden_from(const edge_tree *edges, shadow_source source, point target,
                            double margin, double drift) {
    const beam_target around_it = {at_every_lane(target), margin, drift};
    beam rays;
    open_beam(edges, &source, &around_it, &rays);
    beam_edges near = {edges, .search = search_beam(edges, source, target, &rays)};
    return hidden_in_beam(&rays, &source, &around_it, &near, true, NULL);
}

/* Light that gets past an edge is surely hidden only if it also is that much nearer its source. */
static interval hidden_in_doubt(const edge_tree *edges, shadow_source source, point target,
                                double margin, double drift) {
    const shadow_doubt doubt = *source.doubt;
    source.radius *= 1 + doubt.widening;
    source.spread *= 1 + doubt.widening;
    source.spread += is_parallel(source) ? 0 : doubt.slant;
    const interval hidden = hidden_from(edges, source, target, margin, drift);
    if (hidden.low == 0 || doubt.depth == 0)
        return hidden;
    const point nearer = towards_source(source, target, doubt.depth);
    return (interval){hidden_from(edges, source, nearer, margin, drift).low, hidden.high};
}

interval sconce_hidden_around(const edge_tree *edges, shadow_source source, point target,
                              double margin, double drift) {
    return (source.doubt ? hidden_in_doubt : hidden_from)(edges, source, target, margin, drift);
}
