/* A light's shadows over a box of pixels, drawn an edge at a time. It needs vectors.
 *
 * An edge hides a pixel when three `side`s have the right signs, or four if its shadow has an end.
 * Each is linear in the pixel's x, so in one row the edge hides one interval, and that is filled
 * without testing its pixels.
 *
 * It is exact because it finds two intervals. In the inner one every side is further from 0 than
 * side_error, so the plain test would agree; outside the outer one, some side surely fails. The few
 * pixels between them are tested one by one. For a soft source the gap widens by the most that a
 * side can differ between its rays, and so holds the penumbra. */
#ifndef SCONCE_LIGHT_SHADOW_MAP_H
#define SCONCE_LIGHT_SHADOW_MAP_H

#include "light/scratch.h"
#include "light/shadow_outline.h"
#include "light/soft_shadow.h"
#include "light/surroundings.h"

/* How many of a light's source points are hidden, at each pixel of a box. */
typedef struct shadow_map {
    const light_surroundings *around;
    shadow_source source;
    pixel_box box; /* whole vectors wide */
    uint8_t *hidden;
    uint64_t *blocked; /* a bit for each hidden point of a soft source; NULL for a hard one */
    target_grid grid;
    double magnitude; /* bounds every coordinate that goes into a target */
    double reach;     /* no target is further from a lamp, or from an edge's bounds */
    light_scratch *scratch;
} shadow_map;

INLINE int32_t map_index(const shadow_map *map, int32_t x, int32_t y) {
    return (y - map->box.top) * (map->box.right - map->box.left) + x - map->box.left;
}

INLINE uint8_t *hidden_at(const shadow_map *map, int32_t x, int32_t y) {
    return map->hidden + map_index(map, x, y);
}

INLINE vi hidden_points(const shadow_map *map, int32_t x, int32_t y) {
    return vi_load_bytes(hidden_at(map, x, y));
}

INLINE uint64_t *blocked_at(const shadow_map *map, int32_t x, int32_t y) {
    return map->blocked + map_index(map, x, y);
}

static void block_plainly(const shadow_map *map, const edge *line, int32_t left, int32_t right,
                          int32_t y) {
    for (int32_t x = left; x < right; x++) {
        const uint64_t points =
            sconce_blocked_points(line, map->source, shadow_target_of_pixel(map->around, x, y));
        if (map->blocked)
            *blocked_at(map, x, y) |= points;
        else if (points)
            *hidden_at(map, x, y) = SOURCE_POINTS;
        map->scratch->plain_shadow_tests++;
    }
}

/* --- The penumbra --- */

/* shadow_target_of_pixel, step for step. Near the source, even its last bits turn the bar. */
INLINE real_point targets_from(const shadow_map *map, int32_t x, int32_t y) {
    const view *eye = &map->around->eye;
    const turn by = reversed(eye->to_screen);
    const real dx = (counting_reals(x) + 0.5) * map->around->pixel.x + NUDGE_X - eye->offset.x;
    const double dy = centre_of_pixel(map->around->pixel, 0, y).y + NUDGE_Y - eye->offset.y;
    return (real_point){eye->position.x + (dx * by.cosine - dy * by.sine) / eye->zoom,
                        eye->position.y + (dx * by.sine + dy * by.cosine) / eye->zoom};
}

INLINE bool is_settled(const shadow_map *map, int32_t x, int32_t y) {
    uint64_t all = UINT64_MAX;
    for (int32_t lane = 0; lane < REAL_LANES; lane++)
        all &= hidden_at(map, x, y)[lane] ? UINT64_MAX : blocked_at(map, x, y)[lane];
    return all == UINT64_MAX;
}

static void block_softly(const shadow_map *map, const edge *line, double error, int32_t left,
                         int32_t right, int32_t y) {
    for (int32_t x = left & -REAL_LANES; left < right && x < right; x += REAL_LANES) {
        uint64_t *blocked = blocked_at(map, x, y);
        if (is_settled(map, x, y))
            continue;
        real clearance;
        const real_bits bits =
            blocked_by_signs(line, map->source, targets_from(map, x, y), &clearance);
        if (vd_any_at_most((vd)clearance, vd_all(error))) {
            block_plainly(map, line, x, x + REAL_LANES, y);
            continue;
        }
        for (int32_t lane = 0; lane < REAL_LANES; lane++)
            blocked[lane] |= bits[lane];
    }
}

