#include "scene/grid.h"

#include <stdlib.h>

grid sconce_grid_empty(const tileset_list *tiles, point cell_size) {
    return (grid){.tiles = tiles,
                  .cell_size = cell_size,
                  .tile_reach = NOWHERE,
                  .light_reach = NOWHERE,
                  .shadow_reach = NOWHERE};
}

static void widen(reach *extent, point centre, point half) {
    *extent = reach_of_both(*extent, reach_around(centre, half));
}

void sconce_grid_admit(grid *map, const tile *held) {
    const area covered = sconce_tile_area_in_cell(held, map->cell_size);
    widen(&map->tile_reach, centre_of(covered), (point){covered.size.x / 2, covered.size.y / 2});
    if (held->details && held->details->light) {
        const double radius = light_reach(&held->details->light->values);
        widen(&map->light_reach, centre_of(covered), (point){radius, radius});
    }
    const point half_cell = {map->cell_size.x / 2, map->cell_size.y / 2};
    if (fills_its_place(map->casts, held))
        widen(&map->shadow_reach, half_cell, half_cell);
    for (size_t i = 0; shape_count_of(map->casts, held) && i < 2; i++)
        widen(&map->shadow_reach, sconce_tile_point(held, covered, held->details->shape_bounds[i]),
              (point){0, 0});
}

/* The index of the first run that ends past (column, row), in reading order. */
static size_t first_run_from(const grid *map, int32_t column, int32_t row) {
    size_t low = 0, high = map->run_count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const cell_run *run = &map->runs[middle];
        if (run->row < row || (run->row == row && run->column + run->length <= column))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool visit_row(const grid *map, int32_t row, steps columns, cell_visitor *visit,
                      void *context) {
    const size_t start = first_run_from(map, columns.first, row);
    size_t end = start;
    while (end < map->run_count && map->runs[end].row == row &&
           map->runs[end].column <= columns.last)
        end++;
    for (size_t n = 0; n < end - start; n++) {
        const cell_run *run = &map->runs[map->leftwards ? end - 1 - n : start + n];
        const int32_t first = greater_int(columns.first, run->column);
        const int32_t last = lesser_int(columns.last, run->column + run->length - 1);
        for (int32_t i = 0; i <= last - first; i++) {
            const int32_t column = map->leftwards ? last - i : first + i;
            const uint32_t cell = run->cells[column - run->column];
            if (cell & CELL_NUMBER && !visit(context, column, row, cell))
                return false;
        }
    }
    return true;
}

void sconce_grid_visit(const grid *map, const window *seen, reach extent, cell_visitor *visit,
                       void *context) {
    if (!reaches_anywhere(extent))
        return;
    const steps rows = sconce_steps_meeting(
        extent.y, map->cell_size.y, sconce_window_down(seen, (axis_range){-INFINITY, INFINITY}));
    size_t start = first_run_from(map, INT32_MIN, rows.first);
    size_t end = first_run_from(map, INT32_MIN, rows.last + 1);
    while (start < end) {
        const int32_t row = map->runs[map->upwards ? end - 1 : start].row;
        const double top = row * map->cell_size.y;
        const axis_range x =
            sconce_window_across(seen, (axis_range){top + extent.y.low, top + extent.y.high});
        if (!visit_row(map, row, sconce_steps_meeting(extent.x, map->cell_size.x, x), visit,
                       context))
            return;
        if (map->upwards)
            end = first_run_from(map, INT32_MIN, row);
        else
            start = first_run_from(map, INT32_MIN, row + 1);
    }
}

static int compare_firsts(const void *first, const void *second) {
    return ((const steps *)first)->first - ((const steps *)second)->first;
}

/* The columns of a row that each corridor meets, from left to right. */
static size_t columns_in_corridors(const grid *map, const corridor_list *corridors, point origin,
                                   int32_t row, steps columns[MOST_CORRIDORS]) {
    const reach extent = map->shadow_reach;
    const double top = origin.y + row * map->cell_size.y;
    size_t count = 0;
    for (size_t i = 0; i < corridors->count; i++) {
        const axis_range x = sconce_corridor_across(
            &corridors->items[i], (axis_range){top + extent.y.low, top + extent.y.high});
        if (x.low <= x.high)
            columns[count++] = sconce_steps_meeting(
                extent.x, map->cell_size.x, (axis_range){x.low - origin.x, x.high - origin.x});
    }
    qsort(columns, count, sizeof *columns, compare_firsts);
    return count;
}

void sconce_grid_visit_corridors(const grid *map, const corridor_list *corridors, point origin,
                                 cell_visitor *visit, void *context) {
    if (!reaches_anywhere(map->shadow_reach))
        return;
    const axis_range y = {corridors->bounds.y.low - origin.y, corridors->bounds.y.high - origin.y};
    const steps rows = sconce_steps_meeting(map->shadow_reach.y, map->cell_size.y, y);
    size_t start = first_run_from(map, INT32_MIN, rows.first);
    while (start < map->run_count && map->runs[start].row <= rows.last) {
        const int32_t row = map->runs[start].row;
        steps columns[MOST_CORRIDORS];
        const size_t count = columns_in_corridors(map, corridors, origin, row, columns);
        int32_t unvisited = INT32_MIN;
        for (size_t i = 0; i < count; i++) {
            const steps rest = {greater_int(columns[i].first, unvisited), columns[i].last};
            if (rest.first <= rest.last && !visit_row(map, row, rest, visit, context))
                return;
            unvisited = greater_int(unvisited, rest.last + 1);
        }
        start = first_run_from(map, INT32_MIN, row + 1);
    }
}
