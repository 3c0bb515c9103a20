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
    compiled_formula *formulas; /* a hash table with two places for each light */
} shape_store;

/* Whether the light is a round (1 - d)^p. Without edges nothing has a shadow. */
static inline bool is_round(const sconce_light *light, bool has_edges) {
    const sconce_vec2 stretch = light->stretch;
    return !light->falloff && !light->image && !light->has_cone && light->height == 0 &&
           stretch.x == stretch.y && (stretch.x == 1 || stretch.x == 0) &&
           (light->shadow == 0 || !has_edges);
}

/* For a light whose own fields have been checked. A message starts with a field's name. */
const light_shape *sconce_add_shape(shape_store *store, const sconce_light *light, const view *eye,
                                    bool has_edges, sconce_error *error);
void sconce_shape_store_free(shape_store *store);

#endif
