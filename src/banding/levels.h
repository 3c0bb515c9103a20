/* Counting the distinct values in the frame's own light buffer. */
#ifndef SCONCE_BANDING_LEVELS_H
#define SCONCE_BANDING_LEVELS_H

#include "banding/measured_frame.h"

typedef struct level_count {
    int64_t most; /* in any channel that is done */

    /* Any format but the ideal one has few values, so each thread has a flag for each. */
    struct seen_codes *seen;
    int32_t threads;

    /* The ideal format may have one for each pixel. Those of the channels from `first` up to `end`
     * are listed, and counted afterwards. */
    int32_t first, end;
    uint64_t *keys;
    size_t room; /* for each channel */
    _Atomic size_t key_counts[3];
} level_count;

/* Gets a zeroed count ready for the caller's walk. If that would take too much memory, it counts at
 * once, in walks of its own. Free it even if this fails. */
bool sconce_begin_levels(const measured_frame *measured, level_count *count, sconce_error *error);
void sconce_free_levels(level_count *count);

void sconce_note_levels(const row_view *row, const trial_buffer *own, int32_t worker,
                        level_count *count);

/* Finds `most`, after the walk. */
bool sconce_finish_levels(level_count *count, sconce_error *error);

#endif
