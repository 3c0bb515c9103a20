/* The one way to reach code that is built for an instruction set.
 *
 * sconce_add_per_isa, in Isas.cmake, compiles a file once for each set and once for any CPU. Such a
 * file defines a table of its functions, and callers choose among the copies:
 *
 *     DECLARE_PER_ISA(row_loops, sconce_row_loops);              in a header
 *     const row_loops THIS_ISA(sconce_row_loops) = {...};        in that file
 *     const row_loops *loops = FOR_ISA(sconce_row_loops, isa);   in a caller
 */
#ifndef SCONCE_SIMD_DISPATCH_H
#define SCONCE_SIMD_DISPATCH_H

#include <sconce/render.h>

enum { ISA_COUNT = SCONCE_ISA_NEON + 1 };

/* NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type. */
#define DECLARE_PER_ISA(type, name)                                                                \
    extern const type name##_scalar, name##_sse2, name##_avx2, name##_avx512, name##_neon
/* NOLINTEND(bugprone-macro-parentheses) */

#ifndef SIMD_ISA
#define SIMD_ISA scalar
#endif
#define JOIN_NAMES(name, isa) name##_##isa
#define NAME_FOR_ISA(name, isa) JOIN_NAMES(name, isa)
#define THIS_ISA(name) NAME_FOR_ISA(name, SIMD_ISA)

#if defined(SCONCE_HAS_AVX512)
#define VECTOR_TABLES(name) &name##_sse2, &name##_avx2, &name##_avx512
#elif defined(SCONCE_HAS_AVX2)
#define VECTOR_TABLES(name) &name##_sse2, &name##_avx2
#elif defined(SCONCE_HAS_SSE2)
#define VECTOR_TABLES(name) &name##_sse2
#elif defined(SCONCE_HAS_NEON)
#define VECTOR_TABLES(name) [SCONCE_ISA_NEON] = &name##_neon
#else
#define VECTOR_TABLES(name) NULL
#endif

/* The copy for `isa`, which is the one in the user's options: SCONCE_ISA_AUTO gives the widest. It
 * is NULL if this CPU cannot run that set, which sconce_check_isa puts into words. */
#define FOR_ISA(name, isa)                                                                         \
    ((const __typeof__(name##_scalar) *)sconce_table_for(                                          \
        (const void *const[ISA_COUNT]){NULL, &name##_scalar, VECTOR_TABLES(name)}, isa))

const void *sconce_table_for(const void *const tables[ISA_COUNT], sconce_isa isa);

sconce_isa sconce_widest_isa(void);

#endif
