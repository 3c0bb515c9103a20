/* The table of loops. This file is built once for each instruction set. */
#ifndef SIMD_LANES /* For any CPU: a real is one number, and the shorts are SIMDe's plain C. */
#define SIMDE_NO_NATIVE 1
#endif

#include "banding/vector/draw.h"
#include "banding/vector/errors.h"
#include "banding/vector/examine.h"
#include "banding/vector/links.h"
#include "banding/vector/score.h"

const row_loops THIS_ISA(sconce_row_loops) = {examine,         keep_products, draw_row, look_up,
                                              find_ideal,      find_clipping, score,    add_errors,
                                              find_directions, find_links};
