#define ROW_LOOPS sconce_row_loops_scalar
#include "banding/vector/table.h"
