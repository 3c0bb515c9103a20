/* The errors of the frame's own buffer against the unrounded result, summed down its columns. */
#ifndef SCONCE_BANDING_VECTOR_ERRORS_H
#define SCONCE_BANDING_VECTOR_ERRORS_H

#include "banding/vector/output.h"

REAL_INLINE void add_reals(double *sums, real amount) {
    store_reals(sums, load_reals(sums) + amount);
}

static void add_errors(const row_view *row, const trial_buffer *own, const trial_buffer *switched,
                       double *sums) {
    const size_t pitch = row->set->pitch;
    const int32_t width = frame_width(row);
    const trial_buffer *ideal = &row->set->buffers[IDEAL_BUFFER];
    const double to_own_scale = ideal->coding.scale / own->coding.scale;
    uint16_t *kept = row->spare[0];
    find_unclipped(row, own->coding.scale, kept);
    for (int32_t c = 0; c < 3; c++) {
        const lit_channel lit = lit_channel_of(row, own, c),
                          switched_lit = lit_channel_of(row, switched, c);
        const double *ideal_light = light_along(row, MIDDLE, ideal, c), *exacts = row->unrounded[c];
        const uint16_t *wanted = row->ideal_output[c];
        for (int32_t x = 0; x < width; x += REAL_LANES) {
            double *column = sums + x;
            /* A weight of 0 leaves a clipped pixel out. */
            const real weight = real_min(load_as_reals(kept + x), real_of(1));
            const real exact = real_min(load_reals(exacts + x), real_of(255));
            const real diffuse = load_as_reals(row->diffuse[c] + x),
                       light = load_reals(lit.middle + x);
            const real error = (output_under(&lit, diffuse, light) - exact) * weight;
            const real ideal_error = (load_as_reals(wanted + x) - exact) * weight;
            add_reals(column + SUM_SQUARED_ERROR * pitch, error * error);
            add_reals(column + SUM_SQUARED_IDEAL_ERROR * pitch, ideal_error * ideal_error);
            add_reals(column + SUM_IDEAL_LIGHT * pitch,
                      real_min(load_reals(ideal_light + x) * to_own_scale, real_of(1)) * weight);
            add_reals(column + SUM_STORED_LIGHT * pitch, real_min(light, real_of(1)) * weight);
            add_reals(column + (size_t)(SUM_ERROR + c) * pitch, error);
            add_reals(column + (size_t)(SUM_SWITCHED_ERROR + c) * pitch,
                      (output_under(&switched_lit, diffuse, load_reals(switched_lit.middle + x)) -
                       exact) *
                          weight);
        }
    }
    for (int32_t x = 0; x < width; x += REAL_LANES) {
        const real most =
            real_max(real_max(load_reals(row->unrounded[0] + x), load_reals(row->unrounded[1] + x)),
                     load_reals(row->unrounded[2] + x));
        add_reals(sums + SUM_PIXELS * pitch + x, real_min(load_as_reals(kept + x), real_of(1)));
        add_reals(sums + SUM_PAST_WHITE * pitch + x,
                  value_if(is_at_most(real_of(256), most + 0.5 + TIE_MARGIN), 1));
    }
}

#endif
