/* The vector kernels: the general paths, and the short cuts in front of them. This file is built
 * once for each instruction set. */
#include "raster/fast/columns/columns.h"
#include "raster/fast/integers/integers.h"
#include "raster/fast/pieces/fit.h"
#include "raster/fast/rings/rings.h"
#include "raster/fast/round_lights.h"
#include "raster/general/composite.h"
#include "raster/general/quads.h"
#include "raster/general/rows.h"

static bool has_block_light(const light_plan *plan, index_list lights) {
    for (size_t i = 0; i < lights.count; i++)
        if (is_drawn_in_blocks(plan, lights.items[i]))
            return true;
    return false;
}

/* Whichever path comes first also writes the ambient. Short cuts accept only buffers in which the
 * order of the lights makes no difference, and in any other the last loop keeps their order. */
static void draw_lights(const light_plan *plan, pixel_box rows, light_workspace *workspace,
                        canvas buffer) {
    const prepared_frame *prepared = plan->buffer.prepared;
    const index_list lights = bin_of(&prepared->light_bins, strip_of(rows));
    const bool has_blocks = has_block_light(plan, lights);
    if (has_blocks && draw_in_blocks(plan, lights, rows, workspace, buffer) == lights.count)
        return;
    if (plan->rings.light_count)
        draw_by_rings(plan, lights, rows, workspace, !has_blocks, buffer);
    else if (!has_blocks)
        clear_light(&prepared->coding, plan->buffer.ambient, rows, buffer);
    for (const uint32_t *index = lights.items; index < lights.items + lights.count; index++) {
        const light_path path = path_of(plan, *index);
        pixel_box undrawn = box_overlap(prepared->light_boxes[*index], rows);
        if (path == PATH_COLUMNS && !box_is_empty(undrawn))
            undrawn.left =
                draw_by_columns(&plan->buffer, *index, undrawn, &workspace->taken, buffer);
        if ((path == PATH_COLUMNS || path == PATH_ROWS) && !box_is_empty(undrawn))
            draw_by_rows(prepared, *index, undrawn, workspace, buffer);
    }
}

static void multiply(const composite_job *job) {
    (integers_accept(job) ? multiply_in_integers : multiply_in_reals)(job);
}

/* In cycles, for a pixel by blocks. */
#define BLOCK_PIXEL_COST (LANES == 16 ? 0.5 : LANES == 8 ? 0.8 : 3.0)

const kernels THIS_ISA(sconce_kernels) = {
    draw_quad, draw_normals, draw_lights, multiply, {fit_table, BLOCK_PIXEL_COST}};
