/* The rays from the source to the points round the target make a beam. Some of the light may be
 * hidden if an edge touches the beam, and all of it is if edges close the beam from side to side.
 * Edges that share a corner close it together, so no leak between them is allowed. */
#include "light/shadow_range.h"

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

/* If there is no room left, the part is forgotten. That can only widen the range, never fail a
 * correct GPU. */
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
    if (least > most || greater(a.x, b.x) < least || lesser(a.x, b.x) > most)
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

/* From 0 at a to 1 at b. */
static double nearest_along(point p, point a, point b) {
    const point along = difference(b, a), from = difference(p, a);
    const double squared = along.x * along.x + along.y * along.y;
    return squared > 0 ? clamp((from.x * along.x + from.y * along.y) / squared, 0, 1) : 0;
}

static double distance_to_segment(point p, point a, point b) {
    const double t = nearest_along(p, a, b);
    const point gap = {p.x - a.x - t * (b.x - a.x), p.y - a.y - t * (b.y - a.y)};
    return sqrt(gap.x * gap.x + gap.y * gap.y);
}

/* The part of an edge that is surely between the source and the target. */
typedef struct crossing {
    point a, b;
    bool two_sided; /* if not, it blocks where a to b runs towards the beam's high side */
    double entry;  /* how far from a to b a path from the low side joins it; above 1 if none does */
    bool followed; /* since `entry` was set */
} crossing;

enum { MOST_CROSSINGS = 128 };

typedef struct beam_test {
    beam rays;
    beam seen; /* the rays of a hard source, wherever that has drifted to */
    bool is_soft;
    bool is_parallel; /* it comes from a sun, and its rays slant by no more than `slant` */
    double slant;
    double margin;
    double blur; /* how far along x a point of the source may lie */
    bool touched;
    closed_parts closed;                /* for a hard source */
    crossing crossings[MOST_CROSSINGS]; /* for a soft one */
    int32_t crossing_count;
} beam_test;

