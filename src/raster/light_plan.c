#include "raster/light_plan.h"

#include "core/memory.h"
#include "platform/parallel.h"

/* Lights to a task. Small frames stay on one thread. */
enum { PLANNING_BATCH = 256 };

/* These bound the tables' memory to 71 MB, the rings' to 13 MB and the cells' to 34 MB. Lights past
 * them take a slower path. */
enum { TABLE_BUDGET = 1 << 15, RING_BUDGET = 1 << 19, CELL_BUDGET = 1 << 23 };

/* A light of fewer pixels across has neither rings nor pieces. */
enum { LEAST_LARGE_WIDTH = 32 };

static bool choose_for(light_plan *plan, uint32_t index, sconce_error *error) {
    const prepared_frame *prepared = plan->buffer.prepared;
    const prepared_light *light = &prepared->lights[index];
    const bool may_have_rings = accepts(plan, PATH_RINGS, light);
    /* Rough pieces are drawn as blocks. */
    const bool may_have_pieces = accepts(plan, PATH_PIECES, light) && suits_blocks(plan, light);
    if (!may_have_rings && !may_have_pieces)
        return true;
    const double reach = reach_of(&plan->buffer, light);
    const pixel_box box = box_within_reach(light->centre, reach, prepared->light_buffer);
    if (box_is_empty(box))
        return true;
    if (!plan->large)
        plan->large = sconce_allocate(prepared->frame->light_count, sizeof *plan->large, error);
    if (!plan->large)
        return false;
    const double cycles = plan->planner.pixel_cost * (suits_blocks(plan, light) ? 1 : ROW_COST);
    if (may_have_rings && sconce_rings_pay(&plan->rings, &plan->buffer, light, box, cycles)) {
        plan->large[index].rings = plan->rings.light_count + 1;
        return sconce_add_ring_light(&plan->rings, &plan->buffer, index, box, error);
    }
    if (may_have_pieces && plan->table_count < plan->table_budget && pieces_pay(light, reach, box))
        plan->large[index].pieces = ++plan->table_count;
    return true;
}

static void fill_batch(void *context, size_t batch, int32_t worker) {
    (void)worker;
    const light_plan *plan = context;
    const prepared_frame *prepared = plan->buffer.prepared;
    for (size_t i = batch * PLANNING_BATCH;
         i < (batch + 1) * PLANNING_BATCH && i < prepared->frame->light_count; i++) {
        large_light *own = &plan->large[i];
        if (own->rings)
            sconce_list_rings(&plan->rings, &plan->buffer, rings_of(plan, i));
        if (own->pieces && !plan->planner.fit_pieces(&plan->buffer, &prepared->lights[i],
                                                     &plan->tables[own->pieces - 1]))
            own->pieces = 0;
    }
}

static bool plan_large_lights(light_plan *plan, int32_t threads, sconce_error *error) {
    const prepared_frame *prepared = plan->buffer.prepared;
    const size_t count = prepared->frame->light_count;
    for (uint32_t i = 0; i < count; i++)
        if (prepared->light_boxes[i].right - prepared->light_boxes[i].left >= LEAST_LARGE_WIDTH &&
            !choose_for(plan, i, error))
            return false;
    if (!plan->large)
        return true;
    plan->rings.rings = sconce_allocate_raw(plan->rings.ring_count, sizeof(ring), error);
    plan->tables = sconce_allocate_vectors(plan->table_count, sizeof *plan->tables, error);
    if (!plan->rings.rings || !plan->tables)
        return false;
    sconce_parallel_for((count + PLANNING_BATCH - 1) / PLANNING_BATCH, threads, fill_batch, plan);
    return true;
}

static bool plan_pictures(light_plan *plan, sconce_error *error) {
    const prepared_frame *prepared = plan->buffer.prepared;
    for (size_t i = 0; prepared->shapes.shape_count && i < prepared->frame->light_count; i++) {
        const bool wants_cells = suits_cells(plan, i);
        if ((wants_cells || accepts(plan, PATH_COLUMNS, &prepared->lights[i])) &&
            !sconce_add_tone(&plan->tones, prepared, i, wants_cells, error))
            return false;
    }
    return true;
}

bool sconce_light_plan_create(light_plan *plan, const prepared_frame *prepared,
                              light_planner planner, int32_t threads, uint32_t plans,
                              sconce_error *error) {
    *plan = (light_plan){.buffer = code_buffer_of(prepared),
                         .planner = planner,
                         .rings.budget = RING_BUDGET / plans,
                         .table_budget = TABLE_BUDGET / plans,
                         .tones.cell_budget = CELL_BUDGET / plans};
    if (!planner.fit_pieces)
        return true;
    const feature_set buffer = features_of_buffer(prepared);
    for (light_path path = 0; path < PATH_ROWS; path++)
        plan->accepted[path] = buffer & ~ACCEPTS[path].buffer ? 0 : ACCEPTS[path].light;
    return plan_large_lights(plan, threads, error) && plan_pictures(plan, error);
}

void sconce_light_plan_free(light_plan *plan) {
    free(plan->large);
    free(plan->rings.lights);
    free(plan->rings.rings);
    sconce_free_vectors(plan->tables);
    sconce_tone_plan_free(&plan->tones);
}
