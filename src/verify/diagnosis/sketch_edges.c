#include "verify/diagnosis/sketch_edges.h"

#include "core/error.h"
#include "core/memory.h"
#include "prepare/occluders.h"

#include <string.h>

enum { RECTANGLE_EDGES = 4, MOST_HIDING = 64 };

static edge edge_or_corner(const outline *shape, size_t index) {
    const edge line = sconce_outline_edge(shape, index < shape->edge_count ? index : 0);
    return index < shape->edge_count ? line : (edge){line.a, line.a, 0};
}

/* While the tree sorts the edges, each carries its number in place of its facing. */
static bool fill_tree(sketch_edges *edges, size_t count, sconce_error *error) {
    edge *lines = sconce_allocate_raw(count, sizeof *lines, error);
    if (!lines)
        return false;
    const size_t occluders = edges->scene->occluder_count;
    for (size_t i = 0; i < occluders; i++) {
        const outline shape = sconce_outline_of(&edges->placed[i]);
        for (uint32_t n = edges->starts[i]; n < edges->starts[i + 1]; n++) {
            lines[n] = edge_or_corner(&shape, n - edges->starts[i]);
            lines[n].facing = (int32_t)n;
        }
    }
    if (!sconce_edge_tree_create(edges->tree, lines, count, error))
        return false;
    for (uint32_t place = 0; place < count; place++)
        edges->places[lines[place].facing] = place;
    for (uint32_t i = 0; i < occluders; i++) {
        const int32_t facing = sconce_outline_of(&edges->placed[i]).facing;
        for (uint32_t n = edges->starts[i]; n < edges->starts[i + 1]; n++) {
            lines[edges->places[n]].facing = facing;
            edges->owners[edges->places[n]] = i;
        }
    }
    return true;
}

bool sconce_sketch_edges_create(sketch_edges *edges, const sconce_frame *scene, edge_tree *tree,
                                sconce_error *error) {
    const size_t occluders = scene->occluder_count;
    *edges = (sketch_edges){.scene = scene, .tree = tree};
    if (!occluders)
        return true;
    edges->placed = sconce_allocate_raw(occluders, sizeof *edges->placed, error);
    edges->starts = sconce_allocate(occluders + 1, sizeof *edges->starts, error);
    if (!edges->placed || !edges->starts)
        return false;
    memcpy(edges->placed, scene->occluders, occluders * sizeof *edges->placed);
    for (size_t i = 0; i < occluders; i++) {
        const int32_t corners = (int32_t)sconce_outline_of(&scene->occluders[i]).point_count;
        edges->starts[i + 1] = edges->starts[i] + (uint32_t)greater_int(corners, RECTANGLE_EDGES);
    }
    const size_t count = edges->starts[occluders];
    edges->places = sconce_allocate(count, sizeof *edges->places, error);
    edges->owners = sconce_allocate_raw(count, sizeof *edges->owners, error);
    return edges->places && edges->owners && fill_tree(edges, count, error);
}

void sconce_sketch_edges_free(sketch_edges *edges) {
    free(edges->placed);
    free(edges->starts);
    free(edges->places);
    free(edges->owners);
}

static bool has_length(edge line) {
    return line.a.x != line.b.x || line.a.y != line.b.y;
}

static bool replace(sketch_edges *edges, size_t index, const sconce_occluder *occluder,
                    sconce_error *error) {
    if (!sconce_check_occluders(&(sconce_frame){.occluders = occluder, .occluder_count = 1}, error))
        return false;
    const outline shape = sconce_outline_of(occluder);
    const uint32_t *places = edges->places + edges->starts[index];
    const size_t room = edges->starts[index + 1] - edges->starts[index];
    if (shape.edge_count > room)
        return FAIL(error, SCONCE_ERROR_LIMIT, "the occluder has gained too many edges");
    world_box changed = box_of_edge(&edges->tree->edges[places[0]]);
    for (size_t k = 0; k < room; k++) {
        const edge old = edges->tree->edges[places[k]], given = edge_or_corner(&shape, k);
        /* One that is not needed stays where it was, so that the tree's boxes stay small. */
        const edge line = has_length(given) ? given : (edge){old.a, old.a, 0};
        changed = box_hull(changed, box_hull(box_of_edge(&old), box_of_edge(&line)));
        sconce_edge_tree_replace(edges->tree, places[k], line);
    }
    edges->changes[edges->change_count++ % REMEMBERED_CHANGES] = changed;
    memcpy(&edges->placed[index], occluder, sizeof *occluder);
    return true;
}

bool sconce_sketch_edges_update(sketch_edges *edges, const sconce_frame *edited,
                                sconce_error *error) {
    const sconce_frame *scene = edges->scene;
    if (edited->occluders == scene->occluders && !edges->is_edited)
        return true;
    edges->is_edited = true;
    for (size_t i = 0; i < scene->occluder_count; i++) {
        const sconce_occluder *now = &edited->occluders[i];
        /* An edit may write new points where it wrote the last ones. */
        const bool has_own_points = now->points && now->points != scene->occluders[i].points;
        if ((has_own_points || !have_same_bytes(now, &edges->placed[i], sizeof *now)) &&
            !replace(edges, i, now, error))
            return false;
    }
    edges->is_edited = edited->occluders != scene->occluders;
    return true;
}

bool sconce_shadow_may_differ(const sketch_edges *edges, uint64_t since, shadow_source source,
                              point target) {
    if (since == edges->change_count)
        return false;
    /* A search towards a sun ends at the furthest edge, and that may be one that has gone. */
    if (edges->change_count - since > REMEMBERED_CHANGES || is_parallel(source))
        return true;
    const world_box rays =
        sconce_search_blockers(edges->tree, source, box_of_points(target, target)).edges.within;
    for (; since < edges->change_count; since++)
        if (boxes_meet(rays, edges->changes[since % REMEMBERED_CHANGES]))
            return true;
    return false;
}

int64_t sconce_sketch_hiding_occluder(const sketch_edges *edges, shadow_source source,
                                      point target) {
    /* They are kept in the scene's order, in which ties are decided. */
    uint32_t indices[MOST_HIDING];
    size_t count = 0;
    blocker_search search =
        sconce_search_blockers(edges->tree, source, box_of_points(target, target));
    for (const edge *line; count < MOST_HIDING && (line = next_blocker(&search));) {
        if (!sconce_blocked_points(line, source, target))
            continue;
        const uint32_t owner = edges->owners[line - edges->tree->edges];
        size_t at = 0;
        while (at < count && indices[at] < owner)
            at++;
        if (at < count && indices[at] == owner)
            continue;
        memmove(indices + at + 1, indices + at, (count++ - at) * sizeof *indices);
        indices[at] = owner;
    }
    sconce_occluder hiding[MOST_HIDING];
    for (size_t i = 0; i < count; i++)
        hiding[i] = edges->placed[indices[i]];
    const int64_t found = sconce_hiding_occluder(
        &(sconce_frame){.occluders = hiding, .occluder_count = count}, source, target);
    return found < 0 ? found : indices[found];
}
