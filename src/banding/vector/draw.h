/* Drawing a row of every layer, and looking it up under the frame's pixels. */
#ifndef SCONCE_BANDING_VECTOR_DRAW_H
#define SCONCE_BANDING_VECTOR_DRAW_H

#include "banding/vector/rungs.h"
#include "banding/vector/shares.h"

/* Lists the lights on a row, and counts them. A round one spans its chord, with a pixel to spare.
 */
static size_t find_spans(const prepared_frame *prepared, int32_t y, light_span *spans) {
    const index_list bin = bin_of(&prepared->light_bins, (size_t)y / STRIP_ROWS);
    const double per_pixel = 1 / prepared->light_pixel.x;
    size_t count = 0;
    for (size_t i = 0; i < bin.count; i++) {
        const prepared_light *light = &prepared->lights[bin.items[i]];
        const pixel_box box = prepared->light_boxes[bin.items[i]];
        if (y < box.top || y >= box.bottom)
            continue;
        const double down = light_point(prepared, 0, y).y - light->centre.y;
        const double reach =
            light->shape ? HUGE_VAL
                         : sqrt(greater(light->radius * light->radius - down * down, 0)) + 1;
        spans[count++] = (light_span){
            bin.items[i],
            (int32_t)clamp((light->centre.x - reach) * per_pixel, box.left, box.right),
            (int32_t)clamp((light->centre.x + reach) * per_pixel + 0.5, box.left, box.right)};
    }
    return count;
}

static void blend_channel(const blend_job *job) {
    const layer_stack *stack = job->stack;
    fixed_shares fixed;
    if (stack->has_rungs)
        fix_shares(job, &fixed);
    for (const layer *into = stack->layers; into < stack->layers + stack->count;
         into += into->starts_ladder ? RUNGS : 1)
        if (into->starts_ladder)
            add_to_ladder(job, &fixed, into);
        else if (into->is_rung)
            add_to_rung(job, &fixed, into);
        else
            blend_by_definition(job, into);
}

static void flush_queue(const layer_stack *stack, light_queue *queue, uint8_t *stored) {
    evaluate_round_lights(&stack->prepared, queue);
    for (int32_t c = 0; c < 3; c++)
        blend_channel(&(blend_job){stack, queue, c, stored});
    queue->count = 0;
    queue->is_first = false;
}

/* The span lies within the queues' tile. A shaped light costs more to set up than a block repays,
 * so it is drawn now, over all of them. */
static void queue_light(const layer_stack *stack, light_span span, light_bench *bench,
                        uint8_t *stored) {
    const bool is_shaped = stack->prepared.lights[span.light].shape;
    const int32_t y = bench->queues->y;
    if (is_shaped)
        draw_light(&stack->prepared, span.light, (pixel_box){span.left, y, span.right, y + 1},
                   bench);
    for (int32_t block = span.left / BLOCK; block * BLOCK < span.right; block++) {
        light_queue *queue = &bench->queues[block % TILE_BLOCKS];
        if (is_shaped && !take_shares(bench->shares, queue))
            continue;
        queue->lights[queue->count++] = span.light;
        if (queue->count == QUEUE_LENGTH)
            flush_queue(stack, queue, stored);
    }
}

static void repeat_ends(double *values, int32_t width) {
    values[-1] = values[0];
    values[width] = values[width - 1];
}

static void repeat_stored_ends(const layer_stack *stack, uint8_t *stored) {
    const int32_t width = stack->prepared.light_buffer.right;
    for (const layer *of = stack->layers; of < stack->layers + stack->count; of++)
        for (int32_t c = 0; c < 3; c++)
            if (!of->is_rung) {
                repeat_ends(stored_values(stack, stored, of, c), width);
            } else {
                uint16_t *codes = stored_codes(stack, stored, of, c);
                codes[-1] = codes[0];
                codes[width] = codes[width - 1];
            }
}

static void draw_row(const layer_stack *stack, int32_t y, light_bench *bench, uint8_t *stored) {
    const int32_t width = stack->prepared.light_buffer.right;
    const size_t count = find_spans(&stack->prepared, y, bench->spans);
    for (int32_t left = 0; left < width; left += TILE) {
        for (int32_t i = 0; i < TILE_BLOCKS; i++) {
            bench->queues[i].left = left + i * BLOCK;
            bench->queues[i].y = y;
            bench->queues[i].is_first = true;
        }
        light_span *parts = bench->spans + count, *end = parts;
        for (const light_span *span = bench->spans; span < parts; span++) { /* with no branch */
            *end = (light_span){span->light, greater_int(span->left, left),
                                lesser_int(span->right, left + TILE)};
            end += end->left < end->right;
        }
        for (const light_span *part = parts; part < end; part++)
            queue_light(stack, *part, bench, stored);
        for (int32_t i = 0; i < TILE_BLOCKS && bench->queues[i].left < width; i++)
            flush_queue(stack, &bench->queues[i], stored);
    }
    repeat_stored_ends(stack, stored);
}

/* One channel of a stored row as doubles: where it is, or else copied to `room`. */
static const double *as_values(const layer_stack *stack, uint8_t *stored, const layer *of,
                               int32_t channel, double *room) {
    if (!of->is_rung)
        return stored_values(stack, stored, of, channel);
    const uint16_t *codes = stored_codes(stack, stored, of, channel);
    for (int32_t x = 0, end = whole_blocks(stack->prepared.light_buffer.right); x < end; x++)
        room[x] = codes[x];
    return room;
}

static void filter_row(const prepared_frame *prepared, int32_t y, const double *first,
                       const double *second, double *lit) {
    const taps down = light_rows(prepared, real_of(y));
    for (int32_t x = 0; x < prepared->frame->width; x += REAL_LANES) {
        const taps across = light_columns(prepared, counting_reals(x));
        const real left = across.first * (double)sizeof *first;
        const real right = across.second * (double)sizeof *first;
        const real corners[4] = {gather_reals(first, left), gather_reals(first, right),
                                 gather_reals(second, left), gather_reals(second, right)};
        store_reals(lit + x, filtered(corners, across, down));
    }
}

static void look_up(const layer_stack *stack, int32_t y, uint8_t *const stored[2],
                    const row_view *scratch, double *lit) {
    const prepared_frame *prepared = &stack->prepared;
    const int32_t width = prepared->frame->width;
    for (const layer *of = stack->layers; of < stack->layers + stack->count; of++)
        for (int32_t c = 0; of->is_looked_up && c < 3; c++) {
            double *found = lit_values(stack, lit, of, c), *room = scratch->spare_values;
            const double *values = as_values(stack, stored[0], of, c, room);
            if (has_smaller_light_buffer(prepared)) {
                filter_row(prepared, y, values,
                           as_values(stack, stored[1], of, c, room + stack->pitch), found);
                values = found;
            }
            const double unit = unit_of(&of->coding, c);
            if (has_codes(&of->coding))
                for (int32_t x = 0; x < width; x += REAL_LANES)
                    store_reals(found + x, load_reals(values + x) / unit);
            repeat_ends(found, width);
        }
}

#endif
