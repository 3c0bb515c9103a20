/* Counting the distinct values that a light buffer holds. */
#include "banding/figures.h"
#include "core/memory.h"

/* No format but the ideal one has more values than this. */
enum { MOST_STORED_VALUES = 1 << 15 };

/* A hash set of values of 0 or more, with open addressing. It always has an empty slot. */
typedef struct value_set {
    uint64_t *slots; /* a value's bits, inverted so that 0 is empty */
    size_t size;
} value_set;

/* Returns whether the value is new. */
static bool insert(const value_set *set, double value) {
    uint64_t key;
    memcpy(&key, &value, sizeof key);
    key = ~key;
    const uint64_t hash = (key ^ key >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 32;
    size_t slot = (size_t)(hash * set->size >> 32);
    while (set->slots[slot] && set->slots[slot] != key)
        slot = (slot + 1) % set->size;
    const bool is_new = !set->slots[slot];
    set->slots[slot] = key;
    return is_new;
}

static int64_t levels_of_channel(const trial *own, int32_t channel, const value_set *seen) {
    const sconce_frame *frame = own->ideal->frame;
    memset(seen->slots, 0, seen->size * sizeof *seen->slots);
    int64_t levels = 0;
    for (int32_t y = 0; y < frame->height; y++)
        for (place at = {0, y}; at.x < frame->width; at.x++)
            levels += insert(seen, fabs(stored_at(own, at, channel))); /* -0 is 0 */
    return levels;
}

bool sconce_count_levels(const trial *own, findings *found, sconce_error *error) {
    const sconce_frame *frame = own->ideal->frame;
    const int32_t most = own->buffer.format == SCONCE_FORMAT_IDEAL ? frame->width * frame->height
                                                                   : MOST_STORED_VALUES;
    value_set seen = {.size = 2 * (size_t)most};
    seen.slots = sconce_allocate_raw(seen.size, sizeof *seen.slots, error);
    if (!seen.slots)
        return false;
    for (int32_t c = 0; c < 3; c++) {
        const int64_t levels = levels_of_channel(own, c, &seen);
        if (levels > found->figures.levels)
            found->figures.levels = levels;
    }
    free(seen.slots);
    return true;
}
