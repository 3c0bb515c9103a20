#define LANES 4
#define ROW_LOOPS sconce_row_loops_neon
#include "banding/vector/table.h"
