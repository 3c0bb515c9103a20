/* Picks the kernels at run time. */
#include "core/error.h"
#include "platform/parallel.h"
#include "raster/kernels.h"

static const kernels *find_kernels(sconce_isa isa) {
    switch (isa) {
    case SCONCE_ISA_SCALAR:
        return &sconce_kernels_scalar;
#ifdef SCONCE_HAS_SSE2
    case SCONCE_ISA_SSE2:
        return &sconce_kernels_sse2;
#endif
#ifdef SCONCE_HAS_AVX2
    case SCONCE_ISA_AVX2:
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")
                   ? &sconce_kernels_avx2
                   : NULL;
#endif
#ifdef SCONCE_HAS_AVX512
    case SCONCE_ISA_AVX512:
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                       __builtin_cpu_supports("avx512dq")
                   ? &sconce_kernels_avx512
                   : NULL;
#endif
#ifdef SCONCE_HAS_NEON
    case SCONCE_ISA_NEON:
        return &sconce_kernels_neon;
#endif
    default:
        return NULL;
    }
}

static sconce_isa widest_isa(void) {
    static const sconce_isa by_width[] = {SCONCE_ISA_AVX512, SCONCE_ISA_AVX2, SCONCE_ISA_SSE2,
                                          SCONCE_ISA_NEON, SCONCE_ISA_SCALAR};
    const sconce_isa *isa = by_width;
    while (!find_kernels(*isa))
        isa++;
    return *isa;
}

bool sconce_isa_available(sconce_isa isa) {
    return isa == SCONCE_ISA_AUTO || find_kernels(isa);
}

sconce_options sconce_options_resolve(const sconce_options *options) {
    sconce_options resolved = options ? *options : sconce_options_default();
    if (resolved.isa == SCONCE_ISA_AUTO)
        resolved.isa = widest_isa();
    resolved.threads = sconce_thread_count(resolved.threads, MAX_THREADS);
    return resolved;
}

const kernels *sconce_kernels_for(sconce_isa isa, sconce_error *error) {
    const kernels *found = find_kernels(isa);
    if (!found)
        sconce_error_set(error, SCONCE_ERROR_UNSUPPORTED,
                         "the %s kernel does not run on this CPU; its widest is %s",
                         sconce_isa_name(isa), sconce_isa_name(widest_isa()));
    return found;
}
