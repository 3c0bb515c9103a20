/* The rays from a source to the points round a target make a beam. This is its shape, and what one
 * edge does to it. Each lane has a beam of its own, and all is in the world. */
#ifndef SCONCE_LIGHT_BEAM_H
#define SCONCE_LIGHT_BEAM_H

#include "light/footprint.h"
#include "light/interval.h"

#include <float.h>

/* Any point within `margin` of `at`, lit by a source that is placed to within `drift`. Both are
 * above 0. A blur widens the margin by itself. */
typedef struct beam_target {
    real_point at;
    real margin, drift;
} beam_target;

/* In a beam's own space, x runs from the source to the target, and y across. Its sides are
 * straight. */
typedef struct beam {
    real_point start, way;
    real length, per_length;
    real at_source, at_target; /* half of its width */
    real seen_at_source;       /* the same for a hard source's rays, wherever that has drifted to */
    real margin;
    real blur;              /* how far along x a point of the source may lie */
    real_point least, most; /* the corners of a box that holds all of a lamp's rays */
    /* So near a lamp the rays run every way. Such a lane has only its `length`, `margin` and box.
     */
    real_test is_too_near;
    double slant; /* the most that a sun's rays have */
    bool is_soft, is_parallel;
} beam;

static inline void open_lamp_beam(const shadow_source *lamp, const beam_target *target,
                                  beam *rays) {
    const real_point start = at_every_lane(lamp->position), at = target->at;
    const real_point ray = {at.x - start.x, at.y - start.y};
    const real length = real_length(ray), drift = target->drift, bar = lamp->radius + drift;
    /* A blur moves the target aside. A shadow map's taps lie along a flat face, which may slant to
     * the ray, so they may be as far off in depth. */
    const real margin = target->margin + lamp->spread * (length + target->margin);
    const real_test is_too_near = either(is_less(length, 2.0 * (margin + drift)),
                                         is_less(length * length, 2.0 * bar * margin));
    const real per_length = choose(is_too_near, real_of(0), 1.0 / real_max(length, margin));
    /* The sides touch the circle round the target, and the bar turns as the target moves. */
    const real turn_sine = margin * per_length;
    const real half_bar = bar * (1.0 + turn_sine) / (1.0 - bar * turn_sine * per_length);
    const real spare = lamp->radius * 1.001 + (margin + drift);
    *rays = (beam){.start = start,
                   .way = {ray.x * per_length, ray.y * per_length},
                   .length = length,
                   .per_length = per_length,
                   .at_source = half_bar,
                   .at_target =
                       (margin + half_bar * turn_sine) / real_sqrt(1.0 - turn_sine * turn_sine),
                   .seen_at_source = real_of(0),
                   .margin = margin,
                   .blur = drift + bar * turn_sine,
                   .is_too_near = is_too_near,
                   .least = {real_min(start.x, at.x) - spare, real_min(start.y, at.y) - spare},
                   .most = {real_max(start.x, at.x) + spare, real_max(start.y, at.y) + spare},
                   .is_soft = lamp->radius > 0};
}

/* A GPU has a sun's direction in binary32, and turns it with the camera. */
static const double SUN_DIRECTION_ERROR = 0x1p-21;

static inline world_box box_round_sun_target(point at, double margin) {
    return box_grown(box_of_points(at, at), 2 * margin);
}

static inline void open_sun_beam(const edge_tree *edges, const shadow_source *sun,
                                 const beam_target *target, beam *rays) {
    const double slant = sun->spread + SUN_DIRECTION_ERROR;
    const real margin = target->margin + target->drift;
    /* Unless the shadows end sooner, the beam starts clear of every edge. */
    real length = real_of(0);
    FOR_LANES(lane) {
        const world_box targets =
            box_round_sun_target(point_in_lane(target->at, lane), lane_of(&margin, lane));
        set_lane(&length, lane, sconce_depth_to_sun(edges, *sun, targets));
    }
    const real at_target = sun->radius + margin * (1 + slant);
    *rays = (beam){.start = {target->at.x - length * sun->direction.x,
                             target->at.y - length * sun->direction.y},
                   .way = at_every_lane(sun->direction),
                   .length = length,
                   .per_length = 1.0 / length,
                   .at_source = at_target + slant * length,
                   .at_target = at_target,
                   .seen_at_source = at_target,
                   .margin = margin,
                   .blur = margin,
                   .is_too_near = in_every_lane(false),
                   .least = {real_of(-HUGE_VAL), real_of(-HUGE_VAL)},
                   .most = {real_of(HUGE_VAL), real_of(HUGE_VAL)},
                   .slant = slant,
                   .is_soft = sun->spread > 0,
                   .is_parallel = true};
}

