/* For any CPU: a real is one number, and the shorts are SIMDe's plain C. */
#ifdef __clang__ /* SIMDe asks for vectorized loops, which a CPU may not have */
#pragma clang diagnostic ignored "-Wpass-failed"
#endif
#define SIMDE_NO_NATIVE 1
#define SIMDE_NO_CHECK_IMMEDIATE_CONSTANT
#define ROW_LOOPS sconce_row_loops_scalar
#include "banding/vector/table.h"
