#include "raster/light_plan.h"

#include "core/memory.h"
#include "platform/parallel.h"

#include <float.h>
#include <string.h>

/* Lights to a task. Small frames stay on one thread. */
enum { RING_BATCH = 256 };

/* Bounds the rings' memory, 12 bytes each. Lights past it take another path. */
enum { RING_BUDGET = 1 << 19 };

/* The block path's errors: in 1 - d, with the logarithm's as if it were in 1 - d; in the distance,
 * in pixels; and relative, in the rest. */
static const double GAP_ERROR = 18 * 0x1p-24, GAP_ERROR_PIXELS = 10 * 0x1p-24,
                    GAIN_ERROR = 10 * 0x1p-24;

/* What the paths can hold. */
static const double BLOCKS_MAX_GAIN = 10000, BLOCKS_MIN_RADIUS = 0x1p-6,
                    BLOCKS_MAX_ATTENUATION = 0x1p12;
static const double RINGS_MIN_ATTENUATION = 0x1p-6, RINGS_MIN_RADIUS = 1, RINGS_MIN_WIDTH = 32;

/* Measured costs, in cycles. They choose a path and never change a result. */
static const double ROW_PATH_COST = 10; /* times the block path's */
static const double RING_COST = 120, RING_ROW_COST = 50, RING_CROSSINGS_COST = 5;

typedef struct gains {
    double of[3], most; /* codes at f = 1, not limited to M */
} gains;

static inline gains gains_of(const light_plan *plan, const prepared_light *light) {
    gains gain = {{0}, 0};
    for (int32_t c = 0; c < 3; c++) {
        gain.of[c] = light->color[c] * plan->gain[c];
        gain.most = greater(gain.most, gain.of[c]);
    }
    return gain;
}

/* Up to 2% under x^(1/p) at p = 1, for x from 0 to 1. Parabolas stand in for log2 and exp2 between
 * powers of two, each lowered by its worst error. It is several times as fast as powf. */
static inline float root_or_less(float x, float p) {
    int32_t bits;
    memcpy(&bits, &x, sizeof bits);
    const float m = (float)(bits & 0x7fffff) * 0x1p-23F;
    const float y = ((float)(bits >> 23) - 127.009F + m * (1.3466F - 0.3466F * m)) / p;
    if (y < -24 || x < FLT_MIN)
        return 0;
    const int32_t whole = (int32_t)(y + 24);
    const float t = y + 24 - (float)whole;
    return (float)(1 << whole) * 0x1p-24F * 0.996F * (1 + t * (0.6565F + 0.3435F * t));
}

/* A little past the distance at which the light's share rounds to nothing. */
static inline double reach_of(const light_coding *coding, const prepared_light *light,
                              double gain) {
    const double least_share = 0.98 * (coding->dither ? 0.5 / DITHER_LEVELS : 0.5);
    if (gain < least_share)
        return 0;
    return light->radius *
           (1 + 0x1p-16 - root_or_less((float)(least_share / gain), (float)light->attenuation));
}

/* All but its reach. */
static inline void plan_block_light(const prepared_light *light, const gains *gain,
                                    block_light *planned) {
    /* Truncating a positive number is its floor. */
    const int32_t shift = 2 * SCONCE_MAX_COORDINATE;
    planned->x = (int32_t)(light->centre.x + shift) - shift;
    planned->y = (int32_t)(light->centre.y + shift) - shift;
    planned->shift_x = (float)(light->centre.x - planned->x - 0.5);
    planned->shift_y = (float)(light->centre.y - planned->y - 0.5);
    const double fixed = FIXED_ONE * (1 + GAIN_ERROR), per_pixel = 1 / light->radius;
    const double gap_error = GAP_ERROR + GAP_ERROR_PIXELS * per_pixel;
    const double error = 2 * (gap_error * greater(light->attenuation, 1) + GAIN_ERROR);
    planned->top = (float)(1 + gap_error);
    planned->slope = (float)-per_pixel;
    planned->attenuation = (float)light->attenuation;
    for (int32_t c = 0; c < 3; c++)
        planned->gain[c] = (float)(gain->of[c] * fixed);
    planned->doubt = (float)(1.01 * gain->most * fixed * error);
}

