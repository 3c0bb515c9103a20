/* A short cut in front of the row path, for lights that are added. It estimates each share in
 * binary32, and stores what the estimate's bound makes certain. The other pixels are worked out by
 * the definition. */
#ifndef SCONCE_RASTER_VECTOR_COLUMNS_H
#define SCONCE_RASTER_VECTOR_COLUMNS_H

#include "raster/vector/light_estimate.h"

/* One channel's share of a vector, in codes or stored values. The error is that of any channel. */
typedef struct column_gains {
    float of[3], most;
    bool has_picture;
} column_gains;

INLINE vf share_in(const column_gains *gain, const light_column *column, int32_t i,
                   int32_t channel) {
    vf share = column->product[i].value * gain->of[channel];
    if (gain->has_picture)
        share *= column->picture[i][channel];
    return share;
}

/* It covers rounding the gain, the products, and adding a dither's offset. */
INLINE vf share_error(const column_gains *gain, estimate product) {
    const float relative = 4 * ROUNDING + (gain->has_picture ? PICTURE_ERROR : 0);
    return vf_mad(vf_abs(product.value), vf_all(relative * gain->most),
                  vf_mad(product.error, vf_all(1.01F * gain->most), vf_all(LEAST_ERROR)));
}

/* Words of a light buffer with codes added to them, each from 0 to M. */
INLINE vi with_codes(const light_coding *coding, bool in_bytes, vi words, const vi codes[3]) {
    if (in_bytes)
        return V(adds_epu8)(words,
                            vi_or(codes[0], vi_or(vi_left(codes[1], 8), vi_left(codes[2], 16))));
    vi sums = vi_all(spare_bits(coding));
    for (int32_t c = 0; c < 3; c++) {
        const vi sum = V(add_epi32)(vi_and(vi_right(words, 10 * c), vi_all(1023)), codes[c]);
        sums = vi_or(sums, vi_left(halves_min(sum, vi_all((uint32_t)coding->largest[c])), 10 * c));
    }
    return sums;
}

/* Lists each vector's doubtful lanes in `doubtful`, and leaves those pixels as they are. */
INLINE void add_codes(const lit_strip *strip, const column_gains *gain, const light_column *column,
                      bool in_bytes, bool dither, uint32_t *doubtful) {
    const light_coding coding = strip->prepared->coding;
    const canvas buffer = strip->buffer;
    const int32_t count = lesser_int(LANES, strip->prepared->light_buffer.right - column->x);
    vf offsets[DITHER_SIDE];
    for (int32_t y = 0; dither && y < DITHER_SIDE; y++)
        offsets[y] = vf_of_reals(dither_offsets(dither_phase(strip->index), 0, y),
                                 dither_offsets(dither_phase(strip->index), REAL_LANES, y));
    FOR_COLUMN(column) {
        const int32_t y = column->y[i];
        vi codes[3];
        vf rests[3];
#pragma GCC unroll 3
        for (int32_t c = 0; c < 3; c++) {
            vf share = share_in(gain, column, i, c);
            if (dither)
                share += offsets[y % DITHER_SIDE];
            share = V(min_ps)(share, vf_all(in_bytes ? 255 : 1023));
            codes[c] = V(cvtps_epi32)(share);
            rests[c] = vf_rest(share);
        }
        const vf reach = vf_larger_size(vf_larger_size(rests[0], rests[1]), rests[2]) +
                         share_error(gain, column->product[i]);
        const vf limit = vf_all(0.5F - 4 * ROUNDING);
        uint8_t *words = row_of(buffer, y) + 4 * column->x;
        const vi before = vi_load_first(words, count),
                 after = with_codes(&coding, in_bytes, before, codes);
        doubtful[i] = ALL_LANES & ~lanes_below(reach, limit);
        vi_store_first(words, count,
                       bits_of(vf_if_less(reach, limit, vf_of_bits(after), vf_of_bits(before))));
    }
}

