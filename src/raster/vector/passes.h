/* The vector kernels. A wrapper defines LANES and KERNELS and includes this once. */
#include "raster/vector/reals.h"

#include "raster/vector/blocks.h"
#include "raster/vector/columns.h"
#include "raster/vector/composite.h"
#include "raster/vector/diffuse.h"
#include "raster/vector/rings.h"
#if LANES > 4
#include "raster/vector/pieces.h"
#endif

/* In lights. A strip's lights are scattered over a plan that may not fit the cache. */
enum { PREFETCH_DISTANCE = 12 };

INLINE void add_by_blocks(block_queue *queue, uint32_t index, pixel_box box) {
#if LANES > 4
    if (box_area(box) >= LEAST_PIECED_BLOCKS * LANES && !queue->sums->coding->dither) {
        add_by_pieces(queue, index, box);
        return;
    }
#endif
    queue_blocks(queue, index, box);
}

/* Draws the ambient and the lights that have a tuned path. Returns whether any others are left. */
static bool draw_tuned_lights(const light_plan *plan, index_list lights, pixel_box strip,
                              light_workspace *workspace, canvas buffer) {
    const int32_t width = padded_width(strip.right);
    const strip_sums sums = {plan,  &plan->prepared->coding, workspace,
                             strip, width / BLOCK_WIDTH,     workspace->scratch};
    if (!workspace->sums_are_clear)
        clear_sums(&sums);
    workspace->sums_are_clear = true;

    bool taken[PATH_COUNT] = {false};
    block_queue queue;
    open_queue(&queue, &sums);
    for (size_t i = 0; i < lights.count; i++) {
        const planned_light *light = &plan->lights[lights.items[i]];
        if (i + PREFETCH_DISTANCE < lights.count)
            __builtin_prefetch(&plan->lights[lights.items[i + PREFETCH_DISTANCE]]);
        const pixel_box box = box_overlap(planned_box(light), strip);
        taken[light->path] = true;
        if (light->path == PATH_BLOCKS && !box_is_empty(box))
            add_by_blocks(&queue, lights.items[i], box);
    }
    flush_queue(&queue);
    if (taken[PATH_RINGS])
        add_ring_lights(&sums, lights, (uint32_t *)workspace->scratch + 2 * STRIP_ROWS * width);

    if (field_bits(sums.coding) == 8) /* constant shifts are faster */
        store_sums(&sums, 8, buffer);
    else
        store_sums(&sums, 10, buffer);
    return taken[PATH_ROWS];
}

static void draw_lights(const light_plan *plan, pixel_box rows, light_workspace *workspace,
                        canvas buffer) {
    const prepared_frame *prepared = plan->prepared;
    const index_list lights = bin_of(&prepared->light_bins, strip_of(rows));
    if (!plan->lights)
        clear_light(&prepared->coding, plan->ambient, rows, buffer);
    else if (!draw_tuned_lights(plan, lights, rows, workspace, buffer))
        return;
    for (size_t i = 0; i < lights.count; i++) {
        const uint32_t index = lights.items[i];
        const pixel_box box = box_overlap(prepared->light_boxes[index], rows);
        if ((plan->lights && plan->lights[index].path != PATH_ROWS) || box_is_empty(box))
            continue;
        lit_strip strip;
        open_strip(&strip, prepared, index, box, workspace, buffer);
        const int32_t left = draw_by_columns(&strip);
        if (left < box.right)
            draw_by_rows(&strip, left);
    }
}

const kernels KERNELS = {draw_quad, draw_normals, draw_lights, multiply,
                         LANES == 16  ? 1.0
                         : LANES == 8 ? 1.5
                                      : 6.0};
