#include "verify/envelope/grid.h"

#include "core/memory.h"

/* Cells grow until the lists hold no more than this, or four entries a box. */
enum { LEAST_SHIFT = 3, ENTRY_BUDGET = 1 << 20 };

static pixel_box cells_of(pixel_box box, int32_t shift) {
    if (box_is_empty(box))
        return (pixel_box){0};
    return (pixel_box){box.left >> shift, box.top >> shift, ((box.right - 1) >> shift) + 1,
                       ((box.bottom - 1) >> shift) + 1};
}

static size_t entries_at(const pixel_box *boxes, size_t count, int32_t shift) {
    size_t entries = 0;
    for (size_t i = 0; i < count; i++)
        entries += (size_t)box_area(cells_of(boxes[i], shift));
    return entries;
}

/* Advances each covered cell's cursor, and writes the box's index there if `items` is given. */
static void visit_cells(const cell_grid *grid, const pixel_box *boxes, size_t count,
                        size_t *cursors, uint32_t *items) {
    for (size_t i = 0; i < count; i++) {
        const pixel_box cells = cells_of(boxes[i], grid->shift);
        for (int32_t row = cells.top; row < cells.bottom; row++)
            for (int32_t column = cells.left; column < cells.right; column++) {
                const size_t at = cursors[row * grid->columns + column]++;
                if (items)
                    items[at] = (uint32_t)i;
            }
    }
}

bool sconce_grid_fill(cell_grid *grid, const pixel_box *boxes, size_t count, pixel_box frame,
                      sconce_error *error) {
    int32_t shift = LEAST_SHIFT;
    size_t entries = entries_at(boxes, count, shift);
    while (entries > ENTRY_BUDGET && entries > 4 * count)
        entries = entries_at(boxes, count, ++shift);
    const pixel_box all = cells_of(frame, shift);
    const size_t cells = (size_t)box_area(all);
    size_t *starts = sconce_allocate(cells + 2, sizeof *starts, error);
    uint32_t *items = sconce_allocate_raw(entries, sizeof *items, error);
    *grid = (cell_grid){{starts, items}, shift, all.right, all.bottom};
    if (!starts || !items)
        return false;
    visit_cells(grid, boxes, count, starts + 2, NULL);
    for (size_t i = 0; i < cells; i++)
        starts[i + 2] += starts[i + 1];
    visit_cells(grid, boxes, count, starts + 1, items);
    return true;
}
