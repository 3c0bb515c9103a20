/* Rings: a very large round light, with no arithmetic at most of its pixels.
 *
 * A light's rounded share is a staircase, which rises by one code at each of a set of circles. So a
 * row needs only the places where it crosses those circles: add a code there going in, take it away
 * coming out, and then sum along the row. A vector finds one circle's crossings with a band of
 * rows.
 *
 * Proof. Let u = 2^-24, r be the light's radius, p its attenuation, and K a channel's codes at the
 * centre. The definition rounds up from 2^-30 below a half. The channel steps from k - 1 to k on
 * the circle of radius
 *
 *     R = r * (1 - ((k - 1/2 - 2^-30) / K)^(1/p))
 *
 * In binary32 the squared half width of a chord is off by 3u * R^2, and its root and the sum with
 * the centre add 2u of the half width. So a crossing is sure if its distance from the nearest
 * pixel, times the half width, is over 5u * (R + 2)^2. Any other is found by walking from there, in
 * binary64. On that walk, a pixel whose squared distance is within r^2 * 2^-39 + r * 2^-28 of R^2
 * is given to the definition. The first term covers the error of pow, which 1 / p multiplies by 64
 * at most. The second covers coordinates of up to 2^21. */
#ifndef SCONCE_RASTER_FAST_RINGS_RINGS_H
#define SCONCE_RASTER_FAST_RINGS_RINGS_H

#include "raster/fast/codes.h"
#include "raster/light_plan.h"
#include "raster/workspace.h"

/* A band is as many rows as a vector has lanes. For each x it has a vector of steps: how much each
 * row's codes change there, packed as the light buffer's words are. A negative step borrows from
 * the next channel's field, but the borrow is repaid in the sum along the row, which is never
 * negative. */
typedef struct step_band {
    const light_plan *plan;
    light_workspace *workspace;
    canvas buffer;
    pixel_box box;
    vi *steps;           /* all zero after a flush */
    int32_t left, right; /* the pixels that may have steps, both included */
    int32_t peak[3];     /* no running sum is higher */
    bool is_blank;       /* the buffer does not hold even the ambient yet */
} step_band;

INLINE void sum_steps(const step_band *band, bool in_bytes, bool is_blank) {
    const light_coding coding = band->plan->buffer.prepared->coding;
    const vi ambient = vi_all(packed_codes(&coding, band->plan->buffer.ambient));
    const int32_t width = band->box.right, height = band->box.bottom - band->box.top;
    const int32_t right = is_blank ? width : band->right;
    uint8_t *const first_row = row_of(band->buffer, band->box.top);
    const size_t stride = band->buffer.stride;
    vi *const steps = band->steps, sum = vi_all(0);
    for (int32_t x = is_blank ? 0 : band->left & -LANES; x <= right; x += LANES) {
        vi added[LANES];
#pragma GCC unroll 16
        for (int32_t i = 0; i < LANES; i++) {
            added[i] = sum = V(add_epi32)(sum, steps[x + i]);
            steps[x + i] = vi_all(0);
        }
        transpose_lanes(added);
        const int32_t count = lesser_int(LANES, width - x);
#pragma GCC unroll 16
        for (int32_t i = 0; i < LANES; i++) {
            if (i >= height)
                break;
            uint8_t *words = first_row + (size_t)i * stride + 4 * x;
            __builtin_prefetch(words + 128);
            const vi before = is_blank ? ambient : vi_load_first(words, count),
                     field = vi_all(1023);
            const vi codes[3] = {vi_and(added[i], field), vi_and(vi_right(added[i], 10), field),
                                 vi_right(added[i], 20)};
            vi_store_first(words, count,
                           in_bytes ? V(adds_epu8)(before, added[i])
                                    : with_codes(&coding, false, before, codes));
        }
    }
}

static void flush_steps(step_band *band) {
    const bool in_bytes = field_bits(&band->plan->buffer.prepared->coding) == 8;
    if (in_bytes && band->is_blank)
        sum_steps(band, true, true);
    else
        sum_steps(band, in_bytes, band->is_blank);
    band->is_blank = false;
    band->left = band->box.right;
    band->right = -1;
    memset(band->peak, 0, sizeof band->peak);
}

static bool is_in_ring(const step_band *band, const ring_light *light, const ring *circle,
                       int32_t x, int32_t y) {
    const double dx = x - light->centre.x, dy = y - light->centre.y;
    const double shortfall = circle->squared_radius - (dx * dx + dy * dy);
    if (fabs(shortfall) > light->margin)
        return shortfall > 0;
    band->workspace->taken.redone_crossings++;
    light_pixel codes = {{0}};
    sconce_blend_light(band->plan->buffer.prepared, light->index, x, y, &codes);
    return codes.of[circle->channel] >= circle->code;
}

/* From a guess, the first pixel of row y that is past a ring's left side, or its right. */
static int32_t settled_crossing(const step_band *band, const ring_light *light, const ring *circle,
                                bool is_entry, int32_t x, int32_t y) {
    const int32_t middle = (int32_t)clamp(light->x + 1, light->box.left, light->box.right);
    const int32_t first = is_entry ? light->box.left : middle,
                  last = is_entry ? middle : light->box.right;
    x = (int32_t)clamp(x, first, last);
    while (x < last && is_in_ring(band, light, circle, x, y) != is_entry)
        x++;
    while (x > first && is_in_ring(band, light, circle, x - 1, y) == is_entry)
        x--;
    return x;
}

/* Where each row enters a ring and leaves it, in words of the band. */
typedef struct crossings {
    uint32_t places[2][LANES];
} crossings;

