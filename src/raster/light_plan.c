#include "raster/light_plan.h"

#include "core/memory.h"
#include "platform/parallel.h"

/* Lights to a task. Small frames stay on one thread. */
enum { PLANNING_BATCH = 256 };

/* These bound memory, to 13 MB and 71 MB. Lights past them take a slower way. */
enum { RING_BUDGET = 1 << 19, PROFILE_BUDGET = 1 << 15 };

/* A smaller light has neither rings nor a profile. */
enum { LEAST_PLANNED_WIDTH = 32 };

/* What rings can hold, and their error in a squared distance, relative to a radius squared. */
static const double RINGS_MIN_ATTENUATION = 0x1p-6;
static const double RING_ERROR = 5 * 0x1p-24;

/* Costs in cycles, fitted to whole frames. They choose a path and never change a result. */
static const double ROW_PATH_COST = 10; /* times the block path's */
static const double RING_COST = 600, RING_ROW_COST = 1.5, RING_PIXEL_COST = 0.1;

/* Up to these, an estimate stays far inside the range of binary32. */
static const double ESTIMATE_MAX_SCALE = 0x1p20, ESTIMATE_MAX_GAIN = 0x1p14;

bool sconce_is_radial(const light_shape *shape) {
    const formula *falloff = shape->falloff;
    if (falloff && (formula_uses(falloff, OP_ANGLE) || formula_uses(falloff, OP_SIN) ||
                    formula_uses(falloff, OP_COS) || falloff->slots > RADIAL_SLOTS ||
                    (formula_uses(falloff, OP_N_DOT_L) && shape->height > 0)))
        return false;
    return !shape->picture.pixels && !shape->has_cone && !shape->is_stretched &&
           (shape->height == 0 || shape->height >= 0.5);
}

double sconce_reach_of(const light_plan *plan, const prepared_light *light) {
    const double least_f = plan->least_share / greater(most_gain_of(plan, light), 0x1p-100);
    const double least_gap =
        shape_of(light)->falloff ? 0 : lesser(pow(least_f, 1 / light->attenuation), 1);
    return light->radius * (1 + 0x1p-16 - least_gap);
}

/* --- Rings --- */

static int32_t peak_code(const light_coding *coding, const prepared_light *light, int32_t channel) {
    return (int32_t)round_up_ties(exact_codes(coding, channel, light->color[channel]));
}

static uint32_t ring_count(const light_coding *coding, const prepared_light *light) {
    return (uint32_t)(peak_code(coding, light, 0) + peak_code(coding, light, 1) +
                      peak_code(coding, light, 2));
}

/* Whether rings can draw a light that reaches `box`, and are the fastest way to. */
static bool rings_pay(const light_plan *plan, size_t index, pixel_box box) {
    const light_coding *coding = &plan->prepared->coding;
    const prepared_light *light = &plan->prepared->lights[index];
    if (!has_codes(coding) || coding->dither || light->shape ||
        light->attenuation < RINGS_MIN_ATTENUATION)
        return false;
    const double rows = box.bottom - box.top, pixels = (double)box_area(box);
    const double mean_ring_rows = most_gain_of(plan, light) > coding->largest[1]
                                      ? rows
                                      : lesser(rows, 2 * light->radius / (light->attenuation + 1));
    const double each_ring = RING_COST + mean_ring_rows * RING_ROW_COST;
    return pixels * RING_PIXEL_COST + ring_count(coding, light) * each_ring <
           pixels * plan->planner.pixel_cost * (suits_blocks(plan, light) ? 1 : ROW_PATH_COST);
}

