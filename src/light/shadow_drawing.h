/* Draws a shadow map an edge at a time.
 *
 * The interval that an edge surely hides in a row is not even filled. It adds 1 to a byte at its
 * left end, and takes 1 from a byte at its right end. A running sum along x then counts the
 * intervals over each pixel, for all the rows at once. The pixels in doubt wait until after that,
 * since most of them lie in some other edge's umbra. */
#ifndef SCONCE_LIGHT_SHADOW_DRAWING_H
#define SCONCE_LIGHT_SHADOW_DRAWING_H

#include "light/scratch.h"
#include "light/shadow_doubts.h"
#include "light/shadow_rows.h"

#include <stdlib.h>

/* The bytes at one x: one for each row. */
enum { STEP_VECTORS = (STRIP_ROWS + sizeof(vi) - 1) / sizeof(vi) };
typedef uint8_t row_steps[STEP_VECTORS * sizeof(vi)];

typedef struct shadow_drawer {
    shadow_tests tests;
    target_grid grid;
    double magnitude; /* bounds every coordinate that goes into a target */
    double reach;     /* no target is further from a lamp, or from an edge's bounds */
    row_steps *steps; /* for each x, and one more */
    doubtful_shadow *doubts;
    int32_t stepped_count, doubt_count; /* of the shadows that wait in each */
} shadow_drawer;

_Static_assert(sizeof(doubtful_shadow) <= SHADOW_DOUBT_SIZE &&
                   sizeof(uint64_t) * STRIP_ROWS + sizeof(row_steps) + 2 * sizeof(row_set) <=
                       SHADOW_SIZE_AT_X,
               "the scratch holds a shadow map");

static inline void add_up_steps(shadow_drawer *drawer) {
    const shadow_map map = drawer->tests.map;
    const int32_t width = drawer->stepped_count ? map.box.right - map.box.left : 0;
    row_steps *const steps = drawer->steps;
    vi counts[STEP_VECTORS] = {0};
    for (int32_t x = 0; x < width; x++) {
        row_set open = 0;
        for (size_t i = 0; i < STEP_VECTORS; i++) {
            counts[i] = V(add_epi8)(counts[i], vi_load(steps[x] + i * sizeof(vi)));
            open |= (row_set)(zero_bytes(counts[i]) << i * sizeof(vi));
        }
        map.umbra[x] |= ~open;
    }
    drawer->stepped_count = 0;
}

/* Each end of `sure` is given as the place of its byte among the steps. */
INLINE void add_steps(shadow_drawer *drawer, const row_ends *sure) {
    const pixel_box box = drawer->tests.map.box;
    uint8_t *const steps = (uint8_t *)drawer->steps;
    if (drawer->stepped_count == 0)
        memset(steps, 0, sizeof(row_steps) * (size_t)(box.right - box.left + 1));
    const int32_t first = row_in_strip(box.top), end = first + box.bottom - box.top;
#pragma GCC unroll 4
    for (int32_t row = first; row < end; row++) {
        steps[sure->left[row]]++;
        steps[sure->right[row]]--;
    }
    if (++drawer->stepped_count == UINT8_MAX) /* one more could bring a count round to 0 */
        add_up_steps(drawer);
}

static inline int deepest_first(const void *first, const void *second) {
    const double a = (*(const doubtful_shadow *const *)first)->depth;
    const double b = (*(const doubtful_shadow *const *)second)->depth;
    return (a < b) - (a > b);
}

/* The edges nearest to a pixel hide the most from it, so they go first and spare others' tests. */
static inline void settle_shadows(shadow_drawer *drawer) {
    add_up_steps(drawer);
    const doubtful_shadow *in_order[MOST_SHADOW_DOUBTS];
    for (int32_t i = 0; i < drawer->doubt_count; i++)
        in_order[i] = &drawer->doubts[i];
    qsort((void *)in_order, (size_t)drawer->doubt_count, sizeof(const doubtful_shadow *),
          deepest_first);
    for (int32_t i = 0; i < drawer->doubt_count; i++)
        (is_soft(drawer->tests.source) ? settle_soft_shadow : settle_hard_shadow)(&drawer->tests,
                                                                                  in_order[i]);
    drawer->doubt_count = 0;
}

static inline double depth_of(const edge *line, const shadow_source *source) {
    const point way = difference(widened(line->a), source->position);
    return dot(way, is_parallel(*source) ? source->direction : way);
}

INLINE void draw_shadow_rows(shadow_drawer *drawer, bool soft, const edge_shadow *shadow) {
    const pixel_box box = drawer->tests.map.box;
    real lefts[STRIP_ROWS / REAL_LANES], rights[STRIP_ROWS / REAL_LANES];
    row_ends sure_ends;
    uint32_t any_sure = 0, any_doubt = 0;
    for (int32_t y = box.top & -REAL_LANES, i = 0; y < box.bottom; y += REAL_LANES, i++) {
        row_parts maybe = {counting_reals(y), real_of(box.left), real_of(box.right)};
        const row_parts sure =
            find_shadow(&drawer->grid, &drawer->tests.source, soft, shadow, &maybe);
        const real at_zero =
            counting_reals(row_in_strip(y) - box.left * (int32_t)sizeof(row_steps));
        store_words((uint8_t *)(sure_ends.left + row_in_strip(y)), REAL_LANES,
                    truncated(real_mad(sure.left, real_of(sizeof(row_steps)), at_zero)));
        store_words((uint8_t *)(sure_ends.right + row_in_strip(y)), REAL_LANES,
                    truncated(real_mad(sure.right, real_of(sizeof(row_steps)), at_zero)));
        lefts[i] = maybe.left;
        rights[i] = maybe.right;
        any_sure |= lanes_passing(is_less(sure.left, sure.right));
        any_doubt |= lanes_passing(is_less(sure.right - sure.left, maybe.right - maybe.left));
    }
    if (any_sure)
        add_steps(drawer, &sure_ends);
    if (!any_doubt)
        return;
    doubtful_shadow *doubt = &drawer->doubts[drawer->doubt_count];
    *doubt = (doubtful_shadow){.line = shadow->line,
                               .error = shadow->error,
                               .depth = depth_of(shadow->line, &drawer->tests.source)};
    for (int32_t y = box.top & -REAL_LANES, i = 0; y < box.bottom; y += REAL_LANES, i++)
        set_row_ends(&doubt->maybe, box, y, lefts[i], rights[i]);
    if (++drawer->doubt_count == MOST_SHADOW_DOUBTS)
        settle_shadows(drawer);
}

