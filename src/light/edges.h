/* The edges that cast shadows, in the world, in a tree that finds those in any box. */
#ifndef SCONCE_LIGHT_EDGES_H
#define SCONCE_LIGHT_EDGES_H

#include "core/geometry.h"

typedef struct edge {
    sconce_vec2 a, b;
    /* It blocks only a source at which side(a, b, source) has this sign. 0 is for either. */
    int32_t facing;
} edge;

/* Its edges are part of it. */
typedef struct world_box {
    point low, high;
} world_box;

static inline world_box box_of_points(point a, point b) {
    return (world_box){{lesser(a.x, b.x), lesser(a.y, b.y)},
                       {greater(a.x, b.x), greater(a.y, b.y)}};
}

static inline world_box box_hull(world_box a, world_box b) {
    return (world_box){{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y)},
                       {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y)}};
}

static inline world_box box_grown(world_box box, double margin) {
    return (world_box){{box.low.x - margin, box.low.y - margin},
                       {box.high.x + margin, box.high.y + margin}};
}

static inline bool boxes_meet(world_box a, world_box b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

static inline world_box box_of_edge(const edge *line) {
    return box_of_points(widened(line->a), widened(line->b));
}

/* A heap: node 1 is the root, node n has the children 2n and 2n + 1, and node `first_leaf + i` is
 * edge i. Zeroed, it is empty. */
typedef struct edge_tree {
    edge *edges;
    size_t count, first_leaf;
    world_box *boxes; /* for the nodes that are not leaves */
} edge_tree;

/* Takes the edges, which come from malloc, and sorts them. Free the tree even if this fails. */
bool sconce_edge_tree_create(edge_tree *tree, edge *edges, size_t count, sconce_error *error);
void sconce_edge_tree_free(edge_tree *tree);

/* Searches stay quick only if the new edge is near the old one. */
void sconce_edge_tree_replace(edge_tree *tree, size_t index, edge line);

/* Holds all of its edges, of which it has some. */
world_box sconce_edge_bounds(const edge_tree *tree);

/* Start with a zeroed `node`. */
typedef struct edge_search {
    const edge_tree *tree;
    world_box within;
    size_t node;
} edge_search;

/* The next edge whose bounds meet the box, or NULL, after which the search starts again. */
const edge *sconce_next_edge(edge_search *search);

/* The points whose product with a unit `normal` is within `half_width` of `middle`. Zeroed,
 * it holds every point. */
typedef struct corridor {
    point normal;
    double middle, half_width;
} corridor;

/* So much wider than any rounding that no edge outside a corridor could seem to block a ray in it.
 * `magnitude` bounds the ray's coordinates. */
static inline double corridor_margin(double magnitude) {
    return 0x1p-20 * (magnitude + SCONCE_MAX_COORDINATE);
}

/* sconce_next_edge, where the bounds must meet a corridor too. A slanting ray fills little of its
 * box. */
const edge *sconce_next_edge_in(edge_search *search, const corridor *lane);

/* How many edges sconce_next_edge would find, without visiting each. */
size_t sconce_count_edges(const edge_tree *tree, world_box within);

#endif