static bool rings_pay(const light_coding *coding, const prepared_light *light, const gains *gain,
                      pixel_box box, double pixel_cost) {
    const double rows = box.bottom - box.top, other_cost = pixel_cost * (double)box_area(box);
    if (other_cost < rows * RING_ROW_COST || coding->dither ||
        light->attenuation < RINGS_MIN_ATTENUATION || light->radius < RINGS_MIN_RADIUS)
        return false;
    double rings = 0;
    for (int32_t c = 0; c < 3; c++)
        rings += lesser(gain->of[c], coding->largest[c]);
    const double mean_ring_rows = gain->most > coding->largest[1]
                                      ? rows
                                      : lesser(rows, 2 * light->radius / (light->attenuation + 1));
    return rows * RING_ROW_COST + rings * (RING_COST + mean_ring_rows * RING_CROSSINGS_COST) <
           other_cost;
}

static int32_t peak_code(const light_coding *coding, const prepared_light *light, int32_t channel) {
    return (int32_t)round_up_ties(exact_codes(coding, channel, light->color[channel]));
}

/* The gate. The tuned paths add round lights' codes, in any order, at the screen's own pixels. */
static bool takes_tuned_paths(const prepared_frame *prepared, const prepared_light *light) {
    return has_codes(&prepared->coding) && prepared->coding.blend == SCONCE_BLEND_ADD &&
           !has_smaller_light_buffer(prepared) && !light->shape;
}

static bool suits_blocks(const prepared_light *light, const gains *gain) {
    return gain->most <= BLOCKS_MAX_GAIN && light->radius >= BLOCKS_MIN_RADIUS &&
           light->attenuation <= BLOCKS_MAX_ATTENUATION;
}

static inline light_path path_of(const light_plan *plan, size_t index, const gains *gain) {
    const prepared_light *light = &plan->prepared->lights[index];
    if (rings_of(plan, index))
        return PATH_RINGS;
    return plan->is_tuned && !light->shape && suits_blocks(light, gain) ? PATH_BLOCKS : PATH_ROWS;
}

light_path sconce_path_of(const light_plan *plan, size_t index) {
    const gains gain = gains_of(plan, &plan->prepared->lights[index]);
    return path_of(plan, index, &gain);
}

size_t sconce_plan_blocks(const light_plan *plan, index_list lights, block_light *planned) {
    const prepared_frame *prepared = plan->prepared;
    double most_gain[PLANNED_LIGHTS];
    size_t count = 0;
    for (size_t i = 0; i < lights.count; i++)
        __builtin_prefetch(&prepared->lights[lights.items[i]]);
    for (size_t i = 0; i < lights.count; i++) {
        const prepared_light *light = &prepared->lights[lights.items[i]];
        const gains gain = gains_of(plan, light);
        if (path_of(plan, lights.items[i], &gain) != PATH_BLOCKS)
            continue;
        plan_block_light(light, &gain, &planned[count]);
        most_gain[count] = gain.most;
        planned[count++].index = lights.items[i];
    }
    /* Apart, so that several of these long chains are in flight at once. */
    for (size_t i = 0; i < count; i++)
        planned[i].reach =
            (float)reach_of(&prepared->coding, &prepared->lights[planned[i].index], most_gain[i]);
    return count;
}

/* Whether rings are the fastest way to draw a light. */
static bool find_rings(const light_plan *plan, size_t index, ring_light *rings) {
    const prepared_frame *prepared = plan->prepared;
    const pixel_box whole = prepared->light_boxes[index];
    if (whole.right - whole.left < RINGS_MIN_WIDTH)
        return false;
    const light_coding *coding = &prepared->coding;
    const prepared_light *light = &prepared->lights[index];
    const gains gain = gains_of(plan, light);
    const pixel_box box =
        box_within_reach(light->centre, reach_of(coding, light, gain.most), prepared->light_buffer);
    if (!takes_tuned_paths(prepared, light) || box_is_empty(box) ||
        !rings_pay(coding, light, &gain, box,
                   plan->pixel_cost * (suits_blocks(light, &gain) ? 1 : ROW_PATH_COST)))
        return false;
    *rings = (ring_light){.index = index,
                          .box = box,
                          .centre = {light->centre.x - 0.5, light->centre.y - 0.5},
                          .doubt = light->radius * (light->radius * 0x1p-39 + 0x1p-28)};
    for (int32_t c = 0; c < 3; c++) {
        const int32_t peak = peak_code(coding, light, c);
        rings->count = (uint16_t)(rings->count + peak);
        rings->peak = (uint16_t)greater_int(rings->peak, peak);
    }
    return true;
}

