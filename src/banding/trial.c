/* The figures that the sweep compares: steps, clipping and error. */
#include "banding/trial.h"

#include "banding/percentile.h"
#include "core/memory.h"
#include "platform/parallel.h"

enum { STEP_PERCENTILE = 99 };

static bool tabulate_outputs(trial *tried, int32_t channel, sconce_error *error) {
    const light_coding *coding = &tried->light.coding;
    const int32_t largest = coding->largest[channel];
    uint8_t(*outputs)[256] = sconce_allocate((size_t)largest + 1, sizeof *outputs, error);
    for (int32_t code = 0; outputs && code <= largest; code++)
        for (int32_t diffuse = 0; diffuse < 256; diffuse++)
            outputs[code][diffuse] =
                (uint8_t)composite(diffuse, (double)code / largest, coding->scale);
    tried->outputs[channel] = outputs;
    return outputs != NULL;
}

bool sconce_trial_create(const yardstick *ideal, sconce_light_buffer buffer, trial *tried,
                         sconce_error *error) {
    *tried = (trial){.ideal = ideal, .buffer = buffer};
    for (int32_t diffuse = 0; diffuse < 256; diffuse++)
        tried->brightest[diffuse] = (uint8_t)composite(diffuse, 1, buffer.scale);
    prepared_frame frame = ideal->prepared;
    frame.coding = sconce_light_coding(&buffer);
    bool ok = sconce_raw_light_render(&frame, &ideal->options, &tried->light, error);
    for (int32_t c = 0; ok && has_codes(&tried->light.coding) && c < 3; c++)
        ok = tabulate_outputs(tried, c, error);
    return ok;
}

void sconce_trial_free(trial *tried) {
    sconce_raw_light_free(&tried->light);
    for (int32_t c = 0; c < 3; c++)
        free(tried->outputs[c]);
    *tried = (trial){0};
}

/* Whole numbers only, so that it does not matter which thread counts which row. */
typedef struct tally {
    int64_t steps[256]; /* how many channels of smooth pixels have each step above 0 */
    int64_t clipped, squared_error;
    int32_t max_error;
} tally;

typedef struct count_job {
    const trial *tried;
    tally *tallies; /* one for each thread */
} count_job;

static void count_steps(const trial *tried, place at, const place neighbours[4], tally *counts) {
    for (int32_t c = 0; c < 3; c++) {
        int32_t step = 0;
        for (int32_t i = 0; i < 4; i++)
            step = greater_int(step, step_towards(tried, at, neighbours[i], c));
        counts->steps[step] += step > 0;
    }
}

/* The same for a format with codes, where most of the sweep's time goes. The composite never falls
 * as light rises, so only the lowest and the highest neighbour matter. */
static void count_coded_steps(const trial *tried, place at, const place neighbours[4],
                              tally *counts) {
    const raw_light *light = &tried->light;
    const uint32_t own = load_word(row_of(light->rows, at.y), at.x);
    uint32_t words[4], changes = 0;
    for (int32_t i = 0; i < 4; i++) {
        words[i] = load_word(row_of(light->rows, neighbours[i].y), neighbours[i].x);
        changes |= words[i] ^ own;
    }
    for (int32_t c = 0; changes && c < 3; c++) {
        if (!is_smooth(tried->ideal, at, c))
            continue;
        const int32_t code = code_in(&light->coding, own, c);
        int32_t low = code, high = code;
        for (int32_t i = 0; i < 4; i++) {
            low = lesser_int(low, code_in(&light->coding, words[i], c));
            high = greater_int(high, code_in(&light->coding, words[i], c));
        }
        const int32_t diffuse = diffuse_at(tried->ideal, at, c);
        const int32_t output = tried->outputs[c][code][diffuse];
        const int32_t step = greater_int(tried->outputs[c][high][diffuse] - output,
                                         output - tried->outputs[c][low][diffuse]);
        counts->steps[step] += step > 0;
    }
}

static void count_error(const trial *tried, place at, tally *counts) {
    if (is_clipped(tried, at)) {
        counts->clipped++;
        return;
    }
    for (int32_t c = 0; c < 3; c++) {
        const int32_t error = abs(output_at(tried, at, c) - ideal_output(tried->ideal, at, c));
        counts->max_error = greater_int(counts->max_error, error);
        counts->squared_error += error * error;
    }
}

static void add_tally(tally *total, const tally *part) {
    for (int32_t step = 0; step < 256; step++)
        total->steps[step] += part->steps[step];
    total->clipped += part->clipped;
    total->squared_error += part->squared_error;
    total->max_error = greater_int(total->max_error, part->max_error);
}

static void count_row(void *context, size_t row, int32_t worker) {
    const count_job *job = context;
    tally counts = {0};
    for (place at = {0, (int32_t)row}; at.x < job->tried->ideal->frame->width; at.x++) {
        place neighbours[4];
        find_neighbours(job->tried->ideal->frame, at, neighbours);
        if (has_codes(&job->tried->light.coding))
            count_coded_steps(job->tried, at, neighbours, &counts);
        else
            count_steps(job->tried, at, neighbours, &counts);
        count_error(job->tried, at, &counts);
    }
    add_tally(&job->tallies[worker], &counts);
}

bool sconce_trial_score(const trial *tried, const sconce_banding_limits *limits,
                        sconce_banding_trial *score, sconce_error *error) {
    const sconce_frame *frame = tried->ideal->frame;
    const int32_t threads =
        sconce_thread_count(tried->ideal->options.threads, (size_t)frame->height);
    count_job job = {tried, sconce_allocate((size_t)threads, sizeof *job.tallies, error)};
    if (!job.tallies)
        return false;
    sconce_parallel_for((size_t)frame->height, threads, count_row, &job);
    tally total = {0};
    for (int32_t i = 0; i < threads; i++)
        add_tally(&total, &job.tallies[i]);
    free(job.tallies);

    const double pixels = frame->width * frame->height, clipped = (double)total.clipped;
    const double rms = sqrt((double)total.squared_error / greater(3 * (pixels - clipped), 1));
    const int32_t max_step = percentile(total.steps, 256, STEP_PERCENTILE);
    *score = (sconce_banding_trial){
        .buffer = tried->buffer,
        .max_step = max_step,
        .largest_step = percentile(total.steps, 256, 100),
        .clipped_pixels = total.clipped,
        .max_error = total.max_error,
        .rms_error = rms,
        .psnr = rms > 0 ? 20 * log10(255 / rms) : INFINITY,
        .unbanded = max_step <= limits->max_step,
        /* Rounded as the limit was, so that exactly 0.7% meets a limit of 0.7. */
        .unclipped = (float)(100 * clipped / pixels) <= limits->max_clipped_percent};
    return true;
}
