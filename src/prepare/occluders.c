#include "prepare/occluders.h"

#include "core/coding.h"
#include "core/error.h"
#include "core/frame_check.h"
#include "core/memory.h"

#include <math.h>

static size_t point_count_of(const sconce_occluder *occluder) {
    return occluder->shape == SCONCE_SHAPE_RECT ? 4 : occluder->point_count;
}

static point own_point(const sconce_occluder *occluder, size_t index) {
    if (occluder->shape != SCONCE_SHAPE_RECT)
        return widened(occluder->points[index]);
    const sconce_area rect = occluder->rect;
    return (point){(double)rect.x + (index == 1 || index == 2 ? rect.width : 0),
                   (double)rect.y + (index >= 2 ? rect.height : 0)};
}

static point placed_point(const sconce_occluder *occluder, turn rotation, size_t index) {
    const point p = turned(rotation, own_point(occluder, index));
    return (point){occluder->position.x + p.x, occluder->position.y + p.y};
}

static sconce_vec2 world_point(const outline *shape, size_t index) {
    const point p = placed_point(shape->occluder, shape->rotation, index % shape->point_count);
    return (sconce_vec2){(float)p.x, (float)p.y};
}

outline sconce_outline_of(const sconce_occluder *occluder) {
    const size_t count = point_count_of(occluder);
    outline shape = {occluder, sconce_turn(occluder->rotation), count,
                     count - (occluder->shape == SCONCE_SHAPE_LINE), 0};
    double area = 0;
    for (size_t i = 2; occluder->faces != SCONCE_FACES_BOTH && i < count; i++)
        area += side(widened(world_point(&shape, 0)), widened(world_point(&shape, i - 1)),
                     widened(world_point(&shape, i)));
    const int32_t inner = (area > 0) - (area < 0);
    shape.facing = occluder->faces == SCONCE_FACES_BACK ? inner : -inner;
    return shape;
}

edge sconce_outline_edge(const outline *shape, size_t index) {
    return (edge){world_point(shape, index), world_point(shape, index + 1), shape->facing};
}

/* --- Checking --- */

static bool check_kind(const sconce_occluder *occluder, sconce_error *error) {
    if ((uint32_t)occluder->shape > SCONCE_SHAPE_LINE)
        return FAIL(error, SCONCE_ERROR_INPUT, "shape: expected a SCONCE_SHAPE_ value");
    if (!sconce_faces_name(occluder->faces))
        return FAIL(error, SCONCE_ERROR_INPUT, "faces: expected a SCONCE_FACES_ value");
    const bool is_line = occluder->shape == SCONCE_SHAPE_LINE;
    if (is_line && occluder->faces != SCONCE_FACES_BOTH)
        return FAIL(error, SCONCE_ERROR_INPUT,
                    "faces: a line has no inside, so it blocks both ways");
    const size_t least = is_line ? 2 : 3, given = occluder->points ? occluder->point_count : 0;
    return occluder->shape == SCONCE_SHAPE_RECT || given >= least ||
           FAIL(error, SCONCE_ERROR_INPUT, "points: expected %zu or more, got %zu", least, given);
}

static bool check_points(const sconce_occluder *occluder, sconce_error *error) {
    if (!check_coordinates(widened(occluder->position), "position", error) ||
        !check_number(occluder->rotation, &FINITE, "rotation", error))
        return false;
    const char *field = occluder->shape == SCONCE_SHAPE_RECT ? "rect" : "points";
    const turn rotation = sconce_turn(occluder->rotation);
    for (size_t i = 0; i < point_count_of(occluder); i++)
        if (!check_coordinates(own_point(occluder, i), field, error) ||
            !check_coordinates(placed_point(occluder, rotation, i), "corner", error))
            return false;
    return true;
}

bool sconce_check_occluders(const sconce_frame *frame, sconce_error *error) {
    size_t room = SCONCE_MAX_OCCLUDER_POINTS;
    for (size_t i = 0; i < frame->occluder_count; i++) {
        const sconce_occluder *occluder = &frame->occluders[i];
        if (!check_kind(occluder, error))
            return FAIL_WITHIN(error, "occluders[%zu].", i);
        if (point_count_of(occluder) > room)
            return FAIL(error, SCONCE_ERROR_LIMIT,
                        "occluders[%zu]: this is past the occluder point limit of %d a frame", i,
                        SCONCE_MAX_OCCLUDER_POINTS);
        room -= point_count_of(occluder);
        if (!check_points(occluder, error))
            return FAIL_WITHIN(error, "occluders[%zu].", i);
    }
    return true;
}

