/* Counting the distinct values in a light buffer of floats. */
#include "banding/figures.h"
#include "core/memory.h"

#include <stdatomic.h>

/* rgb16f has no more values than this. */
enum { MOST_HALVES = 1 << 15 };

/* A hash set of values of 0 or more, with open addressing, that all threads add to. It always has
 * an empty slot. */
typedef struct value_set {
    _Atomic uint64_t *slots; /* a value's bits, inverted so that 0 is empty */
    size_t size;
} value_set;

/* Returns whether the value is new. */
static bool insert(const value_set *set, double value) {
    uint64_t key;
    memcpy(&key, &value, sizeof key);
    key = ~key;
    const uint64_t hash = (key ^ key >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 32;
    for (size_t slot = (size_t)(hash * set->size >> 32);; slot = (slot + 1) % set->size) {
        uint64_t held = atomic_load(&set->slots[slot]);
        if (!held && atomic_compare_exchange_strong(&set->slots[slot], &held, key))
            return true;
        if (held == key)
            return false;
    }
}

typedef struct level_count {
    const trial_buffer *own;
    int32_t first, end; /* the channels of this walk */
    value_set seen[3];
    _Atomic int64_t levels[3];
} level_count;

static void count_row(void *context, const row_view *row, int32_t worker) {
    (void)worker;
    level_count *count = context;
    for (int32_t c = count->first; c < count->end; c++) {
        const double *values = stored_values(row->set, row->stored[MIDDLE], count->own, c);
        int64_t levels = 0;
        for (int32_t x = 0; x < row->set->prepared->light_buffer.right; x++)
            levels += insert(&count->seen[c - count->first], fabs(values[x])); /* -0 is 0 */
        count->levels[c] += levels;
    }
}

/* The ideal format may have a value for each pixel, so its channels take the memory in turn. */
bool sconce_count_float_levels(const measured_frame *measured, findings *found,
                               sconce_error *error) {
    const sconce_light_buffer buffer = measured->prepared.frame->light_buffer;
    buffer_set set;
    sconce_buffers_begin(&measured->prepared, &set);
    level_count count = {.own = sconce_buffers_add(&set, buffer)};
    if (has_codes(&count.own->coding))
        return true;
    const bool is_ideal = buffer.format == SCONCE_FORMAT_IDEAL;
    const int32_t at_once = is_ideal ? 1 : 3;
    const size_t most = is_ideal ? (size_t)box_area(measured->prepared.light_buffer) : MOST_HALVES;
    const size_t size = most + most / 3 + 1;
    bool ok = true;
    for (; ok && count.first < 3; count.first = count.end) {
        count.end = count.first + at_once;
        void *slots = sconce_allocate((size_t)at_once * size, sizeof *count.seen->slots, error);
        for (int32_t i = 0; slots && i < at_once; i++)
            count.seen[i] = (value_set){(_Atomic uint64_t *)slots + (size_t)i * size, size};
        ok = slots && sconce_walk_rows(measured, &set, count_row, &count, error);
        free(slots);
    }
    for (int32_t c = 0; c < 3; c++)
        if (count.levels[c] > found->figures.levels)
            found->figures.levels = count.levels[c];
    return ok;
}
