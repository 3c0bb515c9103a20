/* The parts of the benchmark. Each prints a Markdown table; files go in the current folder. */
#ifndef SCONCE_BENCH_SECTIONS_H
#define SCONCE_BENCH_SECTIONS_H

#include "cli/workloads.h"

#include <sconce/render.h>

void bench_lights(int32_t threads);
void bench_frames(int32_t threads);
void bench_release(int32_t threads);
void bench_limit(int32_t threads);
void bench_passes(int32_t threads);
void bench_scaling(int32_t threads);
void bench_commands(int32_t threads);
void bench_level(int32_t threads);
void bench_plot(int32_t threads);

/* The same picture at another resolution. */
workload with_pixels_times(workload recipe, float times);

typedef struct light_times {
    double fragments;
    double llvmpipe_ms, sconce_ms[SCONCE_ISA_NEON + 1]; /* for AUTO, and each kernel asked for */
} light_times;

light_times race_lights(const workload *recipe, int32_t threads, bool each_kernel, int32_t rounds);

/* The PNG's size in bytes, from stb_image_write with none of our changes. */
size_t encode_as_shipped(const uint8_t *rgb, int32_t width, int32_t height);

#endif