/* --- Merging --- */

typedef enum heading { LEVEL, UPRIGHT, SLANTED } heading;

static heading heading_of(const edge *line) {
    return line->a.y == line->b.y ? LEVEL : line->a.x == line->b.x ? UPRIGHT : SLANTED;
}

static float along(const edge *line, sconce_vec2 p) {
    return heading_of(line) == LEVEL ? p.x : p.y;
}

static float across(const edge *line) {
    return heading_of(line) == LEVEL ? line->a.y : line->a.x;
}

/* A slanted edge keeps its direction, on which its test's rounding depends. */
static edge forwards(edge line) {
    return heading_of(&line) != SLANTED && along(&line, line.b) < along(&line, line.a)
               ? (edge){line.b, line.a, -line.facing}
               : line;
}

static int order_of(double a, double b) {
    return (a > b) - (a < b);
}

/* 0 for edges that lie in one line and face the same way. */
static int by_line(const edge *p, const edge *q) {
    const int by_heading = order_of(heading_of(p), heading_of(q));
    const int by_facing = order_of(p->facing, q->facing);
    return by_heading ? by_heading : by_facing ? by_facing : order_of(across(p), across(q));
}

static int by_line_and_start(const void *first, const void *second) {
    const edge *p = first, *q = second;
    const int order = by_line(p, q);
    return order ? order : order_of(along(p, p->a), along(q, q->a));
}

static size_t merge_edges(edge *edges, size_t count) {
    qsort(edges, count, sizeof *edges, by_line_and_start);
    size_t kept = count > 0;
    for (size_t i = 1; i < count; i++) {
        edge *last = &edges[kept - 1];
        const edge *next = &edges[i];
        if (heading_of(next) == SLANTED || by_line(last, next) != 0 ||
            along(next, next->a) > along(last, last->b))
            edges[kept++] = *next;
        else if (along(next, next->b) > along(last, last->b))
            last->b = next->b;
    }
    return kept;
}

bool sconce_gather_edges(const sconce_frame *frame, edge_tree *tree, sconce_error *error) {
    *tree = (edge_tree){0};
    size_t count = 0;
    for (size_t i = 0; i < frame->occluder_count; i++)
        count += point_count_of(&frame->occluders[i]);
    edge *edges = sconce_allocate_raw(count, sizeof *edges, error);
    if (!edges)
        return false;
    count = 0;
    for (size_t i = 0; i < frame->occluder_count; i++) {
        const outline shape = sconce_outline_of(&frame->occluders[i]);
        for (size_t k = 0; k < shape.edge_count; k++) {
            const edge line = sconce_outline_edge(&shape, k);
            if (line.a.x != line.b.x || line.a.y != line.b.y)
                edges[count++] = forwards(line);
        }
    }
    return sconce_edge_tree_create(tree, edges, merge_edges(edges, count), error);
}

/* --- Naming --- */

/* Where the edge's line crosses the ray: the nearer the source, the less. */
static double crossing_of(const edge *line, shadow_source source, point target) {
    const double before = fabs(source_side_of(line, source));
    const double after = fabs(side(widened(line->a), widened(line->b), target));
    return is_parallel(source) ? -after / greater(before, TIE_MARGIN) : before / (before + after);
}

int64_t sconce_hiding_occluder(const sconce_frame *frame, shadow_source source, point target) {
    int64_t found = -1;
    int32_t most = 0;
    double nearest = 0;
    for (size_t i = 0; i < frame->occluder_count; i++) {
        const outline shape = sconce_outline_of(&frame->occluders[i]);
        uint64_t blocked = 0;
        double crossing = HUGE_VAL;
        for (size_t k = 0; k < shape.edge_count; k++) {
            const edge line = sconce_outline_edge(&shape, k);
            const uint64_t points = sconce_blocked_points(&line, source, target);
            blocked |= points;
            crossing = points ? lesser(crossing, crossing_of(&line, source, target)) : crossing;
        }
        const int32_t count = __builtin_popcountll(blocked);
        if (count > most || (count && count == most && crossing < nearest)) {
            found = (int64_t)i;
            most = count;
            nearest = crossing;
        }
    }
    return found;
}
