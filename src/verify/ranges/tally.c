#include "verify/ranges/tally.h"

#include "core/memory.h"

#include <stdatomic.h>
#include <string.h>

/* A prime above any height. Taking rows in this stride meets a fault early, wherever it is. */
enum { SCATTERING_STRIDE = 100003 };

/* About so many pixels are in the ROWS_TO_SEARCH. */
enum { SEARCHED_PIXELS = 1 << 16 };

typedef struct counting {
    const capture_tally *tally;
    const pipeline *gpu;
    int32_t row_step;
    bool stop_early;
    atomic_bool found;
} counting;

bool sconce_tally_create(capture_tally *tally, const sconce_image *capture, watched_search *watch,
                         sconce_error *error) {
    const size_t height = (size_t)capture->height;
    *tally = (capture_tally){capture, watch, sconce_allocate(height, sizeof *tally->rows, error),
                             sconce_allocate(height, (size_t)capture->width, error),
                             sconce_output_table_create(error)};
    return tally->rows && tally->outside && tally->outputs;
}

void sconce_tally_free(capture_tally *tally) {
    free(tally->rows);
    free(tally->outside);
    free(tally->outputs);
}

void sconce_tally_reset(const capture_tally *tally) {
    memset(tally->rows, 0, (size_t)tally->capture->height * sizeof *tally->rows);
}

static void add_to_row(const capture_tally *tally, row_tally *row, pixel_fit fit, int32_t x,
                       int32_t y) {
    if (fit.by_seam && !row->seams++)
        row->seam_x = x;
    if (!fit.miss)
        return;
    uint8_t *flags = tally->outside + y * tally->capture->width;
    if (!row->outside++) {
        row->first = x;
        memset(flags, 0, (size_t)tally->capture->width);
    }
    flags[x] = 1;
    row->last = x;
    if (fit.miss > row->worst) {
        row->worst = fit.miss;
        row->worst_x = x;
    }
}

void sconce_tally_add_outside(const capture_tally *tally, int32_t x, int32_t y, int32_t miss) {
    add_to_row(tally, &tally->rows[y], (pixel_fit){miss, false}, x, y);
}

static void count_part(const counting *now, const pipeline *gpu, row_part pixels, row_tally *row) {
    const sconce_image *capture = now->tally->capture;
    suspect_pixel suspects[RUN_LENGTH];
    const int32_t count = sconce_sift(gpu, now->tally->outputs, capture, pixels, suspects);
    for (int32_t i = 0; i < count && !(now->stop_early && row->outside); i++) {
        const suspect_pixel at = suspects[i];
        if (sconce_is_ignored(gpu, at.x, pixels.y))
            continue;
        /* The exact distance is needed only if it might be the greatest in the row. */
        const bool will_do = at.least && (at.least == at.most || at.most <= row->worst);
        const pixel_fit fit =
            will_do ? (pixel_fit){at.least, false} : sconce_fit_pixel(gpu, capture, at.x, pixels.y);
        add_to_row(now->tally, row, fit, at.x, pixels.y);
    }
}

static void count_row(void *context, size_t turn_number, int32_t worker) {
    (void)worker;
    counting *now = context;
    const sconce_image *capture = now->tally->capture;
    const int32_t y = (int32_t)(turn_number * SCATTERING_STRIDE % (size_t)capture->height);
    const row_tally *before = &now->tally->rows[y];
    /* A row that fitted narrower ranges only by a seam may fit these without one, so it is
     * counted again. */
    const bool settled = before->counted && !before->outside && !before->seams;
    if (y % now->row_step || settled || (now->stop_early && atomic_load(&now->found)))
        return;
    row_tally row = {.counted = true};
    pipeline gpu = *now->gpu;
    gpu.cache = &(light_cache){0};
    for (int32_t x = 0; x < capture->width && !(now->stop_early && row.outside); x += RUN_LENGTH)
        count_part(now, &gpu, row_part_from(capture, x, y), &row);
    now->tally->rows[y] = row;
    if (row.outside)
        atomic_store(&now->found, true);
}

