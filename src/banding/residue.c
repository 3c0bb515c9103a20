/* The figures that look past the output's own rounding, to the unrounded ideal result. */
#include "banding/figures.h"
#include "core/memory.h"
#include "platform/parallel.h"

/* The blur is a mean over one period of the dither pattern. */
enum { BLOCK_SIDE = DITHER_SIDE };

/* Sums over pixels that are not clipped; the last is a count over all. */
typedef struct residue {
    double samples;
    double squared_error, squared_ideal_error, squared_blurred_error;
    double ideal_light, stored_light;
    int64_t output_clipped;
} residue;

typedef struct residue_job {
    const trial *tried;
    residue *strips; /* added up in order, so that threads do not change the last bit */
} residue_job;

static bool passes_white(const yardstick *ideal, place at) {
    double most = 0;
    for (int32_t c = 0; c < 3; c++)
        most = greater(most, ideal_result(ideal, at, c));
    return round_up_ties(most) > 255;
}

/* Returns the output's error. */
static double add_sample(const trial *tried, place at, int32_t channel, residue *sums) {
    const double exact = lesser(ideal_result(tried->ideal, at, channel), 255);
    const double error = output_at(tried, at, channel) - exact;
    const double ideal_error = ideal_output(tried->ideal, at, channel) - exact;
    sums->samples++;
    sums->squared_error += error * error;
    sums->squared_ideal_error += ideal_error * ideal_error;
    sums->ideal_light += lesser(ideal_light(tried->ideal, at, channel) / tried->buffer.scale, 1);
    sums->stored_light += lesser(stored_at(tried, at, channel), 1);
    return error;
}

static void add_block(const trial *tried, pixel_box block, residue *sums) {
    double errors[3] = {0};
    int32_t pixels = 0;
    for (int32_t y = block.top; y < block.bottom; y++)
        for (place at = {block.left, y}; at.x < block.right; at.x++) {
            sums->output_clipped += passes_white(tried->ideal, at);
            if (is_clipped(tried, at))
                continue;
            pixels++;
            for (int32_t c = 0; c < 3; c++)
                errors[c] += add_sample(tried, at, c, sums);
        }
    for (int32_t c = 0; pixels && c < 3; c++) /* the squared mean, once for each pixel */
        sums->squared_blurred_error += errors[c] * errors[c] / pixels;
}

static void add_strip(void *context, size_t strip, int32_t worker) {
    (void)worker;
    const residue_job *job = context;
    const pixel_box whole = frame_box(job->tried->ideal->frame);
    const int32_t y = (int32_t)strip * BLOCK_SIDE;
    residue sums = {0};
    for (int32_t x = 0; x < whole.right; x += BLOCK_SIDE)
        add_block(job->tried, box_overlap((pixel_box){x, y, x + BLOCK_SIDE, y + BLOCK_SIDE}, whole),
                  &sums);
    job->strips[strip] = sums;
}

static bool sum_residue(const trial *tried, residue *total, sconce_error *error) {
    const size_t count = (size_t)(tried->ideal->frame->height + BLOCK_SIDE - 1) / BLOCK_SIDE;
    residue_job job = {tried, sconce_allocate(count, sizeof *job.strips, error)};
    if (!job.strips)
        return false;
    sconce_parallel_for(count, tried->ideal->options.threads, add_strip, &job);
    *total = (residue){0};
    for (const residue *strip = job.strips; strip < job.strips + count; strip++) {
        total->samples += strip->samples;
        total->squared_error += strip->squared_error;
        total->squared_ideal_error += strip->squared_ideal_error;
        total->squared_blurred_error += strip->squared_blurred_error;
        total->ideal_light += strip->ideal_light;
        total->stored_light += strip->stored_light;
        total->output_clipped += strip->output_clipped;
    }
    free(job.strips);
    return true;
}

static bool sum_with_dither_switched(const trial *own, residue *total, sconce_error *error) {
    sconce_light_buffer buffer = own->buffer;
    buffer.dither = !buffer.dither;
    trial switched;
    const bool ok = sconce_trial_create(own->ideal, buffer, &switched, error) &&
                    sum_residue(&switched, total, error);
    sconce_trial_free(&switched);
    return ok;
}

static double blurred_error(const residue *sums) {
    return sqrt(sums->squared_blurred_error / greater(sums->samples, 1));
}

bool sconce_weigh_residue(const trial *own, findings *found, sconce_error *error) {
    residue sums;
    if (!sum_residue(own, &sums, error))
        return false;
    residue switched = sums;
    if (has_codes(&own->light.coding) && !sum_with_dither_switched(own, &switched, error))
        return false;
    sconce_banding *figures = &found->figures;
    figures->output_clipped_pixels = sums.output_clipped;
    figures->output_rounding_percent = sums.squared_error > sums.squared_ideal_error
                                           ? 100 * sums.squared_ideal_error / sums.squared_error
                                           : 100;
    figures->light_lost_percent =
        sums.ideal_light > 0 ? 100 * (1 - sums.stored_light / sums.ideal_light) : 0;
    figures->plain_blurred_error = blurred_error(own->buffer.dither ? &switched : &sums);
    figures->dithered_blurred_error = blurred_error(own->buffer.dither ? &sums : &switched);
    return true;
}
