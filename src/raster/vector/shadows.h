/* Shadows by rows. An edge's test is the signs of three functions that are linear along a row, so
 * it hides one interval. They are linear along a soft source too, so there it hides one run of
 * bits. Whatever is too near a change of sign to call goes to the plain test. docs/kernels.md has
 * the bounds. */
#ifndef SCONCE_RASTER_VECTOR_SHADOWS_H
#define SCONCE_RASTER_VECTOR_SHADOWS_H

#include "raster/vector/reals.h"

#include "core/elementary.h"
#include "raster/kernels.h"

/* Of a side, relative to the product of a length and a coordinate. */
static const double SIDE_ERROR = 0x1p-44;

/* Which of a light's source points are blocked, at each pixel of a box. */
typedef struct shadow_map {
    const prepared_frame *prepared;
    shadow_source source;
    pixel_box box; /* whole vectors wide */
    uint64_t *blocked;
    point origin, per_x, per_y; /* the target of pixel (0, 0), and its steps */
    double magnitude;           /* of every coordinate that goes into a target */
    light_workspace *workspace;
} shadow_map;

INLINE uint64_t *blocked_at(const shadow_map *map, int32_t x, int32_t y) {
    return map->blocked + (y - map->box.top) * (map->box.right - map->box.left) + x - map->box.left;
}

INLINE point target_at(const shadow_map *map, int32_t x, int32_t y) {
    return shadow_target(&map->prepared->eye, light_point(map->prepared, x, y));
}

static void block_plainly(const shadow_map *map, const edge *line, int32_t left, int32_t right,
                          int32_t y) {
    for (int32_t x = left; x < right; x++) {
        *blocked_at(map, x, y) |= sconce_blocked_points(line, map->source, target_at(map, x, y));
        map->workspace->redone_shadow_pixels++;
    }
}

/* --- Along the source --- */

INLINE real_bits all_if_negative(real value) {
    return -(bits_of_real(value) >> 63);
}

/* A bit for each source point at which middle + t * slope is negative, with t from -1 to 1. Lowers
 * `clearance` to the least size that it has at any of them. */