static void count_rows(counting *now) {
    const size_t rows = (size_t)now->tally->capture->height;
    sconce_output_table_clear(now->tally->outputs, now->gpu);
    sconce_search_step(now->tally->watch, (watched_loop){"verifying", rows, count_row, now});
}

bool sconce_tally_misses_again(const capture_tally *tally, const pipeline *gpu) {
    for (int32_t y = 0; y < tally->capture->height; y++)
        if (tally->rows[y].outside &&
            sconce_fit_pixel(gpu, tally->capture, tally->rows[y].worst_x, y).miss)
            return true;
    return false;
}

bool sconce_tally_fits(const capture_tally *tally, const pipeline *gpu) {
    counting now = {.tally = tally, .gpu = gpu, .row_step = 1, .stop_early = true};
    count_rows(&now);
    return !atomic_load(&now.found);
}

int64_t sconce_tally_count(const capture_tally *tally, const pipeline *gpu, counted_rows rows) {
    const int32_t pixels = tally->capture->width * tally->capture->height;
    counting now = {.tally = tally,
                    .gpu = gpu,
                    .row_step = rows == EVERY_ROW ? 1 : 1 + pixels / SEARCHED_PIXELS};
    sconce_tally_reset(tally);
    count_rows(&now);
    int64_t outside = 0;
    for (int32_t y = 0; y < tally->capture->height; y++)
        outside += tally->rows[y].outside;
    return outside;
}

void sconce_tally_report(const capture_tally *tally, sconce_verdict *verdict) {
    pixel_box ends = {INT32_MAX, INT32_MAX, 0, 0};
    verdict->pixels_outside = verdict->seam_pixels = 0;
    verdict->worst = verdict->worst_x = verdict->worst_y = verdict->seam_x = verdict->seam_y = 0;
    for (int32_t y = 0; y < tally->capture->height; y++) {
        const row_tally *row = &tally->rows[y];
        if (row->seams && !verdict->seam_pixels) {
            verdict->seam_x = row->seam_x;
            verdict->seam_y = y;
        }
        verdict->seam_pixels += row->seams;
        verdict->pixels_outside += row->outside;
        if (row->outside)
            ends = (pixel_box){lesser_int(ends.left, row->first), lesser_int(ends.top, y),
                               greater_int(ends.right, row->last + 1), y + 1};
        if (row->worst > verdict->worst) {
            verdict->worst = row->worst;
            verdict->worst_x = row->worst_x;
            verdict->worst_y = y;
        }
    }
    verdict->outside =
        box_is_empty(ends)
            ? (sconce_rect){0}
            : (sconce_rect){ends.left, ends.top, ends.right - ends.left, ends.bottom - ends.top};
}

typedef struct range_drawing {
    const pipeline *gpu;
    const sconce_image *low, *high;
} range_drawing;

static void draw_range_row(void *context, size_t row, int32_t worker) {
    (void)worker;
    const range_drawing *job = context;
    pipeline gpu = *job->gpu;
    gpu.cache = &(light_cache){0};
    const sconce_image *either = job->low ? job->low : job->high;
    round_run run;
    for (int32_t x = 0, y = (int32_t)row; x < either->width; x++) {
        if (x % RUN_LENGTH == 0)
            gpu.run = sconce_run_under(&gpu, row_part_from(either, x, y), &run);
        interval pixel[4] = {[3] = {255, 255}};
        sconce_pixel_range_at(&gpu, x, y, pixel);
        for (int32_t c = 0; job->low && c < 4; c++)
            sconce_image_at(job->low, x, y)[c] = (uint8_t)pixel[c].low;
        for (int32_t c = 0; job->high && c < 4; c++)
            sconce_image_at(job->high, x, y)[c] = (uint8_t)pixel[c].high;
    }
}

void sconce_draw_ranges(const pipeline *gpu, watched_search *watch, const sconce_image *low,
                        const sconce_image *high) {
    range_drawing job = {gpu, low, high};
    const size_t rows = (size_t)(low ? low : high)->height;
    sconce_search_step(watch, (watched_loop){"drawing the ranges", rows, draw_range_row, &job});
}