/* --- Along a row --- */

/* From `left` up to `right`, in each of a vector of rows. */
typedef struct row_parts {
    real y, left, right;
} row_parts;

/* The pixels of each part at which each plane is above `sign` times its own margin. */
INLINE row_parts parts_above(const edge_shadow *shadow, const real margins[MOST_PLANES],
                             double sign, row_parts within) {
    const plane *planes = shadow->planes;
    real left = within.left, right = within.right;
#pragma GCC unroll 4
    for (int32_t i = 0; i < MOST_PLANES; i++) {
        if (i == shadow->plane_count)
            break;
        const real lack = sign * margins[i] - (planes[i].at_origin + planes[i].per_y * within.y);
        if (planes[i].per_x > 0)
            left = real_max(left, lack * planes[i].x_per_unit);
        else if (planes[i].per_x < 0)
            right = real_min(right, lack * planes[i].x_per_unit);
        else
            right = choose(is_less(real_of(0), lack), within.left, right);
    }
    left = -real_floor(-real_min(left, within.right));
    return (row_parts){within.y, left, real_max(-real_floor(-right), left)};
}

/* No target of these parts is further from p. */
INLINE real furthest_from(const shadow_map *map, point p, row_parts parts) {
    const real_point start = {map->grid.origin.x - p.x + parts.y * map->grid.per_y.x,
                              map->grid.origin.y - p.y + parts.y * map->grid.per_y.y};
    const real_point left = {start.x + parts.left * map->grid.per_x.x,
                             start.y + parts.left * map->grid.per_x.y};
    const real_point right = {start.x + parts.right * map->grid.per_x.x,
                              start.y + parts.right * map->grid.per_x.y};
    return real_sqrt(
        real_max(left.x * left.x + left.y * left.y, right.x * right.x + right.y * right.y));
}

INLINE void find_soft_margins(const shadow_map *map, const edge_shadow *shadow, row_parts parts,
                              real margins[MOST_PLANES]) {
    const real from_end[MOST_PLANES] = {
        [BESIDE_A] = furthest_from(map, widened(shadow->line->a), parts),
        [BESIDE_B] = furthest_from(map, widened(shadow->line->b), parts)};
    const real from_lamp =
        map->source.spread > 0 ? furthest_from(map, map->source.position, parts) : real_of(0);
#pragma GCC unroll 4
    for (int32_t i = 0; i < MOST_PLANES; i++) {
        const plane_margin *margin = &shadow->margins[i];
        margins[i] = shadow->error + margin->fixed + margin->per_end * from_end[i] +
                     margin->per_lamp * from_lamp;
    }
}

/* Narrows `maybe` to where any of the source may be hidden, and returns where all surely is. */
INLINE row_parts find_shadow(const shadow_map *map, const edge_shadow *shadow, row_parts *maybe) {
    const real error = real_of(shadow->error);
    real margins[MOST_PLANES] = {error, error, error, error};
    /* A soft source's margins depend on how wide the part is, so a second round narrows it. */
    for (int32_t round = 0; round < (map->blocked ? 2 : 1); round++) {
        if (map->blocked)
            find_soft_margins(map, shadow, *maybe, margins);
        *maybe = parts_above(shadow, margins, -1, *maybe);
    }
    return shadow->is_whole ? parts_above(shadow, margins, 1, *maybe)
                            : (row_parts){maybe->y, maybe->left, maybe->left};
}

INLINE void block_doubtful(const shadow_map *map, const edge_shadow *shadow, int32_t left,
                           int32_t right, int32_t y) {
    if (left < right && map->blocked)
        block_softly(map, shadow->line, shadow->error, left, right, y);
    else if (left < right)
        block_plainly(map, shadow->line, left, right, y);
}

