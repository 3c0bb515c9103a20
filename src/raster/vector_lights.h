/* The vector kernels' light pass: it hands each of a strip's lights to its path.
 *
 * Lights apply in their order, but those that add codes give the same sum in any order. So the
 * lights are taken in runs. A run is some lights that add, which the short cuts may draw together,
 * and then some that do not, which take their turns. */
#ifndef SCONCE_RASTER_VECTOR_LIGHTS_H
#define SCONCE_RASTER_VECTOR_LIGHTS_H

#include "raster/fast/columns/columns.h"
#include "raster/fast/rings/rings.h"
#include "raster/fast/round_lights.h"
#include "raster/general/rows.h"

static inline sconce_blend blend_of_index(const prepared_frame *prepared, size_t index) {
    return blend_of_light(&prepared->lights[index], prepared->coding.blend);
}

static index_list first_run(const prepared_frame *prepared, index_list lights) {
    if (all_lights_add(prepared))
        return lights;
    size_t count = 0;
    while (count < lights.count &&
           blend_of_index(prepared, lights.items[count]) == SCONCE_BLEND_ADD)
        count++;
    while (count < lights.count &&
           blend_of_index(prepared, lights.items[count]) != SCONCE_BLEND_ADD)
        count++;
    return (index_list){lights.items, count};
}

/* Rings, pieces and blocks. They draw all their lights at once, over whole rows. */
static inline bool is_round_path(light_path path) {
    return path == PATH_RINGS || path == PATH_PIECES || path == PATH_BLOCKS;
}

/* A few small lights, or a few narrow parts, are not worth a pass over whole rows. */
static bool round_paths_pay(const light_job *job, index_list run, bool is_blank) {
    if (is_blank && job->part_count == 1 && box_area(part_of(job, 0)) == box_area(job->rows))
        return true;
    int64_t saved = 0;
    for (size_t i = 0; i < run.count; i++) {
        if (!is_round_path(path_of(job->plan, run.items[i])))
            continue;
        const pixel_box box = job->plan->buffer.prepared->light_boxes[run.items[i]];
        for (size_t part = 0; part < job->part_count; part++)
            saved += ROW_COST * box_area(box_overlap(box, part_of(job, part)));
        saved -= box_area(box_overlap(box, job->rows));
    }
    return saved > box_area(job->rows);
}

static bool has_block_light(const light_plan *plan, index_list lights) {
    for (size_t i = 0; i < lights.count; i++)
        if (is_drawn_in_blocks(plan, lights.items[i]))
            return true;
    return false;
}

/* Whichever path comes first gives a blank buffer the ambient. True if no other light is left. */
static bool draw_round_lights(const light_job *job, index_list run, bool is_blank,
                              light_workspace *workspace) {
    const light_plan *plan = job->plan;
    workspace->taken.later_runs += !is_blank;
    if (has_block_light(plan, run)) {
        if (draw_in_blocks(plan, run, job->rows, workspace, is_blank, job->light) == run.count)
            return true;
        is_blank = false;
    }
    if (plan->rings.light_count)
        draw_by_rings(plan, run, job->rows, workspace, is_blank, job->light);
    else if (is_blank)
        fill_with_ambient_light(job);
    return false;
}

static void draw_in_turn(const light_job *job, uint32_t index, light_path path,
                         light_workspace *workspace) {
    const prepared_frame *prepared = job->plan->buffer.prepared;
    /* max(k, 0) is what such a light makes of the pixels that the general path skips. */
    if (may_go_below_zero(prepared) && blend_of_index(prepared, index) == SCONCE_BLEND_MAX)
        settle_light(job);
    for (size_t part = 0; part < job->part_count; part++) {
        pixel_box undrawn = box_overlap(prepared->light_boxes[index], part_of(job, part));
        if ((path == PATH_COLUMNS || path == PATH_CELLS) && !box_is_empty(undrawn))
            undrawn.left =
                draw_by_columns(job->plan, index, undrawn, &workspace->taken, job->light);
        if (!box_is_empty(undrawn))
            draw_by_rows(job, index, undrawn, workspace);
    }
}

static void draw_run(const light_job *job, index_list run, bool is_blank,
                     light_workspace *workspace) {
    const bool by_round_paths = round_paths_pay(job, run, is_blank);
    if (by_round_paths && draw_round_lights(job, run, is_blank, workspace))
        return;
    if (!by_round_paths && is_blank)
        fill_with_ambient_light(job);
    for (const uint32_t *index = run.items; index < run.items + run.count; index++) {
        const light_path path = path_of(job->plan, *index);
        if (!by_round_paths || !is_round_path(path))
            draw_in_turn(job, *index, path, workspace);
    }
}

static void draw_lights(const light_job *job, light_workspace *workspace) {
    const prepared_frame *prepared = job->plan->buffer.prepared;
    index_list left = bin_of(&prepared->light_bins, strip_of(job->rows));
    clear_cover(job);
    for (bool is_blank = true; is_blank || left.count > 0; is_blank = false) {
        const index_list run = first_run(prepared, left);
        draw_run(job, run, is_blank, workspace);
        left = (index_list){left.items + run.count, left.count - run.count};
    }
    if (may_go_below_zero(prepared))
        settle_light(job);
}

#endif
