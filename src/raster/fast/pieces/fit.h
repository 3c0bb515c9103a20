/* Fitting a light's table: a Taylor model of its falloff on each piece, cut down to a short
 * binary32 polynomial. */
#ifndef SCONCE_RASTER_FAST_PIECES_FIT_H
#define SCONCE_RASTER_FAST_PIECES_FIT_H

#include "raster/fast/codes.h"
#include "raster/fast/pieces/plan.h"
#include "raster/fast/pieces/taylor.h"

/* In pixels. Finer pieces would be little closer, since each spans a square anyway. */
static const double WIDEST_PITCH = 3;

/* The radius of the core, in half widths of a piece. */
static const double CORE_RADIUS = 6;

/* Trades the highest powers for Chebyshev polynomials, which lie within 1 of 0. */
INLINE void economize(expansion *f) {
    _Static_assert(DEGREE == 7 && PIECE_TERMS == 5, "these are T7, T6 and T5");
    real *terms = f->terms;
    terms[5] += terms[7] * (112.0 / 64);
    terms[4] += terms[6] * (48.0 / 32);
    terms[3] += terms[5] * (20.0 / 16) - terms[7] * (56.0 / 64);
    terms[2] -= terms[6] * (18.0 / 32);
    terms[1] += terms[7] * (7.0 / 64) - terms[5] * (5.0 / 16);
    terms[0] += terms[6] * (1.0 / 32);
    FOR_TERMS(k, PIECE_TERMS) {
        f->error += real_abs(terms[k]) * (2.0 / (1 << k));
        terms[k] = real_of(0);
    }
}

/* What binary32 adds: rounding x, the terms, Horner's steps, and the steps that add a share.
 * `middle` is the piece's middle over half its range. */
INLINE real rounding_error(const expansion *f, real middle) {
    const real slope = steepness_of(f);
    return 1.01 * 0x1p-24 * (slope * (2.0 * middle + 5.0) + 5.0 * (height_of(f) + f->error)) +
           0x1p-50;
}

/* How a light's reach is cut into pieces. The pitch is the width of one. Lengths are in pixels. */
typedef struct cutting {
    double reach, pitch;
    double overlap; /* by which a square's pixels may lie outside its piece's pitch */
    int32_t count, core_count;
} cutting;

static cutting cutting_of(const code_buffer *buffer, const prepared_light *light) {
    cutting cut = {.reach = reach_of(buffer, light)};
    const double furthest = cut.reach * (1 + 0x1p-15) + SQUARE_REACH;
    const int32_t needed = (int32_t)(furthest / WIDEST_PITCH) + 1;
    cut.count = lesser_int((needed + REAL_LANES - 1) & -REAL_LANES, MOST_PIECES);
    cut.pitch = furthest / cut.count;
    cut.overlap = SQUARE_REACH + furthest * 0x1p-19;
    cut.core_count =
        lesser_int((int32_t)(CORE_RADIUS * (0.5 + cut.overlap / cut.pitch)), cut.count);
    return cut;
}

/* For each of a vector of pieces: its bracket's width, its highest value, and whether it ends
 * inside the light's rim. */
typedef struct fitted {
    real width, peak;
    real_test ends_inside;
} fitted;

