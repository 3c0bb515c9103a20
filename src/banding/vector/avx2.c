#define LANES 8
#define ROW_LOOPS sconce_row_loops_avx2
#include "banding/vector/table.h"
