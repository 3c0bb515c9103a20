#define LANES 16
#define ROW_LOOPS sconce_row_loops_avx512
#include "banding/vector/table.h"