static inline void open_beam(const edge_tree *edges, const shadow_source *source,
                             const beam_target *target, beam *rays) {
    if (is_parallel(*source))
        open_sun_beam(edges, source, target, rays);
    else
        open_lamp_beam(source, target, rays);
}

/* Finds every edge that comes near the first lane's beam, which is to `target`. */
static inline blocker_search search_beam(const edge_tree *edges, shadow_source source, point target,
                                         const beam *rays) {
    if (rays->is_parallel) {
        source.spread = rays->slant;
        return sconce_search_blockers(edges, source,
                                      box_round_sun_target(target, first_lane(rays->margin)));
    }
    const point normal = square_to(point_in_lane(rays->way, 0));
    const double half_width = greater(first_lane(rays->at_source), first_lane(rays->at_target));
    return (blocker_search){
        {edges, {point_in_lane(rays->least, 0), point_in_lane(rays->most, 0)}, 0},
        {normal, dot(normal, target),
         half_width + corridor_margin(size_of(target) + size_of(source.position))}};
}

/* --- An edge, in the beam's own space --- */

typedef struct segment {
    real_point a, b;
} segment;

REAL_INLINE real_point in_beam_space(const beam *rays, sconce_vec2 p) {
    const real x = (double)p.x - rays->start.x, y = (double)p.y - rays->start.y;
    return (real_point){x * rays->way.x + y * rays->way.y, y * rays->way.x - x * rays->way.y};
}

/* From 0 at a to 1 at b. */
REAL_INLINE real nearest_along(real_point p, segment line) {
    const real_point along = {line.b.x - line.a.x, line.b.y - line.a.y};
    const real squared = real_max(along.x * along.x + along.y * along.y, real_of(DBL_MIN));
    return real_clamp(((p.x - line.a.x) * along.x + (p.y - line.a.y) * along.y) / squared, 0, 1);
}

REAL_INLINE real distance_to_segment(real_point p, segment line) {
    const real t = nearest_along(p, line);
    return real_length((real_point){p.x - line.a.x - t * (line.b.x - line.a.x),
                                    p.y - line.a.y - t * (line.b.y - line.a.y)});
}

REAL_INLINE real_point end_cut_to(segment line, real_point end, real least, real most) {
    const real x = real_min(real_max(end.x, least), most), run = line.b.x - line.a.x;
    const real_test stays = either(is_equal(x, end.x), is_equal(run, real_of(0)));
    if (every_lane(stays))
        return end;
    return (real_point){x, choose(stays, end.y,
                                  line.a.y + (line.b.y - line.a.y) * (x - line.a.x) /
                                                 choose(stays, real_of(1), run))};
}

/* Whether some of it has an x from `least` to `most`. */
REAL_INLINE real_test spans(segment line, real least, real most) {
    return is_at_most(real_max(real_min(line.a.x, line.b.x), least),
                      real_min(real_max(line.a.x, line.b.x), most));
}

/* That part of it. An end that is not cut keeps its exact place. */
REAL_INLINE segment cut_to(segment line, real least, real most) {
    return (segment){end_cut_to(line, line.a, least, most), end_cut_to(line, line.b, least, most)};
}

REAL_INLINE real half_width_at(const beam *rays, real at_source, real x) {
    const real along = real_clamp(x * rays->per_length, 0, 1);
    return at_source * (1.0 - along) + rays->at_target * along;
}

/* 0 on one side of the beam and 1 on the other. */
REAL_INLINE real across(const beam *rays, real at_source, real_point p) {
    const real half_width = real_max(half_width_at(rays, at_source, p.x), real_of(DBL_MIN));
    return (p.y + half_width) / (2.0 * half_width);
}

