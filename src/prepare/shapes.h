/* The shapes of a frame's lights, and their formulas, each compiled once. */
#ifndef SCONCE_PREPARE_SHAPES_H
#define SCONCE_PREPARE_SHAPES_H

#include "light/light.h"

typedef struct compiled_formula {
    const char *text;
    formula *parsed;
} compiled_formula;

/* Zeroed but for `light_count`, it is empty. Lights with the same text share one formula. */
typedef struct shape_store {
    size_t light_count;
    light_shape *shapes;
    size_t shape_count;
    factor_numbers *numbers;    /* for each factor of each shape */
    compiled_formula *formulas; /* a hash table with two places for each light */
} shape_store;

/* Gives `placed` its shape, for a light whose own fields have been checked. `of_frame` has those
 * of HAS_OWN_BLEND and HAS_WEIGHT that it has. A message starts with a field's name. */
bool sconce_add_shape(shape_store *store, const sconce_light *light, const view *eye,
                      bool has_edges, feature_set of_frame, prepared_light *placed,
                      sconce_error *error);
void sconce_shape_store_free(shape_store *store);

#endif