static void draw_shadow(const shadow_map *map, const edge_shadow *shadow) {
    const pixel_box box = map->box;
    uint8_t *const hidden = map->hidden;
    int32_t ends[4][STRIP_ROWS];
    uint32_t sure_rows = 0, doubtful_rows = 0;
    for (int32_t row = 0; box.top + row < box.bottom; row += REAL_LANES) {
        row_parts maybe = {counting_reals(box.top + row), real_of(box.left), real_of(box.right)};
        const row_parts sure = find_shadow(map, shadow, &maybe);
        const real parts[4] = {maybe.left, sure.left, sure.right, maybe.right};
        for (int32_t i = 0; i < 4; i++)
            store_words((uint8_t *)(ends[i] + row), REAL_LANES, truncated(parts[i]));
        sure_rows |= lanes_passing(is_less(sure.left, sure.right)) << row;
        doubtful_rows |= lanes_passing(is_less(sure.right - sure.left, maybe.right - maybe.left))
                         << row;
    }
    const uint32_t in_box = UINT32_MAX >> (STRIP_ROWS - (box.bottom - box.top));
    for (uint32_t rows = sure_rows & in_box; rows; rows &= rows - 1) {
        const int32_t row = __builtin_ctz(rows);
        fill_bytes(hidden + row * (box.right - box.left) + ends[1][row] - box.left,
                   ends[2][row] - ends[1][row], SOURCE_POINTS);
    }
    for (uint32_t rows = doubtful_rows & in_box; rows; rows &= rows - 1) {
        const int32_t row = __builtin_ctz(rows);
        block_doubtful(map, shadow, ends[0][row], ends[1][row], box.top + row);
        block_doubtful(map, shadow, ends[2][row], ends[3][row], box.top + row);
    }
}

static void cast_shadow(const shadow_map *map, const edge *line) {
    const bool from_sun = is_parallel(map->source);
    const double length = size_of(difference(widened(line->b), widened(line->a)));
    edge_shadow shadow;
    shadow.line = line;
    shadow.error = side_error(line, map->source, map->magnitude);
    /* How far from the middle ray's the source's side of the edge can be, for any other ray. */
    const double width = from_sun ? map->source.spread : map->source.radius;
    const double doubt = width > 0 ? width * length + shadow.error : 0;
    const double source_side = source_side_of(line, map->source);
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        if (sign * line->facing < 0 || sign * source_side <= -doubt)
            continue;
        shadow.is_whole = sign * source_side > doubt;
        if (from_sun)
            outline_from_sun(&map->grid, &map->source, sign, &shadow);
        else
            outline_from_lamp(&map->grid, &map->source, sign, &shadow);
        if (may_reach_box(&shadow, map->box, map->reach + length))
            draw_shadow(map, &shadow);
    }
}

/* Gives each pixel that is not wholly hidden the count of its blocked points. */
static void count_blocked(const shadow_map *map) {
    for (int32_t i = 0, end = (int32_t)box_area(map->box); i < end; i++)
        if (map->blocked[i] && !map->hidden[i])
            map->hidden[i] = (uint8_t)__builtin_popcountll(map->blocked[i]);
}

/* The box lies within one strip. */
static inline shadow_map draw_shadow_map(const light_surroundings *around, shadow_source source,
                                         pixel_box box, light_scratch *scratch) {
    const view *eye = &around->eye;
    const turn to_world_axes = reversed(eye->to_screen);
    box.left &= -LANES;
    box.right = (box.right + LANES - 1) & -LANES;
    const size_t area = (size_t)box_area(box);
    uint64_t *const words = scratch->shadow_map;
    shadow_map map = {.around = around,
                      .source = source,
                      .box = box,
                      .hidden = memset(words + area, 0, area),
                      .blocked = is_soft(source) ? memset(words, 0, area * sizeof *words) : NULL,
                      .grid.per_x = turned(to_world_axes, (point){around->pixel.x / eye->zoom, 0}),
                      .grid.per_y = turned(to_world_axes, (point){0, around->pixel.y / eye->zoom}),
                      .scratch = scratch};
    map.grid.origin = shadow_target_of_pixel(around, 0, 0);
    map.magnitude =
        size_of(eye->position) + size_of(source.position) +
        (size_of(eye->offset) + size_of(centre_of_pixel(around->pixel, box.right, box.bottom))) /
            eye->zoom;
    blocker_search search = blockers_of_pixels(around, source, box);
    map.reach = size_of(difference(search.edges.within.high, search.edges.within.low));
    for (const edge *line; (line = next_blocker(&search));)
        cast_shadow(&map, line);
    if (map.blocked)
        count_blocked(&map);
    return map;
}

#endif
