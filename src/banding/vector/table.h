/* A wrapper defines ROW_LOOPS, and LANES unless it is the plain model's, and includes this once. */
#include "banding/vector/draw.h"
#include "banding/vector/errors.h"
#include "banding/vector/links.h"
#include "banding/vector/score.h"

const row_loops ROW_LOOPS = {draw_light, draw_row,   look_up,     find_ideal,
                             score,      add_errors, find_slants, find_links};
