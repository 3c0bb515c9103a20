/* Timing several things in one run. They take turns, and each keeps its best time, because a shared
 * machine drifts. Any failure ends the program. */
#ifndef SCONCE_BENCH_RACE_H
#define SCONCE_BENCH_RACE_H

#include "gles/draw.h"

typedef struct runner {
    void (*run)(const void *context);
    const void *context;
    double best_ms;
} runner;

void race(runner *runners, size_t count, int32_t rounds);

void require(bool ok, const sconce_error *error);
void *required(void *memory);

/* Sconce drawing one stage. */
typedef struct cpu_job {
    const sconce_frame *frame;
    sconce_options options;
    sconce_stage stage;
    sconce_image image;
} cpu_job;

cpu_job start_cpu_job(const sconce_frame *frame, sconce_stage stage, sconce_isa isa,
                      int32_t threads);
void run_cpu_job(const void *job);

/* The GPU path drawing one pass. Its pass list is made beforehand and nothing is read back. */
typedef struct gl_job {
    sconce_passes *passes;
    gles_passes loaded;
} gl_job;

gl_job start_gl_job(const sconce_frame *frame);
void run_gl_lights(const void *job);
void run_gl_diffuse(const void *job);
void end_gl_job(gl_job *job);

/* No GPU has an `ideal` buffer, so it draws rgb16f. */
sconce_frame frame_for_gpu(sconce_frame frame);

/* A rival that drew the wrong picture would prove nothing. */
void require_a_pass(const gl_job *gl, const sconce_frame *frame, sconce_stage stage,
                    const char *name);

#endif
