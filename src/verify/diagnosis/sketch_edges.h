/* The edges of a sketch's occluders. A search edits them thousands of times, and mostly one or two
 * at a time. So no edges are merged, each keeps its place in the tree, and an edit replaces only
 * its own. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_SKETCH_EDGES_H
#define SCONCE_VERIFY_DIAGNOSIS_SKETCH_EDGES_H

#include "light/shadow.h"

enum { REMEMBERED_CHANGES = 8 };

typedef struct sketch_edges {
    const sconce_frame *scene;
    edge_tree *tree;
    sconce_occluder *placed; /* as the tree has them */
    bool is_edited;
    /* Occluder i has the tree's edges places[starts[i]] up to places[starts[i + 1]]. Those that it
     * does not need have no length. */
    uint32_t *starts, *places;
    uint32_t *owners; /* for each of the tree's edges */

    /* How often an occluder has been replaced, and where the last few were, before and after. */
    uint64_t change_count;
    world_box changes[REMEMBERED_CHANGES];
} sketch_edges;

/* Fills the tree, which the caller frees. Free `edges` even if this fails. */
bool sconce_sketch_edges_create(sketch_edges *edges, const sconce_frame *scene, edge_tree *tree,
                                sconce_error *error);
void sconce_sketch_edges_free(sketch_edges *edges);

/* Takes the occluders of a draft of the scene. It fails for one that is past a limit, or that has
 * more edges than both a rectangle and the scene's own. */
bool sconce_sketch_edges_update(sketch_edges *edges, const sconce_frame *edited,
                                sconce_error *error);

/* Whether the target's shadow may have changed since `change_count` had this value. */
bool sconce_shadow_may_differ(const sketch_edges *edges, uint64_t since, shadow_source source,
                              point target);

/* sconce_hiding_occluder, which looks only at those near the ray. */
int64_t sconce_sketch_hiding_occluder(const sketch_edges *edges, shadow_source source,
                                      point target);

#endif
