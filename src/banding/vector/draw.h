/* Drawing a row of every layer, and looking it up under the frame's pixels. */
#ifndef SCONCE_BANDING_VECTOR_DRAW_H
#define SCONCE_BANDING_VECTOR_DRAW_H

#include "banding/vector/planes.h"

#ifdef LANES
#include "raster/vector/rows.h"
#endif

static void draw_light(const prepared_frame *prepared, size_t index, pixel_box box,
                       light_bench *bench) {
    bench->shares.top = box.top;
#ifdef LANES
    lit_strip strip;
    open_strip(&strip, prepared, index, box, &bench->workspace, bench->shares);
    draw_by_rows(&strip, strip.box.left);
#else
    for (int32_t x = box.left; x < box.right; x++) {
        light_pixel pixel = {{0}};
        sconce_blend_light(prepared, index, x, box.top, &pixel);
        for (int32_t c = 0; c < 3; c++)
            light_values(bench->shares, box.top, c)[x] = pixel.of[c];
    }
#endif
}

/* One channel of one light, over whole blocks of a row. */
typedef struct share_run {
    const double *shares;
    int32_t left, count, y, channel;
    size_t light;
} share_run;

static void blend_by_definition(const layer *into, const share_run *run, double *stored) {
    const light_coding coding = into->coding;
    const double per_scale = 1 / coding.scale, *shares = run->shares;
    const int32_t count = run->count, largest = coding.largest[run->channel];
    if (!has_codes(&coding)) {
        for (int32_t x = 0; x < count; x += REAL_LANES)
            store_reals(stored + x, blended_value(&coding, load_reals(stored + x),
                                                  load_reals(shares + x) * per_scale));
        return;
    }
    double offsets[2 * DITHER_SIDE] = {0};
    _Static_assert(REAL_LANES <= 2 * DITHER_SIDE, "a vector starts with the pattern");
    for (int32_t x = 0; coding.dither && x < DITHER_SIDE; x++)
        offsets[x] = offsets[x + DITHER_SIDE] = dither_offset(dither_phase(run->light), x, run->y);
    for (int32_t x = 0; x < count; x += REAL_LANES)
        store_reals(stored + x, real_of_word(blended_code(coding.blend, largest,
                                                          truncated(load_reals(stored + x)),
                                                          load_reals(shares + x) * per_scale,
                                                          load_reals(offsets + x % DITHER_SIDE))));
}

/* Shares in fixed point. Every rung is full at the limit, which is off all their ties. */
enum { FIXED_BITS = 26 };
#define FIXED_LIMIT 16.0001

typedef struct fixed_shares {
    _Alignas(64) int32_t of[TILE];
    int32_t peak;
} fixed_shares;

REAL_INLINE void fix_shares(const share_run *run, fixed_shares *restrict fixed) {
    const double *shares = run->shares;
    int32_t peak = 0;
    for (int32_t x = 0, count = run->count & -BLOCK; x < count; x++) { /* 0 would be in doubt */
        fixed->of[x] =
            greater_int((int32_t)(lesser(shares[x], FIXED_LIMIT) * (1 << FIXED_BITS)), 2);
        peak = greater_int(peak, fixed->of[x]);
    }
    fixed->peak = peak;
}

/* At a whole scale S, a light of v = M * share adds round(v / S) = (floor(2v) + S) / 2S codes, by
 * division of whole numbers, so one floor serves all the rungs. With M = 2^bits - 1, a shift and a
 * difference give 2v in fixed point. This is above it, with the margin for ties, by under 3. */
REAL_INLINE int32_t fixed_half_codes(int32_t share, int32_t bits) {
    return share - (share >> bits) + 2;
}

/* Returns false if a floor is in doubt. */
REAL_INLINE bool find_half_codes(const fixed_shares *restrict fixed, int32_t count, int32_t bits,
                                 uint16_t *restrict halves) {
    const int32_t point_at = FIXED_BITS - 1 - bits, fraction = (1 << point_at) - 1;
    int32_t clearance = fraction;
    for (int32_t x = 0; x < (count & -BLOCK); x++) {
        const int32_t most = fixed_half_codes(fixed->of[x], bits);
        halves[x] = (uint16_t)(most >> point_at);
        clearance = lesser_int(clearance, most & fraction);
    }
    return clearance > 2;
}

