/* Where a light of any shape is brightest, and how far it reaches. */
#ifndef SCONCE_BANDING_VECTOR_EXAMINE_H
#define SCONCE_BANDING_VECTOR_EXAMINE_H

#include "banding/loops.h"
#include "light/walk.h"

REAL_INLINE double greatest_lane(real values) {
    double most = 0;
    for (int32_t lane = 0; lane < REAL_LANES; lane++)
        most = greater(most, lane_of(&values, lane));
    return most;
}

/* A real may stick out of the light's box, and so out of the frame. */
REAL_INLINE real shares_in_box(const light_walk *walk, pixel_box box, int32_t i, int32_t channel) {
    const real shares = walk->light->color[channel] * walk->span.product[channel][i];
    if (walk->x[i] >= box.left && walk->x[i] + REAL_LANES <= box.right)
        return shares;
    const real x = counting_reals(walk->x[i]);
    return choose(is_equal(real_clamp(x, box.left, box.right - 1), x), shares, real_of(0));
}

/* Of equal shares, the one in the first row counts, and then the one in the first channel. */
static inline void note_brightest(const light_walk *walk, pixel_box box, light_in_view *seen) {
    for (int32_t c = 0; c < 3; c++)
        FOR_SPAN(&walk->span) {
            const real shares = shares_in_box(walk, box, i, c), most = real_of(seen->brightness);
            if (!lanes_passing(is_at_most(most, shares)))
                continue;
            const int32_t y = walk->y[i];
            const bool is_earlier = y < seen->y || (y == seen->y && c < seen->channel);
            if (!lanes_passing(is_less(most, shares)) && !(is_earlier && seen->brightness > 0))
                continue;
            seen->brightness = greatest_lane(shares);
            seen->y = y;
            seen->channel = c;
        }
}

/* The two reaches hold their squares. */
static inline void note_reaches(const light_walk *walk, pixel_box box, const thresholds *least,
                                light_in_view *seen) {
    const point pixel = walk->span.around->pixel, centre = walk->light->centre;
    real reach = real_of(seen->reach), ideal_reach = real_of(seen->ideal_reach);
    FOR_SPAN(&walk->span) {
        const real dx = (counting_reals(walk->x[i]) + 0.5) * pixel.x - centre.x;
        const double dy = centre_of_pixel(pixel, 0, walk->y[i]).y - centre.y;
        /* A lit pixel has some reach. */
        const real squared = real_max(dx * dx + dy * dy, real_of(0.25));
        for (int32_t c = 0; c < 3; c++) {
            const real shares = shares_in_box(walk, box, i, c);
            reach = real_max(
                reach, choose(is_at_most(real_of(least->stored[c]), shares), squared, real_of(0)));
            ideal_reach = real_max(ideal_reach, choose(is_at_most(real_of(least->visible), shares),
                                                       squared, real_of(0)));
        }
    }
    seen->reach = greatest_lane(reach);
    seen->ideal_reach = greatest_lane(ideal_reach);
}

static light_in_view examine(const prepared_frame *prepared, size_t index, const thresholds *least,
                             light_scratch *scratch) {
    const light_surroundings around = surroundings_of(prepared);
    const pixel_box whole = prepared->light_boxes[index];
    light_in_view seen = {0};
    for (pixel_box box = whole; !box_is_empty(box);
         box.top = box.bottom, box.bottom = whole.bottom) {
        box.bottom = end_of_strip(box.top, whole.bottom);
        light_walk walk;
        open_walk(&walk, &around, &prepared->lights[index], box, scratch);
        while (next_span(&walk)) {
            note_brightest(&walk, box, &seen);
            if (least->stored[0] > 0)
                note_reaches(&walk, box, least, &seen);
        }
    }
    seen.reach = sqrt(seen.reach);
    seen.ideal_reach = sqrt(seen.ideal_reach);
    return seen;
}

#endif
