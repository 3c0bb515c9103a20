/* Up to 64 of a strip's lights as blocks need them. Their terms are worked out a vector of lights
 * at a time, since small lights have few pixels to repay that. */
#ifndef SCONCE_RASTER_FAST_BLOCKS_BATCH_H
#define SCONCE_RASTER_FAST_BLOCKS_BATCH_H

#include "core/elementary.h"
#include "raster/fast/blocks/sums.h"
#include "raster/fast/codes.h"
#include "simd/power.h"

enum { BATCH_LIGHTS = 64 };

/* The errors that blocks.h derives. The first is in 1 - d. The second is in the distance, in
 * pixels. The third is relative to the power, and counts 1 + p times. */
#define GAP_ERROR (9 * 0x1p-24F)
#define GAP_ERROR_PIXELS 0x1p-24F
#define POWER_ERROR (10 * 0x1p-24F)

/* Where a centre lies along one axis, counted in the strip's pixels. It is held as the sum of a
 * coarse float and a fine one, so that a centre far off screen loses no precision. */
typedef struct centre_places {
    float coarse[BATCH_LIGHTS], fine[BATCH_LIGHTS];
    int32_t first[BATCH_LIGHTS],
        end[BATCH_LIGHTS]; /* the pixels in reach; `first` starts a block */
} centre_places;

typedef struct block_lights {
    centre_places x, y;
    float squared_reach[BATCH_LIGHTS];
    /* The gap, 1 - d, is at most gap_at_centre + gap_per_pixel * the distance in pixels. */
    float gap_at_centre[BATCH_LIGHTS], gap_per_pixel[BATCH_LIGHTS];
    /* With g for that gap, the falloff is at most 2^(lift + attenuation * (log2(g) - LOG2_MIDDLE)).
     * As a part of itself, that is too high by no more than gap_width / g + power_width. */
    float attenuation[BATCH_LIGHTS], lift[BATCH_LIGHTS];
    float gap_width[BATCH_LIGHTS], power_width[BATCH_LIGHTS];
    /* Where 1 - d is under least_gap, the light adds no code. `margin` is the widest margin of any
     * pixel nearer than that, so a dim light need not work one out for each pixel. */
    float least_gap[BATCH_LIGHTS], margin[BATCH_LIGHTS];
    float gain[3][BATCH_LIGHTS], most_gain[BATCH_LIGHTS];
    uint32_t index[BATCH_LIGHTS]; /* in the frame */
    uint32_t count;
    bool have_fine_parts; /* whether any centre has a fine part */
} block_lights;

INLINE lane_gains gains_at(const block_lights *lights, uint32_t i) {
    return (lane_gains){
        {vf_all(lights->gain[0][i]), vf_all(lights->gain[1][i]), vf_all(lights->gain[2][i])},
        vf_all(lights->most_gain[i])};
}

INLINE vf offsets_from(const centre_places *centres, uint32_t i, vf pixels) {
    return pixels - centres->coarse[i] - centres->fine[i];
}

/* The lights' own fields, each copied into an array so that a vector can load it. */
typedef struct gathered_lights {
    double x[BATCH_LIGHTS], y[BATCH_LIGHTS], radius[BATCH_LIGHTS], attenuation[BATCH_LIGHTS];
    double color[3][BATCH_LIGHTS];
} gathered_lights;

INLINE void gather_light(const prepared_light *light, uint32_t i, gathered_lights *all) {
    all->x[i] = light->centre.x;
    all->y[i] = light->centre.y;
    all->radius[i] = light->radius;
    all->attenuation[i] = light->attenuation;
    for (int32_t c = 0; c < 3; c++)
        all->color[c][i] = light->color[c];
}

INLINE vf floats_of(const double *values, double factor) {
    return vf_of_reals(load_reals(values) * factor, load_reals(values + REAL_LANES) * factor);
}

INLINE void place_centres(const double *centres, int32_t origin, int32_t length, int32_t block_side,
                          vf reach, uint32_t i, centre_places *places) {
    real halves[2];
    for (uint32_t half = 0; half < 2; half++)
        halves[half] = load_reals(centres + i + half * REAL_LANES) - (origin + 0.5);
    const vf centre = vf_of_reals(halves[0], halves[1]), end = vf_all((float)length);
    vf_store(places->coarse + i, centre);
    vf_store(places->fine + i,
             vf_of_reals(halves[0] - load_floats(places->coarse + i),
                         halves[1] - load_floats(places->coarse + i + REAL_LANES)));
    const vf wider = vf_mad(vf_abs(centre) + reach, vf_all(0x1p-22F), reach + 0x1p-8F);
    const vf first = V(min_ps)(V(max_ps)(centre - wider + 1.0F, vf_all(0)), end);
    vi_store(places->first + i, vi_and(V(cvttps_epi32)(first), vi_all(-(uint32_t)block_side)));
    vi_store(places->end + i,
             V(cvttps_epi32)(V(min_ps)(V(max_ps)(centre + wider + 1.0F, vf_all(0)), end)));
}