/* The same for rgb16f. Adding 2^13 times a number's power of two rounds it to binary16. */
INLINE void add_halves(const lit_strip *strip, const column_gains *gain, const light_column *column,
                       uint32_t *doubtful) {
    const canvas buffer = strip->buffer;
    FOR_COLUMN(column) {
        const vf error = share_error(gain, column->product[i]);
        vf before[3], after[3], room = vf_all(1), least_power = vf_all(LARGEST_HALF);
#pragma GCC unroll 3
        for (int32_t c = 0; c < 3; c++) {
            before[c] = vf_of_bits(vi_load(light_halves(buffer, column->y[i], c) + column->x));
            const vf sum =
                V(min_ps)(before[c] + share_in(gain, column, i, c), vf_all(LARGEST_HALF));
            const vf power =
                V(max_ps)(vf_of_bits(vi_and(bits_of(sum), vi_all(0x7f800000))), vf_all(0x1p-14F));
            after[c] = vf_mad(power, vf_all(-0x1p13F), vf_mad(power, vf_all(0x1p13F), sum));
            room = V(min_ps)(
                room, vf_mad(power, vf_all(0x1p-11F - 3 * ROUNDING), -vf_abs(sum - after[c])));
            least_power = V(min_ps)(least_power, power);
        }
        /* Just under a power of two, the spacing is half as much. */
        room = V(min_ps)(room, least_power * (0x1p-12F - 3 * ROUNDING));
        doubtful[i] = ALL_LANES & ~lanes_below(error, room);
#pragma GCC unroll 3
        for (int32_t c = 0; c < 3; c++)
            vi_store(light_halves(buffer, column->y[i], c) + column->x,
                     bits_of(vf_if_less(error, room, after[c], before[c])));
    }
}

/* Single pixels that wait for the definition, one to a lane of a run. */
typedef struct pixel_queue {
    light_run run;
    int32_t x[RUN_LENGTH * REAL_LANES], y[RUN_LENGTH * REAL_LANES];
    int32_t count;
} pixel_queue;

/* The queue's pixels from `first` on, one vector of them, whose products are in its run. */
INLINE void blend_queued(const lit_strip *strip, const pixel_queue *queue, int32_t first) {
    const light_coding *coding = &strip->prepared->coding;
    const int32_t count = lesser_int(REAL_LANES, queue->count - first);
    const int32_t *x = queue->x + first, *y = queue->y + first;
    double offsets[REAL_LANES] = {0}, samples[3][REAL_LANES] = {{0}};
    for (int32_t lane = 0; lane < count; lane++) {
        offsets[lane] =
            coding->dither ? dither_offset(dither_phase(strip->index), x[lane], y[lane]) : 0;
        for (int32_t c = 0; c < 3; c++)
            samples[c][lane] = light_sample(coding, strip->buffer, x[lane], y[lane], c);
    }
    for (int32_t c = 0; c < 3; c++)
        store_reals(samples[c],
                    blended_sample(coding, c, load_reals(samples[c]),
                                   strip->gain[c] * queue->run.product[c][first / REAL_LANES],
                                   load_reals(offsets)));
    for (int32_t lane = 0; lane < count; lane++)
        store_light(coding, strip->buffer, x[lane], y[lane],
                    (light_pixel){{samples[0][lane], samples[1][lane], samples[2][lane]}});
}

static void flush_pixels(const lit_strip *strip, pixel_queue *queue) {
    const prepared_frame *prepared = strip->prepared;
    light_run *run = &queue->run;
    run->count = (queue->count + REAL_LANES - 1) / REAL_LANES;
    run->has_normals = needs_normals(strip);
    for (int32_t n = 0; n < run->count * REAL_LANES; n++) {
        const int32_t own = lesser_int(n, queue->count - 1), i = n / REAL_LANES,
                      lane = n % REAL_LANES;
        const point at = light_point(prepared, queue->x[own], queue->y[own]);
        run->x[i][lane] = at.x;
        run->y[i][lane] = at.y;
        if (strip->shadows.hidden)
            run->hidden[i][lane] =
                *hidden_at(&strip->shadows, queue->x[own], queue->y[own]) * (1.0 / SOURCE_POINTS);
        if (run->has_normals)
            run->normal[i][lane] = load_word(
                sconce_image_at(&prepared->normals, 0, frame_pixel(at.y)), frame_pixel(at.x));
    }
    evaluate_run(strip, run);
    for (int32_t first = 0; first < queue->count; first += REAL_LANES)
        blend_queued(strip, queue, first);
    strip->workspace->taken.redone_estimates += queue->count;
    queue->count = 0;
}

