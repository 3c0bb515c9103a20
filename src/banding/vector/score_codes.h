/* A short cut that takes a buffer's outputs and steps straight from its codes, in 16-bit whole
 * numbers, where score.h would take doubles. It accepts the buffers that sconce_buffers_score_only
 * in buffers.c names, under any light, and gives the very same results. */
#ifndef SCONCE_BANDING_VECTOR_SCORE_CODES_H
#define SCONCE_BANDING_VECTOR_SCORE_CODES_H

#include "banding/vector/output.h"

/* The composite, code * gain / M, for a gain of diffuse * S. M is one less than a power of two.
 * Below 256, the first quotient is short by under 5/4, and its remainder then puts it right. The
 * remainder fits in 16 bits even where the products wrap around. */
INLINE shorts output_of_code(int32_t largest, shorts gain, shorts code) {
    const shorts quotient = high_product(code * shorts_of((1 << 16) / largest), gain);
    const shorts remainder = code * gain - quotient * shorts_of(largest);
    const int32_t bits = __builtin_ctz((uint32_t)largest + 1);
    return shorts_min(quotient + rounded_shift(remainder, bits), shorts_of(255));
}

static inline void results_from_codes(const row_view *row, const trial_buffer *of, int32_t channel,
                                      channel_results found) {
    const uint16_t *above = stored_codes(row->set, row->stored[ABOVE], of, channel);
    const uint16_t *middle = stored_codes(row->set, row->stored[MIDDLE], of, channel);
    const uint16_t *below = stored_codes(row->set, row->stored[BELOW], of, channel);
    const uint16_t *diffuse = row->diffuse[channel], *change = row->change[channel];
    const int32_t largest = of->coding.largest[channel], scale = (int32_t)of->coding.scale;
    const divisor by_largest = divisor_of(largest);
    for (int32_t x = 0, end = whole_blocks(frame_width(row)); x < end; x += SHORT_LANES) {
        const shorts left = load_shorts(middle + x - 1), right = load_shorts(middle + x + 1);
        const shorts up = load_shorts(above + x), down = load_shorts(below + x);
        const shorts least = shorts_min(shorts_min(left, right), shorts_min(up, down));
        const shorts most = shorts_max(shorts_max(left, right), shorts_max(up, down));
        const shorts gain = load_shorts(diffuse + x) * shorts_of(scale);
        const shorts output = output_of_code(largest, gain, load_shorts(middle + x));
        const shorts step = shorts_max(output_of_code(largest, gain, most) - output,
                                       output - output_of_code(largest, gain, least));
        store_shorts(found.outputs + x, output);
        const shorts worth =
            shorts_min(divided(gain + shorts_of(largest / 2), by_largest), shorts_of(255));
        store_shorts(found.steps + x, step & where_smooth(change + x, worth));
    }
}

#endif
