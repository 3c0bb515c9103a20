/* What the search for bands needs to know of each pixel of a row. */
#ifndef SCONCE_BANDING_VECTOR_LINKS_H
#define SCONCE_BANDING_VECTOR_LINKS_H

#include "banding/vector/planes.h"

#include <sconce/banding.h>

/* They are taken between the light buffer's own pixels: under `nearest`, the light looks flat from
 * inside one. */
static void find_slants(const row_view *row, const link_row *found) {
    const layer_stack *stack = row->stack;
    const layer *ideal = &stack->layers[IDEAL_LAYER];
    const pixel_box buffer = stack->prepared.light_buffer;
    const point pixel = stack->prepared.light_pixel;
    const bool at_top_or_bottom = row->light_y == 0 || row->light_y == buffer.bottom - 1;
    const double per_rise = (at_top_or_bottom ? 2 : 1) / pixel.y, per_run = 1 / pixel.x;
    uint16_t *slants = row->spare[0];
    for (int32_t c = 0; c < 3; c++) {
        const double *above = stored_values(stack, row->stored[ABOVE], ideal, c);
        const double *middle = stored_values(stack, row->stored[MIDDLE], ideal, c);
        const double *below = stored_values(stack, row->stored[BELOW], ideal, c);
        for (int32_t x = 0; x < buffer.right; x += REAL_LANES) {
            const real columns = counting_reals(x);
            const real_test at_side =
                is_equal(columns * (columns - (double)(buffer.right - 1)), real_of(0));
            const real across = real_abs(load_reals(middle + x + 1) - load_reals(middle + x - 1)) *
                                (per_run + value_if(at_side, per_run));
            const real both =
                across + real_abs(load_reals(below + x) - load_reals(above + x)) * per_rise;
            store_shorts(slants + x, choose(is_equal(both, real_of(0)), real_of(0),
                                            across / both * (double)SLANT_RANGE + 1.5));
        }
        if (buffer.right == frame_width(row))
            memcpy(found->slants[c], slants, (size_t)buffer.right * sizeof *slants);
        else
            for (int32_t x = 0; x < frame_width(row); x++)
                found->slants[c][x] = slants[light_pixel_under(x, pixel.x)];
    }
}

/* Beside the links while they are being found. */
enum { AT_EDGE = 256 };

/* A pixel, and its light in one channel. */
typedef struct lit_pixel {
    real diffuse, light, output;
    real is_smooth; /* 1 or 0 */
} lit_pixel;

REAL_INLINE real steps_visibly(const lit_channel *lit, const lit_pixel *own, real neighbour) {
    const real step = real_abs(output_under(lit, own->diffuse, neighbour) - own->output);
    return choose(is_at_most(real_of(VISIBLE_STEP), step), own->is_smooth, real_of(0));
}

/* The links along one line. Sets *at_edge to 1 where either step can be seen. */
REAL_INLINE real links_between(const lit_channel *lit, const lit_pixel *own, real before,
                               real after, real position, int32_t length, real *at_edge) {
    const real starts = steps_visibly(lit, own, before), ends = steps_visibly(lit, own, after);
    *at_edge = real_max(*at_edge, real_max(starts, ends));
    const real onward = choose(
        is_less(own->light, after), real_of(LINK_RISES),
        choose(is_less(after, own->light), real_of(LINK_FALLS), starts * (double)LINK_STARTS_BAND));
    const real backward = value_if(is_equal(before, own->light), LINK_ENDS_BAND) * ends;
    return choose(is_equal(position, real_of(length - 1)), real_of(LINK_CHANGES), onward) +
           choose(is_equal(position, real_of(0)), real_of(0), backward);
}

static void find_links(const row_view *row, const layer *of, const link_row *found) {
    const int32_t width = frame_width(row), height = row->stack->prepared.frame->height;
    const real y = real_of(row->y);
    uint16_t *kept = row->spare[0], *flags = row->spare[1];
    uint8_t *restrict marks = found->marks;
    find_unclipped(row, of, kept);
    for (int32_t x = 0; x < width; x++)
        marks[x] = kept[x] ? 0 : SCONCE_MARK_CLIPPED;
    for (int32_t c = 0; c < 3; c++) {
        const lit_channel lit = lit_channel_of(row, of, c);
        const uint16_t *shades = row->diffuse[c], *smooth = row->smooth[c];
        for (int32_t x = 0; x < width; x += REAL_LANES) {
            lit_pixel own = {.diffuse = load_shorts(shades + x),
                             .light = load_reals(lit.middle + x),
                             .is_smooth = real_min(load_shorts(smooth + x), real_of(1))};
            own.output = output_under(&lit, own.diffuse, own.light);
            real at_edge = real_of(0);
            const real across =
                links_between(&lit, &own, load_reals(lit.middle + x - 1),
                              load_reals(lit.middle + x + 1), counting_reals(x), width, &at_edge);
            const real down = links_between(&lit, &own, load_reals(lit.above + x),
                                            load_reals(lit.below + x), y, height, &at_edge);
            store_shorts(flags + x, across + down * (double)(1 << LINK_DOWN_SHIFT) +
                                        at_edge * (double)AT_EDGE);
        }
        uint8_t *restrict links = found->links[c];
        uint16_t *restrict slants = found->slants[c];
        for (int32_t x = 0; x < width; x++) {
            links[x] = (uint8_t)flags[x];
            marks[x] |= flags[x] & AT_EDGE ? SCONCE_MARK_EDGE : 0;
            slants[x] &= kept[x];
        }
    }
}

#endif
