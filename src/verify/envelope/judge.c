#include "verify/envelope/judge.h"

#include "core/memory.h"
#include "platform/parallel.h"

#include <stdatomic.h>
#include <string.h>

/* A prime above any height. Taking rows in this stride meets a fault early, wherever it is. */
enum { SCATTERING_STRIDE = 100003 };

typedef struct hearing {
    const judge *court;
    const envelope *env;
    int32_t row_step;
    bool stop_early;
    atomic_bool found;
} hearing;

bool sconce_judge_create(judge *court, const sconce_image *capture, int32_t threads,
                         sconce_error *error) {
    const size_t height = (size_t)capture->height;
    *court = (judge){capture, threads, sconce_allocate(height, sizeof *court->rows, error),
                     sconce_allocate(height, (size_t)capture->width, error)};
    return court->rows && court->outside;
}

void sconce_judge_free(judge *court) {
    free(court->rows);
    free(court->outside);
}

void sconce_judge_reset(const judge *court) {
    memset(court->rows, 0, (size_t)court->capture->height * sizeof *court->rows);
}

static void add_to_tally(row_tally *tally, pixel_fit fit, int32_t x) {
    if (fit.by_seam && !tally->seams++)
        tally->seam_x = x;
    if (!fit.miss)
        return;
    if (!tally->outside++)
        tally->first = x;
    tally->last = x;
    if (fit.miss > tally->worst) {
        tally->worst = fit.miss;
        tally->worst_x = x;
    }
}

static void judge_row(void *context, size_t turn_number, int32_t worker) {
    (void)worker;
    hearing *now = context;
    const sconce_image *capture = now->court->capture;
    const int32_t y = (int32_t)(turn_number * SCATTERING_STRIDE % (size_t)capture->height);
    const row_tally *before = &now->court->rows[y];
    /* A wider envelope may need no seam where a narrower did, so such rows are judged again. */
    const bool settled = before->judged && !before->outside && !before->seams;
    if (y % now->row_step || settled || (now->stop_early && atomic_load(&now->found)))
        return;
    row_tally tally = {.judged = true};
    for (int32_t x = 0; x < capture->width && !(now->stop_early && tally.outside); x++) {
        const pixel_fit fit = sconce_fit_pixel(now->env, capture, x, y);
        now->court->outside[y * capture->width + x] = fit.miss > 0;
        add_to_tally(&tally, fit, x);
    }
    now->court->rows[y] = tally;
    if (tally.outside)
        atomic_store(&now->found, true);
}

bool sconce_judge_fits(const judge *court, const envelope *env) {
    hearing now = {.court = court, .env = env, .row_step = 1, .stop_early = true};
    sconce_parallel_for((size_t)court->capture->height, court->threads, judge_row, &now);
    return !atomic_load(&now.found);
}

int64_t sconce_judge_count(const judge *court, const envelope *env, int32_t row_step) {
    hearing now = {.court = court, .env = env, .row_step = row_step};
    sconce_judge_reset(court);
    sconce_parallel_for((size_t)court->capture->height, court->threads, judge_row, &now);
    int64_t outside = 0;
    for (int32_t y = 0; y < court->capture->height; y++)
        outside += court->rows[y].outside;
    return outside;
}

void sconce_judge_report(const judge *court, sconce_verdict *verdict) {
    pixel_box bounds = {INT32_MAX, INT32_MAX, 0, 0};
    verdict->pixels_outside = verdict->seam_pixels = 0;
    verdict->worst = verdict->worst_x = verdict->worst_y = verdict->seam_x = verdict->seam_y = 0;
    for (int32_t y = 0; y < court->capture->height; y++) {
        const row_tally *row = &court->rows[y];
        if (row->seams && !verdict->seam_pixels) {
            verdict->seam_x = row->seam_x;
            verdict->seam_y = y;
        }
        verdict->seam_pixels += row->seams;
        verdict->pixels_outside += row->outside;
        if (row->outside)
            bounds = (pixel_box){lesser_int(bounds.left, row->first), lesser_int(bounds.top, y),
                                 greater_int(bounds.right, row->last + 1), y + 1};
        if (row->worst > verdict->worst) {
            verdict->worst = row->worst;
            verdict->worst_x = row->worst_x;
            verdict->worst_y = y;
        }
    }
    verdict->outside = box_is_empty(bounds)
                           ? (sconce_rect){0}
                           : (sconce_rect){bounds.left, bounds.top, bounds.right - bounds.left,
                                           bounds.bottom - bounds.top};
}

typedef struct range_drawing {
    const envelope *env;
    const sconce_image *low, *high;
} range_drawing;

static void draw_range_row(void *context, size_t row, int32_t worker) {
    (void)worker;
    const range_drawing *job = context;
    for (int32_t x = 0, y = (int32_t)row; x < job->env->site->frame->width; x++) {
        span pixel[4] = {[3] = {255, 255}};
        sconce_pixel_spans(job->env, x, y, pixel);
        for (int32_t c = 0; job->low && c < 4; c++)
            sconce_image_at(job->low, x, y)[c] = (uint8_t)pixel[c].low;
        for (int32_t c = 0; job->high && c < 4; c++)
            sconce_image_at(job->high, x, y)[c] = (uint8_t)pixel[c].high;
    }
}

void sconce_draw_ranges(const envelope *env, int32_t threads, const sconce_image *low,
                        const sconce_image *high) {
    range_drawing job = {env, low, high};
    sconce_parallel_for((size_t)env->site->frame->height, threads, draw_range_row, &job);
}
