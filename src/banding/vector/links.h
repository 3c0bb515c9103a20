/* What the search for bands needs to know of each pixel of a row. */
#ifndef SCONCE_BANDING_VECTOR_LINKS_H
#define SCONCE_BANDING_VECTOR_LINKS_H

#include "banding/vector/output.h"

#include <sconce/banding.h>

/* Directions are taken between the light buffer's own pixels, and not the frame's, because under
 * `nearest` the light looks flat from inside one. On the border the difference spans one pixel and
 * not two, so it counts double. */
static void find_directions(const row_view *row, const link_row *found) {
    const buffer_set *set = row->set;
    const trial_buffer *ideal = &set->buffers[IDEAL_BUFFER];
    const pixel_box buffer = set->prepared->light_buffer;
    const point pixel = set->prepared->light_pixel;
    const bool at_top_or_bottom = row->light_y == 0 || row->light_y == buffer.bottom - 1;
    const double per_rise = (at_top_or_bottom ? 2 : 1) / pixel.y, per_run = 1 / pixel.x;
    uint16_t *directions = row->spare[0];
    for (int32_t c = 0; c < 3; c++) {
        const double *above = stored_values(set, row->stored[ABOVE], ideal, c);
        const double *middle = stored_values(set, row->stored[MIDDLE], ideal, c);
        const double *below = stored_values(set, row->stored[BELOW], ideal, c);
        for (int32_t x = 0; x < buffer.right; x += REAL_LANES) {
            const real columns = counting_reals(x);
            const real_test at_side =
                is_equal(columns * (columns - (double)(buffer.right - 1)), real_of(0));
            const real across = real_abs(load_reals(middle + x + 1) - load_reals(middle + x - 1)) *
                                (per_run + value_if(at_side, per_run));
            const real both =
                across + real_abs(load_reals(below + x) - load_reals(above + x)) * per_rise;
            store_as_shorts(directions + x, choose(is_equal(both, real_of(0)), real_of(0),
                                                   across / both * (double)DIRECTION_RANGE + 1.5));
        }
        if (buffer.right == frame_width(row))
            memcpy(found->directions[c], directions, (size_t)buffer.right * sizeof *directions);
        else
            for (int32_t x = 0; x < frame_width(row); x++)
                found->directions[c][x] = directions[light_pixel_under(x, pixel.x)];
    }
}

enum { LEFT, RIGHT, UP, DOWN, WAYS };

/* From each pixel to its neighbour on one side: which way the light goes, and how far the output.
 */
typedef struct light_step {
    shorts trend; /* LINK_RISES, LINK_FALLS or 0 */
    shorts step;
} light_step;

INLINE void find_changes(const lit_channel *lit, const uint16_t *shades, int32_t first,
                         light_step changes[WAYS]) {
    const double *const around[WAYS] = {lit->middle - 1, lit->middle + 1, lit->above, lit->below};
    uint16_t trends[WAYS][SHORT_LANES], steps[WAYS][SHORT_LANES];
    for (int32_t i = 0; i < SHORT_LANES; i += REAL_LANES) {
        const real diffuse = load_as_reals(shades + first + i);
        const real own = load_reals(lit->middle + first + i);
        const real output = output_under(lit, diffuse, own);
        for (int32_t way = 0; way < WAYS; way++) {
            const real other = load_reals(around[way] + first + i);
            store_as_shorts(trends[way] + i, choose(is_less(own, other), real_of(LINK_RISES),
                                                    value_if(is_less(other, own), LINK_FALLS)));
            store_as_shorts(steps[way] + i, real_abs(output_under(lit, diffuse, other) - output));
        }
    }
    for (int32_t way = 0; way < WAYS; way++)
        changes[way] = (light_step){load_shorts(trends[way]), load_shorts(steps[way])};
}

/* A flag above the links' eight bits, for a pixel with a visible step to any neighbour. */
enum { AT_EDGE = 256 };

/* The pixels' links along a row or a column, shifted up by `shift`, and AT_EDGE. */
INLINE shorts links_between(light_step before, light_step after, shorts smooth, int32_t shift) {
    const shorts starts = where_less(shorts_of(VISIBLE_STEP - 1), before.step) & smooth;
    const shorts ends = where_less(shorts_of(VISIBLE_STEP - 1), after.step) & smooth;
    const shorts links = after.trend |
                         (where_less(after.trend, shorts_of(1)) & starts & LINK_STARTS_BAND) |
                         (where_less(before.trend, shorts_of(1)) & ends & LINK_ENDS_BAND);
    return links << shift | ((starts | ends) & AT_EDGE);
}

/* Rows repeat their ends, so a pixel on the border seems to have an equal neighbour beyond it. This
 * takes back the bands that it would start or end with that neighbour. */
static void cut_links(const row_view *row, uint8_t *links) {
    const int32_t width = frame_width(row);
    links[0] &= (uint8_t)~LINK_ENDS_BAND;
    links[width - 1] = (uint8_t)((links[width - 1] & ~LINK_STARTS_BAND) | LINK_CHANGES);
    for (int32_t x = 0; row->y == 0 && x < width; x++)
        links[x] &= (uint8_t) ~(LINK_ENDS_BAND << LINK_DOWN_SHIFT);
    for (int32_t x = 0; row->y == row->set->prepared->frame->height - 1 && x < width; x++)
        links[x] = (uint8_t)((links[x] & ~(LINK_STARTS_BAND << LINK_DOWN_SHIFT)) |
                             LINK_CHANGES << LINK_DOWN_SHIFT);
}

static void find_flags(const row_view *row, const trial_buffer *of, int32_t channel,
                       uint16_t *flags) {
    const lit_channel lit = lit_channel_of(row, of, channel);
    uint16_t *worths = row->spare[3];
    find_worths(row, of, channel, worths);
    for (int32_t x = 0, width = frame_width(row); x < width; x += SHORT_LANES) {
        light_step changes[WAYS];
        find_changes(&lit, row->diffuse[channel], x, changes);
        const shorts smooth = where_smooth(row->change[channel] + x, load_shorts(worths + x));
        store_shorts(flags + x,
                     links_between(changes[LEFT], changes[RIGHT], smooth, 0) |
                         links_between(changes[UP], changes[DOWN], smooth, LINK_DOWN_SHIFT));
    }
}

static void find_links(const row_view *row, const trial_buffer *of, const link_row *found) {
    const int32_t width = frame_width(row);
    uint16_t *kept = row->spare[0], *flags = row->spare[1];
    uint8_t *restrict marks = found->marks;
    find_unclipped(row, of->coding.scale, kept);
    for (int32_t x = 0; x < width; x++)
        marks[x] = kept[x] ? 0 : SCONCE_MARK_CLIPPED;
    for (int32_t c = 0; c < 3; c++) {
        find_flags(row, of, c, flags);
        uint8_t *restrict links = found->links[c];
        uint16_t *restrict directions = found->directions[c];
        for (int32_t x = 0; x < width; x++) {
            links[x] = (uint8_t)flags[x];
            marks[x] |= flags[x] & AT_EDGE ? SCONCE_MARK_EDGE : 0;
            directions[x] &= kept[x];
        }
        cut_links(row, links);
    }
}

#endif
