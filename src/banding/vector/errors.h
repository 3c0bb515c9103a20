/* The errors of the frame's own buffer against the unrounded result, summed down its columns. */
#ifndef SCONCE_BANDING_VECTOR_ERRORS_H
#define SCONCE_BANDING_VECTOR_ERRORS_H

#include "banding/vector/planes.h"

static void find_outputs(const row_view *row, const layer *of, int32_t channel, uint16_t *outputs) {
    const uint16_t *shades = row->diffuse[channel];
    const int32_t width = frame_width(row);
    if (of->shows_codes) {
        const coded_channel coded = coded_channel_of(row, of, channel);
        for (int32_t x = 0; x < width; x += SHORT_LANES)
            store_shorts(outputs + x, output_of_code(&coded, load_shorts(shades + x) * coded.scale,
                                                     load_shorts(coded.middle + x)));
    } else {
        const lit_channel lit = lit_channel_of(row, of, channel);
        for (int32_t x = 0; x < width; x += REAL_LANES)
            store_as_shorts(outputs + x, output_under(&lit, load_as_reals(shades + x),
                                                      load_reals(lit.middle + x)));
    }
}

REAL_INLINE void add_reals(double *sums, real amount) {
    store_reals(sums, load_reals(sums) + amount);
}

static void add_errors(const row_view *row, const layer *own, const layer *switched, double *sums) {
    const size_t pitch = row->stack->pitch;
    const int32_t width = frame_width(row);
    const layer *ideal = &row->stack->layers[IDEAL_LAYER];
    const double to_own_scale = ideal->coding.scale / own->coding.scale;
    uint16_t *kept = row->spare[0], *outputs = row->spare[1], *switched_outputs = row->spare[2];
    find_unclipped(row, own, kept);
    for (int32_t c = 0; c < 3; c++) {
        find_outputs(row, own, c, outputs);
        find_outputs(row, switched, c, switched_outputs);
        const double *light = light_on_row(row, own, c, row->spare_values);
        const double *ideal_light = light_along(row, MIDDLE, ideal, c), *exacts = row->exact[c];
        const uint16_t *wanted = row->wanted[c];
        for (int32_t x = 0; x < width; x += REAL_LANES) {
            double *column = sums + x;
            const real weight = real_min(load_as_reals(kept + x), real_of(1));
            const real exact = real_min(load_reals(exacts + x), real_of(255));
            const real error = (load_as_reals(outputs + x) - exact) * weight;
            const real ideal_error = (load_as_reals(wanted + x) - exact) * weight;
            add_reals(column + SUM_SQUARED_ERROR * pitch, error * error);
            add_reals(column + SUM_SQUARED_IDEAL_ERROR * pitch, ideal_error * ideal_error);
            add_reals(column + SUM_IDEAL_LIGHT * pitch,
                      real_min(load_reals(ideal_light + x) * to_own_scale, real_of(1)) * weight);
            add_reals(column + SUM_STORED_LIGHT * pitch,
                      real_min(load_reals(light + x), real_of(1)) * weight);
            add_reals(column + (size_t)(SUM_ERROR + c) * pitch, error);
            add_reals(column + (size_t)(SUM_SWITCHED_ERROR + c) * pitch,
                      (load_as_reals(switched_outputs + x) - exact) * weight);
        }
    }
    for (int32_t x = 0; x < width; x += REAL_LANES) {
        const real most =
            real_max(real_max(load_reals(row->exact[0] + x), load_reals(row->exact[1] + x)),
                     load_reals(row->exact[2] + x));
        add_reals(sums + SUM_PIXELS * pitch + x, real_min(load_as_reals(kept + x), real_of(1)));
        add_reals(sums + SUM_PAST_WHITE * pitch + x,
                  value_if(is_at_most(real_of(256), most + 0.5 + TIE_MARGIN), 1));
    }
}

#endif