static uint32_t padded_ring_count(const ring_light *rings) {
    return (uint32_t)rings->count + RING_PADDING;
}

/* Lists the three channels' rings from the outside in, which is by rising f. */
static void list_rings(const light_plan *plan, const ring_light *rings) {
    const light_coding *coding = &plan->prepared->coding;
    const prepared_light light = plan->prepared->lights[rings->index];
    const gains gain = gains_of(plan, &light);
    double *squares = plan->ring_squares + rings->first;
    uint32_t *steps = plan->ring_steps + rings->first;
    int32_t listed[3] = {0}, peak[3];
    double next_f[3];
    for (int32_t c = 0; c < 3; c++) {
        peak[c] = peak_code(coding, &light, c);
        next_f[c] = peak[c] ? (0.5 - TIE_MARGIN) / gain.of[c] : HUGE_VAL;
    }
    for (uint32_t i = 0; i < rings->count; i++) {
        const int32_t red_or_green = next_f[1] < next_f[0];
        const int32_t c = next_f[2] < next_f[red_or_green] ? 2 : red_or_green;
        const double d = clamp(1 - pow(next_f[c], 1 / light.attenuation), 0, 1 - TIE_MARGIN);
        squares[i] = d * light.radius * d * light.radius;
        steps[i] = 1U << c * RING_FIELD_BITS;
        next_f[c] = ++listed[c] < peak[c] ? (listed[c] + 0.5 - TIE_MARGIN) / gain.of[c] : HUGE_VAL;
    }
    for (uint32_t i = rings->count; i < padded_ring_count(rings); i++) {
        squares[i] = -HUGE_VAL;
        steps[i] = 0;
    }
}

static void list_batch(void *context, size_t batch, int32_t worker) {
    (void)worker;
    const light_plan *plan = context;
    for (size_t i = batch * RING_BATCH; i < (batch + 1) * RING_BATCH && i < plan->ring_light_count;
         i++)
        list_rings(plan, &plan->rings[i]);
}

static bool plan_rings(light_plan *plan, int32_t threads, sconce_error *error) {
    const size_t light_count = plan->prepared->frame->light_count;
    size_t capacity = 0;
    uint32_t total = 0;
    for (size_t i = 0; i < light_count && total <= RING_BUDGET; i++) {
        ring_light found;
        if (!find_rings(plan, i, &found))
            continue;
        ring_light *rings =
            sconce_grow(plan->rings, &capacity, plan->ring_light_count + 1, sizeof found, error);
        if (!rings)
            return false;
        found.first = total;
        total += padded_ring_count(&found);
        plan->rings = rings;
        rings[plan->ring_light_count++] = found;
    }
    if (!total)
        return true;
    plan->ring_light = sconce_allocate(light_count, sizeof *plan->ring_light, error);
    plan->ring_squares = sconce_allocate_vectors(total, sizeof *plan->ring_squares, error);
    plan->ring_steps = sconce_allocate_vectors(total, sizeof *plan->ring_steps, error);
    if (!plan->ring_light || !plan->ring_squares || !plan->ring_steps)
        return false;
    for (size_t i = 0; i < plan->ring_light_count; i++)
        plan->ring_light[plan->rings[i].index] = (uint32_t)i + 1;
    sconce_parallel_for((plan->ring_light_count + RING_BATCH - 1) / RING_BATCH, threads, list_batch,
                        plan);
    return true;
}

bool sconce_light_plan_create(light_plan *plan, const prepared_frame *prepared, double pixel_cost,
                              int32_t threads, sconce_error *error) {
    const prepared_light round = {.shape = NULL};
    *plan = (light_plan){.prepared = prepared,
                         .ambient = sconce_ambient_pixel(prepared),
                         .pixel_cost = pixel_cost,
                         .is_tuned = pixel_cost > 0 && takes_tuned_paths(prepared, &round)};
    for (int32_t c = 0; c < 3; c++)
        plan->gain[c] = prepared->coding.largest[c] / prepared->coding.scale;
    return !plan->is_tuned || plan_rings(plan, threads, error);
}

void sconce_light_plan_free(light_plan *plan) {
    free(plan->ring_light);
    free(plan->rings);
    sconce_free_vectors(plan->ring_squares);
    sconce_free_vectors(plan->ring_steps);
}
