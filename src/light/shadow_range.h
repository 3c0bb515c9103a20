/* How much of a source a GPU may find hidden: shadow.h over intervals. All is in the world.
 *
 * Some of the light may be hidden if an edge touches the beam, and all of it is if edges close the
 * beam from side to side. Edges that share a corner close it together, so no leak between them is
 * allowed. */
#ifndef SCONCE_LIGHT_SHADOW_RANGE_H
#define SCONCE_LIGHT_SHADOW_RANGE_H

#include "light/beam.h"

/* The edges that may be near a beam: those of a list or, without one, of a search. */
typedef struct beam_edges {
    const edge_tree *tree;
    const edge *const *list;
    int32_t count;
    blocker_search search;
} beam_edges;

/* `turn_number` counts from 0, and NULL ends them. */
static inline const edge *edge_for_beam(beam_edges *edges, int32_t turn_number) {
    if (edges->list)
        return turn_number < edges->count ? edges->list[turn_number] : NULL;
    if (turn_number == 0)
        edges->search.edges.node = 0;
    return next_blocker(&edges->search);
}

/* For any point within `margin` of the target, and a source that is placed to within `drift`: 0 if
 * none of the source is hidden, 1 if all of it is, and otherwise from 0 to 1. The margin and the
 * drift are both above 0. A blur widens the margin by itself. */
plain_interval sconce_hidden_around(const edge_tree *edges, shadow_source source, point target,
                                    double margin, double drift);

/* Whether any edge passes within `reach` of the point. */
bool sconce_is_near_edge(const edge_tree *edges, point at, double reach);

/* A soft source's rays cross each other, and may slip between edges at different depths. But every
 * one is blocked by an unbroken path from side to side that takes one-sided edges their own way. */
bool sconce_has_path_across(beam_edges *edges, const shadow_source *source, point target,
                            double margin, double drift);

typedef struct beam_cover {
    interval open; /* the part of its width that no edges close, in a chain from one side */
    real_test is_touched;
    real_test is_crossed; /* from side to side, by a single edge */
    /* Whether an edge lay wholly in the open part, and whether that part has shrunk since. */
    real_test has_loose_edge, may_close_further;
} beam_cover;

/* Far more than a path across a soft beam may jump, as a share of its width. */
static const double SOFT_GAP = 0x1p-10;

REAL_INLINE void cover_by_edge(const beam *rays, const edge_in_beam *met, double facing,
                               beam_cover *cover) {
    /* The way in which an edge crosses the beam tells which of its sides the rays meet. */
    const real_test blocks =
        both(met->is_between, is_at_most(real_of(0), (met->to - met->from) * facing));
    interval part = hull(interval_of(met->from), interval_of(met->to));
    cover->is_touched = either(cover->is_touched, met->may_hide);
    cover->is_crossed = either(
        cover->is_crossed,
        both(blocks, both(is_at_most(part.low, real_of(0)), is_at_most(real_of(1), part.high))));
    /* A path may double back, so any edge can be a part of one. */
    const real_test counts = rays->is_soft ? met->is_between : blocks;
    part = padded(part, rays->is_soft ? SOFT_GAP : 0);
    const interval open = cover->open;
    const real_test overlaps =
        both(counts, both(is_less(open.low, part.high), is_less(part.low, open.high)));
    const real_test from_low = both(overlaps, is_at_most(part.low, open.low)),
                    from_high = both(overlaps, is_at_most(open.high, part.high));
    const real_test shrinks = either(from_low, from_high);
    cover->open =
        (interval){choose(from_low, part.high, open.low), choose(from_high, part.low, open.high)};
    cover->may_close_further =
        either(cover->may_close_further, both(shrinks, cover->has_loose_edge));
    cover->has_loose_edge = either(cover->has_loose_edge, but_not(overlaps, shrinks));
}

REAL_INLINE real_test is_covered(const beam_cover *cover) {
    return is_at_most(cover->open.high, cover->open.low);
}

/* If `near` is given, it gets the lanes that each edge is near, but for lanes that end up hidden.
 */
static inline beam_cover cover_beam(const beam *rays, beam_edges *edges, real_test wanted,
                                    uint8_t *near) {
    const real_test none = in_every_lane(false);
    beam_cover cover = {from_to(0, 1), none, none, none, none};
    for (; any_lane(wanted); near = NULL) {
        cover.has_loose_edge = cover.may_close_further = none;
        const edge *line;
        for (int32_t i = 0; any_lane(wanted) && (line = edge_for_beam(edges, i)); i++) {
            edge_in_beam met;
            if (!meet_edge(rays, line, wanted, &met))
                continue;
            if (near)
                near[i] = (uint8_t)lanes_passing(met.is_near);
            cover_by_edge(rays, &met, line->facing, &cover);
            wanted = but_not(wanted, rays->is_soft ? cover.is_crossed : is_covered(&cover));
        }
        wanted = but_not(both(wanted, cover.may_close_further), is_covered(&cover));
    }
    return cover;
}

/* sconce_hidden_around in the `wanted` lanes, for a beam that has been opened to `target`. */
static inline interval hidden_in_beam(const beam *rays, const shadow_source *source,
                                      const beam_target *target, beam_edges *edges,
                                      real_test wanted, uint8_t *near) {
    const beam_cover cover = cover_beam(rays, edges, but_not(wanted, rays->is_too_near), near);
    real closed = real_of_test(rays->is_soft ? cover.is_crossed : is_covered(&cover));
    real touched = real_of_test(cover.is_touched);
    FOR_LANES_PASSING(lane, but_not(is_covered(&cover), is_positive(closed))) {
        set_lane(&closed, lane,
                 sconce_has_path_across(edges, source, point_in_lane(target->at, lane),
                                        lane_of(&target->margin, lane),
                                        lane_of(&target->drift, lane)));
    }
    const real reach = rays->length + rays->margin + (source->radius + target->drift);
    FOR_LANES_PASSING(lane, both(wanted, rays->is_too_near)) {
        set_lane(&touched, lane,
                 sconce_is_near_edge(edges->tree, source->position, lane_of(&reach, lane)));
    }
    return (interval){closed, real_max(closed, touched)};
}

#endif