/* Returns how many pixels it queued. */
INLINE int32_t queue_doubtful_pixels(const lit_strip *strip, const light_column *column,
                                     const uint32_t *doubtful, pixel_queue *queue) {
    const uint32_t in_buffer =
        (1U << lesser_int(LANES, strip->prepared->light_buffer.right - column->x)) - 1;
    uint32_t rows = 0;
    FOR_COLUMN(column) {
        rows |= (uint32_t)(doubtful[i] != 0) << i;
    }
    int32_t queued = 0;
    for (; rows; rows &= rows - 1)
        for (uint32_t lanes = doubtful[__builtin_ctz(rows)] & in_buffer; lanes;
             lanes &= lanes - 1, queued++) {
            queue->x[queue->count] = column->x + __builtin_ctz(lanes);
            queue->y[queue->count++] = column->y[__builtin_ctz(rows)];
            if (queue->count == RUN_LENGTH * REAL_LANES)
                flush_pixels(strip, queue);
        }
    return queued;
}

INLINE void list_rows(const lit_strip *strip, light_column *column) {
    const bool skips_hidden = shape_of(strip->light)->shadow == 1;
    uint32_t rows = 0;
    for (int32_t row = 0; row < STRIP_ROWS; row += LANES)
        rows |= (lanes_less(vi_load(strip->left + row), vi_all((uint32_t)(column->x + LANES))) &
                 lanes_less(vi_all((uint32_t)column->x), vi_load(strip->right + row)))
                << row;
    int32_t count = 0;
    for (; rows; rows &= rows - 1) {
        const int32_t y = column->y[count] = (strip->box.top & -STRIP_ROWS) + __builtin_ctz(rows);
        count += !skips_hidden || lanes_equal(hidden_points(&strip->shadows, column->x, y),
                                              vi_all(SOURCE_POINTS)) != ALL_LANES;
    }
    column->count = count;
}

INLINE void add_column(const lit_strip *strip, column_gains gain, const light_column *column,
                       uint32_t *doubtful) {
    const light_coding *coding = &strip->prepared->coding;
    if (!has_codes(coding))
        add_halves(strip, &gain, column, doubtful);
    else if (field_bits(coding) == 8 && !coding->dither) /* the usual case, with constants */
        add_codes(strip, &gain, column, true, false, doubtful);
    else
        add_codes(strip, &gain, column, field_bits(coding) == 8, coding->dither, doubtful);
}

/* Draws the light's columns from the left, for as long as estimates pay. Returns where it stopped.
 */
__attribute__((noinline)) static int32_t draw_by_columns(const lit_strip *strip) {
    const light_coding *coding = &strip->prepared->coding;
    column_gains gain = {.has_picture = shape_of(strip->light)->picture.pixels};
    for (int32_t c = 0; c < 3; c++) {
        gain.of[c] = (float)lesser(strip->gain[c] * unit_of(coding, c), 0x1p20);
        gain.most = (float)greater(gain.most, gain.of[c]);
    }
    if (coding->blend != SCONCE_BLEND_ADD || coding->format == SCONCE_FORMAT_IDEAL ||
        gain.most > 0x1p14F || !can_estimate(strip))
        return strip->box.left;
    row_terms rows;
    light_column column;
    pixel_queue queue;
    queue.count = 0;
    find_rows(strip, &rows);
    int32_t credit = 4 * LANES; /* a doubtful pixel costs what half a vector saves */
    for (column.x = strip->box.left; column.x < strip->box.right && credit > 0; column.x += LANES) {
        list_rows(strip, &column);
        if (column.count == 0)
            continue;
        uint32_t doubtful[STRIP_ROWS];
        estimate_light(&rows, &column);
        add_column(strip, gain, &column, doubtful);
        credit +=
            column.count * LANES / 8 - queue_doubtful_pixels(strip, &column, doubtful, &queue);
        strip->workspace->taken.estimated_columns++;
    }
    if (queue.count)
        flush_pixels(strip, &queue);
    return column.x;
}

#endif
