/* Which path each of a frame's lights takes. */
#ifndef SCONCE_RASTER_LIGHT_PLAN_H
#define SCONCE_RASTER_LIGHT_PLAN_H

#include "raster/fast/columns/plan.h"
#include "raster/fast/pieces/plan.h"
#include "raster/fast/rings/plan.h"
#include "raster/fast/table.h"

/* The general path's cost, in pixels by blocks. */
enum { ROW_COST = 10 };

/* What a plan needs of the kernels that will follow it. The plain model has neither. */
typedef struct light_planner {
    piece_fitter *fit_pieces;
    double pixel_cost; /* cycles for a pixel of a light's box, by blocks */
} light_planner;

/* A large light has rings or pieces, which are made once for the frame. Each is named by 1 + its
 * place in the plan's list, or 0 for none. */
typedef struct large_light {
    uint32_t rings, pieces;
} large_light;

/* All else is planned a strip at a time, which keeps a hundred thousand small lights in the cache.
 */
typedef struct light_plan {
    code_buffer buffer;
    light_planner planner;
    feature_set accepted[PATH_ROWS]; /* of a light; none if the short cut refuses this buffer */
    large_light *large;              /* for each light; NULL if none is large */
    ring_plan rings;
    piece_table *tables;
    uint32_t table_count, table_budget;
    tone_plan tones;
} light_plan;

/* Each of these two is NULL if the light has none. */

static inline const ring_light *rings_of(const light_plan *plan, size_t index) {
    return plan->large && plan->large[index].rings
               ? &plan->rings.lights[plan->large[index].rings - 1]
               : NULL;
}

static inline const piece_table *pieces_of(const light_plan *plan, size_t index) {
    return plan->large && plan->large[index].pieces ? &plan->tables[plan->large[index].pieces - 1]
                                                    : NULL;
}

static inline bool accepts(const light_plan *plan, light_path path, const prepared_light *light) {
    return !(features_of(light) & ~plan->accepted[path]);
}

/* The proofs of the short cuts that work in binary32 hold for numbers within these limits. */

static inline bool suits_binary32(const light_plan *plan, const prepared_light *light) {
    return most_gain_of(&plan->buffer, light) <= 0x1p14;
}

static inline bool suits_blocks(const light_plan *plan, const prepared_light *light) {
    return accepts(plan, PATH_BLOCKS, light) && light->radius >= 0x1p-6 &&
           light->attenuation <= 0x1p12 && suits_binary32(plan, light);
}

static inline bool suits_cells(const light_plan *plan, size_t index) {
    const prepared_light *light = &plan->buffer.prepared->lights[index];
    return accepts(plan, PATH_CELLS, light) && features_of(light) & HAS_TURN &&
           suits_binary32(plan, light) && light->shape->filter == SCONCE_FILTER_LINEAR &&
           sconce_place_bits(plan->buffer.prepared, index) >= LEAST_PLACE_BITS;
}

static inline light_path path_of(const light_plan *plan, size_t index) {
    const prepared_light *light = &plan->buffer.prepared->lights[index];
    if (rings_of(plan, index))
        return PATH_RINGS;
    if (pieces_of(plan, index))
        return PATH_PIECES;
    if (suits_blocks(plan, light))
        return PATH_BLOCKS;
    if (accepts(plan, PATH_COLUMNS, light) && suits_binary32(plan, light))
        return PATH_COLUMNS;
    const picture_tone *tone = suits_cells(plan, index) ? tone_of(&plan->tones, light) : NULL;
    return tone && tone->cells ? PATH_CELLS : PATH_ROWS;
}

/* So many `plans` share the memory that one may take. Free the plan even if this fails. */
bool sconce_light_plan_create(light_plan *plan, const prepared_frame *prepared,
                              light_planner planner, int32_t threads, uint32_t plans,
                              sconce_error *error);
void sconce_light_plan_free(light_plan *plan);

#endif