/* Lists the three channels' rings from the outside in, which is by rising f. */
static void list_rings(const light_plan *plan, const ring_light *own) {
    const light_coding *coding = &plan->prepared->coding;
    const prepared_light light = plan->prepared->lights[own->index];
    int32_t listed[3] = {0}, peak[3];
    double gain[3], next_f[3];
    for (int32_t c = 0; c < 3; c++) {
        gain[c] = light.color[c] * plan->gain[c];
        peak[c] = peak_code(coding, &light, c);
        next_f[c] = peak[c] ? (0.5 - TIE_MARGIN) / gain[c] : HUGE_VAL;
    }
    for (uint32_t i = 0; i < own->count; i++) {
        const int32_t red_or_green = next_f[1] < next_f[0];
        const int32_t c = next_f[2] < next_f[red_or_green] ? 2 : red_or_green;
        const double radius =
            light.radius * clamp(1 - pow(next_f[c], 1 / light.attenuation), 0, 1 - TIE_MARGIN);
        plan->rings[own->first + i] = (ring){radius * radius,
                                             (float)(radius * radius),
                                             (float)(RING_ERROR * (radius + 2) * (radius + 2)),
                                             1U << c * field_bits(coding),
                                             (uint16_t)c,
                                             (uint16_t)++listed[c]};
        next_f[c] = listed[c] < peak[c] ? (listed[c] + 0.5 - TIE_MARGIN) / gain[c] : HUGE_VAL;
    }
}

static ring_light ring_light_of(const light_plan *plan, uint32_t index, pixel_box box) {
    const prepared_light *light = &plan->prepared->lights[index];
    const double x = floor(light->centre.x - 0.5);
    return (ring_light){.index = index,
                        .count = ring_count(&plan->prepared->coding, light),
                        .box = box,
                        .x = (int32_t)x,
                        .shift = (float)(light->centre.x - x),
                        .doubt = light->radius * (light->radius * 0x1p-39 + 0x1p-28),
                        .centre = {light->centre.x - 0.5, light->centre.y - 0.5}};
}

/* --- Choosing --- */

/* A profile costs about what 80 pixels do for each one of the reach, and more for a small light,
 * unless its other way is a formula's. A reach that is a tiny part of the radius would take the
 * terms past binary32. */
static bool profile_pays(const prepared_light *light, double reach, pixel_box box) {
    const double least_reach = shape_of(light)->falloff ? 20 : 55;
    return reach >= light->radius / 64 &&
           (double)box_area(box) >= 80 * clamp(reach, least_reach, 200);
}

/* The lights that are to have rings or a profile, in order. */
typedef struct choices {
    uint32_t *profiled;
    size_t ring_light_room, profiled_room;
    uint32_t ring_count;
} choices;

static bool choose_for(light_plan *plan, uint32_t index, choices *chosen, sconce_error *error) {
    const prepared_frame *prepared = plan->prepared;
    const prepared_light *light = &prepared->lights[index];
    const double reach = sconce_reach_of(plan, light);
    const pixel_box box = box_within_reach(light->centre, reach, prepared->light_buffer);
    if (box_is_empty(box))
        return true;
    if (chosen->ring_count <= RING_BUDGET && rings_pay(plan, index, box)) {
        ring_light *lights = sconce_grow(plan->ring_lights, &chosen->ring_light_room,
                                         plan->ring_light_count + 1, sizeof *lights, error);
        if (!lights)
            return false;
        plan->ring_lights = lights;
        ring_light *own = &lights[plan->ring_light_count++];
        *own = ring_light_of(plan, index, box);
        own->first = chosen->ring_count;
        chosen->ring_count += own->count;
    } else if (plan->profile_count < PROFILE_BUDGET && suits_blocks(plan, light) &&
               profile_pays(light, reach, box)) {
        uint32_t *profiled = sconce_grow(chosen->profiled, &chosen->profiled_room,
                                         plan->profile_count + 1, sizeof index, error);
        if (!profiled)
            return false;
        chosen->profiled = profiled;
        profiled[plan->profile_count++] = index;
    }
    return true;
}

static bool allocate_chosen(light_plan *plan, const choices *chosen, sconce_error *error) {
    const size_t light_count = plan->prepared->frame->light_count;
    if (plan->ring_light_count) {
        plan->ring_place = sconce_allocate(light_count, sizeof *plan->ring_place, error);
        plan->rings = sconce_allocate_raw(chosen->ring_count, sizeof *plan->rings, error);
        if (!plan->ring_place || !plan->rings)
            return false;
    }
    if (plan->profile_count) {
        plan->profile_place = sconce_allocate(light_count, sizeof *plan->profile_place, error);
        plan->profiles =
            sconce_allocate_vectors(plan->profile_count, sizeof *plan->profiles, error);
        if (!plan->profile_place || !plan->profiles)
            return false;
    }
    for (uint32_t i = 0; i < plan->ring_light_count; i++)
        plan->ring_place[plan->ring_lights[i].index] = i + 1;
    for (uint32_t i = 0; chosen->profiled && i < plan->profile_count; i++) {
        plan->profiles[i].index = chosen->profiled[i];
        plan->profile_place[chosen->profiled[i]] = i + 1;
    }
    return true;
}