static bool may_face_source(const beam_test *test, point a, point b, int32_t facing) {
    if (test->is_parallel)
        return (b.y - a.y) * facing >= -test->slant * fabs(b.x - a.x);
    const interval bar = test->rays.at_source;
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

/* A hard source's rays all start at one point, or are all parallel. So its edges meet as they are
 * seen from there, and the drift counts only at the beam's sides. */
static double place_across(const beam_test *test, point p) {
    const double place = across(&test->rays, p);
    if (test->is_soft || place <= 0 || place >= 1)
        return place;
    return clamp(across(&test->seen, p), DBL_EPSILON, 1 - DBL_EPSILON);
}

static point along_crossing(const crossing *line, double t) {
    return (point){line->a.x + (line->b.x - line->a.x) * t,
                   line->a.y + (line->b.y - line->a.y) * t};
}

/* How far along `line` the segment from p to q first meets it, or above 1. */
static double first_meeting(const crossing *line, point p, point q) {
    const double joined = 0x1p-24, from = side(p, q, line->a), to = side(p, q, line->b);
    if (distance_to_segment(line->a, p, q) < joined)
        return 0;
    double first = distance_to_segment(line->b, p, q) < joined ? 1 : 2;
    if (from * to < 0 && side(line->a, line->b, p) * side(line->a, line->b, q) < 0)
        first = from / (from - to);
    for (int32_t i = 0; i < 2; i++)
        if (distance_to_segment(i ? q : p, line->a, line->b) < joined)
            first = lesser(first, nearest_along(i ? q : p, line->a, line->b));
    return first;
}

/* A soft source's rays cross each other, and may slip between edges at different depths. But every
 * one is blocked by an unbroken path from side to side that takes one-sided edges their own way. */
static bool has_path_across(beam_test *test) {
    crossing *all = test->crossings, *end = all + test->crossing_count;
    for (crossing *line = all; line < end;) {
        if (line->entry > 1 || line->followed) {
            line++;
            continue;
        }
        const point start = along_crossing(line, line->entry);
        if (across(&test->rays, line->b) >= 1 || across(&test->rays, start) >= 1)
            return true;
        line->followed = true;
        for (crossing *next = all; next < end; next++) {
            const double entry =
                next->entry > 0 && next != line ? first_meeting(next, start, line->b) : 2;
            if (entry <= 1 && entry < next->entry - 0x1p-20)
                *next = (crossing){next->a, next->b, next->two_sided, next->two_sided ? 0 : entry,
                                   false};
        }
        line = all;
    }
    return false;
}

static void keep_crossing(beam_test *test, const point ends[2], int32_t facing) {
    const point a = ends[facing < 0], b = ends[facing >= 0];
    const bool starts = across(&test->rays, a) <= 0 || (!facing && across(&test->rays, b) <= 0);
    if (test->crossing_count < MOST_CROSSINGS)
        test->crossings[test->crossing_count++] = (crossing){a, b, !facing, starts ? 0 : 2, false};
}

/* Returns whether a hard source's beam is now closed. */
static bool test_edge(beam_test *test, point a, point b, int32_t facing) {
    const beam *rays = &test->rays;
    const double gap = distance_to_segment((point){rays->length, 0}, a, b);
    /* A lamp's rays end in a disc round the target, and a sun's in a bar that is as deep. */
    const double beyond = test->is_parallel ? test->margin : 0;
    const double short_by = test->is_parallel || gap <= rays->at_target.high ? test->margin : 0;
    if (gap > test->margin && !touches(rays, a, b, 0, rays->length + beyond) &&
        !touches(rays, a, b, -test->blur, 0))
        return false;
    test->touched |= may_face_source(test, a, b, facing);
    point ends[2] = {a, b};
    if (!cut_to(ends, test->blur, rays->length - short_by))
        return false;
    /* The way in which an edge crosses the beam tells which of its sides the rays meet. */
    const double from = place_across(test, ends[0]), to = place_across(test, ends[1]);
    const interval part = hull(exactly(from), exactly(to));
    if (part.low > 1 || part.high < 0)
        return false;
    if (test->is_soft)
        keep_crossing(test, ends, facing);
    else if ((to - from) * facing >= 0)
        close_part(&test->closed, part);
    return is_closed(&test->closed);
}

bool sconce_is_near_edge(const edge_tree *edges, point at, double reach) {
    edge_search search = {edges, box_grown(box_of_points(at, at), reach), 0};
    for (const edge *line; (line = sconce_next_edge(&search));)
        if (distance_to_segment(at, widened(line->a), widened(line->b)) <= reach)
            return true;
    return false;
}

/* `test` has its beam, which starts at `start` and runs along the unit vector `way`. */
static interval test_beam(beam_test *test, blocker_search search, point start, point way) {
    test->touched = false;
    test->closed.count = test->crossing_count = 0;
    const turn to_beam = {way.x, -way.y};
    for (const edge *line; (line = next_blocker(&search));)
        if (test_edge(test, turned(to_beam, difference(widened(line->a), start)),
                      turned(to_beam, difference(widened(line->b), start)), line->facing))
            return exactly(1);
    return has_path_across(test) ? exactly(1) : (interval){0, test->touched};
}

static interval hidden_from_lamp(const edge_tree *edges, shadow_source lamp, point target,
                                 double margin, double drift) {
    const point ray = difference(target, lamp.position);
    const double length = sqrt(ray.x * ray.x + ray.y * ray.y), bar = lamp.radius + drift;
    /* A blur moves the target aside. A shadow map's taps lie along a flat face, which may slant to
     * the ray, so they may be as far off in depth. */
    margin += lamp.spread * (length + margin);
    lamp.spread = 0;
    /* So near the source the rays run every way, and any edge there may cross them. */
    if (length < 2 * (margin + drift) || length * length < 2 * bar * margin)
        return (interval){0, sconce_is_near_edge(edges, lamp.position, length + margin + bar)};

    /* The sides touch the circle round the target, and the bar turns as the target moves. */
    const double turn_sine = margin / length;
    const double half_bar = bar * (1 + turn_sine) / (1 - bar * turn_sine / length);
    const double width = (margin + half_bar * turn_sine) / sqrt(1 - turn_sine * turn_sine);
    beam_test test;
    test.rays = (beam){length, around(0, half_bar), around(0, width)};
    test.seen = (beam){length, exactly(0), test.rays.at_target};
    test.is_soft = lamp.radius > 0;
    test.is_parallel = false;
    test.margin = margin;
    test.blur = drift + bar * turn_sine;
    blocker_search search = sconce_search_blockers(edges, lamp, box_of_points(target, target));
    search.edges.within = box_grown(search.edges.within, margin + drift);
    return test_beam(&test, search, lamp.position, (point){ray.x / length, ray.y / length});
}

/* A GPU has a sun's direction in binary32, and turns it with the camera. */
static const double DIRECTION_ERROR = 0x1p-21;

static interval hidden_from_sun(const edge_tree *edges, shadow_source sun, point target,
                                double margin) {
    beam_test test;
    test.is_soft = sun.spread > 0;
    test.is_parallel = true;
    test.slant = sun.spread += DIRECTION_ERROR;
    test.margin = test.blur = margin;
    /* Unless the shadows end sooner, the beam starts clear of every edge. */
    const world_box targets = box_grown(box_of_points(target, target), 2 * margin);
    const double length = sconce_depth_to_sun(edges, sun, targets);
    const interval at_target = around(0, sun.radius + margin * (1 + sun.spread));
    test.rays = (beam){length, padded(at_target, sun.spread * length), at_target};
    test.seen = (beam){length, at_target, at_target};
    return test_beam(&test, sconce_search_blockers(edges, sun, targets),
                     moved_along(target, sun.direction, -length), sun.direction);
}

static interval hidden_from(const edge_tree *edges, shadow_source source, point target,
                            double margin, double drift) {
    return is_parallel(source) ? hidden_from_sun(edges, source, target, margin + drift)
                               : hidden_from_lamp(edges, source, target, margin, drift);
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