INLINE real_bits negative_points(real middle, real slope, real *clearance) {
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

INLINE real cross(real_point a, real_point b) {
    return a.x * b.y - a.y * b.x;
}

INLINE real_point offset_to(real_point to, point from) {
    return (real_point){to.x - from.x, to.y - from.y};
}

INLINE real_point real_point_of(point to, point from) {
    return (real_point){real_of(to.x - from.x), real_of(to.y - from.y)};
}

/* target_at, step for step: near the source, its last bits would turn the bar. */
INLINE real_point targets_from(const shadow_map *map, int32_t x, int32_t y) {
    const view *eye = &map->prepared->eye;
    const turn by = reversed(eye->to_screen);
    const real dx =
        (counting_reals(x) + 0.5) * map->prepared->light_pixel.x + NUDGE_X - eye->offset.x;
    const double dy = light_point(map->prepared, 0, y).y + NUDGE_Y - eye->offset.y;
    return (real_point){eye->position.x + (dx * by.cosine - dy * by.sine) / eye->zoom,
                        eye->position.y + (dx * by.sine + dy * by.cosine) / eye->zoom};
}

INLINE bool is_all_blocked(const uint64_t *blocked) {
    uint64_t all = UINT64_MAX;
    for (int32_t lane = 0; lane < REAL_LANES; lane++)
        all &= blocked[lane];
    return all == UINT64_MAX;
}

static void block_softly(const shadow_map *map, const edge *line, double error, int32_t left,
                         int32_t right, int32_t y) {
    const point o = map->source.position, a = widened(line->a), b = widened(line->b);
    const real_point along = real_point_of(b, a);
    for (int32_t x = left & -REAL_LANES; left < right && x < right; x += REAL_LANES) {
        uint64_t *blocked = blocked_at(map, x, y);
        if (is_all_blocked(blocked))
            continue;
        const real_point s = targets_from(map, x, y), ray = offset_to(s, o);
        const real length = real_sqrt(ray.x * ray.x + ray.y * ray.y);
        const real reach = map->source.radius / real_max(length, real_of(0x1p-900));
        const real_point bar = {-ray.y * reach, ray.x * reach};
        const real target_side = cross(along, offset_to(s, a));
        real clearance = real_abs(target_side);
        const real_bits source_negative =
            negative_points(real_of(side(a, b, o)), cross(along, bar), &clearance);
        real_bits bits = (source_negative ^ all_if_negative(target_side)) &
                         (negative_points(cross(ray, real_point_of(a, o)),
                                          cross(bar, offset_to(s, a)), &clearance) ^
                          negative_points(cross(ray, real_point_of(b, o)),
                                          cross(bar, offset_to(s, b)), &clearance));
        if (line->facing)
            bits &= line->facing < 0 ? source_negative : ~source_negative;
        if (vd_any_at_most((vd)clearance, vd_all(error))) {
            block_plainly(map, line, x, x + REAL_LANES, y);
            continue;
        }
        for (int32_t lane = 0; lane < REAL_LANES; lane++)
            blocked[lane] |= bits[lane];
    }
}

/* --- Along a row --- */

/* A function of the pixel: at_origin + per_x * x + per_y * y. */
typedef struct plane {
    double at_origin, per_x, per_y, x_per_unit;
} plane;

/* sign * side(from, to, target) */
INLINE plane plane_of(const shadow_map *map, point from, point to, double sign) {
    const point along = {sign * (to.x - from.x), sign * (to.y - from.y)};
    const double per_x = side((point){0, 0}, along, map->per_x);
    return (plane){sign * side(from, to, map->origin), per_x,
                   side((point){0, 0}, along, map->per_y), per_x == 0 ? 0 : 1 / per_x};
}

/* The pixels of one row's `part` at which each plane is above `sign` times its own margin. */
INLINE pixel_box part_above(const plane planes[3], const double margins[3], double sign,
                            pixel_box part) {
    double left = part.left, right = part.right;
    for (int32_t i = 0; i < 3; i++) {
        const double lack = sign * margins[i] - (planes[i].at_origin + planes[i].per_y * part.top);
        if (planes[i].per_x > 0)
            left = greater(left, lack * planes[i].x_per_unit);
        else if (planes[i].per_x < 0)
            right = lesser(right, lack * planes[i].x_per_unit);
        else if (lack > 0)
            right = left;
    }
    return (pixel_box){first_centre_from(left + 0.5, part.left, part.right), part.top,
                       first_centre_from(right + 0.5, part.left, part.right), part.bottom};
}

INLINE double highest_in(const plane *f, pixel_box box) {
    return f->at_origin + f->per_x * (f->per_x > 0 ? box.right : box.left) +
           f->per_y * (f->per_y > 0 ? box.bottom : box.top);
}

/* No target of the box is further from p. */
INLINE double furthest_from(const shadow_map *map, point p, pixel_box box) {
    double most = 0;
    for (int32_t corner = 0; corner < 4; corner++) {
        const double x = corner & 1 ? box.right : box.left, y = corner & 2 ? box.bottom : box.top;
        const double dx = map->origin.x + x * map->per_x.x + y * map->per_y.x - p.x;
        const double dy = map->origin.y + x * map->per_x.y + y * map->per_y.y - p.y;
        most = greater(most, dx * dx + dy * dy);
    }
    return sqrt(most);
}

/* How far each of an edge's planes may be from that of any point of the source, within `box`. */
INLINE void find_margins(const shadow_map *map, const edge *line, double error, pixel_box box,
                         double margins[3]) {
    const double radius = map->source.radius;
    margins[0] = error;
    margins[1] = error + (radius > 0 ? radius * furthest_from(map, widened(line->a), box) : 0);
    margins[2] = error + (radius > 0 ? radius * furthest_from(map, widened(line->b), box) : 0);
}

INLINE void block_doubtful(const shadow_map *map, const edge *line, double error, int32_t left,
                           int32_t right, int32_t y) {
    if (left < right && map->source.radius > 0)
        block_softly(map, line, error, left, right, y);
    else if (left < right)
        block_plainly(map, line, left, right, y);
}

/* For source points whose side of the edge has this sign. `is_whole` if all have it. */
static void cast_one_way(const shadow_map *map, const edge *line, double error, double sign,
                         bool is_whole) {
    const point o = map->source.position, a = widened(line->a), b = widened(line->b);
    const plane planes[3] = {plane_of(map, a, b, -sign), plane_of(map, o, a, sign),
                             plane_of(map, o, b, -sign)};
    double box_margins[3];
    find_margins(map, line, error, map->box, box_margins);
    for (int32_t i = 0; i < 3; i++)
        if (highest_in(&planes[i], map->box) < -box_margins[i])
            return;
    for (int32_t y = map->box.top; y < map->box.bottom; y++) {
        pixel_box maybe = part_above(planes, box_margins, -1,
                                     (pixel_box){map->box.left, y, map->box.right, y + 1});
        if (box_is_empty(maybe))
            continue;
        double margins[3];
        find_margins(map, line, error, maybe, margins);
        if (map->source.radius > 0)
            maybe = part_above(planes, margins, -1, maybe);
        pixel_box sure = is_whole ? part_above(planes, margins, 1, maybe) : (pixel_box){0};
        if (box_is_empty(sure))
            sure.left = sure.right = maybe.right;
        else
            memset(blocked_at(map, sure.left, y), 0xff, sizeof(uint64_t) * (size_t)box_area(sure));
        block_doubtful(map, line, error, maybe.left, sure.left, y);
        block_doubtful(map, line, error, sure.right, maybe.right, y);
    }
}

static void cast_shadow(const shadow_map *map, const edge *line) {
    const point o = map->source.position, a = widened(line->a), b = widened(line->b);
    const double radius = map->source.radius, length = size_of(difference(b, a));
    const double lengths = length + size_of(difference(a, o)) + size_of(difference(b, o)) + radius;
    const double error = SIDE_ERROR * lengths * (map->magnitude + lengths);
    const double source_side = side(a, b, o), spread = radius > 0 ? radius * length + error : 0;
    for (int32_t sign = -1; sign <= 1; sign += 2)
        if (sign * line->facing >= 0 && sign * source_side > -spread)
            cast_one_way(map, line, error, sign, sign * source_side > spread);
}

/* The box lies within one strip. */
static shadow_map draw_shadow_map(const prepared_frame *prepared, shadow_source source,
                                  pixel_box box, light_workspace *workspace) {
    const view *eye = &prepared->eye;
    const turn to_world_axes = reversed(eye->to_screen);
    box.left &= -REAL_LANES;
    box.right = (box.right + REAL_LANES - 1) & -REAL_LANES;
    shadow_map map = {
        .prepared = prepared,
        .source = source,
        .box = box,
        .blocked = workspace->blocked,
        .per_x = turned(to_world_axes, (point){prepared->light_pixel.x / eye->zoom, 0}),
        .per_y = turned(to_world_axes, (point){0, prepared->light_pixel.y / eye->zoom}),
        .workspace = workspace};
    map.origin = target_at(&map, 0, 0);
    map.magnitude =
        size_of(eye->position) + size_of(source.position) +
        (size_of(eye->offset) + size_of(light_point(prepared, box.right, box.bottom))) / eye->zoom;
    memset(map.blocked, 0, sizeof(uint64_t) * (size_t)box_area(box));
    edge_search search = {&prepared->edges, sconce_shadow_reach(prepared, source, box), 0};
    for (const edge *line; (line = sconce_next_edge(&search));)
        cast_shadow(&map, line);
    return map;
}

/* The share of the source that is hidden, from pixel x on. */
INLINE real hidden_at(const shadow_map *map, int32_t x, int32_t y) {
    real_bits count;
    memcpy(&count, blocked_at(map, x, y), sizeof count);
    if (map->source.radius == 0)
        return real_of_bits(count & bits_of_real(real_of(1)));
    count -= count >> 1 & 0x5555555555555555;
    count = (count & 0x3333333333333333) + (count >> 2 & 0x3333333333333333);
    count = (count + (count >> 4)) & 0x0f0f0f0f0f0f0f0f;
    for (uint32_t shift = 8; shift < 64; shift *= 2)
        count += count >> shift;
    return (real_of_bits((count & 127) | bits_of_real(real_of(ROUNDER))) - ROUNDER) *
           (1.0 / SOURCE_POINTS);
}

#endif
