/* Reals to and from the planes of a row. Loops over whole numbers need none of this: they are
 * plain C, which the compiler turns into vectors. */
#ifndef SCONCE_BANDING_VECTOR_PLANES_H
#define SCONCE_BANDING_VECTOR_PLANES_H

#ifdef LANES
#include "raster/vector/reals.h"
#endif

#include "banding/loops.h"
#include "raster/composite.h"

#ifdef LANES

typedef uint16_t real_short __attribute__((vector_size(2 * REAL_LANES)));

INLINE real load_shorts(const uint16_t *values) {
    uint32_t wide[REAL_LANES];
    for (int32_t lane = 0; lane < REAL_LANES; lane++)
        wide[lane] = values[lane];
    return real_of_word(load_words((const uint8_t *)wide, REAL_LANES));
}

INLINE void store_shorts(uint16_t *values, real whole) {
    const real_short shorts = __builtin_convertvector(truncated(whole), real_short);
    memcpy(values, &shorts, sizeof shorts);
}

#else

REAL_INLINE real load_reals(const double *values) {
    return *values;
}

REAL_INLINE void store_reals(double *values, real value) {
    *values = value;
}

REAL_INLINE real load_shorts(const uint16_t *values) {
    return *values;
}

REAL_INLINE void store_shorts(uint16_t *values, real whole) {
    *values = (uint16_t)whole;
}

REAL_INLINE real counting_reals(int32_t first) {
    return first;
}

#endif

REAL_INLINE real value_if(real_test test, double value) {
    return choose(test, real_of(value), real_of(0));
}

static inline int32_t frame_width(const row_view *row) {
    return row->stack->prepared.frame->width;
}

/* One channel of a layer's L, around a row, and how it becomes output. */
typedef struct lit_channel {
    const double *above, *middle, *below;
    double scale;
    bool linear_light;
} lit_channel;

static inline lit_channel lit_channel_of(const row_view *row, const layer *of, int32_t channel) {
    const layer_stack *stack = row->stack;
    return (lit_channel){lit_values(stack, row->lit[ABOVE], of, channel),
                         lit_values(stack, row->lit[MIDDLE], of, channel),
                         lit_values(stack, row->lit[BELOW], of, channel), of->coding.scale,
                         stack->prepared.frame->linear_light};
}

REAL_INLINE real exact_under(const lit_channel *lit, real diffuse, real light) {
    return unrounded_output(diffuse, light, lit->scale, lit->linear_light);
}

REAL_INLINE real rounded_output(real exact) {
    return real_of_word(rounded_up_to(exact, 255));
}

REAL_INLINE real output_under(const lit_channel *lit, real diffuse, real light) {
    return rounded_output(exact_under(lit, diffuse, light));
}

/* Of a pixel and its four neighbours. The output never falls as light rises, so no other matters.
 */
typedef struct light_range {
    real own, least, most;
} light_range;

REAL_INLINE light_range light_around(const lit_channel *lit, int32_t x) {
    const real own = load_reals(lit->middle + x);
    const real left = load_reals(lit->middle + x - 1), right = load_reals(lit->middle + x + 1);
    const real above = load_reals(lit->above + x), below = load_reals(lit->below + x);
    return (light_range){own,
                         real_min(real_min(real_min(left, right), real_min(above, below)), own),
                         real_max(real_max(real_max(left, right), real_max(above, below)), own)};
}

/* Sets `kept` to all ones where the layer does not clip, and to 0 where it does. */
static void find_unclipped(const row_view *row, const layer *of, uint16_t *restrict kept) {
    const int32_t end = whole_blocks(frame_width(row));
    const lit_channel lit = {.scale = of->coding.scale,
                             .linear_light = row->stack->prepared.frame->linear_light};
    for (int32_t x = 0; x < end; x += REAL_LANES) {
        real excess = real_of(0);
        for (int32_t c = 0; c < 3; c++)
            excess = real_max(excess,
                              load_shorts(row->wanted[c] + x) -
                                  output_under(&lit, load_shorts(row->diffuse[c] + x), real_of(1)));
        store_shorts(kept + x, value_if(is_equal(excess, real_of(0)), UINT16_MAX));
    }
}

#endif
