/* What one light's quad may give at a point, before it is blended. */
#ifndef SCONCE_VERIFY_RANGES_FRAGMENT_H
#define SCONCE_VERIFY_RANGES_FRAGMENT_H

#include "light/light_range.h"
#include "light/shadow_groups.h"
#include "verify/ranges/surface.h"

typedef struct fragment {
    light_intervals factors;
    real_test may_be_drawn, drawn_surely;
    real_test on_crack; /* it may be left out, or drawn twice */
    sconce_blend blend;
    double alpha; /* what multiplies its products, if it is blended by alpha */
} fragment;

/* Points of the screen that take light together, in groups of GROUP_POINTS. */
typedef struct point_bounds {
    world_box all, of_groups[MOST_GROUPS];
    int32_t group_count;
    bool is_in_world; /* once `in_world` has been worked out */
    point_groups in_world;
} point_bounds;

typedef enum shadow_method { NOT_YET_CHOSEN, BY_GROUPS, EACH_ALONE } shadow_method;

/* One light, as a pipeline draws it over such points. */
typedef struct light_shader {
    const pipeline *gpu;
    size_t index;
    ranged_light ranged;
    layer_gloss gloss;
    double drift, moved; /* pixels by which its source, and any point, may be misplaced */
    bool seams, corners_show, may_crack, reads_normals;
    point corners[4];
    point_bounds *points;
    shadow_method method;
    group_shadows shadows;
} light_shader;

/* For a light that is not off. */
static inline void open_shader(const pipeline *gpu, size_t index, bool seams, point_bounds *points,
                               light_shader *shader) {
    const error_terms *terms = &gpu->terms;
    const prepared_frame *prepared = gpu->lights->prepared;
    const prepared_light *light = &prepared->lights[index];
    shader->gpu = gpu;
    shader->index = index;
    shader->gloss = gloss_of_layer(prepared->frame, gpu->layer);
    shader->ranged = ranged_light_of(light, shader->gloss.is_specular);
    /* Interpolation between vertices that have each moved by e errs as if the pixel had. */
    shader->drift = terms->transform * gpu->lights->magnitudes[index];
    shader->moved =
        M_SQRT2 *
        (terms->snap * greater(prepared->light_pixel.x, prepared->light_pixel.y) + shader->drift);
    shader->seams = seams;
    shader->corners_show = shows_whole_quads(&gpu->quirks);
    shader->may_crack = seams && terms->cracks;
    shader->reads_normals = gpu->quads->prepared->has_normals && asks_for_more(&shader->ranged);
    if (shader->corners_show || shader->may_crack)
        sconce_corners_of_light(prepared, index, shader->corners);
    shader->points = points;
    shader->method = NOT_YET_CHOSEN;
}

static inline double moved_at(const light_shader *shader, point at) {
    const pipeline *gpu = shader->gpu;
    return shader->moved +
           gpu->terms.screen_position * position_sizes(gpu->lights->prepared, shader->index, at);
}

/* --- Shadows --- */

/* The sizes of positions grow towards the corners of any box. */
static inline double most_moved(const light_shader *shader) {
    const world_box all = shader->points->all;
    double most = shader->moved;
    for (int32_t i = 0; shader->gpu->terms.screen_position > 0 && i < 4; i++)
        most = greater(most, moved_at(shader, (point){i & 1 ? all.high.x : all.low.x,
                                                      i & 2 ? all.high.y : all.low.y}));
    return most;
}

static inline shadow_method prepare_shadows(light_shader *shader) {
    if (REAL_LANES == 1 || shader->moved == 0 || shader->ranged.light->shape->source.doubt)
        return EACH_ALONE;
    const prepared_frame *prepared = shader->gpu->lights->prepared;
    const shadow_source *source = &shader->ranged.light->shape->source;
    point_bounds *points = shader->points;
    if (!points->is_in_world)
        place_groups(&prepared->eye, points->of_groups, points->group_count, points->all,
                     &points->in_world);
    points->is_in_world = true;
    const double margin = most_moved(shader) + shader->gpu->allowed.shadow_margin;
    return shade_groups(&prepared->edges, source, &points->in_world, margin / prepared->eye.zoom,
                        shader->drift / prepared->eye.zoom, &shader->shadows)
               ? BY_GROUPS
               : EACH_ALONE;
}

/* Where nothing moves, the shadows are the definition's. */
static inline interval hidden_alone(const light_shader *shader, real_point at, real margin,
                                    real_test wanted) {
    const prepared_frame *prepared = shader->gpu->lights->prepared;
    const shadow_source source = shader->ranged.light->shape->source;
    interval hidden = exactly(0);
    FOR_LANES_PASSING(lane, wanted) {
        const point target = shadow_target(&prepared->eye, point_in_lane(at, lane));
        plain_interval found;
        if (shader->moved == 0)
            found.low = found.high = sconce_hidden_share_quickly(&prepared->edges, source, target);
        else
            found = sconce_hidden_around(&prepared->edges, source, target, lane_of(&margin, lane),
                                         shader->drift / prepared->eye.zoom);
        set_interval_lanes(&hidden, lane, &found, 1);
    }
    return hidden;
}

REAL_INLINE interval hidden_over(light_shader *shader, int32_t group, const range_point *here,
                                 real_test wanted) {
    if (!(shader->ranged.features & HAS_SHADOW))
        return exactly(0);
    if (shader->method == NOT_YET_CHOSEN)
        shader->method = prepare_shadows(shader);
    const view *eye = &shader->gpu->lights->prepared->eye;
    const real margin = (here->moved + shader->gpu->allowed.shadow_margin) / eye->zoom;
    return REAL_LANES > 1 && shader->method == BY_GROUPS
               ? hidden_in_group(&shader->shadows, group, eye, here->at, margin, wanted)
               : hidden_alone(shader, here->at, margin, wanted);
}

