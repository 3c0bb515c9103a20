#include "compose/layers.h"
#include "core/error.h"
#include "platform/clock.h"
#include "platform/hash.h"
#include "raster/render.h"

#include <sconce/timing.h>

#include <stdlib.h>

enum { WARM_UPS = 2, LEAST_REPEATS = 5, MOST_REPEATS = 1000 };

typedef struct timed_frame {
    const sconce_frame *frame;
    const sconce_options *options;
    prepared_frame prepared;
    layer_stack stack;        /* the passes are timed alone on its first layer, main */
    sconce_frame unlit, bare; /* without the lights, and without the quads */
    sconce_image diffuse, saved_light, picture;
    raw_light light;
    sconce_error *error;
} timed_frame;

static bool draw_diffuse(const timed_frame *run) {
    return sconce_render(&run->unlit, run->options, SCONCE_STAGE_DIFFUSE, &run->diffuse,
                         run->error);
}

static bool draw_light(const timed_frame *run) {
    return sconce_render(&run->bare, run->options, SCONCE_STAGE_LIGHT, &run->saved_light,
                         run->error);
}

static bool draw_composite(const timed_frame *run) {
    return sconce_raw_light_multiply(&run->stack.layers[0].prepared, &run->light, &run->diffuse,
                                     run->options, &run->picture, run->error);
}

static bool draw_frame(const timed_frame *run) {
    return sconce_render(run->frame, run->options, SCONCE_STAGE_FINAL, &run->picture, run->error);
}

static int rising(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool measure(const timed_frame *run, bool (*draw)(const timed_frame *), double budget_ms,
                    sconce_duration *result) {
    double times[MOST_REPEATS], spent = 0;
    int32_t count = -WARM_UPS;
    for (; count < LEAST_REPEATS || (spent < budget_ms && count < MOST_REPEATS); count++) {
        const double start = sconce_now_in_ms();
        if (!draw(run))
            return false;
        if (count >= 0)
            spent += times[count] = sconce_now_in_ms() - start;
    }
    qsort(times, (size_t)count, sizeof *times, rising);
    *result = (sconce_duration){times[count / 2], times[count / 10], times[count - 1 - count / 10],
                                count};
    return true;
}

static uint64_t checksum_of(const sconce_image *image) {
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < image->stride * (size_t)image->height; i += 4)
        hash = hash_with_bytes(hash, image->pixels + i, 3);
    return hash;
}

bool sconce_time_frame(const sconce_frame *frame, const sconce_options *options, double seconds,
                       sconce_timing *timing, sconce_error *error) {
    if (!timing)
        return FAIL(error, SCONCE_ERROR_INPUT, "expected a timing to fill, got NULL");
    *timing = (sconce_timing){0};
    if (!sconce_frame_check(frame, options, error))
        return false;
    timed_frame run = {
        .frame = frame, .options = options, .unlit = *frame, .bare = *frame, .error = error};
    run.unlit.light_count = 0;
    if (!sconce_frame_has_normals(frame)) /* the normal pass is part of the light's time */
        run.bare.quad_count = 0;
    const sconce_size lit = sconce_stage_size(frame, SCONCE_STAGE_LIGHT);
    const double budget_ms = 1e3 * seconds / 4;
    const bool timed =
        sconce_prepare(frame, options, &run.prepared, error) &&
        sconce_part_layers(&run.prepared, &run.stack, error) &&
        sconce_image_create(frame->width, frame->height, &run.diffuse, error) &&
        sconce_image_create(frame->width, frame->height, &run.picture, error) &&
        sconce_image_create(lit.width, lit.height, &run.saved_light, error) &&
        sconce_raw_light_render(&run.stack.layers[0].prepared, options, &run.light, error) &&
        measure(&run, draw_diffuse, budget_ms, &timing->diffuse) &&
        measure(&run, draw_light, budget_ms, &timing->light) &&
        measure(&run, draw_composite, budget_ms, &timing->composite) &&
        measure(&run, draw_frame, budget_ms, &timing->frame);
    if (timed) {
        for (size_t i = 0; i < run.stack.count; i++)
            timing->fragments += sconce_count_fragments(&run.stack.layers[i].prepared);
        timing->checksum = checksum_of(&run.picture);
    }
    sconce_image_free(&run.diffuse);
    sconce_image_free(&run.saved_light);
    sconce_image_free(&run.picture);
    sconce_raw_light_free(&run.light);
    sconce_layer_stack_free(&run.stack);
    sconce_prepared_free(&run.prepared);
    return timed;
}
