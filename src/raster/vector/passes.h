/* The vector kernels. A wrapper defines LANES and KERNELS and includes this once. */
#include "raster/vector/reals.h"

#include "raster/vector/block_pass.h"
#include "raster/vector/columns.h"
#include "raster/vector/composite.h"
#include "raster/vector/diffuse.h"
#include "raster/vector/fit.h"
#include "raster/vector/rings.h"

/* Codes and estimates may be added in any order, so there it leaves the other lights for later. In
 * rgb16f it draws each in its turn. Returns whether it left any. */
static bool draw_by_blocks(const light_plan *plan, index_list lights, pixel_box rows,
                           light_workspace *workspace, canvas buffer) {
    block_drawing drawing;
    open_drawing(&drawing, plan, rows, workspace);
    size_t skipped = 0;
    for (size_t used = 0; lights.count > 0; lights.items += used, lights.count -= used) {
        used = plan_batch(&drawing.sums, lights, &drawing.lights);
        skipped += used - drawing.lights.count;
        add_batch(&drawing, (index_list){lights.items + used, lights.count - used});
        if (used > 0)
            continue;
        const uint32_t index = lights.items[used++];
        const pixel_box box = box_overlap(plan->prepared->light_boxes[index], rows);
        move_to_rows(&drawing.sums, box, buffer);
        draw_on_rows(plan, index, box, workspace, buffer);
        move_to_blocks(&drawing.sums, box, buffer);
    }
    flush_drawing(&drawing);
    move_to_rows(&drawing.sums, rows, buffer);
    return skipped > 0;
}

static void draw_lights(const light_plan *plan, pixel_box rows, light_workspace *workspace,
                        canvas buffer) {
    const prepared_frame *prepared = plan->prepared;
    const index_list lights = bin_of(&prepared->light_bins, strip_of(rows));
    workspace->has_exact_rows = false;
    size_t first_block_light = 0;
    while (first_block_light < lights.count &&
           path_of(plan, lights.items[first_block_light]) != PATH_BLOCKS)
        first_block_light++;
    const bool has_blocks = first_block_light < lights.count || plan->is_estimate;
    if (has_blocks && !draw_by_blocks(plan, lights, rows, workspace, buffer))
        return;
    if (plan->ring_place)
        draw_by_rings(plan, lights, rows, workspace, !has_blocks, buffer);
    else if (!has_blocks)
        clear_light(&prepared->coding, plan->ambient, rows, buffer);
    for (size_t i = 0; i < lights.count; i++) {
        const pixel_box box = box_overlap(prepared->light_boxes[lights.items[i]], rows);
        if (!box_is_empty(box) && path_of(plan, lights.items[i]) == PATH_ROWS)
            draw_on_rows(plan, lights.items[i], box, workspace, buffer);
    }
}

const kernels KERNELS = {draw_quad,
                         draw_normals,
                         draw_lights,
                         multiply,
                         {fit_profile, LANES == 16  ? 0.5
                                       : LANES == 8 ? 0.8
                                                    : 3.0}};