/* --- The quad --- */

/* Above 0 inside the light's quad, in pixels from its nearest side. */
static inline double depth_in_quad(const point corners[4], point at) {
    static const int32_t ROUND_THE_QUAD[] = {0, 1, 3, 2, 0};
    double depth = HUGE_VAL;
    for (int32_t i = 0; i < 4; i++) {
        const point a = corners[ROUND_THE_QUAD[i]], b = corners[ROUND_THE_QUAD[i + 1]];
        depth = lesser(depth, side(a, b, at) / hypot(b.x - a.x, b.y - a.y));
    }
    return depth;
}

/* Where the light's whole quad is drawn. */
static inline void cover_by_quad(const light_shader *shader, const range_point *here,
                                 fragment *made) {
    real depth = real_of(0);
    FOR_LANES(lane) {
        set_lane(&depth, lane, depth_in_quad(shader->corners, point_in_lane(here->at, lane)));
    }
    made->may_be_drawn = is_at_most(-here->moved, depth);
    made->drawn_surely = is_less(here->moved, depth);
    made->factors.distance = distance_over(&here->place, here->errors);
}

static inline real_test past_cap(const light_shader *shader, real_point at) {
    real found = real_of(0);
    FOR_LANES(lane) {
        set_lane(
            &found, lane,
            is_past_cap(&shader->gpu->quirks.region_caps, shader->index, point_in_lane(at, lane)));
    }
    return is_positive(found);
}

static inline real_test on_cut(const light_shader *shader, real_point at, real_test wanted) {
    const pixel_box frame = frame_box(shader->gpu->lights->prepared->frame);
    real found = real_of(0);
    FOR_LANES_PASSING(lane, wanted) {
        set_lane(&found, lane,
                 sconce_is_on_cut(shader->corners, frame, point_in_lane(at, lane), shader->drift));
    }
    return is_positive(found);
}

/* Even with no errors, a formula that divides by zero has no bounds. The definition has a value. */
static inline void settle_by_definition(const light_shader *shader, const range_point *here) {
    const surface_intervals *surface = here->surface;
    light_intervals *factors = here->found;
    FOR_LANES(lane) {
        const point at = point_in_lane(here->at, lane);
        uint8_t normal[4] = {0};
        for (int32_t c = 0; surface->normal_count && c < 3; c++)
            normal[c] = (uint8_t)whole_in_lane(surface->normals[0][c].low, lane);
        const light_surface exact = {.normal = surface->normal_count ? normal : NULL,
                                     .hidden = lane_of(&factors->hidden.low, lane),
                                     .is_specular = shader->gloss.is_specular,
                                     .shininess = shininess_at(&shader->gloss, at)};
        const light_factors defined = sconce_light_on(shader->ranged.light, at, exact);
        for (int32_t c = 0; c < 3; c++)
            set_interval_lanes(&factors->product[c], lane,
                               &(plain_interval){defined.product[c], defined.product[c]}, 1);
        set_interval_lanes(&factors->weight, lane,
                           &(plain_interval){defined.weight, defined.weight}, 1);
    }
}

static inline void discard_unlit(fragment *made) {
    const interval *product = made->factors.product;
    const interval most = interval_max(product[0], interval_max(product[1], product[2]));
    made->may_be_drawn = both(made->may_be_drawn, is_positive(most.high));
    made->drawn_surely = both(made->drawn_surely, is_positive(most.low));
}

/* For points of one group. False if the light cannot be drawn in any lane that is `wanted`. The
 * surface starts with no normals, and they are read when they are first needed. */
REAL_INLINE bool shade(light_shader *shader, int32_t group, real_point at, real_test wanted,
                       surface_intervals *surface, fragment *made) {
    const pipeline *gpu = shader->gpu;
    range_point here;
    here.at = at;
    here.moved = real_of(shader->moved);
    here.errors = &gpu->terms.shader;
    here.surface = surface;
    here.gloss = shader->gloss.is_specular ? &shader->gloss : NULL;
    here.found = &made->factors;
    if (gpu->terms.screen_position > 0)
        FOR_LANES(lane) {
            set_lane(&here.moved, lane, moved_at(shader, point_in_lane(at, lane)));
        }
    made->may_be_drawn = place_under_light(&shader->ranged, &here);
    made->drawn_surely = is_less(made->factors.outward.high, real_of(1));
    if (shader->corners_show)
        cover_by_quad(shader, &here, made);
    if (gpu->quirks.region_caps.first_dropped)
        wanted = but_not(wanted, past_cap(shader, at));
    wanted = made->may_be_drawn = both(made->may_be_drawn, wanted);
    if (!any_lane(wanted))
        return false;

    if (shader->reads_normals && surface->normal_count == 0)
        read_normals(gpu, at, shader->seams, surface);
    made->factors.hidden = hidden_over(shader, group, &here, wanted);
    find_light_range(&shader->ranged, &here);
    if (is_exact(&gpu->terms) && shader->ranged.features & HAS_FORMULA)
        settle_by_definition(shader, &here);
    if (gpu->quirks.blend == BLEND_LAST_LIT)
        discard_unlit(made);
    made->on_crack = shader->may_crack ? on_cut(shader, at, wanted) : in_every_lane(false);
    made->drawn_surely = but_not(both(made->drawn_surely, wanted), made->on_crack);
    return true;
}

#endif