__attribute__((noinline)) static void settle_side(const step_band *band, const ring_light *light,
                                                  const ring *circle, bool is_entry,
                                                  uint32_t doubtful, uint32_t places[LANES]) {
    for (; doubtful; doubtful &= doubtful - 1) {
        const int32_t lane = __builtin_ctz(doubtful), guess = (int32_t)places[lane] / LANES;
        const int32_t x =
            settled_crossing(band, light, circle, is_entry, guess, band->box.top + lane);
        places[lane] = (uint32_t)(x * LANES + lane);
    }
}

/* A light as each of its rings needs it. Pixels are counted from the one at its centre. */
typedef struct ring_frame {
    vf dy_squared, shift, left, right;
    vi origin;
} ring_frame;

INLINE void find_crossings(const step_band *band, const ring_light *light, const ring_frame *frame,
                           const ring *circle, crossings *found) {
    const vf shortfall = frame->dy_squared - circle->short_square;
    const vf half_width = V(sqrt_ps)(V(max_ps)(-shortfall, vf_all(0)));
#pragma GCC unroll 2
    for (int32_t side = 0; side < 2; side++) {
        /* Half a pixel on, so that the nearest whole number is the first pixel past it. */
        const vf crossing = side ? frame->shift + half_width : frame->shift - half_width;
        const vi x = V(cvtps_epi32)(V(min_ps)(V(max_ps)(crossing, frame->left), frame->right));
        vi_store(found->places[side],
                 V(add_epi32)(vi_left(x, __builtin_ctz(LANES)), frame->origin));
        const vf clearance = (0.5F - vf_abs(vf_rest(crossing))) * half_width;
        const uint32_t doubtful =
            lanes_below(V(max_ps)(clearance, shortfall), vf_all(circle->margin));
        if (__builtin_expect(doubtful != 0, 0))
            settle_side(band, light, circle, side == 0, doubtful, found->places[side]);
    }
}

INLINE void mark_crossings(uint32_t *words, const crossings *found, uint32_t step) {
#pragma GCC unroll 16
    for (int32_t lane = 0; lane < LANES; lane++)
        words[found->places[0][lane]] += step;
#pragma GCC unroll 16
    for (int32_t lane = 0; lane < LANES; lane++)
        words[found->places[1][lane]] -= step;
}

/* Flushes first if that many more codes could overflow a field. */
INLINE void make_room(step_band *band, uint32_t rise) {
    const light_coding *coding = &band->plan->buffer.prepared->coding;
    bool overflows = false;
    for (int32_t c = 0; c < 3; c++)
        overflows |= (band->peak[c] + code_in(coding, rise, c)) >> field_bits(coding) != 0;
    if (overflows)
        flush_steps(band);
    for (int32_t c = 0; c < 3; c++)
        band->peak[c] += code_in(coding, rise, c);
}

static void add_rings(step_band *band, const ring_light *light) {
    const ring *const first = band->plan->rings.rings + light->first;
    const double top = band->box.top - light->centre.y;
    const double nearest = clamp(0, top, top + LANES - 1);
    const float least = (float)(nearest * nearest);
    const ring *end = first;
    uint32_t rise = 0;
    for (; end < first + light->count && end->short_square + end->margin >= least; end++)
        rise += end->step;
    make_room(band, rise);
    band->left = lesser_int(band->left, light->box.left);
    band->right = greater_int(band->right, light->box.right);
    const real upper = counting_reals(0) + top, lower = counting_reals(REAL_LANES) + top;
    const ring_frame frame = {vf_of_reals(upper * upper, lower * lower), vf_all(light->shift),
                              vf_all((float)(light->box.left - light->x)),
                              vf_all((float)(light->box.right - light->x)),
                              V(add_epi32)(vi_all((uint32_t)light->x * LANES), lane_numbers())};
    /* Marking a ring's crossings needs no vector unit, so it runs a few rings behind finding them,
     * and the CPU does both at once. */
    enum { LEAD = 3, WAITING = 4 };
    crossings found[WAITING];
    uint32_t *const words = (uint32_t *)band->steps;
    for (size_t i = 0, count = (size_t)(end - first); i < count + LEAD; i++) {
        if (i < count)
            find_crossings(band, light, &frame, first + i, &found[i % WAITING]);
        if (i >= LEAD)
            mark_crossings(words, &found[(i - LEAD) % WAITING], first[i - LEAD].step);
    }
}

/* Adds those of `lights` that take this path. A blank buffer is given the ambient too. */
static void draw_by_rings(const light_plan *plan, index_list lights, pixel_box rows,
                          light_workspace *workspace, bool is_blank, canvas buffer) {
    if (!workspace->steps_are_clear)
        memset(workspace->steps, 0, sizeof(vi) * (size_t)padded_width(rows.right));
    workspace->steps_are_clear = true;
    for (int32_t top = rows.top; top < rows.bottom; top += LANES) {
        step_band band = {.plan = plan,
                          .workspace = workspace,
                          .buffer = buffer,
                          .box = {0, top, rows.right, lesser_int(top + LANES, rows.bottom)},
                          .steps = workspace->steps,
                          .left = rows.right,
                          .right = -1,
                          .is_blank = is_blank};
        for (size_t i = 0; i < lights.count; i++) {
            const ring_light *light = rings_of(plan, lights.items[i]);
            if (light && !box_is_empty(box_overlap(light->box, band.box)))
                add_rings(&band, light);
        }
        flush_steps(&band);
    }
}

#endif
