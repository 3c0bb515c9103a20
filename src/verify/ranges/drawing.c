#include "verify/ranges/drawing.h"

#include "raster/canvas.h"

_Static_assert((int32_t)RUN_LENGTH <= (int32_t)BATCH_PIXELS, "a batch holds a run");

typedef struct range_drawing {
    const pipeline *gpu;
    const capture_tally *tally;
    drawn_pixels which;
    const sconce_image *low, *high;
} range_drawing;

static void put_range(const range_drawing *job, capture_pixel place, uint32_t low, uint32_t high) {
    if (job->low)
        memcpy(sconce_image_at(job->low, place.x, place.y), &low, sizeof low);
    if (job->high)
        memcpy(sconce_image_at(job->high, place.x, place.y), &high, sizeof high);
}

static bool is_within(const uint8_t seen[3], const uint8_t low[3], const uint8_t high[3]) {
    bool within = true;
    for (int32_t c = 0; c < 3; c++)
        within &= low[c] <= seen[c] && seen[c] <= high[c];
    return within;
}

static void draw_batch(const range_drawing *job, const pipeline *gpu, const pixel_batch *batch,
                       void *workspace) {
    batch_ranges ranges;
    sconce_batch_ranges(gpu, batch, workspace, &ranges);
    for (int32_t i = 0; i < batch->count; i++) {
        const capture_pixel place = batch->places[i];
        if (job->which == EVERY_PIXEL ||
            !is_within(sconce_image_at(job->tally->capture, place.x, place.y), ranges.low + 4 * i,
                       ranges.high + 4 * i))
            put_range(job, place, load_word(ranges.low, i), load_word(ranges.high, i));
    }
}

static void draw_ignored(const range_drawing *job, row_part pixels) {
    for (int32_t x = pixels.left; x < pixels.right; x++)
        if (sconce_is_ignored(job->gpu, x, pixels.y))
            put_range(job, (capture_pixel){x, pixels.y}, OPAQUE, UINT32_MAX);
}

static void list_part(const range_drawing *job, row_part pixels, pixel_batch *listed) {
    suspect_pixel suspects[RUN_LENGTH];
    const bool sifts = job->which == PIXELS_OUTSIDE;
    const int32_t count =
        sifts ? sconce_sift(job->gpu, job->tally->outputs, job->tally->capture, pixels, suspects)
              : pixels.right - pixels.left;
    listed->count = 0;
    for (int32_t i = 0; i < count; i++) {
        const int32_t x = sifts ? suspects[i].x : pixels.left + i;
        if (!sconce_is_ignored(job->gpu, x, pixels.y))
            listed->places[listed->count++] = (capture_pixel){x, pixels.y};
    }
}

/* Draws the part at once if its lights can be summed along it, and otherwise leaves it to the
 * block.
 */
static void start_part(const range_drawing *job, pipeline gpu, row_part pixels, pixel_block *block,
                       void *workspace) {
    pixel_batch listed;
    list_part(job, pixels, &listed);
    round_run run;
    gpu.run = listed.count ? sconce_run_under(&gpu, pixels, &run) : NULL;
    if (gpu.run)
        draw_batch(job, &gpu, &listed, workspace);
    for (int32_t i = 0; !gpu.run && i < listed.count; i++)
        choose_pixel_of_block(block, listed.places[i].x, pixels.y);
}

static void draw_band(void *context, size_t band, int32_t worker) {
    const range_drawing *job = context;
    const sconce_image *capture = job->tally->capture;
    void *const workspace = workspace_of(job->tally, worker);
    pipeline gpu = *job->gpu;
    gpu.cache = &(light_cache){0};
    const int32_t top = (int32_t)band * BATCH_SIDE;
    for (int32_t x = 0; x < capture->width; x += RUN_LENGTH) {
        pixel_block block = {.corner = {x, top}};
        for (int32_t y = top; y < lesser_int(top + BATCH_SIDE, capture->height); y++) {
            draw_ignored(job, row_part_from(capture, x, y));
            if (job->which != NO_PIXELS)
                start_part(job, gpu, row_part_from(capture, x, y), &block, workspace);
        }
        for (pixel_batch batch; sconce_next_batch(&block, &batch);)
            draw_batch(job, &gpu, &batch, workspace);
    }
}

void sconce_draw_ranges(const pipeline *gpu, const capture_tally *tally, drawn_pixels which,
                        const sconce_image *low, const sconce_image *high) {
    range_drawing job = {gpu, tally, which, low, high};
    sconce_output_table_clear(tally->outputs, gpu);
    sconce_search_step(tally->watch, (watched_loop){"drawing the ranges",
                                                    count_bands(tally->capture), draw_band, &job});
}
