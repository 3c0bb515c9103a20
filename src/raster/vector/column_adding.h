/* Adding a column's estimates to each kind of buffer. */
#ifndef SCONCE_RASTER_VECTOR_COLUMN_ADDING_H
#define SCONCE_RASTER_VECTOR_COLUMN_ADDING_H

#include "raster/vector/adding.h"
#include "raster/vector/light_estimate.h"

/* No product is above 2^20, so an error of twice that stands for one that is not known. */
INLINE bracket bracket_of(estimate product) {
    const vf error = vf_mad(vf_abs(product.value), vf_all(6 * ROUNDING),
                            vf_mad(product.error, vf_all(1.01F), vf_all(LEAST_ERROR)));
    const vf limited = V(min_ps)(error, vf_all(2 * (float)LARGEST_FALLOFF));
    return (bracket){product.value + limited, 2.0F * limited};
}

/* A picture is a gain for each pixel. */
INLINE lane_gains through_picture(const lane_gains *gain, const vf picture[3], float error) {
    lane_gains through = *gain;
    for (int32_t c = 0; c < 3; c++)
        through.of[c] = vf_mad(picture[c], gain->of[c], error * gain->of[c]);
    return through;
}

INLINE canvas words_under(const lit_strip *strip, const light_column *column) {
    return (canvas){strip->buffer.bytes + 4 * column->x, strip->buffer.stride, strip->buffer.top};
}

/* Each of these lists each vector's doubtful lanes in `doubtful`, and leaves those pixels alone. */

INLINE void add_column_codes(const lit_strip *strip, lane_gains gain, const light_column *column,
                             bool is_dim, bool has_picture, int32_t count, uint32_t *doubtful) {
    const light_coding coding = strip->prepared->coding;
    const canvas buffer = words_under(strip, column);
    vf rounding[DITHER_SIDE];
    for (int32_t y = 0; y < DITHER_SIDE; y++) {
        rounding[y] = vf_all(0.5F);
        if (!is_dim && coding.dither)
            rounding[y] += vf_of_reals(dither_offsets(dither_phase(strip->index), 0, y),
                                       dither_offsets(dither_phase(strip->index), REAL_LANES, y));
    }
    FOR_COLUMN(column) {
        bracket product = bracket_of(column->product[i]);
        const lane_gains own =
            has_picture ? through_picture(&gain, column->picture[i], PICTURE_ERROR) : gain;
        if (has_picture)
            product.width = vf_mad(product.high, vf_all(2 * PICTURE_ERROR), product.width);
        uint8_t *const row = row_of(buffer, column->y[i]);
        vi words = vi_load_first(row, count);
        if (is_dim)
            doubtful[i] = add_dim_codes(&words, &own, product.high, doubt_for(&own, product.width));
        else if (coding.blend != SCONCE_BLEND_ADD)
            doubtful[i] = add_blended_codes(&coding, &words, &own, product);
        else
            doubtful[i] = add_codes(&coding, field_bits(&coding) == 8, &words, &own, product,
                                    rounding[column->y[i] % DITHER_SIDE]);
        vi_store_first(row, count, words);
    }
}

/* The usual image light has no other factor. One doubt serves it, and it is added as it is read. */
__attribute__((noinline)) static void add_dim_picture(const row_terms *rows, lane_gains gain,
                                                      const light_column *column,
                                                      uint32_t *doubtful) {
    const canvas buffer = words_under(rows->strip, column);
    /* A colour and alpha are each raised by their error, and so may be too high by twice that. */
    const vf doubt = doubt_for(&gain, vf_all(4 * CHANNEL_ERROR));
    column_filter filter = filter_for(rows, column, gain.of, CHANNEL_ERROR);
    FOR_COLUMN(column) {
        vf channels[4];
        filter_row(&filter, rows, row_at(column, i), channels);
        const lane_gains color = {{channels[0], channels[1], channels[2]}, gain.most};
        uint8_t *const row = row_of(buffer, column->y[i]);
        vi words = vi_load(row);
        doubtful[i] = add_dim_codes(&words, &color, channels[3], doubt);
        vi_store(row, words);
    }
}

INLINE void add_column_halves(const lit_strip *strip, lane_gains gain, const light_column *column,
                              bool has_picture, uint32_t *doubtful) {
    const canvas buffer = strip->buffer;
    FOR_COLUMN(column) {
        lane_gains least = gain, most = gain;
        if (has_picture) {
            least = through_picture(&gain, column->picture[i], -PICTURE_ERROR);
            most = through_picture(&gain, column->picture[i], PICTURE_ERROR);
        }
        vi planes[3];
        for (int32_t c = 0; c < 3; c++) {
            least.of[c] = V(max_ps)(least.of[c], vf_all(0));
            planes[c] = vi_load(light_halves(buffer, column->y[i], c) + column->x);
        }
        doubtful[i] = add_halves(planes, &least, &most, bracket_of(column->product[i]));
        for (int32_t c = 0; c < 3; c++)
            vf_store(light_halves(buffer, column->y[i], c) + column->x,
                     V(min_ps)(vf_of_bits(planes[c]), vf_all(LARGEST_HALF)));
    }
}

/* Nothing is in doubt until the composite. A picture's error widens the bracket at both ends. */
INLINE void add_column_estimate(const lit_strip *strip, lane_gains gain, const light_column *column,
                                bool has_picture, uint32_t *doubtful) {
    const canvas buffer = strip->buffer;
    FOR_COLUMN(column) {
        bracket product = bracket_of(column->product[i]);
        const lane_gains own = has_picture ? through_picture(&gain, column->picture[i], 0) : gain;
        if (has_picture) {
            const vf error = product.high * (PICTURE_ERROR + 2 * ROUNDING);
            product = (bracket){product.high + error, vf_mad(error, vf_all(2), product.width)};
        }
        vi planes[4];
        for (int32_t k = 0; k < 4; k++)
            planes[k] = vi_load(estimate_row(buffer, column->y[i], k) + column->x);
        doubtful[i] = add_estimate(planes, &own, product);
        for (int32_t k = 0; k < 4; k++)
            vi_store(estimate_row(buffer, column->y[i], k) + column->x, planes[k]);
    }
}

#endif
