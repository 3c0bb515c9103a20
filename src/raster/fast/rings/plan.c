#include "raster/fast/rings/plan.h"

#include "core/memory.h"

/* The proof in rings.h needs this attenuation, and gives this error in a squared distance, relative
 * to a radius squared. */
static const double LEAST_ATTENUATION = 0x1p-6;
static const double RING_ERROR = 5 * 0x1p-24;

/* Costs in cycles, fitted to whole frames. They choose a path and never change a result. */
static const double RING_COST = 600, RING_ROW_COST = 1.5, RING_PIXEL_COST = 0.1;

static int32_t peak_code(const light_coding *coding, const prepared_light *light, int32_t channel) {
    return (int32_t)round_up_ties(exact_codes(coding, channel, light->color[channel]));
}

static uint32_t ring_count(const light_coding *coding, const prepared_light *light) {
    return (uint32_t)(peak_code(coding, light, 0) + peak_code(coding, light, 1) +
                      peak_code(coding, light, 2));
}

bool sconce_rings_pay(const ring_plan *plan, const code_buffer *buffer, const prepared_light *light,
                      pixel_box box, double cycles) {
    const light_coding *coding = &buffer->prepared->coding;
    if (plan->ring_count > plan->budget || light->attenuation < LEAST_ATTENUATION)
        return false;
    const double rows = box.bottom - box.top, pixels = (double)box_area(box);
    const double mean_ring_rows = most_gain_of(buffer, light) > coding->largest[1]
                                      ? rows
                                      : lesser(rows, 2 * light->radius / (light->attenuation + 1));
    const double each_ring = RING_COST + mean_ring_rows * RING_ROW_COST;
    return pixels * RING_PIXEL_COST + ring_count(coding, light) * each_ring < pixels * cycles;
}

bool sconce_add_ring_light(ring_plan *plan, const code_buffer *buffer, uint32_t index,
                           pixel_box box, sconce_error *error) {
    ring_light *lights =
        sconce_grow(plan->lights, &plan->light_room, plan->light_count + 1, sizeof *lights, error);
    if (!lights)
        return false;
    const prepared_light *light = &buffer->prepared->lights[index];
    const double x = floor(light->centre.x - 0.5);
    const ring_light added = {.index = index,
                              .first = plan->ring_count,
                              .count = ring_count(&buffer->prepared->coding, light),
                              .box = box,
                              .x = (int32_t)x,
                              .shift = (float)(light->centre.x - x),
                              .margin = light->radius * (light->radius * 0x1p-39 + 0x1p-28),
                              .centre = {light->centre.x - 0.5, light->centre.y - 0.5}};
    plan->lights = lights;
    lights[plan->light_count++] = added;
    plan->ring_count += added.count;
    return true;
}

/* The three channels' rings are merged from the outside in, which is by rising f. */
void sconce_list_rings(const ring_plan *plan, const code_buffer *buffer, const ring_light *own) {
    const light_coding *coding = &buffer->prepared->coding;
    const prepared_light light = buffer->prepared->lights[own->index];
    int32_t listed[3] = {0}, peak[3];
    double gain[3], next_f[3];
    for (int32_t c = 0; c < 3; c++) {
        gain[c] = light.color[c] * buffer->gain[c];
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
