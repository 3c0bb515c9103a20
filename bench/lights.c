/* The light pass on the standard workloads. */

#include "prepare/prepared.h"
#include "race.h"
#include "sections.h"

#include <stdio.h>
#include <stdlib.h>

static bool is_vector_kernel(sconce_isa isa) {
    return isa > SCONCE_ISA_SCALAR && sconce_isa_available(isa);
}

light_times race_lights(const workload *recipe, int32_t threads, bool each_kernel, int32_t rounds) {
    sconce_frame frame;
    void *memory = required(make_workload(recipe, &frame));
    const sconce_frame rival = frame_for_gpu(frame);
    gl_job gl = start_gl_job(&rival);
    if (each_kernel)
        require_a_pass(&gl, &rival, SCONCE_STAGE_LIGHT, recipe->name);
    cpu_job jobs[SCONCE_ISA_NEON + 1];
    runner runners[SCONCE_ISA_NEON + 2] = {{run_gl_lights, &gl, 0}};
    size_t count = 0;
    for (sconce_isa isa = 0; sconce_isa_name(isa); isa++)
        if (each_kernel ? is_vector_kernel(isa) : isa == SCONCE_ISA_AUTO) {
            jobs[count] = start_cpu_job(&frame, SCONCE_STAGE_LIGHT, isa, threads);
            runners[count + 1] = (runner){run_cpu_job, &jobs[count], 0};
            count++;
        }
    race(runners, count + 1, rounds);
    prepared_frame prepared;
    sconce_error error;
    require(sconce_prepare(&frame, NULL, &prepared, &error), &error);
    light_times times = {(double)sconce_count_fragments(&prepared), runners[0].best_ms, {0}};
    sconce_prepared_free(&prepared);
    for (size_t i = 0; i < count; i++) {
        times.sconce_ms[jobs[i].options.isa] = runners[i + 1].best_ms;
        sconce_image_free(&jobs[i].image);
    }
    end_gl_job(&gl);
    free(memory);
    return times;
}

void bench_lights(int32_t threads) {
    printf("\n| Light pass | Fragments | llvmpipe |");
    for (sconce_isa isa = SCONCE_ISA_NEON; isa > 0; isa--)
        if (is_vector_kernel(isa))
            printf(" %s |", sconce_isa_name(isa));
    printf("\n| --- | --- | --- |");
    for (sconce_isa isa = SCONCE_ISA_NEON; isa > 0; isa--)
        fputs(is_vector_kernel(isa) ? " --- |" : "", stdout);
    putchar('\n');
    /* A frame with layers has no one light pass to race. */
    for (const workload *recipe = WORKLOADS; recipe < WORKLOADS + WORKLOAD_DUSK; recipe++) {
        const light_times times =
            race_lights(recipe, threads, true, recipe < WORKLOADS + PLAIN_WORKLOAD_COUNT ? 9 : 3);
        printf("| %s | %.1f M | %.1f ms |", recipe->name, times.fragments / 1e6, times.llvmpipe_ms);
        for (sconce_isa isa = SCONCE_ISA_NEON; isa > 0; isa--)
            if (is_vector_kernel(isa))
                printf(" %.2f ms, %.1fx |", times.sconce_ms[isa],
                       times.llvmpipe_ms / times.sconce_ms[isa]);
        putchar('\n');
    }
}
