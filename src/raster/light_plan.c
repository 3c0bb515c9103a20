#include "raster/light_plan.h"

#include "core/memory.h"
#include "platform/parallel.h"

#include <float.h>

/* Lights to a task. Small frames stay on one thread. */
enum { SIZING_BATCH = 4096, RING_BATCH = 256 };

/* Bounds the rings' memory, 12 bytes each. Lights past it take another path. */
enum { RING_BUDGET = 1 << 19 };

/* The block path's errors: in 1 - d, with the logarithm's as if it were in 1 - d; in the distance,
 * in pixels; and relative, in the rest. */
static const double GAP_ERROR = 18 * 0x1p-24, GAP_ERROR_PIXELS = 10 * 0x1p-24,
                    GAIN_ERROR = 10 * 0x1p-24;

/* What the paths can hold. */
static const double BLOCKS_MAX_GAIN = 10000, BLOCKS_MIN_RADIUS = 0x1p-6,
                    BLOCKS_MAX_ATTENUATION = 0x1p12;
static const double RINGS_MIN_ATTENUATION = 0x1p-6, RINGS_MIN_RADIUS = 1;

/* Measured costs, in cycles. They choose a path and never change a result. */
static const double ROW_PATH_COST = 10; /* times the block path's */
static const double RING_COST = 120, RING_ROW_COST = 50, RING_CROSSINGS_COST = 5;

typedef struct gains {
    double of[3], most; /* codes at f = 1, not limited to M */
} gains;

static gains gains_of(const light_coding *coding, const prepared_light *light) {
    const double per_scale = 1 / coding->scale;
    gains gain = {{0}, 0};
    for (int32_t c = 0; c < 3; c++) {
        gain.of[c] = light->color[c] * per_scale * coding->largest[c];
        gain.most = greater(gain.most, gain.of[c]);
    }
    return gain;
}

/* A little past the distance at which the light's share rounds to nothing. The margins cover
 * binary32's roundings many times over. */
static double reach_of(const light_coding *coding, const prepared_light *light, double gain) {
    const double least_share = 0.98 * (coding->dither ? 0.5 / DITHER_LEVELS : 0.5);
    if (gain < least_share)
        return 0;
    return light->radius *
           (1 + 0x1p-16 -
            powf((float)greater(least_share / gain - FLT_MIN, 0), 1 / (float)light->attenuation));
}

