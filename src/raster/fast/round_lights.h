/* Draws a strip's round lights by blocks and by pieces, which add into the same sums. */
#ifndef SCONCE_RASTER_FAST_ROUND_LIGHTS_H
#define SCONCE_RASTER_FAST_ROUND_LIGHTS_H

#include "raster/fast/pieces/pieces.h"

static void open_drawing(block_drawing *drawing, const light_plan *plan, pixel_box strip,
                         light_workspace *workspace) {
    const light_coding *coding = &plan->buffer.prepared->coding;
    drawing->sums = (strip_sums){plan, workspace, strip, workspace->sums};
    drawing->waiting.count = 0;
    drawing->doubtful.count = 0;
    drawing->is_dim = has_dim_codes(coding);
    drawing->is_alone = false;
    for (int32_t x = 0; x < summed_width(strip.right); x += LANES)
        vf_store(drawing->columns + x, V(cvtepi32_ps)(lane_numbers()) + (float)x);
    for (int32_t row = 0; row < BLOCK_ROWS; row++)
        drawing->rows[row] =
            V(cvtepi32_ps)(vi_right(lane_numbers(), 2)) + (float)(row * BLOCK_HEIGHT);
    for (int32_t phase = 0; coding->dither && phase < DITHER_LEVELS; phase++)
        for (int32_t i = 0; i < DITHER_SIDE * DITHER_SIDE; i++)
            drawing->rounding[phase][i] =
                (float)(0.5 + dither_offset(phase, i % DITHER_SIDE, i / DITHER_SIDE));
    if (!workspace->sums_are_clear)
        clear_sums(&drawing->sums);
    workspace->sums_are_clear = true;
}

/* For a light among dim ones that is too bright, or whose single margin is too wide. */
static void add_alone(block_drawing *drawing, uint32_t light, const piece_table *table) {
    flush_blocks(drawing);
    drawing->is_dim = drawing->lights.most_gain[light] < DIM_CODES;
    drawing->is_alone = true;
    if (table)
        add_by_pieces(drawing, light, table);
    else
        list_blocks(drawing, light - light % LANES, 1U << light % LANES);
    flush_blocks(drawing);
    drawing->is_dim = true;
    drawing->is_alone = false;
}

/* Of a vector of the batch's lights, those that reach the strip. */
INLINE uint32_t lanes_seen(const block_lights *lights, uint32_t first) {
    return lanes_less(lane_numbers(), vi_all(lights->count - first)) &
           lanes_less(vi_load(lights->x.first + first), vi_load(lights->x.end + first)) &
           lanes_less(vi_load(lights->y.first + first), vi_load(lights->y.end + first));
}

/* Those whose blocks can wait in one list, and be added by one loop. */
INLINE uint32_t lanes_alike(const block_drawing *drawing, uint32_t first) {
    const block_lights *lights = &drawing->lights;
    if (!drawing->is_dim)
        return ALL_LANES;
    return lanes_below(vf_load(lights->most_gain + first), vf_all(DIM_CODES)) &
           lanes_below(vf_load(lights->margin + first), vf_all(NO_MARGIN + WIDEST_MARGIN));
}

/* Meanwhile it fetches the lights of the next batch, which is the start of `upcoming`. */
static void add_batch(block_drawing *drawing, index_list upcoming) {
    const light_plan *plan = drawing->sums.plan;
    const block_lights *lights = &drawing->lights;
    for (uint32_t first = 0; first < lights->count; first += LANES) {
        for (size_t i = first; i < first + LANES && i < upcoming.count; i++)
            __builtin_prefetch(&plan->buffer.prepared->lights[upcoming.items[i]]);
        const uint32_t seen = lanes_seen(lights, first), alike = lanes_alike(drawing, first);
        uint32_t plain = plan->table_count ? 0 : seen & alike;
        for (uint32_t lanes = seen ^ plain; lanes; lanes &= lanes - 1) {
            const uint32_t lane = lanes & -lanes, i = first + (uint32_t)__builtin_ctz(lanes);
            const piece_table *table = pieces_of(plan, lights->index[i]);
            if (!(alike & lane))
                add_alone(drawing, i, table);
            else if (table)
                add_by_pieces(drawing, i, table);
            else
                plain |= lane;
        }
        list_blocks(drawing, first, plain);
    }
    flush_blocks(drawing);
}

/* Adds those of `lights` that is_drawn_in_blocks to `rows` of the buffer, and returns how many
 * those were. A blank buffer is given the ambient too. */
static inline size_t draw_in_blocks(const light_plan *plan, index_list lights, pixel_box rows,
                                    light_workspace *workspace, bool is_blank, canvas buffer) {
    block_drawing drawing;
    open_drawing(&drawing, plan, rows, workspace);
    if (!is_blank)
        take_from_rows(&drawing.sums, buffer);
    size_t drawn = 0;
    while (lights.count > 0) {
        const size_t used = plan_batch(&drawing.sums, lights, &drawing.lights);
        lights = (index_list){lights.items + used, lights.count - used};
        drawn += drawing.lights.count;
        add_batch(&drawing, lights);
    }
    flush_pixels(&drawing.doubtful, plan->buffer.prepared->coding);
    move_to_rows(&drawing.sums, buffer);
    return drawn;
}

#endif
