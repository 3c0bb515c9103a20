#include "light/edges.h"

#include "core/memory.h"

#include <math.h>
#include <string.h>

static const world_box NOWHERE = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};

static world_box box_of_node(const edge_tree *tree, size_t node) {
    if (node < tree->first_leaf)
        return tree->boxes[node];
    const size_t index = node - tree->first_leaf;
    return index < tree->count ? box_of_edge(&tree->edges[index]) : NOWHERE;
}

static world_box box_of_children(const edge_tree *tree, size_t node) {
    return box_hull(box_of_node(tree, 2 * node), box_of_node(tree, 2 * node + 1));
}

/* An edge's middle along one axis, in sixteenths of a unit from the world's edge. */
static uint32_t place_along(float a, float b) {
    return (uint32_t)(8 * ((double)a + b + 2.0 * SCONCE_MAX_COORDINATE));
}

/* Along a Z-order curve, on which neighbours in the list are mostly neighbours in the world. */
static int by_place(const void *first, const void *second) {
    const edge *p = first, *q = second;
    const uint32_t px = place_along(p->a.x, p->b.x), py = place_along(p->a.y, p->b.y);
    const uint32_t qx = place_along(q->a.x, q->b.x), qy = place_along(q->a.y, q->b.y);
    const uint32_t x_bits = px ^ qx, y_bits = py ^ qy;
    if (!x_bits && !y_bits) /* so that every C library gives one order */
        return memcmp(first, second, sizeof *p);
    const bool y_decides = x_bits < y_bits && x_bits < (x_bits ^ y_bits);
    return (y_decides ? py < qy : px < qx) ? -1 : 1;
}

bool sconce_edge_tree_create(edge_tree *tree, edge *edges, size_t count, sconce_error *error) {
    *tree = (edge_tree){.edges = edges, .count = count, .first_leaf = 1};
    while (tree->first_leaf < count)
        tree->first_leaf *= 2;
    tree->boxes = sconce_allocate_raw(tree->first_leaf, sizeof *tree->boxes, error);
    if (!tree->boxes)
        return false;
    qsort(edges, count, sizeof *edges, by_place);
    for (size_t node = tree->first_leaf - 1; node > 0; node--)
        tree->boxes[node] = box_of_children(tree, node);
    return true;
}

void sconce_edge_tree_replace(edge_tree *tree, size_t index, edge line) {
    tree->edges[index] = line;
    for (size_t node = (tree->first_leaf + index) / 2; node > 0; node /= 2) {
        const world_box box = box_of_children(tree, node);
        if (have_same_bytes(&box, &tree->boxes[node], sizeof box))
            return;
        tree->boxes[node] = box;
    }
}

void sconce_edge_tree_free(edge_tree *tree) {
    free(tree->edges);
    free(tree->boxes);
    *tree = (edge_tree){0};
}

world_box sconce_edge_bounds(const edge_tree *tree) {
    return box_of_node(tree, 1);
}

/* The node that follows all of this one's descendants, or 0 after the last. */
static size_t node_after(size_t node) {
    while (node & 1)
        node >>= 1;
    return node ? node + 1 : 0;
}

static bool box_meets_corridor(world_box box, const corridor *lane) {
    const point sum = {box.low.x + box.high.x, box.low.y + box.high.y};
    const point size = difference(box.high, box.low);
    const point slant = {fabs(lane->normal.x), fabs(lane->normal.y)};
    return fabs(dot(lane->normal, sum) - 2 * lane->middle) <=
           dot(slant, size) + 2 * lane->half_width;
}

static inline const edge *next_edge(edge_search *search, const corridor *lane) {
    const edge_tree *tree = search->tree;
    size_t node = search->node ? node_after(search->node) : tree->count > 0;
    while (node) {
        const world_box box = box_of_node(tree, node);
        if (!boxes_meet(box, search->within) || (lane && !box_meets_corridor(box, lane)))
            node = node_after(node);
        else if (node < tree->first_leaf)
            node *= 2;
        else
            break;
    }
    search->node = node;
    return node ? &tree->edges[node - tree->first_leaf] : NULL;
}

const edge *sconce_next_edge(edge_search *search) {
    return next_edge(search, NULL);
}

const edge *sconce_next_edge_in(edge_search *search, const corridor *lane) {
    return next_edge(search, lane);
}

static size_t edges_under(const edge_tree *tree, size_t node) {
    size_t first = node, end = node + 1;
    for (; first < tree->first_leaf; first *= 2)
        end *= 2;
    return (end - tree->first_leaf < tree->count ? end : tree->first_leaf + tree->count) - first;
}

static bool box_holds(world_box outer, world_box inner) {
    return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y &&
           inner.high.x <= outer.high.x && inner.high.y <= outer.high.y;
}

size_t sconce_count_edges(const edge_tree *tree, world_box within) {
    size_t count = 0;
    for (size_t node = tree->count > 0; node;) {
        const world_box box = box_of_node(tree, node);
        const bool meets = boxes_meet(box, within);
        if (meets && node < tree->first_leaf && !box_holds(within, box)) {
            node *= 2;
            continue;
        }
        count += meets ? edges_under(tree, node) : 0;
        node = node_after(node);
    }
    return count;
}
