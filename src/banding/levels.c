#include "banding/levels.h"

#include "banding/distinct.h"
#include "banding/walk.h"
#include "core/memory.h"

#include <stdatomic.h>

/* rgb16f has no more values than this, and the other formats have fewer. */
enum { MOST_CODES = 1 << 15 };

/* Past this many pixels, the channels of an ideal buffer take the memory in turn. */
enum { MOST_AT_ONCE = 1 << 22 };

typedef struct seen_codes {
    uint8_t has[3][MOST_CODES];
} seen_codes;

/* The bits that binary16 has for one of its values, which is 0 or more. */
static size_t code_of_half(double value) {
    return value < 0x1p-14 ? (size_t)(value * 0x1p24)
                           : (size_t)((bits_of_real(value) - bits_of_real(0x1p-15)) >> 42);
}

static void note_codes(const row_view *row, const trial_buffer *own, seen_codes *seen) {
    const int32_t width = row->set->prepared->light_buffer.right;
    const bool is_half = !has_codes(&own->coding);
    for (int32_t c = 0; c < 3; c++) {
        const double *values =
            stored_as_values(row->set, row->stored[MIDDLE], own, c, row->spare_values[0]);
        for (int32_t x = 0; x < width; x++)
            seen->has[c][is_half ? code_of_half(values[x]) : (size_t)(int32_t)values[x]] = 1;
    }
}

/* It leaves out each value that repeats the one before. */
static void list_values(const row_view *row, const trial_buffer *own, int32_t channel,
                        level_count *count) {
    const double *values = stored_values(row->set, row->stored[MIDDLE], own, channel);
    double *kept = row->spare_values[0];
    size_t kept_count = 1;
    kept[0] = values[0];
    for (int32_t x = 1, width = row->set->prepared->light_buffer.right; x < width; x++) {
        kept[kept_count] = values[x];
        kept_count += bits_of_real(values[x]) != bits_of_real(values[x - 1]);
    }
    uint64_t *keys = count->keys + (size_t)(channel - count->first) * count->room +
                     atomic_fetch_add(&count->key_counts[channel], kept_count);
    for (size_t i = 0; i < kept_count; i++)
        keys[i] = ~bits_of_real(fabs(kept[i])); /* -0 is 0 */
}

void sconce_note_levels(const row_view *row, const trial_buffer *own, int32_t worker,
                        level_count *count) {
    const double row_height = row->set->prepared->light_pixel.y;
    if (row->y > 0 && light_pixel_under(row->y - 1, row_height) == row->light_y)
        return;
    if (count->seen)
        note_codes(row, own, &count->seen[worker]);
    for (int32_t c = count->first; c < count->end; c++)
        list_values(row, own, c, count);
}

static int64_t count_codes(const level_count *count, int32_t channel) {
    uint8_t *has = count->seen->has[channel];
    for (int32_t i = 1; i < count->threads; i++)
        for (size_t code = 0; code < MOST_CODES; code++)
            has[code] |= count->seen[i].has[channel][code];
    int32_t levels = 0;
    for (size_t code = 0; code < MOST_CODES; code++)
        levels += has[code];
    return levels;
}

bool sconce_finish_levels(level_count *count, sconce_error *error) {
    for (int32_t c = 0; c < 3; c++) {
        int64_t levels = count->seen ? count_codes(count, c) : 0;
        if (c >= count->first && c < count->end &&
            !sconce_count_distinct(count->keys + (size_t)(c - count->first) * count->room,
                                   count->key_counts[c], &levels, error))
            return false;
        count->most = levels > count->most ? levels : count->most;
    }
    count->first = count->end;
    return true;
}

static void note_row(void *count, const row_view *row, int32_t worker) {
    sconce_note_levels(row, &row->set->buffers[IDEAL_BUFFER + 1], worker, count);
}

static bool count_in_turn(const measured_frame *measured, level_count *count, sconce_error *error) {
    buffer_set set;
    sconce_buffers_begin(&measured->prepared, &set);
    sconce_buffers_add(&set, measured->prepared.frame->light_buffer);
    bool done = true;
    while (done && count->end++ < 3)
        done = sconce_walk_rows(measured, &set, note_row, count, error) &&
               sconce_finish_levels(count, error);
    free(count->keys);
    count->keys = NULL;
    count->first = count->end = 0;
    return done;
}

bool sconce_begin_levels(const measured_frame *measured, level_count *count, sconce_error *error) {
    if (measured->prepared.coding.format != SCONCE_FORMAT_IDEAL) {
        count->threads = measured->options.threads;
        count->seen = sconce_allocate((size_t)count->threads, sizeof *count->seen, error);
        return count->seen != NULL;
    }
    count->room = (size_t)box_area(measured->prepared.light_buffer);
    const bool at_once = count->room <= MOST_AT_ONCE;
    count->end = at_once ? 3 : 0;
    count->keys = sconce_allocate_raw((at_once ? 3 : 1) * count->room, sizeof *count->keys, error);
    return count->keys && (at_once || count_in_turn(measured, count, error));
}

void sconce_free_levels(level_count *count) {
    free(count->seen);
    free(count->keys);
}