static void fill_batch(void *context, size_t batch, int32_t worker) {
    (void)worker;
    const light_plan *plan = context;
    for (size_t i = batch * PLANNING_BATCH; i < (batch + 1) * PLANNING_BATCH; i++) {
        if (i < plan->ring_light_count)
            list_rings(plan, &plan->ring_lights[i]);
        if (i < plan->profile_count && !plan->planner.fit_profile(plan, &plan->profiles[i]))
            plan->profile_place[plan->profiles[i].index] = 0;
    }
}

static bool plan_large_lights(light_plan *plan, int32_t threads, sconce_error *error) {
    const prepared_frame *prepared = plan->prepared;
    choices chosen = {0};
    bool planned = true;
    for (uint32_t i = 0; planned && i < prepared->frame->light_count; i++)
        if (prepared->light_boxes[i].right - prepared->light_boxes[i].left >= LEAST_PLANNED_WIDTH)
            planned = choose_for(plan, i, &chosen, error);
    planned = planned && allocate_chosen(plan, &chosen, error);
    free(chosen.profiled);
    const size_t most = (size_t)greater(plan->ring_light_count, plan->profile_count);
    if (planned)
        sconce_parallel_for((most + PLANNING_BATCH - 1) / PLANNING_BATCH, threads, fill_batch,
                            plan);
    return planned;
}

static bool all_take_blocks(const light_plan *plan) {
    for (size_t i = 0; i < plan->prepared->frame->light_count; i++)
        if (!box_is_empty(plan->prepared->light_boxes[i]) && path_of(plan, i) != PATH_BLOCKS)
            return false;
    return true;
}

static bool suits_an_estimate(const light_plan *plan) {
    const prepared_frame *prepared = plan->prepared;
    for (size_t i = 0; i < prepared->frame->light_count; i++)
        if (!box_is_empty(prepared->light_boxes[i]) &&
            most_gain_of(plan, &prepared->lights[i]) > ESTIMATE_MAX_GAIN)
            return false;
    return prepared->coding.scale <= ESTIMATE_MAX_SCALE;
}

bool sconce_light_plan_create(light_plan *plan, const prepared_frame *prepared,
                              light_planner planner, bool is_exact, int32_t threads,
                              sconce_error *error) {
    const light_coding *coding = &prepared->coding;
    /* The gate: the tuned paths add light at the screen's own pixels. */
    *plan = (light_plan){.prepared = prepared,
                         .planner = planner,
                         .ambient = sconce_ambient_pixel(prepared),
                         .is_tuned = planner.fit_profile && coding->blend == SCONCE_BLEND_ADD &&
                                     !has_smaller_light_buffer(prepared)};
    if (has_codes(coding))
        plan->least_share = 0.99 * (coding->dither ? 0.5 / DITHER_LEVELS : 0.5);
    for (int32_t c = 0; c < 3; c++)
        plan->gain[c] = unit_of(coding, c) / coding->scale;
    if (coding->format == SCONCE_FORMAT_IDEAL)
        plan->is_estimate = plan->is_tuned = plan->is_tuned && !is_exact && suits_an_estimate(plan);
    if (plan->is_tuned && !plan_large_lights(plan, threads, error))
        return false;
    /* Without shapes, only the oddest lights take rows, and it is not worth looking for them. */
    plan->has_row_lights =
        !plan->is_tuned || (prepared->shapes.shape_count && !all_take_blocks(plan));
    return true;
}

void sconce_light_plan_free(light_plan *plan) {
    free(plan->ring_place);
    free(plan->profile_place);
    free(plan->ring_lights);
    free(plan->rings);
    sconce_free_vectors(plan->profiles);
}
