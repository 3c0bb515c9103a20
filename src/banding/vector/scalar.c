/* For any CPU: a real is one number, and the shorts are SIMDe's plain C. */
#define SIMDE_NO_NATIVE 1
#define SIMDE_NO_CHECK_IMMEDIATE_CONSTANT
#define ROW_LOOPS sconce_row_loops_scalar
#include "banding/vector/table.h"