static inline void draw_shadow(shadow_drawer *drawer, const edge_shadow *shadow) {
    if (is_soft(drawer->tests.source))
        draw_shadow_rows(drawer, true, shadow);
    else
        draw_shadow_rows(drawer, false, shadow);
}

static inline void cast_shadow(shadow_drawer *drawer, const edge *line) {
    const shadow_source *source = &drawer->tests.source;
    const bool from_sun = is_parallel(*source);
    const double length = size_of(difference(widened(line->b), widened(line->a)));
    edge_shadow shadow;
    shadow.line = line;
    shadow.error = side_error(line, *source, drawer->magnitude);
    /* How far from the middle ray's the source's side of the edge can be, for any other ray. */
    const double width = from_sun ? source->spread : source->radius;
    const double doubt = width > 0 ? width * length + shadow.error : 0;
    const double source_side = source_side_of(line, *source);
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        if (sign * line->facing < 0 || sign * source_side <= -doubt)
            continue;
        shadow.is_whole = sign * source_side > doubt;
        if (from_sun)
            outline_from_sun(&drawer->grid, source, sign, &shadow);
        else
            outline_from_lamp(&drawer->grid, source, sign, &shadow);
        if (may_reach_box(&shadow, drawer->tests.map.box, drawer->reach + length))
            draw_shadow(drawer, &shadow);
    }
}

/* Holds every ray from a lamp to the box. A slanting beam fills little of its bounds. */
static inline corridor corridor_from_lamp(const shadow_drawer *drawer) {
    const shadow_source *lamp = &drawer->tests.source;
    const pixel_box box = drawer->tests.map.box;
    const target_grid *grid = &drawer->grid;
    const point middle =
        moved_along(moved_along(grid->origin, grid->per_x, (box.left + box.right) / 2.0),
                    grid->per_y, (box.top + box.bottom) / 2.0);
    const point across = square_to(difference(middle, lamp->position));
    const double length = sqrt(dot(across, across));
    if (length < 0x1p-100)
        return (corridor){0};
    const point normal = {across.x / length, across.y / length};
    return (corridor){normal, dot(normal, middle),
                      fabs(dot(normal, grid->per_x)) * (box.right - box.left) / 2 +
                          fabs(dot(normal, grid->per_y)) * (box.bottom - box.top) / 2 +
                          lamp->radius + lamp->spread * drawer->reach +
                          corridor_margin(drawer->magnitude)};
}

/* Its map starts with nothing hidden. */
static inline shadow_drawer new_drawer(pixel_box box, void *memory) {
    const size_t width = (size_t)(box.right - box.left);
    shadow_drawer drawer = {.doubts = memory, .tests.map.box = box};
    shadow_map *map = &drawer.tests.map;
    map->blocked = (void *)((char *)memory + MOST_SHADOW_DOUBTS * SHADOW_DOUBT_SIZE);
    drawer.steps = (void *)(map->blocked + width / LANES * STRIP_ROWS);
    map->umbra = memset(drawer.steps + width + 1, 0, sizeof(row_set) * (width + width / LANES));
    map->penumbra = map->umbra + width;
    return drawer;
}

/* The box lies within one strip. The map lasts until the scratch is used for another. */
static inline shadow_map draw_shadow_map(const light_surroundings *around, shadow_source source,
                                         pixel_box box, light_scratch *scratch) {
    const view *eye = &around->eye;
    const turn to_world_axes = reversed(eye->to_screen);
    box.left &= -LANES;
    box.right = (box.right + LANES - 1) & -LANES;
    shadow_drawer drawer = new_drawer(box, scratch->shadow_map);
    drawer.tests = (shadow_tests){drawer.tests.map, around, source, &scratch->plain_shadow_tests};
    drawer.grid = (target_grid){shadow_target_of_pixel(around, 0, 0),
                                turned(to_world_axes, (point){around->pixel.x / eye->zoom, 0}),
                                turned(to_world_axes, (point){0, around->pixel.y / eye->zoom})};
    drawer.magnitude =
        size_of(eye->position) + size_of(source.position) +
        (size_of(eye->offset) + size_of(centre_of_pixel(around->pixel, box.right, box.bottom))) /
            eye->zoom;
    blocker_search search = blockers_of_pixels(around, source, box);
    drawer.reach = size_of(difference(search.edges.within.high, search.edges.within.low));
    if (!is_parallel(source))
        search.lane = corridor_from_lamp(&drawer);
    for (const edge *line; (line = next_blocker(&search));)
        cast_shadow(&drawer, line);
    settle_shadows(&drawer);
    return drawer.tests.map;
}

#endif