INLINE fitted fit_pieces(const prepared_light *light, const cutting *cut, int32_t first,
                         piece_table *table) {
    const double pitch = cut->pitch * table->per_pixel, overlap = cut->overlap * table->per_pixel;
    const real place = counting_reals(first);
    const real_test in_core = is_less(place, real_of(cut->core_count));
    const real inner = real_clamp(place * pitch - overlap, 0, 1 - overlap);
    const real outer = real_min((place + 1.0) * pitch + overlap, real_of(1));
    const real least = choose(in_core, inner, inner * inner),
               most = choose(in_core, outer, outer * outer);
    float *const pieces = table->pieces + first;
    store_as_floats(pieces + PIECE_MIDDLE, (least + most) * 0.5);
    const real middle = load_floats(pieces + PIECE_MIDDLE);
    const real half_range = real_max(most - middle, middle - least) + 0x1p-40;
    const real per_half_range = 1.0 / half_range;

    const expansion itself = {{middle, half_range}, STEP_ERROR * middle};
    const expansion root = root_expansion(middle, half_range), d = chosen(in_core, &itself, &root);
    expansion f = falloff_expansion(&d, light->attenuation);
    economize(&f);
    const real error = f.error + rounding_error(&f, middle * per_half_range);
    f.terms[0] += error;

    real scale = real_of(1), at_end = real_of(0);
    for (int32_t k = 0; k < PIECE_TERMS; k++, scale *= per_half_range) {
        /* Subnormals are slow. */
        const real_test counts = is_less(real_of(0x1p-60), real_abs(f.terms[k]));
        store_as_floats(pieces + piece_term(k), choose(counts, f.terms[k] * scale, real_of(0)));
        at_end += f.terms[k];
    }
    /* A pixel past the rim gets the rim's value in place of 0. */
    const real_test ends_inside = is_less(outer, real_of(1));
    const real past_rim = choose(ends_inside, real_of(0),
                                 real_abs(at_end) + 0x1p-22 * per_half_range * steepness_of(&f));
    return (fitted){(2.0 * error + past_rim) * 1.001, height_of(&f) + error, ends_inside};
}

/* The pieces from `first` up to `end`, for squares whose middles are under `last` pitches out.
 * `smooth` has a bit for each piece of the table. */
static piece_zone zone_of(const cutting *cut, uint64_t smooth, int32_t first, int32_t end,
                          double last) {
    int32_t first_smooth = first;
    while (first_smooth < end && !(smooth >> first_smooth & 1))
        first_smooth++;
    int32_t end_smooth = first_smooth;
    while (end_smooth < end && smooth >> end_smooth & 1)
        end_smooth++;
    const double to = lesser(last, end);
    piece_zone zone = {.from = (float)(first * first),
                       .to = (float)(to * to),
                       .reach = first < to ? (float)(to * cut->pitch + SQUARE_REACH + 2) : 0};
    zone.smooth_from = (float)(first_smooth * first_smooth);
    zone.smooth_to = (float)lesser((float)(end_smooth * end_smooth), zone.to);
    zone.last_smooth = (float)((end_smooth - 0.5) * (end_smooth - 0.5));
    zone.has_rough = zone.smooth_from != zone.from || zone.smooth_to != zone.to;
    return zone;
}

static inline bool fit_table(const code_buffer *buffer, const prepared_light *light,
                             piece_table *table) {
    const double gain = most_gain_of(buffer, light);
    const cutting cut = cutting_of(buffer, light);
    table->per_pixel = 1 / light->radius;
    uint64_t smooth = 0, dark = 0, inside = 0; /* a bit for each piece */
    for (int32_t first = 0; first < cut.count; first += REAL_LANES) {
        const fitted fit = fit_pieces(light, &cut, first, table);
        const real_test is_smooth =
            is_less(error_if_below(fit.peak, real_of(LARGEST_FALLOFF), fit.width),
                    real_of(WIDEST_MARGIN / gain));
        const real width = choose(is_smooth, fit.width, real_of(0));
        store_as_floats(table->pieces + PIECE_WIDTH + first, width);
        store_as_floats(table->pieces + PIECE_MARGIN + first, width * gain + NO_MARGIN);
        smooth |= (uint64_t)lanes_passing(is_smooth) << first;
        inside |= (uint64_t)lanes_passing(fit.ends_inside) << first;
        dark |= (uint64_t)lanes_passing(is_less(fit.peak * gain, real_of(buffer->least_share)))
                << first;
    }

    int32_t lit = cut.count;
    while (lit > 0 && dark >> (lit - 1) & 1)
        lit--;
    const float reach = (float)clamp(lit * cut.pitch - SQUARE_REACH, 0, cut.reach);
    const double last = (reach + SQUARE_REACH) / cut.pitch;
    table->per_pitch = (float)(1 / cut.pitch);
    table->core = zone_of(&cut, smooth, 0, cut.core_count, last);
    table->outer = zone_of(&cut, smooth, cut.core_count, cut.count, last);
    table->crosses_rim = smooth & ~inside;
    return 2 * __builtin_popcountll(smooth | dark) >= cut.count;
}

#endif
