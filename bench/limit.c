/* The light pass against the CPU's own limits: how many multiply-adds or square roots, with nothing
 * to wait for, take as long as a vector of lit pixels. For AVX-512. */
#include "race.h"
#include "sections.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __x86_64__
#include <immintrin.h>

enum { CHAINS = 12, STEPS = 100000 };

/* Each chain waits only on itself. The empty asm keeps the compiler from merging them. */
#define RUN_CHAINS(step)                                                                           \
    __m512 chains[CHAINS];                                                                         \
    for (int32_t i = 0; i < CHAINS; i++)                                                           \
        chains[i] = _mm512_set1_ps(0.1F);                                                          \
    for (int32_t n = 0; n < STEPS; n++)                                                            \
        _Pragma("GCC unroll 12") for (int32_t i = 0; i < CHAINS; i++) {                            \
            __m512 x = chains[i];                                                                  \
            x = step;                                                                              \
            __asm__ volatile("" : "+v"(x));                                                        \
            chains[i] = x;                                                                         \
        }

__attribute__((target("avx512f"))) static void run_multiply_adds(const void *context) {
    (void)context;
    RUN_CHAINS(_mm512_fmadd_ps(x, x, _mm512_set1_ps(0.1F)))
}

__attribute__((target("avx512f"))) static void run_square_roots(const void *context) {
    (void)context;
    RUN_CHAINS(_mm512_sqrt_ps(x))
}

/* Pixels to which a light adds a code, summed over the lights. */
static double count_lit(const sconce_frame *frame) {
    double lit = 0;
    for (const sconce_light *light = frame->lights; light < frame->lights + frame->light_count;
         light++) {
        const double peak = fmaxf(fmaxf(light->color.r, light->color.g), light->color.b) * 255 / 4;
        const double reach = light->radius * (1 - pow(0.5 / peak, 1.0 / light->attenuation));
        for (int32_t y = 0; y < frame->height; y++) {
            const double dy = y + 0.5 - light->position.y;
            const double half = sqrt(fmax(reach * reach - dy * dy, 0));
            lit += fmin(light->position.x + half, frame->width) - fmax(light->position.x - half, 0);
        }
    }
    return lit;
}

static void print_row(const workload *recipe) {
    sconce_frame frame;
    void *memory = required(make_workload(recipe, &frame));
    cpu_job job = start_cpu_job(&frame, SCONCE_STAGE_LIGHT, SCONCE_ISA_AVX512, 1);
    runner all[] = {
        {run_cpu_job, &job, 0}, {run_multiply_adds, NULL, 0}, {run_square_roots, NULL, 0}};
    race(all, 3, 15);
    const double lit = count_lit(&frame), ms = all[0].best_ms / (lit / 16);
    printf("| %s | %.2f M | %.1f ns | %.0f | %.1f |\n", recipe->name, lit / 1e6, ms * 1e6,
           ms / (all[1].best_ms / CHAINS / STEPS), ms / (all[2].best_ms / CHAINS / STEPS));
    sconce_image_free(&job.image);
    free(memory);
}
#endif

void bench_limit(int32_t threads) {
    (void)threads;
    if (!sconce_isa_available(SCONCE_ISA_AVX512)) {
        puts("\nThe limit is measured on CPUs with AVX-512 only.");
        return;
    }
#ifdef __x86_64__
    puts("\n| One thread | Lit pixels | Time for 16 | As multiply-adds | As square roots |\n"
         "| --- | --- | --- | --- | --- |");
    for (const workload *recipe = WORKLOADS; recipe < WORKLOADS + PLAIN_WORKLOAD_COUNT; recipe++)
        print_row(recipe);
#endif
}
