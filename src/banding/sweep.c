/* One walk down the frame, in its own light buffer and in all those that the sweep tries. */
#include "banding/bands.h"
#include "banding/figures.h"
#include "banding/levels.h"
#include "core/memory.h"

/* From coarse to fine. */
static const sconce_format FORMATS[] = {SCONCE_FORMAT_RGB4,   SCONCE_FORMAT_RGB565,
                                        SCONCE_FORMAT_RGB8,   SCONCE_FORMAT_RGB10,
                                        SCONCE_FORMAT_RGB16F, SCONCE_FORMAT_IDEAL};

static const float SCALES[] = {1, 2, 3, 4, 6, 8, 12, 16};

/* The blur is a mean over one period of the dither pattern. */
enum { BLUR_SIDE = DITHER_SIDE };

/* Over the pixels of one row of blurred squares. */
typedef struct error_sums {
    double of[SUM_ERROR];
    double squared_blurred[2]; /* in the frame's own buffer, and with its dithering switched */
} error_sums;

typedef struct thread_counts {
    tally tallies[MAX_BUFFERS];
    int64_t reached_pixels;
    double most_light;
} thread_counts;

typedef struct sweep {
    const row_loops *loops;
    findings *found;
    buffer_set set;
    size_t scored_end;            /* the buffers after the ideal one and before this are scored */
    trial_buffer *own, *switched; /* the second is the first with the other choice of dithering */
    band_map map;
    level_count levels;
    thread_counts *counts; /* one for each thread */
    double *columns;       /* SUM_COUNT planes for each thread */
    /* One for each row of squares, so that threads cannot change the order of adding. */
    error_sums *sums;
} sweep;

static void add_each_scale(buffer_set *set, sconce_light_buffer buffer) {
    for (size_t i = 0; i < COUNT_OF(SCALES); i++) {
        buffer.scale = SCALES[i];
        sconce_buffers_add(set, buffer);
    }
}

/* Floats are as precise at one sensible scale as at another, so only a frame that uses them has
 * them tried at every scale. Under `screen`, another scale would be another picture. */
static void choose_buffers(sweep *job, sconce_light_buffer own) {
    buffer_set *set = &job->set;
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        sconce_light_buffer buffer = own;
        buffer.format = FORMATS[i];
        const bool is_own = buffer.format == own.format;
        if (buffer.format == SCONCE_FORMAT_IDEAL && !is_own)
            continue;
        if (depends_on_scale(set->prepared)) {
            sconce_buffers_add(set, buffer);
        } else if (buffer.format == SCONCE_FORMAT_RGB16F && !is_own) {
            buffer.scale = (float)clamp(own.scale, SCALES[0], SCALES[COUNT_OF(SCALES) - 1]);
            sconce_buffers_add(set, buffer);
        } else {
            add_each_scale(set, buffer);
        }
    }
    job->found->figures.sweep_count = set->count - 1;
    for (trial_buffer *tried = set->buffers + 1; tried < set->buffers + set->count; tried++)
        if (tried->coding.format == own.format && tried->coding.scale == own.scale)
            job->own = tried;
        else
            sconce_buffers_score_only(set, tried);
    if (!job->own)
        job->own = sconce_buffers_add(set, own);
    job->scored_end = set->count;
    own.dither = !own.dither;
    job->found->figures.can_dither = has_codes(&job->own->coding) && only_adds(set->prepared);
    job->switched = job->found->figures.can_dither ? sconce_buffers_add(set, own) : job->own;
}

/* Adds up the columns' sums over BLUR_SIDE rows, a square at a time. A square's summed error is
 * its blurred error. */
static error_sums gather_columns(double *columns, size_t pitch, int32_t width) {
    _Static_assert(BLUR_SIDE == 4, "a square is two pairs of columns");
    error_sums sums = {0};
    for (size_t i = 0; i < SUM_COUNT; i++)
        memset(columns + i * pitch + width, 0, BLUR_SIDE * sizeof *columns);
    for (int32_t left = 0; left < width; left += BLUR_SIDE) {
        double square[SUM_COUNT];
        for (size_t i = 0; i < SUM_COUNT; i++) {
            const double *column = columns + i * pitch + left;
            square[i] = (column[0] + column[1]) + (column[2] + column[3]);
        }
        for (size_t i = 0; i < SUM_ERROR; i++)
            sums.of[i] += square[i];
        for (size_t i = 0; i < 2; i++) { /* the squared mean, once for each pixel */
            const double *errors = square + (i ? SUM_SWITCHED_ERROR : SUM_ERROR);
            sums.squared_blurred[i] +=
                (errors[0] * errors[0] + errors[1] * errors[1] + errors[2] * errors[2]) /
                greater(square[SUM_PIXELS], 1);
        }
    }
    return sums;
}

