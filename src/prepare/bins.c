#include "prepare/bins.h"

#include "core/memory.h"

static size_t end_strip(pixel_box box) {
    return box_is_empty(box) ? strip_of(box) : strip_count(box.bottom);
}

/* A counting sort. Strip s is counted in starts[s + 2] and filled through starts[s + 1], which
 * ends up as the start of the next strip. */
bool sconce_bins_fill(strip_bins *bins, const pixel_box *boxes, size_t count, int32_t height,
                      sconce_error *error) {
    const size_t strips = strip_count(height);
    size_t *starts = sconce_allocate(strips + 3, sizeof *starts, error);
    *bins = (strip_bins){.starts = starts};
    if (!starts)
        return false;
    for (size_t i = 0; i < count; i++) {
        starts[strip_of(boxes[i]) + 2]++;
        starts[end_strip(boxes[i]) + 2]--;
    }
    for (size_t s = 0, touching = 0; s < strips; s++) {
        touching += starts[s + 2];
        starts[s + 2] = starts[s + 1] + touching;
    }
    bins->items = sconce_allocate_raw(starts[strips + 1], sizeof *bins->items, error);
    for (size_t i = 0; bins->items && i < count; i++)
        for (size_t s = strip_of(boxes[i]), end = end_strip(boxes[i]); s < end; s++)
            bins->items[starts[s + 1]++] = (uint32_t)i;
    return bins->items != NULL;
}

void sconce_bins_free(strip_bins *bins) {
    free(bins->starts);
    free(bins->items);
    *bins = (strip_bins){0};
}
