/* Drawing a row of every buffer, and looking it up under the frame's pixels. */
#ifndef SCONCE_BANDING_VECTOR_DRAW_H
#define SCONCE_BANDING_VECTOR_DRAW_H

#include "banding/vector/add_codes.h"
#include "banding/vector/shares.h"
#include "raster/composite.h"

INLINE void blend_into_values(light_row light, light_coding coding, double *values) {
    for (int32_t x = light.run.left; x < light.run.right; x += REAL_LANES)
        store_reals(values + x, blended_at(&light, &coding, x, load_reals(values + x)));
}

/* With all but the scale known, the compiler takes every choice out of the loop. */
INLINE void add_to_floats(const light_row *light, sconce_format format, double scale,
                          double *values) {
    blend_into_values(*light, (light_coding){.format = format, .scale = scale}, values);
}

static void blend_into_buffers(const buffer_set *set, light_row *light, uint8_t *stored) {
    FOR_DRAWN_BUFFERS(into, set) {
        if (into->has_short_codes) {
            add_short_codes(light, &into->coding, stored_codes(set, stored, into, light->channel));
            continue;
        }
        light_coding coding = into->coding;
        coding.blend = light->blend;
        double *values = stored_values(set, stored, into, light->channel);
        if (has_codes(&coding) || coding.blend != SCONCE_BLEND_ADD)
            blend_into_values(*light, coding, values);
        else if (coding.format == SCONCE_FORMAT_RGB16F)
            add_to_floats(light, SCONCE_FORMAT_RGB16F, coding.scale, values);
        else
            add_to_floats(light, SCONCE_FORMAT_IDEAL, coding.scale, values);
    }
}

static void fill_with_ambient(const buffer_set *set, const trial_buffer *of, int32_t channel,
                              uint8_t *stored) {
    const int32_t end = whole_blocks(set->prepared->light_buffer.right);
    const double ambient = of->ambient.of[channel];
    if (of->has_short_codes) {
        uint16_t *codes = stored_codes(set, stored, of, channel);
        for (int32_t x = 0; x < end; x++)
            codes[x] = (uint16_t)ambient;
    } else {
        double *values = stored_values(set, stored, of, channel);
        for (int32_t x = 0; x < end; x++)
            values[x] = ambient;
    }
}

/* Makes each value that is below 0 into 0. Only a buffer without codes has any. */
static void settle_buffers(const buffer_set *set, uint8_t *stored) {
    const int32_t end = whole_blocks(set->prepared->light_buffer.right);
    FOR_DRAWN_BUFFERS(of, set)
    for (int32_t c = 0; !has_codes(&of->coding) && c < 3; c++) {
        double *values = stored_values(set, stored, of, c);
        for (int32_t x = 0; x < end; x += REAL_LANES)
            store_reals(values + x, settled_sample(load_reals(values + x)));
    }
}

static void repeat_ends(void *samples, size_t sample_size, int32_t width) {
    uint8_t *first = samples, *end = first + (size_t)width * sample_size;
    memcpy(first - sample_size, first, sample_size);
    memcpy(end, end - sample_size, sample_size);
}

static void draw_row(const buffer_set *set, int32_t y, draw_scratch *scratch, uint8_t *stored) {
    const prepared_frame *prepared = set->prepared;
    FOR_DRAWN_BUFFERS(of, set)
    for (int32_t c = 0; c < 3; c++)
        fill_with_ambient(set, of, c, stored);

    const index_list lights = bin_of(&prepared->light_bins, (size_t)y / STRIP_ROWS);
    const bool subtracts = has_blend(prepared, SCONCE_BLEND_SUBTRACT);
    row_lights row = open_row(prepared, y, scratch);
    for (size_t i = 0; i < lights.count; i++) {
        const sconce_blend blend =
            blend_of_light(&prepared->lights[lights.items[i]], prepared->coding.blend);
        if (subtracts && blend == SCONCE_BLEND_MAX) /* it lifts the pixels outside its run too */
            settle_buffers(set, stored);
        const pixel_run run = next_shares(&row, lights.items[i]);
        for (int32_t c = 0; run.left < run.right && c < 3; c++)
            blend_into_buffers(set,
                               &(light_row){.shares = scratch->shares[c],
                                            .weights = scratch->weights,
                                            .blend = blend,
                                            .run = run,
                                            .y = y,
                                            .channel = c,
                                            .dither_phase = dither_phase(lights.items[i]),
                                            .half = scratch->half},
                               stored);
    }
    if (subtracts)
        settle_buffers(set, stored);

    const int32_t width = prepared->light_buffer.right;
    FOR_DRAWN_BUFFERS(of, set)
    for (int32_t c = 0; c < 3; c++)
        if (of->has_short_codes)
            repeat_ends(stored_codes(set, stored, of, c), sizeof(uint16_t), width);
        else
            repeat_ends(stored_values(set, stored, of, c), sizeof(double), width);
}

/* Stretches a smaller light buffer over the frame's row y, from the two rows that it reads. */
static void filter_row(const prepared_frame *prepared, int32_t y, const double *first,
                       const double *second, double *lit) {
    const taps down = light_rows(prepared, real_of(y));
    for (int32_t x = 0; x < prepared->frame->width; x += REAL_LANES) {
        const taps across = light_columns(prepared, counting_reals(x));
        const real left = across.first * (double)sizeof *first;
        const real right = across.second * (double)sizeof *first;
        const real corners[4] = {gather_reals(first, left), gather_reals(first, right),
                                 gather_reals(second, left), gather_reals(second, right)};
        store_reals(lit + x, filtered(corners, across, down));
    }
}

static void look_up(const buffer_set *set, int32_t y, uint8_t *const stored[2],
                    double *const room[2], double *lit) {
    const int32_t width = set->prepared->frame->width;
    FOR_DRAWN_BUFFERS(of, set)
    for (int32_t c = 0; !of->is_scored_by_codes && c < 3; c++) {
        double *found = lit_values(set, lit, of, c);
        const double *values = stored_as_values(set, stored[0], of, c, room[0]);
        if (has_smaller_light_buffer(set->prepared)) {
            filter_row(set->prepared, y, values, stored_as_values(set, stored[1], of, c, room[1]),
                       found);
            values = found;
        }
        const double unit = unit_of(&of->coding, c);
        for (int32_t x = 0; x < width; x += REAL_LANES)
            store_reals(found + x,
                        unit == 1 ? load_reals(values + x) : load_reals(values + x) / unit);
        repeat_ends(found, sizeof *found, width);
    }
}

#endif