/* The stored and the ideal light along the row through the brightest light. */
static void copy_staircase(const sweep *job, const row_view *row) {
    const buffer_set *set = row->set;
    const int32_t channel = job->found->figures.profile.channel;
    const trial_buffer *const buffers[] = {job->own, &set->buffers[IDEAL_BUFFER]};
    double *values = job->found->profile;
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        const double *light = light_along(row, MIDDLE, buffers[i], channel);
        for (int32_t x = 0; x < set->prepared->frame->width; x++)
            *values++ = light[x] * buffers[i]->coding.scale;
    }
}

/* Binary16 has a ceiling far above 1, which only the most light on any pixel can be held against.
 */
static void note_most_light(const row_view *row, thread_counts *counts) {
    const trial_buffer *ideal = &row->set->buffers[IDEAL_BUFFER];
    for (int32_t c = 0; c < 3; c++) {
        const double *light = light_along(row, MIDDLE, ideal, c);
        for (int32_t x = 0; x < frame_width(row); x++)
            counts->most_light = greater(counts->most_light, light[x] * ideal->coding.scale);
    }
}

static size_t scored_as(const sweep *job, size_t trial) {
    return job->set.buffers[trial].repeats_ideal ? IDEAL_BUFFER : trial;
}

/* The trials of one scale clip the same pixels, and the ideal ones all have the same steps. */
static void score_trials(const sweep *job, const row_view *row, tally *tallies) {
    const trial_buffer *buffers = job->set.buffers;
    bool is_scored[MAX_BUFFERS] = {0};
    for (size_t first = IDEAL_BUFFER + 1; first < job->scored_end; first++) {
        if (is_scored[first])
            continue;
        const double scale = buffers[first].coding.scale;
        const int32_t clipped = job->loops->find_clipping(row, scale);
        for (size_t i = first; i < job->scored_end; i++) {
            if (buffers[i].coding.scale != scale)
                continue;
            tallies[i].clipped += clipped;
            const size_t scored = scored_as(job, i);
            if (!is_scored[scored])
                job->loops->score(row, &buffers[scored], &tallies[scored]);
            is_scored[scored] = is_scored[i] = true;
        }
    }
}

static void sweep_row(void *context, const row_view *row, int32_t worker) {
    sweep *job = context;
    const buffer_set *set = row->set;
    const sconce_frame *frame = set->prepared->frame;
    thread_counts *counts = &job->counts[worker];
    score_trials(job, row, counts->tallies);
    counts->reached_pixels += mark_reached(row, row->spare[0]);
    if (frame->light_buffer.format == SCONCE_FORMAT_RGB16F)
        note_most_light(row, counts);

    const link_row links = sconce_link_row(&job->map, row->y);
    job->loops->find_directions(row, &links);
    job->loops->find_links(row, job->own, &links);

    double *columns = job->columns + (size_t)worker * SUM_COUNT * set->pitch;
    if (row->y % BLUR_SIDE == 0)
        memset(columns, 0, SUM_COUNT * set->pitch * sizeof *columns);
    job->loops->add_errors(row, job->own, job->switched, columns);
    if (row->y % BLUR_SIDE == BLUR_SIDE - 1 || row->y == frame->height - 1)
        job->sums[row->y / BLUR_SIDE] = gather_columns(columns, set->pitch, frame->width);

    sconce_note_levels(row, job->own, worker, &job->levels);
    if (row->y == job->found->figures.profile.y)
        copy_staircase(job, row);
}

static sconce_banding_trial trial_of(const sweep *job, int32_t threads, const trial_buffer *tried,
                                     const sconce_banding_limits *limits) {
    tally total = {0};
    for (int32_t i = 0; i < threads; i++) {
        const size_t index = (size_t)(tried - job->set.buffers);
        const tally *part = &job->counts[i].tallies[scored_as(job, index)];
        for (int32_t step = 0; step < 256; step++)
            total.steps[step] += part->steps[step];
        total.clipped += job->counts[i].tallies[index].clipped;
        total.squared_error += part->squared_error;
        total.max_error = greater_int(total.max_error, part->max_error);
    }
    const sconce_frame *frame = job->set.prepared->frame;
    const double pixels = frame->width * frame->height, clipped = (double)total.clipped;
    const double rms = sqrt((double)total.squared_error / greater(3 * (pixels - clipped), 1));
    const int32_t max_step = sconce_percentile(total.steps, 256, STEP_PERCENTILE);
    sconce_light_buffer buffer = frame->light_buffer;
    buffer.format = tried->coding.format;
    buffer.scale = (float)tried->coding.scale;
    sconce_banding_trial trial = {
        .buffer = buffer,
        .max_step = max_step,
        .largest_step = sconce_percentile(total.steps, 256, 100),
        .clipped_pixels = total.clipped,
        .max_error = total.max_error,
        .rms_error = rms,
        .psnr = rms > 0 ? 20 * log10(255 / rms) : INFINITY,
        /* Rounded as the limit was, so that exactly 0.7% meets a limit of 0.7. */
        .unclipped = (float)(100 * clipped / pixels) <= limits->max_clipped_percent};
    trial.fault = sconce_find_fault(&job->found->extent, &trial, limits);
    trial.unbanded = max_step <= limits->max_step && trial.fault == SCONCE_BUFFER_SOUND;
    return trial;
}

