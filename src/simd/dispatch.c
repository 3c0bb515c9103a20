#include "simd/dispatch.h"

bool sconce_isa_available(sconce_isa isa) {
    switch (isa) {
    case SCONCE_ISA_AUTO:
    case SCONCE_ISA_SCALAR:
#ifdef SCONCE_HAS_SSE2
    case SCONCE_ISA_SSE2:
#endif
#ifdef SCONCE_HAS_NEON
    case SCONCE_ISA_NEON:
#endif
        return true;
#ifdef SCONCE_HAS_AVX2
    case SCONCE_ISA_AVX2:
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#endif
#ifdef SCONCE_HAS_AVX512
    case SCONCE_ISA_AVX512:
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq");
#endif
    default:
        return false;
    }
}

sconce_isa sconce_widest_isa(void) {
    static const sconce_isa by_width[] = {SCONCE_ISA_AVX512, SCONCE_ISA_AVX2, SCONCE_ISA_SSE2,
                                          SCONCE_ISA_NEON, SCONCE_ISA_SCALAR};
    const sconce_isa *isa = by_width;
    while (!sconce_isa_available(*isa))
        isa++;
    return *isa;
}

const void *sconce_table_for(const void *const tables[ISA_COUNT], sconce_isa isa) {
    if (isa == SCONCE_ISA_AUTO)
        return tables[sconce_widest_isa()];
    return sconce_isa_available(isa) ? tables[isa] : NULL;
}
