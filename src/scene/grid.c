#include "scene/grid.h"

#include <math.h>

grid sconce_grid_empty(const tileset_list *tiles, point cell_size) {
    const reach none = {{INFINITY, -INFINITY}, {INFINITY, -INFINITY}};
    return (grid){.tiles = tiles, .cell_size = cell_size, .tile_reach = none, .light_reach = none};
}

static void widen(reach *extent, point centre, point half) {
    *extent = (reach){
        {lesser(extent->x.low, centre.x - half.x), greater(extent->x.high, centre.x + half.x)},
        {lesser(extent->y.low, centre.y - half.y), greater(extent->y.high, centre.y + half.y)}};
}

void sconce_grid_admit(grid *map, const tile *held) {
    const area covered = sconce_tile_area_in_cell(held, map->cell_size);
    widen(&map->tile_reach, centre_of(covered), (point){covered.size.x / 2, covered.size.y / 2});
    if (held->details && held->details->light) {
        const double radius = held->details->light->values.radius;
        widen(&map->light_reach, centre_of(covered), (point){radius, radius});
    }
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
        extent.y, map->cell_size.y, sconce_window_down(seen, (interval){-INFINITY, INFINITY}));
    size_t start = first_run_from(map, INT32_MIN, rows.first);
    size_t end = first_run_from(map, INT32_MIN, rows.last + 1);
    while (start < end) {
        const int32_t row = map->runs[map->upwards ? end - 1 : start].row;
        const double top = row * map->cell_size.y;
        const interval x =
            sconce_window_across(seen, (interval){top + extent.y.low, top + extent.y.high});
        if (!visit_row(map, row, sconce_steps_meeting(extent.x, map->cell_size.x, x), visit,
                       context))
            return;
        if (map->upwards)
            end = first_run_from(map, INT32_MIN, row);
        else
            start = first_run_from(map, INT32_MIN, row + 1);
    }
}
