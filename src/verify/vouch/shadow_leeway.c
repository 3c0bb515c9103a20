#include "verify/vouch/shadow_leeway.h"

#include "core/light_fields.h"
#include "light/shadow_range.h"

static const light_shape *shape_in(const pipeline *gpu, size_t light) {
    return shape_of(&gpu->lights->prepared->lights[light]);
}

/* In the world: how far a GPU's arithmetic may move the light. */
static double drift_of(const pipeline *gpu, size_t light) {
    return sconce_terms_of(SCONCE_PROFILE_TIGHT)->transform * gpu->lights->magnitudes[light] /
           gpu->lights->prepared->eye.zoom;
}

bool sconce_light_is_on_edge(const pipeline *gpu, size_t light) {
    const light_shape *shape = shape_in(gpu, light);
    return shape->shadow > 0 && !is_parallel(shape->source) &&
           sconce_is_near_edge(&gpu->lights->prepared->edges, shape->source.position,
                               drift_of(gpu, light));
}

/* None of the directions runs along a tile's side or its diagonal. */
static point toward_side(point from, int32_t side, double distance) {
    const double angle = 2 * M_PI * (side + 0.5) / SIDES;
    return (point){from.x + distance * cos(angle), from.y + distance * sin(angle)};
}

static point moved_off_edge(const pipeline *gpu, size_t light, int32_t side) {
    return toward_side(shape_in(gpu, light)->source.position, side, 16 * drift_of(gpu, light));
}

/* Whichever of their faces block. */
static bool has_edge_between(const edge_tree *edges, point from, point to) {
    edge_search search = {edges, box_of_points(from, to), 0};
    for (const edge *line; (line = sconce_next_edge(&search));)
        if (sconce_blocked_points(&(edge){line->a, line->b, 0}, (shadow_source){.position = from},
                                  to))
            return true;
    return false;
}

/* How many of some points round about, near and far, can be seen from there. */
static int32_t openness_at(const edge_tree *edges, point from, double radius) {
    static const double distances[] = {0.25, 0.5, 1, 2, 4};
    int32_t seen = 0;
    for (int32_t side = 0; side < SIDES; side++)
        for (size_t i = 0; i < sizeof distances / sizeof *distances; i++)
            seen += !has_edge_between(edges, from, toward_side(from, side, distances[i] * radius));
    return seen;
}

side_set sconce_open_sides(const pipeline *gpu, size_t light) {
    if (!sconce_light_is_on_edge(gpu, light))
        return 0;
    const prepared_frame *prepared = gpu->lights->prepared;
    int32_t openness[SIDES], most = 0;
    for (int32_t side = 0; side < SIDES; side++) {
        openness[side] = openness_at(&prepared->edges, moved_off_edge(gpu, light, side),
                                     prepared->frame->lights[light].radius);
        most = greater_int(most, openness[side]);
    }
    side_set open = 0;
    for (int32_t side = 0; side < SIDES; side++)
        open |= (side_set)((4 * openness[side] >= 3 * most) << side);
    return open;
}

/* How much of this source an engine may take to be hidden. In a penumbra that is anything up to a
 * hard shadow's edge, and within the user's margin of that edge anything at all. */
static interval hidden_by_engine(const pipeline *gpu, shadow_source source, point target) {
    const prepared_frame *prepared = gpu->lights->prepared;
    const double margin = gpu->allowed.shadow_margin / prepared->eye.zoom;
    const double hidden = sconce_hidden_share_quickly(&prepared->edges, source, target);
    const interval penumbra = around(hidden, lesser(hidden, 1 - hidden));
    const shadow_source middle = hard_source(source);
    return margin > 0 ? hull(penumbra, sconce_hidden_around(&prepared->edges, middle, target,
                                                            margin, NUDGE_Y))
                      : penumbra;
}

shadow_leeway sconce_shadow_leeway(const pipeline *gpu, size_t light, side_set sides, point at) {
    const light_shape *shape = shape_in(gpu, light);
    if (shape->shadow == 0)
        return (shadow_leeway){.defined = 1};
    const prepared_frame *prepared = gpu->lights->prepared;
    const point target = shadow_target(&prepared->eye, at);
    const double defined = sconce_hidden_share_quickly(&prepared->edges, shape->source, target);
    interval hidden = sides ? exactly(defined) : hidden_by_engine(gpu, shape->source, target);
    bool is_behind = false;
    for (int32_t side = 0; side < SIDES; side++)
        if (sides >> side & 1) {
            shadow_source moved = shape->source;
            moved.position = moved_off_edge(gpu, light, side);
            hidden = hull(hidden, hidden_by_engine(gpu, moved, target));
            is_behind |=
                sconce_hidden_share_quickly(&prepared->edges, hard_source(moved), target) == 1;
        }
    /* A light that gives or takes something in its own shadow may be off either way. */
    if (shape->shadow_opacity > 0 || has_shadow_color(&prepared->frame->lights[light])) {
        const double either_way = shape->shadow * (hidden.high - hidden.low);
        return (shadow_leeway){1, either_way, either_way, is_behind};
    }
    return (shadow_leeway){1 - shape->shadow * defined, shape->shadow * (hidden.high - defined),
                           shape->shadow * (defined - hidden.low), is_behind};
}