static void climb_by_definition(const share_run *run, int32_t largest, uint16_t *codes,
                                size_t rung_pitch) {
    for (int32_t rung = 0; rung < RUNGS; rung++, codes += rung_pitch)
        for (int32_t x = 0; x < run->count; x += REAL_LANES)
            store_shorts(
                codes + x,
                real_of_word(blended_code(
                    SCONCE_BLEND_ADD, largest, truncated(load_shorts(codes + x)),
                    load_reals(run->shares + x) / (double)SWEEP_SCALES[rung], real_of(0))));
}

REAL_INLINE void add_to_rung(const uint16_t *restrict halves, uint16_t scale, int16_t largest,
                             uint16_t *restrict codes) {
    for (int32_t x = 0; x < BLOCK; x++) {
        const int16_t sum = (int16_t)(codes[x] + (uint16_t)(halves[x] + scale) / (2 * scale));
        codes[x] = (uint16_t)(sum < largest ? sum : largest);
    }
}

REAL_INLINE void add_to_rungs(const uint16_t *halves, int32_t count, size_t first, int32_t largest,
                              uint16_t *codes, size_t rung_pitch) {
    for (int32_t x = 0; x < count; x += BLOCK)
#pragma GCC unroll 4
        for (size_t rung = first; rung < first + RUNGS / 2; rung++)
            add_to_rung(halves + x, SWEEP_SCALES[rung], (int16_t)largest,
                        codes + rung * rung_pitch + x);
}

/* Much of a light is too faint for the coarser rungs, or for all of them. */
REAL_INLINE void climb(const share_run *run, const fixed_shares *fixed, int32_t bits,
                       uint16_t *codes, size_t rung_pitch) {
    const int32_t largest = (1 << bits) - 1, count = run->count;
    const int32_t peak = fixed_half_codes(fixed->peak, bits) >> (FIXED_BITS - 1 - bits);
    _Alignas(64) uint16_t halves[TILE];
    if (peak == 0)
        return;
    if (!find_half_codes(fixed, count, bits, halves)) {
        climb_by_definition(run, largest, codes, rung_pitch);
        return;
    }
    add_to_rungs(halves, count, 0, largest, codes, rung_pitch);
    if (peak >= SWEEP_SCALES[RUNGS / 2])
        add_to_rungs(halves, count, RUNGS / 2, largest, codes, rung_pitch);
}

REAL_INLINE void add_to_ladder(const layer *first, const share_run *run, const fixed_shares *fixed,
                               uint16_t *codes, size_t rung_pitch) {
    const int32_t bits = __builtin_ctz((uint32_t)first->coding.largest[run->channel] + 1);
    if (bits == 8) /* constant shifts are faster */
        climb(run, fixed, 8, codes, rung_pitch);
    else if (bits == 10)
        climb(run, fixed, 10, codes, rung_pitch);
    else
        climb(run, fixed, bits, codes, rung_pitch);
}

REAL_INLINE bool is_dark(canvas shares, int32_t left) {
    real sum = real_of(0);
    for (int32_t c = 0; c < 3; c++)
        for (int32_t x = 0; x < BLOCK; x += REAL_LANES)
            sum = real_of_bits(
                bits_of_real(sum) |
                bits_of_real(load_reals(light_values(shares, shares.top, c) + left + x)));
    uint64_t lanes[REAL_LANES], any = 0;
    memcpy(lanes, &sum, sizeof lanes);
    for (int32_t lane = 0; lane < REAL_LANES; lane++)
        any |= lanes[lane];
    return !any;
}

static void spread_channel(const layer_stack *stack, share_run run, uint8_t *stored) {
    fixed_shares fixed;
    fix_shares(&run, &fixed);
    for (const layer *into = stack->layers; into < stack->layers + stack->count;
         into += into->rung < 0 ? 1 : RUNGS)
        if (into->rung < 0)
            blend_by_definition(into, &run,
                                stored_values(stack, stored, into, run.channel) + run.left);
        else
            add_to_ladder(into, &run, &fixed,
                          stored_codes(stack, stored, into, run.channel) + run.left,
                          3 * stack->pitch);
}

