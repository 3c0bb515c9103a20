#include "verify/vouch/each_light.h"

#include "core/memory.h"

/* A light is judged at once if this many samples in a row agree, as they nearly always do. One that
 * casts shadows needs more, as it can be right on one side of a wall and wrong on the other. */
enum { SAMPLES_TO_AGREE = 4, SAMPLES_TO_AGREE_WITH_SHADOWS = 16 };

/* What all the lights may spend on looking for samples, in evaluations of one light at one pixel.
 * It keeps a frame with very many lights quick. A light is never passed for want of it, because
 * pixels at which the capture differs are looked at in any case. */
static const double SAMPLING_WORK = 0x1p21;

enum { CELL_SHIFT = 4, LIGHTS_IN_A_TASK = 32 };

typedef struct light_judging {
    const verification *run;
    bool capture_fits;
    pipeline exact;
    sampling_limit limit;
    /* For each square of 2^CELL_SHIFT pixels, whether the capture differs from the reference. */
    bool *cell_differs;
    int32_t cell_columns;
    bool any_differs;
    side_set *open_sides; /* of each light */
    light_result *results;
} light_judging;

static bool *cell_of(const light_judging *job, int32_t x, int32_t y) {
    return &job->cell_differs[(y >> CELL_SHIFT) * job->cell_columns + (x >> CELL_SHIFT)];
}

static bool mark_differences(light_judging *job) {
    const sconce_image *capture = job->run->tally.capture;
    job->cell_columns = (capture->width >> CELL_SHIFT) + 1;
    job->cell_differs = sconce_allocate(
        (size_t)job->cell_columns, (size_t)(capture->height >> CELL_SHIFT) + 1, job->run->error);
    for (int32_t y = 0; job->cell_differs && y < capture->height; y++) {
        uint8_t differences[SCONCE_MAX_SIDE];
        differences_along(capture, &job->run->reference.picture, y, differences);
        for (int32_t x = 0; x < capture->width; x++)
            if (differences[x] > VISIBLE_CODES && !sconce_is_ignored(&job->run->measured, x, y))
                *cell_of(job, x, y) = job->any_differs = true;
    }
    return job->cell_differs != NULL;
}

static bool find_open_sides(light_judging *job) {
    const verification *run = job->run;
    job->open_sides = sconce_allocate(run->frame.light_count, sizeof *job->open_sides, run->error);
    for (size_t i = 0; job->open_sides && job->any_differs && i < run->frame.light_count; i++)
        job->open_sides[i] = sconce_open_sides(&run->measured, i);
    return job->open_sides != NULL;
}

/* Whether the light is strong at any pixel at which the capture differs from the reference. */
static bool may_be_to_blame(const light_judging *job, light_sampler *sampler) {
    const pixel_box box = job->any_differs ? sampler->box : (pixel_box){0};
    sample_of_light sample;
    sampler->only_strong = true;
    for (int32_t y = box.top; y < box.bottom; y++)
        for (int32_t x = box.left; x < box.right; x++) {
            if (!*cell_of(job, x, y))
                x |= (1 << CELL_SHIFT) - 1;
            else if (visible_difference(job->run, x, y) &&
                     sconce_sample_light_at(sampler, x, y, &sample))
                return true;
        }
    return false;
}

/* How many samples in a row agree, up to `wanted`; or -1 if one does not. */
static int32_t count_agreeing(const light_judging *job, light_sampler *sampler, int32_t wanted) {
    int32_t count = 0;
    sample_of_light sample;
    sampler->reference = &job->run->reference.picture;
    while (count >= 0 && count < wanted && sconce_next_light_sample(sampler, job->limit, &sample))
        count = !job->capture_fits || sconce_sample_agrees(&sample) ? count + 1 : -1;
    sampler->reference = NULL;
    return count;
}

