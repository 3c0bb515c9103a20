/* The whole picture of each of the games' frames: every layer's light, and their sum. */
#include "race.h"
#include "sections.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 3 };

static void run_gl_frame(const void *job) {
    gles_draw(&((const gl_job *)job)->loaded);
    glFinish();
}

static void race_frame(const workload *recipe, int32_t threads) {
    sconce_frame frame;
    void *memory = required(make_workload(recipe, &frame));
    const sconce_frame rival = frame_for_gpu(frame);
    gl_job gl = start_gl_job(&rival);
    require_a_pass(&gl, &rival, SCONCE_STAGE_FINAL, recipe->name);
    cpu_job own = start_cpu_job(&frame, SCONCE_STAGE_FINAL, SCONCE_ISA_AUTO, threads);
    runner runners[] = {{run_gl_frame, &gl, 0}, {run_cpu_job, &own, 0}};
    race(runners, 2, ROUNDS);
    printf("| %s | %.1f ms | %.1f ms, %.1fx |\n", recipe->name, runners[0].best_ms,
           runners[1].best_ms, runners[0].best_ms / runners[1].best_ms);
    sconce_image_free(&own.image);
    end_gl_job(&gl);
    free(memory);
}

void bench_frames(int32_t threads) {
    puts("\n| Whole frame | llvmpipe | Sconce |\n| --- | --- | --- |");
    for (int32_t i = WORKLOAD_LAMPS; i < WORKLOAD_COUNT; i++)
        race_frame(&WORKLOADS[i], threads);
}
