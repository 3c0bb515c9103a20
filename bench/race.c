#include "race.h"

#include "cli/output.h"
#include "platform/clock.h"

#include <sconce/verify.h>

#include <math.h>
#include <stdlib.h>

/* A turn repeats a short job for this long, so that it runs with warm caches as the long ones do.
 */
static const double TURN_MS = 40;

static void take_turn(runner *own) {
    for (double spent = 0; spent < TURN_MS;) {
        const double start = sconce_now_in_ms();
        own->run(own->context);
        const double elapsed = sconce_now_in_ms() - start;
        own->best_ms = fmin(own->best_ms, elapsed);
        spent += elapsed;
    }
}

void race(runner *runners, size_t count, int32_t rounds) {
    for (size_t i = 0; i < count; i++)
        runners[i].best_ms = HUGE_VAL;
    for (int32_t round = 0; round < rounds; round++)
        for (size_t i = 0; i < count; i++)
            take_turn(&runners[i]);
}

void require(bool ok, const sconce_error *error) {
    if (!succeeded(ok, error))
        exit(STATUS_TROUBLE);
}

void *required(void *memory) {
    if (!memory)
        exit(TROUBLE("out of memory"));
    return memory;
}

cpu_job start_cpu_job(const sconce_frame *frame, sconce_stage stage, sconce_isa isa,
                      int32_t threads) {
    cpu_job job = {frame, {.isa = isa, .threads = threads}, stage, {0}};
    sconce_error error;
    require(sconce_image_create(frame->width, frame->height, &job.image, &error), &error);
    return job;
}

void run_cpu_job(const void *job) {
    const cpu_job *own = job;
    sconce_error error;
    require(sconce_render(own->frame, &own->options, own->stage, &own->image, &error), &error);
}

sconce_frame frame_for_gpu(sconce_frame frame) {
    if (frame.light_buffer.format == SCONCE_FORMAT_IDEAL)
        frame.light_buffer.format = SCONCE_FORMAT_RGB16F;
    return frame;
}

void require_a_pass(const gl_job *gl, const sconce_frame *frame, sconce_stage stage,
                    const char *name) {
    sconce_verify_options wanted = sconce_verify_options_default();
    wanted.stage = stage;
    sconce_image capture;
    sconce_verdict verdict = {0};
    sconce_error error;
    gles_draw(&gl->loaded);
    require(sconce_image_create(frame->width, frame->height, &capture, &error) &&
                gles_read(&gl->loaded, sconce_stage_name(stage), &capture, &error) &&
                sconce_verify(frame, NULL, &capture, &wanted, &verdict, &error),
            &error);
    if (!verdict.pass)
        exit(
            TROUBLE("llvmpipe's picture of %s fails: %s: %s", name, verdict.cause, verdict.detail));
    sconce_verdict_free(&verdict);
    sconce_image_free(&capture);
}

gl_job start_gl_job(const sconce_frame *frame) {
    sconce_error error;
    gl_job job = {.passes = sconce_passes_create(frame, &error)};
    require(job.passes && gles_load(&job.loaded, job.passes, &error), &error);
    return job;
}

void run_gl_lights(const void *job) {
    gles_draw_job(&((const gl_job *)job)->loaded, SCONCE_JOB_LIGHT);
    glFinish();
}

void run_gl_diffuse(const void *job) {
    gles_draw_job(&((const gl_job *)job)->loaded, SCONCE_JOB_DIFFUSE);
    glFinish();
}

void end_gl_job(gl_job *job) {
    gles_unload(&job->loaded);
    sconce_passes_free(job->passes);
}
