/* Which of a soft source's 64 rays an edge blocks, without testing each of them.
 *
 * The plain test takes the signs of four `side`s, and each of those is linear across the source. So
 * it is negative for one run of the rays, which is a word of bits, and the test can be made on
 * whole words. */
#ifndef SCONCE_LIGHT_SOFT_SHADOW_H
#define SCONCE_LIGHT_SOFT_SHADOW_H

#include "core/elementary.h"
#include "light/shadow.h"

/* A side of the edge that is further than this from 0 has the same sign however it is rounded: it
 * is some hundred times the rounding. `magnitude` bounds the coordinates that go into a lamp's
 * position and the target. */
static inline double side_error(const edge *line, shadow_source source, double magnitude) {
    const point o = source.position, a = widened(line->a), b = widened(line->b);
    const double length = size_of(difference(b, a));
    if (is_parallel(source))
        return 0x1p-44 * (length + 1) *
               (magnitude + size_of(a) + size_of(b) + source.radius + source.length);
    const double lengths =
        length + size_of(difference(a, o)) + size_of(difference(b, o)) + source.radius;
    return 0x1p-44 * lengths * (magnitude + lengths);
}

REAL_INLINE real_bits all_if_negative(real value) {
    return -(bits_of_real(value) >> 63);
}

/* A bit for each ray at which middle + t * slope is negative, with t from -1 to 1. Lowers
 * `clearance` to the nearest that this comes to 0 at any of the rays, or to less. */
REAL_INLINE real_bits negative_points(real middle, real slope, real *clearance) {
    /* At most pixels of a penumbra, only one of the sides changes its sign among the rays. */
    const real least = real_abs(middle) - real_abs(slope);
    if (!lanes_passing(is_at_most(least, real_of(0)))) {
        *clearance = real_min(*clearance, least);
        return all_if_negative(middle);
    }
    const real crossing = (1.0 - middle / slope) * (SOURCE_POINTS / 2.0) - 0.5;
    const real k = choose(is_less(real_of(-1), crossing),
                          real_min(crossing, real_of(SOURCE_POINTS - 0.5)), real_of(-1));
    const real nearest = real_clamp(real_floor(k + 0.5), 0, SOURCE_POINTS - 1);
    const real t = (2.0 * nearest + 1.0) * (1.0 / SOURCE_POINTS) - 1.0;
    *clearance = real_min(*clearance, real_abs(middle + t * slope));
    /* Two shifts, since one of 64 is undefined. */
    const real_bits count = bits_of_real(real_floor(k) + (1 + ROUNDER)) & 127;
    const real_bits one = (real_bits){0} + 1;
    return ((one << (count >> 1) << (count - (count >> 1))) - 1) ^ all_if_negative(slope);
}

REAL_INLINE real cross(real_point a, real_point b) {
    return a.x * b.y - a.y * b.x;
}

REAL_INLINE real_point offset_to(real_point to, point from) {
    return (real_point){to.x - from.x, to.y - from.y};
}

REAL_INLINE real_point real_point_of(point to, point from) {
    return (real_point){real_of(to.x - from.x), real_of(to.y - from.y)};
}

/* For each of the plain test's sides, the rays at which it is negative. */
typedef struct negative_sides {
    real_bits source, target, a, b;
} negative_sides;

REAL_INLINE negative_sides sides_from_lamp(const edge *line, shadow_source lamp, real_point s,
                                           real *clearance) {
    const point o = lamp.position, a = widened(line->a), b = widened(line->b);
    const real_point along = real_point_of(b, a), ray = offset_to(s, o);
    const real_point to_a = real_point_of(a, o), to_b = real_point_of(b, o);
    const real reach =
        lamp.radius > 0
            ? lamp.radius / real_max(real_sqrt(ray.x * ray.x + ray.y * ray.y), real_of(0x1p-900))
            : real_of(0);
    /* The outermost ray starts `bar` from the lamp's middle, and ends `sweep` from the target. */
    const real_point bar = {-ray.y * reach, ray.x * reach};
    const real_point sweep = {-ray.y * lamp.spread, ray.x * lamp.spread};
    const real target_side = cross(along, offset_to(s, a));
    negative_sides found = {.target = all_if_negative(target_side)};
    if (lamp.spread > 0)
        found.target = negative_points(target_side, cross(along, sweep), clearance);
    else
        *clearance = real_abs(target_side);
    found.source = negative_points(real_of(side(a, b, o)), cross(along, bar), clearance);
    found.a = negative_points(cross(ray, to_a), cross(bar, offset_to(s, a)) + cross(sweep, to_a),
                              clearance);
    found.b = negative_points(cross(ray, to_b), cross(bar, offset_to(s, b)) + cross(sweep, to_b),
                              clearance);
    return found;
}

/* For one end of an edge, from which the target lies at `offset`. */
REAL_INLINE real_bits end_from_sun(shadow_source sun, real_point offset, real *clearance) {
    const point way = sun.direction;
    return negative_points(offset.x * way.y - offset.y * way.x,
                           -sun.radius - sun.spread * (offset.x * way.x + offset.y * way.y),
                           clearance);
}

REAL_INLINE negative_sides sides_from_sun(const edge *line, shadow_source sun, real_point s,
                                          real *clearance) {
    const point a = widened(line->a), b = widened(line->b);
    const double slant = dot(difference(b, a), sun.direction);
    const real target_side = cross(real_point_of(b, a), offset_to(s, a));
    const double target_slope = sun.radius * slant;
    real source_side = real_of(source_side_of(line, sun));
    double source_slope = sun.spread * slant;
    if (sun.length > 0) { /* each ray starts at a point, as a lamp's does */
        source_side = target_side + sun.length * source_side;
        source_slope = target_slope + sun.length * source_slope;
    }
    negative_sides found;
    found.source = negative_points(source_side, real_of(source_slope), clearance);
    found.target = negative_points(target_side, real_of(target_slope), clearance);
    found.a = end_from_sun(sun, offset_to(s, a), clearance);
    found.b = end_from_sun(sun, offset_to(s, b), clearance);
    return found;
}

/* sconce_blocked_points for the target s, provided that `clearance` comes out above side_error. */
REAL_INLINE real_bits blocked_by_signs(const edge *line, shadow_source source, real_point s,
                                       real *clearance) {
    *clearance = real_of(HUGE_VAL);
    const negative_sides negative = is_parallel(source)
                                        ? sides_from_sun(line, source, s, clearance)
                                        : sides_from_lamp(line, source, s, clearance);
    const real_bits bits = (negative.source ^ negative.target) & (negative.a ^ negative.b);
    if (line->facing)
        return bits & (line->facing < 0 ? negative.source : ~negative.source);
    return bits;
}

#endif