/* Where 1 - d is no more than this, a power surely adds nothing. */
INLINE vf least_gap_of(const light_plan *plan, vf attenuation, vf gain) {
    const vf least_f =
        (float)plan->buffer.least_share / V(max_ps)(gain, vf_all((float)plan->buffer.least_share));
    return vf_exp2(V(max_ps)(V(min_ps)(vf_log2(least_f), vf_all(0)) / attenuation, vf_all(-60)));
}

/* Each of these plans a vector of lights, from number i on. */

INLINE void plan_gains(const light_plan *plan, const gathered_lights *all, uint32_t i,
                       block_lights *lights) {
    vf most_gain = vf_all(0);
    for (int32_t c = 0; c < 3; c++) {
        const vf gain = floats_of(all->color[c] + i, plan->buffer.gain[c]);
        vf_store(lights->gain[c] + i, gain);
        most_gain = V(max_ps)(most_gain, gain);
    }
    vf_store(lights->most_gain + i, most_gain);
}

INLINE void plan_powers(const light_plan *plan, const gathered_lights *all, uint32_t i,
                        block_lights *lights) {
    const vf attenuation = floats_of(all->attenuation + i, 1),
             gain = vf_load(lights->most_gain + i);
    const vf per_pixel = vf_of_reals(1.0 / load_reals(all->radius + i),
                                     1.0 / load_reals(all->radius + i + REAL_LANES));
    const vf gap_error = vf_mad(per_pixel, vf_all(GAP_ERROR_PIXELS), vf_all(GAP_ERROR));
    const vf power_error = vf_mad(attenuation, vf_all(POWER_ERROR), vf_all(POWER_ERROR));
    const vf gap_width = 2.02F * gap_error * V(max_ps)(attenuation, vf_all(1));
    const vf power_width = 2.02F * power_error, least_gap = least_gap_of(plan, attenuation, gain);
    /* The margin grows with share / (1 - d). That is largest at the centre or, below attenuation 1,
     * where the light's last code ends. */
    const vf steepest = V(max_ps)(gain, (float)plan->buffer.least_share / least_gap);
    vf_store(lights->gap_at_centre + i, 1.0F + gap_error);
    vf_store(lights->gap_per_pixel + i, -per_pixel);
    vf_store(lights->attenuation + i, attenuation);
    vf_store(lights->lift + i,
             vf_mad(attenuation, vf_all(LOG2_MIDDLE), power_error * (float)LOG2_E));
    vf_store(lights->gap_width + i, gap_width);
    vf_store(lights->power_width + i, power_width);
    vf_store(lights->least_gap + i, least_gap);
    vf_store(lights->margin + i, vf_mad(steepest, gap_width, power_width * gain) + NO_MARGIN);
}

INLINE void plan_places(const strip_sums *sums, const gathered_lights *all, uint32_t i,
                        block_lights *lights) {
    const vf least_gap = vf_load(lights->least_gap + i);
    const vf reach = floats_of(all->radius + i, 1) * V(max_ps)(1 + 0x1p-16F - least_gap, vf_all(0));
    vf_store(lights->squared_reach + i, (reach + 0x1p-16F) * (reach + 0x1p-16F));
    place_centres(all->x, 0, sums->box.right, BLOCK_WIDTH, reach, i, &lights->x);
    place_centres(all->y, sums->box.top, sums->box.bottom - sums->box.top, BLOCK_HEIGHT, reach, i,
                  &lights->y);
    lights->have_fine_parts |=
        lanes_equal(vi_or(vi_load(lights->x.fine + i), vi_load(lights->y.fine + i)), vi_all(0)) !=
        ALL_LANES;
}

/* Pieces are drawn into the same blocks, and use the same terms. */
INLINE bool is_drawn_in_blocks(const light_plan *plan, size_t index) {
    return !rings_of(plan, index) && suits_blocks(plan, &plan->buffer.prepared->lights[index]);
}

/* Plans a batch of such lights from the start of a list, and returns how many of the list it used.
 */
static inline size_t plan_batch(const strip_sums *sums, index_list list, block_lights *lights) {
    const light_plan own = *sums->plan, *const plan = &own; /* a copy, which no store can change */
    const prepared_light *const frame_lights = plan->buffer.prepared->lights;
    gathered_lights all;
    uint32_t count = 0;
    size_t used = 0;
    for (; used < list.count && count < BATCH_LIGHTS; used++) {
        const uint32_t index = list.items[used];
        if (is_drawn_in_blocks(plan, index)) {
            gather_light(&frame_lights[index], count, &all);
            lights->index[count++] = index;
        }
    }
    lights->count = count;
    lights->have_fine_parts = false;
    for (; count % LANES; count++)
        gather_light(&frame_lights[lights->index[0]], count, &all);
    for (uint32_t i = 0; i < count; i += LANES) {
        plan_gains(plan, &all, i, lights);
        plan_powers(plan, &all, i, lights);
        plan_places(sums, &all, i, lights);
    }
    return used;
}

#endif
