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

/* How many pixels need a range, in each square tile of the light buffer. */
enum { TILE = 64 };
typedef struct needs {
    double *pixels;
    int32_t columns, rows;
} needs;

static void find_needs(const verification *run, const needs *found) {
    const pipeline gpu = sconce_pipeline_of(run, SCONCE_PROFILE_TIGHT);
    const sconce_image *capture = run->tally.capture;
    const pixel_box buffer = run->prepared.light_buffer;
    const double of_a_pixel = (double)box_area(buffer) / capture->width / capture->height;
    const bool needs_all =
        (run->wanted.low || run->wanted.high) && !run->wanted.ranges_only_outside;
    for (int32_t y = 0; y < capture->height; y++) {
        uint8_t differences[SCONCE_MAX_SIDE];
        differences_along(capture, &run->reference.picture, y, differences);
        const int32_t row = y * buffer.bottom / capture->height / TILE;
        for (int32_t x = 0; x < capture->width; x++)
            if ((needs_all || differences[x]) && !sconce_is_ignored(&gpu, x, y))
                found->pixels[row * found->columns + x * buffer.right / capture->width / TILE] +=
                    of_a_pixel;
    }
}

static double work_of_ranges(const prepared_frame *prepared, size_t light, pixel_box box) {
    return RANGE_WORK *
           sconce_work_of_light(prepared, light, prepared->lights[light].shape, box, true);
}

/* Either count is a bound. A tile has far fewer edges between it and the light than the light's
 * whole box has, which matters in a level of many walls. */
static double needed_work(const prepared_frame *prepared, size_t light, const needs *found) {
    const pixel_box box = prepared->light_boxes[light];
    double by_tiles = 0, pixels = 0;
    for (int32_t row = box.top / TILE; row * TILE < box.bottom; row++)
        for (int32_t column = box.left / TILE; column * TILE < box.right; column++) {
            const pixel_box part = box_overlap(
                box, (pixel_box){column * TILE, row * TILE, (column + 1) * TILE, (row + 1) * TILE});
            const double needed =
                lesser(found->pixels[row * found->columns + column], (double)box_area(part));
            if (needed > 0)
                by_tiles += work_of_ranges(prepared, light, part) * needed / (double)box_area(part);
            pixels += needed;
        }
    return pixels > 0 ? lesser(by_tiles, work_of_ranges(prepared, light, box) * pixels /
                                             (double)box_area(box))
                      : 0;
}

static bool check_needed_work(const verification *run) {
    const pixel_box buffer = run->prepared.light_buffer;
    needs found = {.columns = buffer.right / TILE + 1, .rows = buffer.bottom / TILE + 1};
    found.pixels = sconce_allocate((size_t)found.rows * (size_t)found.columns, sizeof *found.pixels,
                                   run->error);
    if (!found.pixels)
        return false;
    find_needs(run, &found);
    double work = 0;
    for (size_t i = 0; i < run->frame.light_count; i++)
        work += needed_work(&run->prepared, i, &found);
    free(found.pixels);
    return work <= SCONCE_MAX_WORK ||
           FAIL(run->error, SCONCE_ERROR_LIMIT,
                "the ranges that this capture needs count as %.0f pixels, past the work limit of "
                "%" PRId64 " a frame; --unlimited-work (unlimited_work in the API) lifts it",
                work, (int64_t)SCONCE_MAX_WORK);
}

bool sconce_check_range_work(const verification *run) {
    if (run->options.unlimited_work || run->wanted.stage == SCONCE_STAGE_DIFFUSE)
        return true;
    double at_most = 0;
    for (size_t i = 0; i < run->frame.light_count; i++)
        at_most += work_of_ranges(&run->prepared, i, run->prepared.light_boxes[i]);
    return at_most <= SCONCE_MAX_WORK || sums_in_runs(run) || check_needed_work(run);
}
