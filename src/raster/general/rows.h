/* The general path, which takes any light into any buffer. It takes the definition's own steps, in
 * vectors of binary64, so it has no error to bound. */
#ifndef SCONCE_RASTER_GENERAL_ROWS_H
#define SCONCE_RASTER_GENERAL_ROWS_H

#include "light/walk.h"
#include "raster/general/blend.h"
#include "raster/light_job.h"
#include "raster/workspace.h"

/* A span's shares and their buffer, copied to where no store of a pixel can change them. */
typedef struct span_blend {
    light_coding coding; /* with the light's own blend */
    canvas buffer;
    int32_t width, dither_phase;
    double gain[3];
    const real *product[3];
} span_blend;

INLINE real share_in(const span_blend *into, int32_t channel, int32_t i) {
    return into->gain[channel] * into->product[channel][i];
}

INLINE real weight_in(const span_blend *into, const lit_span *span, int32_t i) {
    return into->coding.blend == SCONCE_BLEND_MIX ? span->weight[i] : real_of(0);
}

INLINE void add_span_codes(span_blend into, bool in_bytes, bool dithers, const light_walk *walk) {
    FOR_COLUMNS(column, walk) FOR_ROWS(column) {
        const int32_t inside = lesser_int(LANES, into.width - x);
        real offsets[COLUMN_REALS];
        for (int32_t k = 0; k < COLUMN_REALS; k++) /* a compiler may skip adding -0, but not 0 */
            offsets[k] =
                dithers ? dither_offsets(into.dither_phase, x + k * REAL_LANES, y) : real_of(-0.0);
        vi codes[3];
#pragma GCC unroll 3
        for (int32_t c = 0; c < 3; c++) {
            const int32_t largest = in_bytes ? 255 : into.coding.largest[c];
            codes[c] =
                vi_truncated((vd)added_codes(largest, share_in(&into, c, i), offsets[0]),
                             (vd)added_codes(largest, share_in(&into, c, i + 1), offsets[1]));
        }
        uint8_t *words = row_of(into.buffer, y) + 4 * x;
        vi_store_first(words, inside,
                       with_codes(&into.coding, in_bytes, vi_load_first(words, inside), codes));
    }
}

/* For a light that does not add, and so is not dithered. */
INLINE void blend_codes(span_blend into, const light_walk *walk) {
    FOR_SPAN(&walk->span) {
        const int32_t x = walk->x[i], inside = into.width - x;
        if (inside <= 0)
            continue;
        const real shares[3] = {share_in(&into, 0, i), share_in(&into, 1, i),
                                share_in(&into, 2, i)};
        uint8_t *words = row_of(into.buffer, walk->y[i]) + 4 * x;
        store_words(words, inside,
                    blended_words(&into.coding, load_words(words, inside), shares,
                                  weight_in(&into, &walk->span, i), real_of(0)));
    }
}

INLINE void blend_values(span_blend into, sconce_format format, sconce_blend blend,
                         const light_walk *walk) {
    into.coding.format = format;
    into.coding.blend = blend;
    FOR_COLUMNS(column, walk) {
        canvas row = {row_of(into.buffer, column->y) +
                          light_sample_size(&into.coding) * (size_t)column->x,
                      into.buffer.stride, 0};
        for (int32_t i = column->first, end = column->end; i < end;
             i += COLUMN_REALS, row.bytes += row.stride)
#pragma GCC unroll 6
            for (int32_t n = 0; n < 3 * COLUMN_REALS; n++) {
                const int32_t c = n / COLUMN_REALS, k = n % COLUMN_REALS;
                const real value = blended_value(
                    &into.coding, load_values(&into.coding, row, k * REAL_LANES, 0, c),
                    share_in(&into, c, i + k), weight_in(&into, &walk->span, i + k));
                store_values(&into.coding, row, k * REAL_LANES, 0, c, value);
            }
    }
}

/* The usual cases get loops of their own. */
__attribute__((noinline)) static void blend_span(const span_blend *into, const light_walk *walk) {
    const light_coding *coding = &into->coding;
    const bool adds = coding->blend == SCONCE_BLEND_ADD;
    if (coding->format == SCONCE_FORMAT_IDEAL && adds)
        blend_values(*into, SCONCE_FORMAT_IDEAL, SCONCE_BLEND_ADD, walk);
    else if (coding->format == SCONCE_FORMAT_IDEAL)
        blend_values(*into, SCONCE_FORMAT_IDEAL, coding->blend, walk);
    else if (coding->format == SCONCE_FORMAT_RGB16F && adds)
        blend_values(*into, SCONCE_FORMAT_RGB16F, SCONCE_BLEND_ADD, walk);
    else if (coding->format == SCONCE_FORMAT_RGB16F)
        blend_values(*into, SCONCE_FORMAT_RGB16F, coding->blend, walk);
    else if (!adds)
        blend_codes(*into, walk);
    else if (coding->format == SCONCE_FORMAT_RGB8 && !coding->dither)
        add_span_codes(*into, true, false, walk);
    else
        add_span_codes(*into, field_bits(coding) == 8, coding->dither, walk);
}

/* Draws the frame's light number `index` over `box`, which is a part of its own box within one
 * strip. A vector may take in pixels that the light does not reach, where a share of 0 changes
 * nothing. */
__attribute__((noinline)) static void draw_by_rows(const light_job *job, size_t index,
                                                   pixel_box box, light_workspace *workspace) {
    const prepared_frame *prepared = job->plan->buffer.prepared;
    const canvas cover = job->cover;
    const prepared_light *light = &prepared->lights[index];
    const light_surroundings around = surroundings_of(prepared);
    span_blend into = {.coding = coding_for(&prepared->coding, light),
                       .buffer = job->light,
                       .width = prepared->light_buffer.right,
                       .dither_phase = dither_phase(index)};
    for (int32_t c = 0; c < 3; c++)
        into.gain[c] = gain_of(&prepared->coding, light, c);
    light_walk walk;
    open_walk(&walk, &around, light, box, &workspace->scratch);
    while (next_span(&walk)) {
        for (int32_t c = 0; c < 3; c++)
            into.product[c] = walk.span.product[c];
        blend_span(&into, &walk);
        if (cover.bytes)
            FOR_SPAN(&walk.span) {
                add_to_cover(cover, walk.x[i], walk.y[i], walk.span.weight[i]);
            }
        workspace->taken.row_vectors += walk.span.count;
    }
}

#endif