static size_t blurred_rows(const sconce_frame *frame) {
    return (size_t)(frame->height + BLUR_SIDE - 1) / BLUR_SIDE;
}

static void total_errors(const sweep *job, sconce_banding *figures) {
    const sconce_frame *frame = job->set.prepared->frame;
    double of[SUM_ERROR] = {0}, blurred[2] = {0};
    for (const error_sums *part = job->sums; part < job->sums + blurred_rows(frame); part++) {
        for (size_t i = 0; i < COUNT_OF(of); i++)
            of[i] += part->of[i];
        for (size_t i = 0; i < COUNT_OF(blurred); i++)
            blurred[i] += part->squared_blurred[i];
    }
    const double samples = greater(3 * of[SUM_PIXELS], 1);
    const bool dither = frame->light_buffer.dither;
    figures->output_clipped_pixels = (int64_t)of[SUM_PAST_WHITE];
    figures->output_rounding_percent =
        of[SUM_SQUARED_ERROR] > of[SUM_SQUARED_IDEAL_ERROR]
            ? 100 * of[SUM_SQUARED_IDEAL_ERROR] / of[SUM_SQUARED_ERROR]
            : 100;
    figures->light_lost_percent =
        of[SUM_IDEAL_LIGHT] > 0 ? 100 * (1 - of[SUM_STORED_LIGHT] / of[SUM_IDEAL_LIGHT]) : 0;
    figures->plain_blurred_error = sqrt(blurred[dither] / samples);
    figures->dithered_blurred_error = sqrt(blurred[!dither] / samples);
}

static bool allocate_sums(sweep *job, size_t threads, sconce_error *error) {
    const sconce_frame *frame = job->set.prepared->frame;
    job->counts = sconce_allocate(threads, sizeof *job->counts, error);
    job->columns =
        sconce_allocate_vectors(threads, SUM_COUNT * job->set.pitch * sizeof(double), error);
    job->sums = sconce_allocate(blurred_rows(frame), sizeof *job->sums, error);
    job->found->profile = sconce_allocate(2 * (size_t)frame->width, sizeof(double), error);
    return job->counts && job->columns && job->sums && job->found->profile;
}

bool sconce_sweep(const measured_frame *measured, const sconce_banding_limits *limits,
                  findings *found, sconce_error *error) {
    const sconce_frame *frame = measured->prepared.frame;
    const int32_t threads = measured->options.threads;
    sconce_banding *figures = &found->figures;
    sweep job = {.loops = measured->loops, .found = found};
    sconce_buffers_begin(&measured->prepared, &job.set);
    choose_buffers(&job, frame->light_buffer);
    band_figures bands;
    const bool ok = sconce_begin_levels(measured, &job.levels, error) &&
                    allocate_sums(&job, (size_t)threads, error) &&
                    sconce_band_map_create(frame, &job.map, error) &&
                    sconce_walk_rows(measured, &job.set, sweep_row, &job, error) &&
                    sconce_finish_levels(&job.levels, error) &&
                    sconce_find_bands(&job.map, false, &measured->options, &bands, error);
    if (ok) {
        found->extent.pixels = box_area(frame_box(frame));
        for (const thread_counts *part = job.counts; part < job.counts + threads; part++) {
            found->extent.reached_pixels += part->reached_pixels;
            found->extent.most_light = greater(found->extent.most_light, part->most_light);
        }
        figures->own = trial_of(&job, threads, job.own, limits);
        for (size_t i = 0; i < figures->sweep_count; i++)
            found->sweep[i] = trial_of(&job, threads, &job.set.buffers[i + 1], limits);
        figures->sweep = found->sweep;
        figures->levels = job.levels.most;
        total_errors(&job, figures);
        figures->banded_percent = bands.percent;
        figures->median_band_width = bands.median_width;
        figures->widest_band = bands.widest;
        figures->profile.stored = found->profile;
        figures->profile.ideal = found->profile + frame->width;
        figures->marks = found->marks = job.map.first.marks;
        job.map.first.marks = NULL;
    }
    sconce_band_map_free(&job.map);
    sconce_free_levels(&job.levels);
    free(job.counts);
    sconce_free_vectors(job.columns);
    free(job.sums);
    return ok;
}
