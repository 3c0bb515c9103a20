#include "verify/ranges/tally.h"

#include "core/memory.h"

#include <stdatomic.h>
#include <string.h>

/* A prime above any height. Taking bands of rows in this stride meets a fault early, wherever it
 * is. */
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
    const int32_t workers = sconce_thread_count(watch->options.threads, count_bands(capture));
    *tally = (capture_tally){capture,
                             watch,
                             sconce_allocate(height, sizeof *tally->rows, error),
                             sconce_allocate(height, (size_t)capture->width, error),
                             sconce_output_table_create(error),
                             sconce_allocate_vectors((size_t)workers, WORKSPACE_SIZE, error)};
    return tally->rows && tally->outside && tally->outputs && tally->workspaces;
}

void sconce_tally_free(capture_tally *tally) {
    free(tally->rows);
    free(tally->outside);
    free(tally->outputs);
    sconce_free_vectors(tally->workspaces);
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

/* One band, as it is counted. */
typedef struct band_count {
    const capture_tally *tally;
    pipeline gpu;
    void *workspace;
    int32_t top;
    row_tally rows[BATCH_SIDE]; /* those that are to be counted have `counted` set */
    /* For the block in hand, by its rows and columns: the suspects, and how each fits. */
    int32_t listed_counts[BATCH_SIDE];
    uint8_t listed[BATCH_SIDE][RUN_LENGTH];
    pixel_fit fits[BATCH_SIDE][RUN_LENGTH];
} band_count;

/* Lists the row's suspects, and chooses those that need their ranges worked out. */
static void sift_row(band_count *band, int32_t row, pixel_block *block) {
    const sconce_image *capture = band->tally->capture;
    const row_part pixels = row_part_from(capture, block->corner.x, band->top + row);
    suspect_pixel suspects[RUN_LENGTH];
    const int32_t count = sconce_sift(&band->gpu, band->tally->outputs, capture, pixels, suspects);
    int32_t worst = band->rows[row].worst, listed = 0;
    for (const suspect_pixel *at = suspects; at < suspects + count; at++) {
        if (sconce_is_ignored(&band->gpu, at->x, pixels.y))
            continue;
        band->listed[row][listed++] = (uint8_t)(at->x - pixels.left);
        /* The exact distance is needed only if it might be the greatest in the row. */
        if (at->least && (at->least == at->most || at->most <= worst))
            band->fits[row][at->x - pixels.left] = (pixel_fit){at->least, false};
        else
            choose_pixel_of_block(block, at->x, pixels.y);
        worst = greater_int(worst, at->least);
    }
    band->listed_counts[row] = listed;
}

/* Returns whether a pixel is outside. */
static bool count_block(band_count *band, int32_t left) {
    pixel_block block = {.corner = {left, band->top}};
    for (int32_t row = 0; row < BATCH_SIDE; row++)
        if (band->rows[row].counted)
            sift_row(band, row, &block);
    for (pixel_batch batch; sconce_next_batch(&block, &batch);) {
        pixel_fit fits[BATCH_PIXELS];
        sconce_fit_batch(&band->gpu, band->tally->capture, &batch, band->workspace, fits);
        for (int32_t i = 0; i < batch.count; i++)
            band->fits[batch.places[i].y - band->top][batch.places[i].x - left] = fits[i];
    }
    bool is_outside = false;
    for (int32_t row = 0; row < BATCH_SIDE; row++) {
        for (int32_t i = 0; band->rows[row].counted && i < band->listed_counts[row]; i++) {
            const int32_t column = band->listed[row][i];
            add_to_row(band->tally, &band->rows[row], band->fits[row][column], left + column,
                       band->top + row);
        }
        is_outside |= band->rows[row].outside > 0;
    }
    return is_outside;
}

/* A row that fitted narrower ranges only by a seam may fit these without one, so it is counted
 * again. */
static bool is_to_count(const counting *now, int32_t y) {
    if (y >= now->tally->capture->height || y % now->row_step)
        return false;
    const row_tally *before = &now->tally->rows[y];
    return !before->counted || before->outside || before->seams;
}

static void count_band(void *context, size_t turn_number, int32_t worker) {
    counting *now = context;
    const sconce_image *capture = now->tally->capture;
    if (now->stop_early && atomic_load(&now->found))
        return;
    band_count band;
    band.tally = now->tally;
    band.gpu = *now->gpu;
    band.gpu.cache = &(light_cache){0};
    band.workspace = workspace_of(now->tally, worker);
    band.top = (int32_t)(turn_number * SCATTERING_STRIDE % count_bands(capture)) * BATCH_SIDE;
    for (int32_t row = 0; row < BATCH_SIDE; row++)
        band.rows[row] = (row_tally){.counted = is_to_count(now, band.top + row)};
    bool is_outside = false;
    int32_t x = 0;
    for (; x < capture->width && !(now->stop_early && is_outside); x += RUN_LENGTH)
        is_outside = count_block(&band, x);
    for (int32_t row = 0; row < BATCH_SIDE; row++)
        if (band.rows[row].counted) {
            /* A row that fitted as far as the count went is not known to fit. */
            const bool is_known = band.rows[row].outside || x >= capture->width;
            now->tally->rows[band.top + row] = is_known ? band.rows[row] : (row_tally){0};
        }
    if (is_outside)
        atomic_store(&now->found, true);
}

static void count_rows(counting *now) {
    const size_t bands = count_bands(now->tally->capture);
    sconce_output_table_clear(now->tally->outputs, now->gpu);
    sconce_search_step(now->tally->watch, (watched_loop){"verifying", bands, count_band, now});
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
