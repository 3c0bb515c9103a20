#include "prepare/bins.h"

#include "core/memory.h"

static size_t end_strip(pixel_box box) {
    return box_is_empty(box) ? strip_of(box) : strip_count(box.bottom);
}

/* Whether a small box touches a second strip cannot be predicted, so there is no branch for that:
 * one that does not is written to a spare place. */
static void list_in_strips(strip_bins *bins, uint32_t index, size_t first, size_t end,
                           size_t spare) {
    for (size_t strip = first; strip < end; strip += 2) {
        size_t *const next = &bins->starts[strip + 1];
        const size_t has_second = strip + 1 < end;
        bins->items[next[0]++] = index;
        bins->items[spare + has_second * (next[1] - spare)] = index;
        next[1] += has_second;
    }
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
    const size_t spare = starts[strips + 1];
    bins->items = sconce_allocate_raw(spare + 1, sizeof *bins->items, error);
    for (size_t i = 0; bins->items && i < count; i++)
        list_in_strips(bins, (uint32_t)i, strip_of(boxes[i]), end_strip(boxes[i]), spare);
    return bins->items != NULL;
}

void sconce_bins_free(strip_bins *bins) {
    free(bins->starts);
    free(bins->items);
    *bins = (strip_bins){0};
}
