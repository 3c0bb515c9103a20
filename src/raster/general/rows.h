/* The general path, which takes any light into any buffer. It is the definition itself, compiled
 * for vectors, so it needs no proof. */
#ifndef SCONCE_RASTER_GENERAL_ROWS_H
#define SCONCE_RASTER_GENERAL_ROWS_H

#include "light/walk.h"
#include "raster/light_job.h"
#include "raster/workspace.h"

INLINE real weight_in(const light_coding *coding, const lit_span *span, int32_t i) {
    return coding->blend == SCONCE_BLEND_MIX ? span->weight[i] : real_of(0);
}

INLINE real_word blended_words(const light_coding *coding, real_word before, const real shares[3],
                               real weight, real offset) {
    const uint32_t bits = (uint32_t)field_bits(coding);
    real_word after = before & spare_bits(coding);
#pragma GCC unroll 3
    for (uint32_t c = 0; c < 3; c++)
        after |= blended_code(coding->blend, coding->largest[c],
                              before >> c * bits & ((1U << bits) - 1), shares[c], weight, offset)
                 << c * bits;
    return after;
}

INLINE void blend_codes(const prepared_frame *prepared, size_t index, const light_walk *walk,
                        const double gain[3], canvas buffer) {
    const light_coding coding = coding_for(&prepared->coding, walk->light);
    const int32_t width = prepared->light_buffer.right;
    const real *const product[3] = {walk->span.product[0], walk->span.product[1],
                                    walk->span.product[2]};
    FOR_SPAN(&walk->span) {
        const int32_t x = walk->x[i], y = walk->y[i];
        const real offset = coding.dither ? dither_offsets(dither_phase(index), x, y) : real_of(0);
        const real shares[3] = {gain[0] * product[0][i], gain[1] * product[1][i],
                                gain[2] * product[2][i]};
        uint8_t *words = row_of(buffer, y) + 4 * x;
        store_words(words, width - x,
                    blended_words(&coding, load_words(words, width - x), shares,
                                  weight_in(&coding, &walk->span, i), offset));
    }
}

INLINE void blend_values(light_coding coding, const light_walk *walk, const double gain[3],
                         canvas buffer) {
    const real *const product[3] = {walk->span.product[0], walk->span.product[1],
                                    walk->span.product[2]};
    FOR_SPAN(&walk->span) {
        const int32_t x = walk->x[i], y = walk->y[i];
#pragma GCC unroll 3
        for (int32_t c = 0; c < 3; c++) {
            const real value =
                blended_value(&coding, load_values(&coding, buffer, x, y, c),
                              gain[c] * product[c][i], weight_in(&coding, &walk->span, i));
            store_values(&coding, buffer, x, y, c, value);
        }
    }
}

/* Draws the frame's light number `index` over `box`, which is a part of its own box within one
 * strip. A vector may take in pixels that the light does not reach, where a share of 0 changes
 * nothing. */
__attribute__((noinline)) static void draw_by_rows(const light_job *job, size_t index,
                                                   pixel_box box, light_workspace *workspace) {
    const prepared_frame *prepared = job->plan->buffer.prepared;
    const canvas buffer = job->light, cover = job->cover;
    const prepared_light *light = &prepared->lights[index];
    const light_surroundings around = surroundings_of(prepared);
    double gain[3];
    for (int32_t c = 0; c < 3; c++)
        gain[c] = gain_of(&prepared->coding, light, c);
    light_walk walk;
    open_walk(&walk, &around, light, box, &workspace->scratch);
    while (next_span(&walk)) {
        if (has_codes(&prepared->coding))
            blend_codes(prepared, index, &walk, gain, buffer);
        else
            blend_values(coding_for(&prepared->coding, light), &walk, gain, buffer);
        if (cover.bytes)
            FOR_SPAN(&walk.span) {
                add_to_cover(cover, walk.x[i], walk.y[i], walk.span.weight[i]);
            }
        workspace->taken.row_vectors += walk.span.count;
    }
}

#endif
