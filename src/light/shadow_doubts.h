/* The pixels of a shadow map that an edge may hide, or may hide in part. Each is tested, unless
 * other edges have already hidden it. */
#ifndef SCONCE_LIGHT_SHADOW_DOUBTS_H
#define SCONCE_LIGHT_SHADOW_DOUBTS_H

#include "light/shadow_map.h"
#include "light/soft_shadow.h"
#include "light/surroundings.h"

typedef struct doubtful_shadow {
    const edge *line;
    double error; /* its side_error */
    double depth; /* rises with the distance from the source */
    row_ends maybe;
} doubtful_shadow;

typedef struct shadow_tests {
    shadow_map map;
    const light_surroundings *around;
    shadow_source source;
    int64_t *plain_count; /* counts the pixels that take the plain test */
} shadow_tests;

static inline uint64_t test_plainly(const shadow_tests *tests, const edge *line, int32_t x,
                                    int32_t y) {
    ++*tests->plain_count;
    return sconce_blocked_points(line, tests->source, shadow_target_of_pixel(tests->around, x, y));
}

static inline void settle_hard_shadow(const shadow_tests *tests, const doubtful_shadow *shadow) {
    const shadow_map *map = &tests->map;
    for (int32_t y = map->box.top; y < map->box.bottom; y++) {
        const int32_t row = row_in_strip(y);
        for (int32_t x = shadow->maybe.left[row]; x < shadow->maybe.right[row]; x++)
            if (!(*umbra_at(map, x) >> row & 1) && test_plainly(tests, shadow->line, x, y))
                *umbra_at(map, x) |= 1U << row;
    }
}

/* shadow_target_of_pixel, step for step. Near the source, even its last bits turn the bar. */
INLINE real_point targets_from(const light_surroundings *around, int32_t x, int32_t y) {
    const view *eye = &around->eye;
    const turn by = reversed(eye->to_screen);
    const real dx = (counting_reals(x) + 0.5) * around->pixel.x + NUDGE_X - eye->offset.x;
    const double dy = centre_of_pixel(around->pixel, 0, y).y + NUDGE_Y - eye->offset.y;
    return (real_point){eye->position.x + (dx * by.cosine - dy * by.sine) / eye->zoom,
                        eye->position.y + (dx * by.sine + dy * by.cosine) / eye->zoom};
}

INLINE bool is_all_blocked(real_bits points) {
    return lanes_equal((vi)points, vi_all(UINT32_MAX)) == ALL_LANES;
}

/* Its first use starts it with the pixels that are in the umbra. */
INLINE blocked_row *open_blocked_row(const shadow_map *map, int32_t x, int32_t row) {
    blocked_row *blocked = blocked_at(map, x, row);
    if (*penumbra_at(map, x) >> row & 1)
        return blocked;
    *penumbra_at(map, x) |= 1U << row;
    for (int32_t i = 0; i < COLUMN_REALS; i++) {
        const real_word umbra =
            load_words((const uint8_t *)umbra_at(map, x + i * REAL_LANES), REAL_LANES);
        blocked->of[i] = all_if_negative(0.5 - real_of_word(umbra >> row & 1));
    }
    return blocked;
}

INLINE real_bits test_softly(const shadow_tests *tests, const edge *line, double error, int32_t x,
                             int32_t y) {
    real clearance;
    real_bits points =
        blocked_by_signs(line, tests->source, targets_from(tests->around, x, y), &clearance);
    if (lanes_passing(is_at_most(clearance, real_of(error))))
        for (int32_t lane = 0; lane < REAL_LANES; lane++)
            points[lane] = test_plainly(tests, line, x + lane, y);
    return points;
}

static inline void settle_soft_shadow(const shadow_tests *given, const doubtful_shadow *shadow) {
    const light_surroundings around = *given->around; /* copies, which no store can change */
    const edge line = *shadow->line;
    shadow_tests tests = *given;
    tests.around = &around;
    const shadow_map *map = &tests.map;
    const pixel_box box = box_of_ends(&shadow->maybe, map->box);
    for (int32_t x = box.left; x < box.right; x += LANES) {
        row_set hidden = 0;
        for (row_set rows = rows_meeting(&shadow->maybe, x) & ~dark_rows(map, x); rows;
             rows &= rows - 1) {
            const int32_t row = __builtin_ctz(rows), y = (box.top & -STRIP_ROWS) + row;
            real_bits *const blocked = open_blocked_row(map, x, row)->of;
            for (int32_t i = 0; i < COLUMN_REALS; i++)
                if (!is_all_blocked(blocked[i]))
                    blocked[i] |= test_softly(&tests, &line, shadow->error, x + i * REAL_LANES, y);
            hidden |= (row_set)is_all_blocked(blocked[0] & blocked[1]) << row;
        }
        vi_store(umbra_at(map, x), vi_or(vi_load(umbra_at(map, x)), vi_all(hidden)));
    }
}

#endif
