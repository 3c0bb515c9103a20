/* Holds every vector kernel against the plain model. It does not need Check, so that it can run in
 * a cross build and under a fuzzer. */
#ifndef SCONCE_TESTS_KERNEL_CHECK_H
#define SCONCE_TESTS_KERNEL_CHECK_H

#include "raster/render.h"
#include "simd/dispatch.h"

/* Compares the stages, drawn into guarded and misaligned buffers, and the stored light. Prints the
 * first difference. Adds what each kernel did to `taken`. */
bool kernels_match_model(const prepared_frame *prepared, int32_t threads,
                         path_counts taken[ISA_COUNT]);

#endif
