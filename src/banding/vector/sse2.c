#define LANES 4
#define ROW_LOOPS sconce_row_loops_sse2
#include "banding/vector/table.h"
