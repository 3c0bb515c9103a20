/* Which of a soft source's 64 points an edge blocks, without testing each of them.
 *
 * The plain test takes the signs of four `side`s. Three of them depend on the source's point, and
 * each of those is linear along the source. So it is negative for one run of the points, which is
 * a word of bits, and the test can be made on whole words. */
#ifndef SCONCE_LIGHT_SOFT_SHADOW_H
#define SCONCE_LIGHT_SOFT_SHADOW_H

#include "core/elementary.h"
#include "light/shadow.h"

/* The sum of the lengths that go into an edge's sides. */
static inline double lengths_around(const edge *line, shadow_source source) {
    const point o = source.position, a = widened(line->a), b = widened(line->b);
    return size_of(difference(b, a)) + size_of(difference(a, o)) + size_of(difference(b, o)) +
           source.radius;
}

/* A side that is further than this from 0 has the same sign however it is rounded: it is some
 * hundred times the rounding. `magnitude` bounds the coordinates that go into the source and the
 * target. */
static inline double side_error(double lengths, double magnitude) {
    return 0x1p-44 * lengths * (magnitude + lengths);
}

REAL_INLINE real_bits all_if_negative(real value) {
    return -(bits_of_real(value) >> 63);
}

/* A bit for each source point at which middle + t * slope is negative, with t from -1 to 1. Lowers
 * `clearance` to the nearest that this comes to 0 at any of the points. */
REAL_INLINE real_bits negative_points(real middle, real slope, real *clearance) {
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

/* sconce_blocked_points for the target s, provided that `clearance` comes out above side_error. */
REAL_INLINE real_bits blocked_by_signs(const edge *line, shadow_source source, real_point s,
                                       real *clearance) {
    const point o = source.position, a = widened(line->a), b = widened(line->b);
    const real_point along = real_point_of(b, a), ray = offset_to(s, o);
    const real length = real_sqrt(ray.x * ray.x + ray.y * ray.y);
    const real reach = source.radius / real_max(length, real_of(0x1p-900));
    const real_point bar = {-ray.y * reach, ray.x * reach};
    const real target_side = cross(along, offset_to(s, a));
    *clearance = real_abs(target_side);
    const real_bits source_negative =
        negative_points(real_of(side(a, b, o)), cross(along, bar), clearance);
    const real_bits a_negative =
        negative_points(cross(ray, real_point_of(a, o)), cross(bar, offset_to(s, a)), clearance);
    const real_bits b_negative =
        negative_points(cross(ray, real_point_of(b, o)), cross(bar, offset_to(s, b)), clearance);
    const real_bits bits =
        (source_negative ^ all_if_negative(target_side)) & (a_negative ^ b_negative);
    if (line->facing)
        return bits & (line->facing < 0 ? source_negative : ~source_negative);
    return bits;
}

#endif
