/* The rays from the source to the points round the target make a beam. Some of the light may be
 * hidden if an edge touches the beam, and all of it is if edges close the beam from side to side.
 * Edges that share a corner close it together, so no leak between them is allowed. */
#include "light/shadow_twin.h"

#include <float.h>

/* x runs from the source to the target, and y across. The sides are straight. */
typedef struct beam {
    double length;
    interval at_source, at_target;
} beam;

/* The parts of a beam's width, from 0 to 1, that edges close. They do not touch each other. */
enum { MOST_PARTS = 32 };
typedef struct closed_parts {
    interval parts[MOST_PARTS];
    int32_t count;
} closed_parts;

/* With no room left a part is forgotten, which only allows more. */
static void close_part(closed_parts *closed, interval part) {
    for (int32_t i = closed->count - 1; i >= 0; i--)
        if (closed->parts[i].low <= part.high && part.low <= closed->parts[i].high) {
            part = hull(part, closed->parts[i]);
            closed->parts[i] = closed->parts[--closed->count];
        }
    if (closed->count < MOST_PARTS)
        closed->parts[closed->count++] = part;
}

static bool is_closed(const closed_parts *closed) {
    return closed->count == 1 && closed->parts[0].low <= 0 && closed->parts[0].high >= 1;
}

/* Cuts a segment to the x from `least` to `most`. An end that is not cut keeps its exact place. */
static bool cut_to(point ends[2], double least, double most) {
    const point a = ends[0], b = ends[1];
    if (greater(a.x, b.x) < least || lesser(a.x, b.x) > most)
        return false;
    for (int32_t i = 0; i < 2; i++) {
        const double x = clamp(ends[i].x, least, most);
        if (x != ends[i].x)
            ends[i] = (point){x, a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x)};
    }
    return true;
}

/* 0 on one side of the beam and 1 on the other. */
static double across(const beam *rays, point p) {
    const double along = clamp(p.x / rays->length, 0, 1);
    const double low = rays->at_source.low * (1 - along) + rays->at_target.low * along;
    const double high = rays->at_source.high * (1 - along) + rays->at_target.high * along;
    return (p.y - low) / (high - low);
}

static double distance_to_segment(point p, point a, point b) {
    const point along = difference(b, a), from = difference(p, a);
    const double squared = along.x * along.x + along.y * along.y;
    const double t = squared > 0 ? clamp((from.x * along.x + from.y * along.y) / squared, 0, 1) : 0;
    const point gap = {from.x - t * along.x, from.y - t * along.y};
    return sqrt(gap.x * gap.x + gap.y * gap.y);
}

/* One target's beams: the whole one and, for a soft source, the fans from each end of its bar and
 * to each side of the target, whose rays could slip between edges at different depths. */
enum { MOST_BEAMS = 5 };
typedef struct beam_test {
    beam beams[MOST_BEAMS];
    closed_parts closed[MOST_BEAMS];
    int32_t count;
    double margin;
    double blur; /* how far along x a point of the source may lie */
    bool touched;
} beam_test;

static bool may_face_source(const beam_test *test, point a, point b, int32_t facing) {
    const interval bar = test->beams[0].at_source;
    return greater(side(a, b, (point){0, bar.low}) * facing,
                   side(a, b, (point){0, bar.high}) * facing) >= -test->blur * fabs(b.y - a.y);
}

static bool touches(const beam *rays, point a, point b, double least, double most) {
    point ends[2] = {a, b};
    if (!cut_to(ends, least, most))
        return false;
    const interval part = hull(exactly(across(rays, ends[0])), exactly(across(rays, ends[1])));
    return part.low <= 1 && part.high >= 0;
}

/* A hard source's rays all start at one point, wherever that has drifted to. So its edges meet as
 * they are seen from there, and the drift counts only at the beam's sides. */
static double place_across(const beam_test *test, int32_t index, point p) {
    const beam *rays = &test->beams[index];
    const double place = across(rays, p);
    if (test->count > 1 || place <= 0 || place >= 1)
        return place;
    const beam from_point = {rays->length, exactly(0), rays->at_target};
    return clamp(across(&from_point, p), DBL_EPSILON, 1 - DBL_EPSILON);
}

static void test_edge(beam_test *test, point a, point b, int32_t facing) {
    const beam *whole = &test->beams[0];
    const double gap = distance_to_segment((point){whole->length, 0}, a, b);
    if (!may_face_source(test, a, b, facing) ||
        !(gap <= test->margin || touches(whole, a, b, 0, whole->length) ||
          touches(whole, a, b, -test->blur, 0)))
        return;
    test->touched = true;
    point ends[2] = {a, b};
    if (!cut_to(ends, test->blur, whole->length - (gap > whole->at_target.high ? 0 : test->margin)))
        return;
    for (int32_t i = 0; i < test->count; i++) {
        /* The way in which an edge crosses the beam tells which of its sides the rays meet. */
        const double from = place_across(test, i, ends[0]), to = place_across(test, i, ends[1]);
        const interval part = hull(exactly(from), exactly(to));
        if ((to - from) * facing >= 0 && part.low <= 1 && part.high >= 0)
            close_part(&test->closed[i], part);
    }
}

static bool all_are_closed(const beam_test *test) {
    for (int32_t i = 0; i < test->count; i++)
        if (!is_closed(&test->closed[i]))
            return false;
    return true;
}

/* So near the source that the rays run every way. */
static interval hidden_at_source(edge_search *search, point source, double reach) {
    for (const edge *line; (line = sconce_next_edge(search));)
        if (distance_to_segment(source, widened(line->a), widened(line->b)) <= reach)
            return (interval){0, 1};
    return exactly(0);
}

interval sconce_hidden_around(const edge_tree *edges, shadow_source source, point target,
                              double margin, double drift) {
    const point ray = difference(target, source.position);
    const double length = sqrt(ray.x * ray.x + ray.y * ray.y), bar = source.radius + drift;
    const world_box reach = box_between_source(source, box_of_points(target, target));
    edge_search search = {edges, box_grown(reach, margin + drift), 0};
    if (length < 2 * (margin + drift))
        return hidden_at_source(&search, source.position, length + margin + bar);

    /* The sides touch the circle round the target, and the bar turns as the target moves. */
    const double turn_sine = margin / length;
    const double width = (margin + bar * turn_sine) / sqrt(1 - turn_sine * turn_sine);
    beam_test test;
    test.count = source.radius > 0 ? MOST_BEAMS : 1;
    test.margin = margin;
    test.blur = drift + bar * turn_sine;
    test.touched = false;
    const interval ends = around(0, bar + bar * turn_sine), sides = around(0, width);
    test.beams[0] = (beam){length, ends, sides};
    test.beams[1] = (beam){length, ends, around(-width, drift)};
    test.beams[2] = (beam){length, ends, around(width, drift)};
    test.beams[3] = (beam){length, around(ends.low, drift), sides};
    test.beams[4] = (beam){length, around(ends.high, drift), sides};
    for (int32_t i = 0; i < test.count; i++)
        test.closed[i].count = 0;
    const turn to_beam = {ray.x / length, -ray.y / length};
    for (const edge *line; (line = sconce_next_edge(&search));) {
        test_edge(&test, turned(to_beam, difference(widened(line->a), source.position)),
                  turned(to_beam, difference(widened(line->b), source.position)), line->facing);
        if (all_are_closed(&test))
            return exactly(1);
    }
    return (interval){0, test.touched};
}