static light_result look_closely(const light_judging *job, light_sampler *sampler,
                                 bool is_suspect) {
    /* The samples are spread over all of the light, also those of a suspect. Pixels that were
     * chosen because they differ would condemn any light whose shadow had moved a little. */
    const sampling_limit limit = is_suspect ? (sampling_limit){INT64_MAX, INT64_MAX} : job->limit;
    sample_list samples;
    sampler->only_strong = is_suspect;
    sampler->visited = sampler->pixels_drawn = samples.count = 0;
    while (samples.count < MOST_LIGHT_SAMPLES &&
           sconce_next_light_sample(sampler, limit, &samples.items[samples.count]))
        samples.count++;
    if (samples.count < SAMPLES_TO_AGREE)
        return (light_result){LIGHT_UNSEEN, sampler->furthest, 0};
    const light_context context = {&job->run->measured, &job->run->driver, job->open_sides};
    return (light_result){sconce_weigh_samples(&context, sampler->light, &samples), OBSTACLE_NONE,
                          (float)sconce_misfit_without_light(&samples)};
}

static light_result judge_light(const light_judging *job, size_t light) {
    const verification *run = job->run;
    /* Of a capture that has failed, it is only asked where the light would have shown. */
    light_sampler sampler = sconce_light_sampler(
        &job->exact, job->capture_fits ? run->tally.capture : &run->reference.picture, light);
    const bool has_shadows = job->capture_fits && job->run->frame.lights[light].shadow > 0;
    const int32_t wanted = has_shadows ? SAMPLES_TO_AGREE_WITH_SHADOWS : SAMPLES_TO_AGREE;
    const int32_t agreeing = count_agreeing(job, &sampler, wanted);
    if (agreeing < wanted && job->capture_fits) {
        const bool is_suspect = may_be_to_blame(job, &sampler);
        if (is_suspect || agreeing < 0)
            return look_closely(job, &sampler, is_suspect);
    }
    return (light_result){agreeing >= SAMPLES_TO_AGREE ? LIGHT_JUDGED : LIGHT_UNSEEN,
                          sampler.furthest, 0};
}

static void judge_some_lights(void *context, size_t task, int32_t worker) {
    (void)worker;
    const light_judging *job = context;
    const size_t first = task * LIGHTS_IN_A_TASK;
    for (size_t i = first; i < first + LIGHTS_IN_A_TASK && i < job->run->frame.light_count; i++)
        job->results[i] = judge_light(job, i);
}

static sampling_limit limit_for_each_light(const verification *run) {
    const coverage *lights = &run->lights;
    const size_t cells = (size_t)lights->columns * (size_t)lights->rows;
    const double lights_on_a_pixel = 1 + (double)lights->cells.starts[cells] / (double)cells;
    const double work = SAMPLING_WORK / (double)(run->frame.light_count + 1);
    return (sampling_limit){(int64_t)clamp(work, 8 * SAMPLES_TO_AGREE, 4096),
                            (int64_t)clamp(work / lights_on_a_pixel, SAMPLES_TO_AGREE, 1024)};
}

light_result *sconce_judge_each_light(const verification *run, bool capture_fits) {
    const size_t count = run->frame.light_count;
    light_judging job = {.run = run,
                         .capture_fits = capture_fits,
                         .exact = run->driver.exact.lights
                                      ? run->driver.exact
                                      : pipeline_with(&run->measured, exact_terms(ROUND_EACH)),
                         .limit = limit_for_each_light(run),
                         .results = sconce_allocate(count, sizeof *job.results, run->error)};
    job.exact.reference = NULL;
    if (!job.results || (capture_fits && !(mark_differences(&job) && find_open_sides(&job)))) {
        free(job.results);
        free(job.cell_differs);
        return NULL;
    }
    sconce_search_step(run->tally.watch,
                       (watched_loop){"judging each light",
                                      (count + LIGHTS_IN_A_TASK - 1) / LIGHTS_IN_A_TASK,
                                      judge_some_lights, &job});
    free(job.cell_differs);
    free(job.open_sides);
    return job.results;
}
