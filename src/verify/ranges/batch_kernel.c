/* This file is built for each instruction set that has vectors. */
#include "verify/ranges/picture.h"

_Static_assert(sizeof(batch_inputs) <= WORKSPACE_SIZE, "the workspace holds a batch's inputs");
_Static_assert(BATCH_PIXELS <= MOST_GROUPS * GROUP_POINTS, "a batch's shadows are found together");

static void find_ranges(const pipeline *gpu, const pixel_batch *batch, uint32_t with,
                        void *workspace, batch_ranges *ranges) {
    read_inputs(gpu, batch->places, batch->count, with, workspace);
    store_ranges(gpu, workspace, ranges->low, ranges->high);
}

const range_kernel THIS_ISA(sconce_range_kernel) = {find_ranges};