REAL_INLINE real_test touches(const beam *rays, segment line, real least, real most) {
    const real_test is_there = spans(line, least, most);
    if (!any_lane(is_there))
        return is_there;
    line = cut_to(line, least, most);
    const real at_a = half_width_at(rays, rays->at_source, line.a.x),
               at_b = half_width_at(rays, rays->at_source, line.b.x);
    return but_not(is_there, either(both(is_less(at_a, line.a.y), is_less(at_b, line.b.y)),
                                    both(is_less(line.a.y, -at_a), is_less(line.b.y, -at_b))));
}

REAL_INLINE real_test may_face_source(const beam *rays, segment line, double facing) {
    const real run = line.b.x - line.a.x, rise = line.b.y - line.a.y;
    if (rays->is_parallel)
        return is_at_most(-rays->slant * real_abs(run), rise * facing);
    const real one_end = run * (-rays->at_source - line.a.y) + rise * line.a.x,
               other_end = run * (rays->at_source - line.a.y) + rise * line.a.x;
    return is_at_most(-rays->blur * real_abs(rise), real_max(one_end * facing, other_end * facing));
}

/* A hard source's rays all start at one point, or are all parallel. So its edges meet as they are
 * seen from there, and the drift counts only at the beam's sides. */
REAL_INLINE real place_across(const beam *rays, real_point p) {
    const real place = across(rays, rays->at_source, p);
    const real_test is_within = both(is_positive(place), is_less(place, real_of(1)));
    if (rays->is_soft || !any_lane(is_within))
        return place;
    return choose(is_within,
                  real_clamp(across(rays, rays->seen_at_source, p), DBL_EPSILON, 1 - DBL_EPSILON),
                  place);
}

/* What an edge does to a beam. */
typedef struct edge_in_beam {
    segment part;      /* of it that is surely between the source and the target */
    real from, to;     /* where that part's ends lie across the beam */
    real_test is_near; /* if not, it does nothing */
    real_test may_hide;
    real_test is_between; /* it has such a part, within the beam */
} edge_in_beam;

/* Only the `wanted` lanes count. False if the edge is near none of them. */
REAL_INLINE bool meet_edge(const beam *rays, const edge *given, real_test wanted,
                           edge_in_beam *met) {
    const world_box box = box_of_edge(given);
    const segment line = {in_beam_space(rays, given->a), in_beam_space(rays, given->b)};
    const real widest = real_max(rays->at_source, rays->at_target);
    met->is_near = both(both(both(is_at_most(real_of(box.low.x), rays->most.x),
                                  is_at_most(rays->least.x, real_of(box.high.x))),
                             both(is_at_most(real_of(box.low.y), rays->most.y),
                                  is_at_most(rays->least.y, real_of(box.high.y)))),
                        both(wanted, both(is_at_most(real_min(line.a.y, line.b.y), widest),
                                          is_at_most(-widest, real_max(line.a.y, line.b.y)))));
    if (!any_lane(met->is_near))
        return false;
    const real zero = real_of(0);
    const bool may_reach_target =
        any_lane(is_at_most(rays->length - 2.0 * rays->at_target, real_max(line.a.x, line.b.x)));
    const real gap = may_reach_target ? distance_to_segment((real_point){rays->length, zero}, line)
                                      : real_of(HUGE_VAL);
    /* A lamp's rays end in a disc round the target, and a sun's in a bar that is as deep. */
    const real beyond = rays->is_parallel ? rays->margin : zero;
    const real short_by = rays->is_parallel
                              ? rays->margin
                              : choose(is_at_most(gap, rays->at_target), rays->margin, zero);
    met->is_near =
        both(met->is_near, either(either(is_at_most(gap, rays->margin),
                                         touches(rays, line, zero, rays->length + beyond)),
                                  touches(rays, line, -rays->blur, zero)));
    if (!any_lane(met->is_near))
        return false;
    met->may_hide = both(met->is_near, may_face_source(rays, line, given->facing));
    met->part = cut_to(line, rays->blur, rays->length - short_by);
    met->from = place_across(rays, met->part.a);
    met->to = place_across(rays, met->part.b);
    met->is_between = both(both(met->is_near, spans(line, rays->blur, rays->length - short_by)),
                           both(is_at_most(real_min(met->from, met->to), real_of(1)),
                                is_at_most(zero, real_max(met->from, met->to))));
    return true;
}

#endif
