/* Pixels that columns left in doubt. They wait to take the definition together, a lane each. */
#ifndef SCONCE_RASTER_FAST_COLUMNS_REDO_H
#define SCONCE_RASTER_FAST_COLUMNS_REDO_H

#include "light/span.h"
#include "raster/general/blend.h"
#include "raster/model.h"

enum { MOST_WAITING = SPAN_LENGTH * REAL_LANES };

/* They are all of the frame's light number `index`. */
typedef struct waiting_pixels {
    const prepared_frame *prepared;
    size_t index;
    canvas buffer;
    int32_t count;
    int32_t x[MOST_WAITING], y[MOST_WAITING];
} waiting_pixels;

INLINE void open_waiting(waiting_pixels *waiting, const prepared_frame *prepared, size_t index,
                         canvas buffer) {
    waiting->prepared = prepared;
    waiting->index = index;
    waiting->buffer = buffer;
    waiting->count = 0;
}

/* For the real numbered i of the span, which has the waiting pixels' products. */
INLINE void add_redone_codes(const waiting_pixels *waiting, const lit_span *span, int32_t i) {
    const light_coding *coding = &waiting->prepared->coding;
    const int32_t *const x = waiting->x + i * REAL_LANES, *const y = waiting->y + i * REAL_LANES;
    const int32_t count = lesser_int(REAL_LANES, waiting->count - i * REAL_LANES);
    real_word words = {0};
    real shares[3], offset = real_of(0);
    for (int32_t lane = 0; lane < count; lane++) {
        words[lane] = load_word(row_of(waiting->buffer, y[lane]), x[lane]);
        if (coding->dither)
            offset[lane] = dither_offset(dither_phase(waiting->index), x[lane], y[lane]);
    }
    for (int32_t c = 0; c < 3; c++)
        shares[c] =
            gain_of(coding, &waiting->prepared->lights[waiting->index], c) * span->product[c][i];
    words = blended_words(coding, words, shares, real_of(0), offset);
    for (int32_t lane = 0; lane < count; lane++)
        store_word(row_of(waiting->buffer, y[lane]), x[lane], words[lane]);
}

__attribute__((noinline)) static void redo_waiting(waiting_pixels *waiting) {
    lit_span span;
    open_span(&span, NULL, NULL);
    span.count = (waiting->count + REAL_LANES - 1) / REAL_LANES;
    for (int32_t n = 0; n < span.count * REAL_LANES; n++) {
        const int32_t own = lesser_int(n, waiting->count - 1);
        const point at = light_point(waiting->prepared, waiting->x[own], waiting->y[own]);
        set_lane(span.x, n, at.x);
        set_lane(span.y, n, at.y);
    }
    light_shares(&waiting->prepared->lights[waiting->index], &span);
    FOR_SPAN(&span) {
        add_redone_codes(waiting, &span, i);
    }
    waiting->count = 0;
}

INLINE void wait_for_definition(waiting_pixels *waiting, int32_t x, int32_t y) {
    waiting->x[waiting->count] = x;
    waiting->y[waiting->count] = y;
    if (++waiting->count == MOST_WAITING)
        redo_waiting(waiting);
}

#endif
