#include "verify/work.h"

#include "core/error.h"
#include "core/memory.h"
#include "prepare/work.h"
#include "verify/vouch/pixels.h"

#include <inttypes.h>

/* A pixel of a light counts so many times if it needs a range. */
enum { RANGE_WORK = 10 };

/* The short cut for round lights is quick enough for any frame that can be drawn. */
static bool sums_in_runs(const verification *run) {
    const pipeline gpu =
        sconce_pipeline_of(run, run->wanted.profile ? run->wanted.profile : SCONCE_PROFILE_TIGHT);
    round_run first;
    return !run->prepared.shapes.shape_count &&
           sconce_run_under(&gpu, row_part_from(run->tally.capture, 0, 0), &first);
}

/* Counts the pixels that need a range in each cell of the lights' coverage. */
static void count_by_cells(const verification *run, int32_t *counts) {
    const pipeline gpu = sconce_pipeline_of(run, SCONCE_PROFILE_TIGHT);
    const coverage *lights = &run->lights;
    const sconce_image *capture = run->tally.capture;
    const bool needs_all =
        (run->wanted.low || run->wanted.high) && !run->wanted.ranges_only_outside;
    for (int32_t y = 0; y < capture->height; y++) {
        uint8_t differences[SCONCE_MAX_SIDE];
        differences_along(capture, &run->reference.picture, y, differences);
        for (int32_t x = 0; x < capture->width; x++)
            if ((needs_all || differences[x]) && !sconce_is_ignored(&gpu, x, y)) {
                const point at = light_point_under(&gpu, x, y);
                counts[cell_along(lights, at.y, lights->rows) * lights->columns +
                       cell_along(lights, at.x, lights->columns)]++;
            }
    }
}

/* Each light counts for the share of its box that needs ranges. */
static double work_of_counted(const verification *run, const double *works, const int32_t *counts,
                              double *needed) {
    const coverage *lights = &run->lights;
    for (int32_t cell = 0; cell < lights->rows * lights->columns; cell++) {
        const index_list list = bin_of(&lights->cells, (size_t)cell);
        for (size_t i = 0; i < list.count; i++)
            needed[list.items[i]] += counts[cell];
    }
    double work = 0;
    for (size_t i = 0; i < run->frame.light_count; i++)
        work += works[i] *
                lesser(needed[i] / greater((double)box_area(run->prepared.light_boxes[i]), 1), 1);
    return work;
}

static bool check_counted_work(const verification *run, const double *works) {
    const coverage *lights = &run->lights;
    int32_t *counts =
        sconce_allocate((size_t)lights->rows * (size_t)lights->columns, sizeof *counts, run->error);
    double *needed =
        counts ? sconce_allocate(run->frame.light_count, sizeof *needed, run->error) : NULL;
    const bool has_memory = needed != NULL;
    if (has_memory)
        count_by_cells(run, counts);
    const double work = has_memory ? work_of_counted(run, works, counts, needed) : 0;
    free(counts);
    free(needed);
    if (work > SCONCE_MAX_WORK)
        return FAIL(
            run->error, SCONCE_ERROR_LIMIT,
            "the ranges that this capture needs count as %.0f pixels, past the work limit of "
            "%" PRId64 " a frame; --unlimited-work (unlimited_work in the API) lifts it",
            work, (int64_t)SCONCE_MAX_WORK);
    return has_memory;
}

bool sconce_check_range_work(const verification *run) {
    if (run->options.unlimited_work || run->wanted.stage == SCONCE_STAGE_DIFFUSE)
        return true;
    const prepared_frame *prepared = &run->prepared;
    double *works = sconce_allocate(run->frame.light_count, sizeof *works, run->error), at_most = 0;
    for (size_t i = 0; works && i < run->frame.light_count; i++) {
        works[i] = RANGE_WORK * sconce_work_of_light(prepared, i, prepared->lights[i].shape,
                                                     prepared->light_boxes[i], true);
        at_most += works[i];
    }
    const bool is_within = works && (at_most <= SCONCE_MAX_WORK || sums_in_runs(run) ||
                                     check_counted_work(run, works));
    free(works);
    return is_within;
}