static block_light block_light_of(const prepared_light *light, const gains *gain, double reach) {
    const double x = floor(light->centre.x), y = floor(light->centre.y);
    const double fixed = FIXED_ONE * (1 + GAIN_ERROR);
    const double per_pixel = 1 / light->radius,
                 gap_error = GAP_ERROR + GAP_ERROR_PIXELS * per_pixel;
    const double error = 2 * (gap_error * greater(light->attenuation, 1) + GAIN_ERROR);
    return (block_light){.x = (int32_t)x,
                         .y = (int32_t)y,
                         .shift_x = (float)(light->centre.x - x - 0.5),
                         .shift_y = (float)(light->centre.y - y - 0.5),
                         .reach = (float)reach,
                         .top = (float)(1 + gap_error),
                         .slope = (float)-per_pixel,
                         .attenuation = (float)light->attenuation,
                         .gain = {(float)(gain->of[0] * fixed), (float)(gain->of[1] * fixed),
                                  (float)(gain->of[2] * fixed)},
                         .doubt = (float)(1.01 * gain->most * fixed * error)};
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

static ring_light ring_light_of(const light_coding *coding, const prepared_light *light) {
    ring_light rings = {.centre = {light->centre.x - 0.5, light->centre.y - 0.5},
                        .doubt = light->radius * (light->radius * 0x1p-39 + 0x1p-28)};
    for (int32_t c = 0; c < 3; c++) {
        const int32_t peak = peak_code(coding, light, c);
        rings.count = (uint16_t)(rings.count + peak);
        rings.peak = (uint16_t)greater_int(rings.peak, peak);
    }
    return rings;
}

/* The gate. The tuned paths add round lights' codes, in any order, at the screen's own pixels. */
static bool takes_tuned_paths(const prepared_frame *prepared, const prepared_light *light) {
    return has_codes(&prepared->coding) && prepared->coding.blend == SCONCE_BLEND_ADD &&
           !has_smaller_light_buffer(prepared) && !light->shape;
}

static void size_light(const light_plan *plan, size_t index, bool may_use_rings) {
    const light_coding *coding = &plan->prepared->coding;
    const prepared_light *light = &plan->prepared->lights[index];
    planned_light *planned = &plan->lights[index];
    if (!takes_tuned_paths(plan->prepared, light)) {
        *planned = (planned_light){.path = PATH_ROWS};
        return;
    }
    const gains gain = gains_of(coding, light);
    const double reach = reach_of(coding, light, gain.most);
    const pixel_box box = box_within_reach(light->centre, reach, plan->prepared->light_buffer);
    const bool suits_blocks = gain.most <= BLOCKS_MAX_GAIN && light->radius >= BLOCKS_MIN_RADIUS &&
                              light->attenuation <= BLOCKS_MAX_ATTENUATION;
    planned->left = (int16_t)box.left;
    planned->top = (int16_t)box.top;
    planned->right = (int16_t)box.right;
    planned->bottom = (int16_t)box.bottom;
    planned->path = PATH_ROWS;
    if (!box_is_empty(box) && may_use_rings &&
        rings_pay(coding, light, &gain, box,
                  plan->pixel_cost * (suits_blocks ? 1 : ROW_PATH_COST))) {
        planned->path = PATH_RINGS;
        planned->rings = ring_light_of(coding, light);
    } else if (suits_blocks) {
        planned->path = PATH_BLOCKS;
        planned->blocks = block_light_of(light, &gain, reach);
    }
}

static size_t batch_end(size_t batch, size_t batch_size, size_t count) {
    return count - batch * batch_size < batch_size ? count : (batch + 1) * batch_size;
}

static void size_batch(void *context, size_t batch, int32_t worker) {
    (void)worker;
    const light_plan *plan = context;
    const size_t end = batch_end(batch, SIZING_BATCH, plan->prepared->frame->light_count);
    for (size_t i = batch * SIZING_BATCH; i < end; i++)
        size_light(plan, i, true);
}

static uint32_t padded_ring_count(const ring_light *rings) {
    return (uint32_t)rings->count + RING_PADDING;
}

/* Lists the three channels' rings from the outside in, which is by rising f. */
static void list_rings(const light_plan *plan, size_t index) {
    const light_coding *coding = &plan->prepared->coding;
    const prepared_light light = plan->prepared->lights[index];
    const gains gain = gains_of(coding, &light);
    const ring_light *rings = &plan->lights[index].rings;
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
    const size_t end = batch_end(batch, RING_BATCH, plan->prepared->frame->light_count);
    for (size_t i = batch * RING_BATCH; i < end; i++)
        if (plan->lights[i].path == PATH_RINGS)
            list_rings(plan, i);
}

static size_t batch_count(const light_plan *plan, size_t batch_size) {
    return (plan->prepared->frame->light_count + batch_size - 1) / batch_size;
}

static bool plan_rings(light_plan *plan, int32_t threads, sconce_error *error) {
    uint32_t total = 0;
    for (size_t i = 0; i < plan->prepared->frame->light_count; i++) {
        if (plan->lights[i].path == PATH_RINGS && total > RING_BUDGET)
            size_light(plan, i, false);
        plan->uses_rows |= plan->lights[i].path == PATH_ROWS;
        if (plan->lights[i].path != PATH_RINGS)
            continue;
        plan->lights[i].rings.first = total;
        total += padded_ring_count(&plan->lights[i].rings);
    }
    if (!total)
        return true;
    plan->ring_squares = sconce_allocate_vectors(total, sizeof *plan->ring_squares, error);
    plan->ring_steps = sconce_allocate_vectors(total, sizeof *plan->ring_steps, error);
    if (!plan->ring_squares || !plan->ring_steps)
        return false;
    sconce_parallel_for(batch_count(plan, RING_BATCH), threads, list_batch, plan);
    return true;
}

bool sconce_light_plan_create(light_plan *plan, const prepared_frame *prepared, double pixel_cost,
                              int32_t threads, sconce_error *error) {
    *plan = (light_plan){
        .prepared = prepared, .ambient = sconce_ambient_pixel(prepared), .pixel_cost = pixel_cost};
    plan->uses_rows = pixel_cost == 0 || !takes_tuned_paths(prepared, &(prepared_light){0});
    if (plan->uses_rows)
        return true;
    plan->lights =
        sconce_allocate_vectors(prepared->frame->light_count, sizeof *plan->lights, error);
    if (!plan->lights)
        return false;
    sconce_parallel_for(batch_count(plan, SIZING_BATCH), threads, size_batch, plan);
    return plan_rings(plan, threads, error);
}

void sconce_light_plan_free(light_plan *plan) {
    sconce_free_vectors(plan->lights);
    sconce_free_vectors(plan->ring_squares);
    sconce_free_vectors(plan->ring_steps);
}