/* Moves a light that was drawn over `box` from `shares` into the layers. */
static void spread_light(const layer_stack *stack, size_t light, pixel_box box, canvas shares,
                         uint8_t *stored) {
    int32_t left = box.left / BLOCK * BLOCK, right = whole_blocks(box.right);
    while (left < right && is_dark(shares, right - BLOCK))
        right -= BLOCK;
    while (left + BLOCK < right && is_dark(shares, left))
        left += BLOCK;
    for (int32_t c = 0; left < right && c < 3; c++) {
        double *values = light_values(shares, box.top, c) + left;
        spread_channel(stack, (share_run){values, left, right - left, box.top, c, light}, stored);
        memset(values, 0, (size_t)(right - left) * sizeof *values);
    }
}

static void clear_tile(const layer_stack *stack, int32_t left, uint8_t *stored) {
    for (const layer *of = stack->layers; of < stack->layers + stack->count; of++)
        for (int32_t c = 0; c < 3; c++) {
            const double ambient = of->ambient.of[c];
            if (of->rung < 0) {
                double *values = stored_values(stack, stored, of, c) + left;
                for (int32_t x = 0; x < TILE; x++)
                    values[x] = ambient;
            } else {
                uint16_t *codes = stored_codes(stack, stored, of, c) + left;
                for (int32_t x = 0; x < TILE; x++)
                    codes[x] = (uint16_t)ambient;
            }
        }
}

static void repeat_ends(double *values, int32_t width) {
    values[-1] = values[0];
    values[width] = values[width - 1];
}

static void repeat_stored_ends(const layer_stack *stack, uint8_t *stored) {
    const int32_t width = stack->prepared.light_buffer.right;
    for (const layer *of = stack->layers; of < stack->layers + stack->count; of++)
        for (int32_t c = 0; c < 3; c++)
            if (of->rung < 0) {
                repeat_ends(stored_values(stack, stored, of, c), width);
            } else {
                uint16_t *codes = stored_codes(stack, stored, of, c);
                codes[-1] = codes[0];
                codes[width] = codes[width - 1];
            }
}

static void draw_row(const layer_stack *stack, int32_t y, light_bench *bench, uint8_t *stored) {
    const prepared_frame *prepared = &stack->prepared;
    const index_list bin = bin_of(&prepared->light_bins, (size_t)y / STRIP_ROWS);
    size_t count = 0;
    for (size_t i = 0; i < bin.count; i++) {
        const pixel_box box = prepared->light_boxes[bin.items[i]];
        if (box.top <= y && y < box.bottom)
            bench->on_row[count++] = bin.items[i];
    }
    for (int32_t left = 0; left < prepared->light_buffer.right; left += TILE) {
        clear_tile(stack, left, stored);
        for (size_t i = 0; i < count; i++) {
            const uint32_t light = bench->on_row[i];
            const pixel_box box =
                box_overlap(prepared->light_boxes[light], (pixel_box){left, y, left + TILE, y + 1});
            if (box.left >= box.right)
                continue;
            draw_light(prepared, light, box, bench);
            spread_light(stack, light, box, bench->shares, stored);
        }
    }
    repeat_stored_ends(stack, stored);
}

/* One channel of a stored row as doubles: where it is, or else copied to `room`. */
static const double *as_values(const layer_stack *stack, uint8_t *stored, const layer *of,
                               int32_t channel, double *room) {
    if (of->rung < 0)
        return stored_values(stack, stored, of, channel);
    const uint16_t *codes = stored_codes(stack, stored, of, channel);
    for (int32_t x = 0, end = whole_blocks(stack->prepared.light_buffer.right); x < end; x++)
        room[x] = codes[x];
    return room;
}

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

static void look_up(const layer_stack *stack, int32_t y, uint8_t *const stored[2],
                    const row_view *scratch, double *lit) {
    const prepared_frame *prepared = &stack->prepared;
    const int32_t width = prepared->frame->width;
    for (const layer *of = stack->layers; of < stack->layers + stack->count; of++)
        for (int32_t c = 0; of->is_looked_up && c < 3; c++) {
            double *found = lit_values(stack, lit, of, c), *room = scratch->spare_values;
            const double *values = as_values(stack, stored[0], of, c, room);
            if (has_smaller_light_buffer(prepared)) {
                filter_row(prepared, y, values,
                           as_values(stack, stored[1], of, c, room + stack->pitch), found);
                values = found;
            }
            const double unit = unit_of(&of->coding, c);
            if (has_codes(&of->coding))
                for (int32_t x = 0; x < width; x += REAL_LANES)
                    store_reals(found + x, load_reals(values + x) / unit);
            else if (values != found)
                memcpy(found, values, (size_t)width * sizeof *found);
            repeat_ends(found, width);
        }
}

#endif
