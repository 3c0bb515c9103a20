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

INLINE void add_by_blocks(block_queue *queue, uint32_t index, pixel_box box) {
#if LANES > 4
    if (box_area(box) >= LEAST_PIECED_BLOCKS * LANES && !queue->sums->coding->dither) {
        add_by_pieces(queue, index, box);
        return;
    }
#endif
    queue_blocks(queue, index, box);
}

/* Draws the ambient and the lights that have a tuned path. Returns false if that was surely all. */
static bool draw_tuned_lights(const light_plan *plan, index_list lights, pixel_box strip,
                              light_workspace *workspace, canvas buffer) {
    const int32_t width = padded_width(strip.right);
    const strip_sums sums = {plan,  &plan->prepared->coding, workspace,
                             strip, width / BLOCK_WIDTH,     workspace->scratch};
    if (!workspace->sums_are_clear)
        clear_sums(&sums);
    workspace->sums_are_clear = true;

    size_t drawn = 0;
    block_queue queue;
    open_queue(&queue, &sums);
    for (size_t first = 0; first < lights.count; first += PLANNED_LIGHTS) {
        const size_t rest = lights.count - first;
        const index_list batch = {lights.items + first,
                                  rest < PLANNED_LIGHTS ? rest : PLANNED_LIGHTS};
        const size_t count = sconce_plan_blocks(plan, batch, queue.lights);
        for (uint32_t i = 0; i < count; i++) {
            const pixel_box box = reached_box(&queue.lights[i], strip);
            if (queue.lights[i].reach > 0 && !box_is_empty(box))
                add_by_blocks(&queue, i, box);
        }
        flush_queue(&queue);
        drawn += count;
    }
    if (plan->ring_light && drawn < lights.count)
        add_ring_lights(&sums, lights, (uint32_t *)workspace->scratch + 2 * STRIP_ROWS * width);

    if (field_bits(sums.coding) == 8) /* constant shifts are faster */
        store_sums(&sums, 8, buffer);
    else
        store_sums(&sums, 10, buffer);
    return drawn < lights.count;
}

static void draw_lights(const light_plan *plan, pixel_box rows, light_workspace *workspace,
                        canvas buffer) {
    const prepared_frame *prepared = plan->prepared;
    const index_list lights = bin_of(&prepared->light_bins, strip_of(rows));
    if (!plan->is_tuned)
        clear_light(&prepared->coding, plan->ambient, rows, buffer);
    else if (!draw_tuned_lights(plan, lights, rows, workspace, buffer))
        return;
    for (size_t i = 0; i < lights.count; i++) {
        const uint32_t index = lights.items[i];
        const pixel_box box = box_overlap(prepared->light_boxes[index], rows);
        if (box_is_empty(box) || sconce_path_of(plan, index) != PATH_ROWS)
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
