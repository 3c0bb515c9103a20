/* The light pass on intervals, for points that lie close together. Each light is drawn over all of
 * them before the next, so that what they have in common is worked out once. */
#ifndef SCONCE_VERIFY_RANGES_LIGHT_PASS_H
#define SCONCE_VERIFY_RANGES_LIGHT_PASS_H

#include "verify/ranges/channel.h"

/* A pixel of the light buffer in each lane. If none is wanted, nothing else need be set. */
typedef struct lit_point {
    real_test is_wanted;
    real x, y;
    real_point at; /* on screen */
    summed_channel buffer[3];
    interval cover;
    surface_intervals surface;
} lit_point;

/* The caller sets `is_wanted`, and clears the buffer. */
REAL_INLINE void open_lit_point(const pipeline *gpu, real x, real y, lit_point *place) {
    const point size = gpu->lights->prepared->light_pixel;
    place->x = x;
    place->y = y;
    place->at = (real_point){(x + 0.5) * size.x, (y + 0.5) * size.y};
    place->cover = exactly(0);
    place->surface.normal_count = 0;
}

/* What turns a light's product into one channel's share. */
typedef struct share_terms {
    double gain;
    double below, above; /* codes by which a picture's share may be off */
} share_terms;

/* A picture's colour and its alpha may each be rounded before they are multiplied. A software
 * renderer rounds them down, and only where they are scaled: by the light's colour, and by an
 * intensity below 1. */
static inline share_terms share_terms_of(const pipeline *gpu, size_t index, int32_t c) {
    const light_coding *coding = coding_of(gpu);
    const prepared_frame *prepared = gpu->lights->prepared;
    const double gain = gain_of(coding, &prepared->lights[index], c);
    if (!shape_of(&prepared->lights[index])->picture.pixels || is_exact(&gpu->terms))
        return (share_terms){gain, 0, 0};
    if (gpu->terms.rounds_down)
        return (share_terms){gain, (gain != 1) + (prepared->frame->lights[index].intensity < 1), 0};
    const double code = has_codes(coding) ? lesser(coding->largest[c] / 255.0, 1) : 1;
    return (share_terms){gain, gpu->terms.picture * code, gpu->terms.picture * code};
}

static inline interval dithered(const summed_channel *buffer, size_t index, const lit_point *place,
                                interval share) {
    real offset = real_of(0);
    FOR_LANES(lane) {
        set_lane(&offset, lane,
                 dither_offset(dither_phase(index), whole_in_lane(place->x, lane),
                               whole_in_lane(place->y, lane)));
    }
    share = with_error(share, 2 * buffer->gpu->terms.shader.unit, 0);
    return codes_near(interval_plus(share, interval_of(offset)), buffer->reach, buffer->most);
}

static inline void blend_again(summed_channel *buffer, interval share, const fragment *drawn) {
    fragment on_crack = *drawn;
    on_crack.drawn_surely = in_every_lane(false);
    blend_share(buffer, share, &on_crack, drawn->on_crack);
}

REAL_INLINE void draw_fragment(const pipeline *gpu, size_t index, const share_terms shares[3],
                               const fragment *drawn, lit_point *place) {
    const error_terms *terms = &gpu->terms;
    const double of_art = terms->forward ? 2 * terms->shader.sampled : 0;
    for (int32_t c = 0; c < 3; c++) {
        summed_channel *buffer = &place->buffer[c];
        interval share = interval_times(drawn->factors.product[c],
                                        interval_scaled(buffer->unit, shares[c].gain));
        share = (interval){share.low * (1 - terms->pack) * (1 - of_art), share.high * (1 + of_art)};
        if (shares[c].below > 0 && buffer->most < HUGE_VAL)
            share = (interval){
                real_max(share.low - shares[c].below, real_of(0)),
                choose(is_positive(share.high), share.high + shares[c].above, share.high)};
        if (coding_of(gpu)->dither)
            share = dithered(buffer, index, place, share);
        blend_share(buffer, share, drawn, drawn->may_be_drawn);
        if (any_lane(drawn->on_crack))
            blend_again(buffer, share, drawn);
    }
}

/* The cover has a target of its own, of 8 bits at the least, to which each light adds its weight.
 */
static inline interval with_weight(const pipeline *gpu, interval cover, const fragment *drawn) {
    const interval weight = interval_scaled(drawn->factors.weight, 255);
    const real zero = real_of(0);
    const real error = choose(is_positive(weight.high),
                              real_of(is_exact(&gpu->terms) ? 0 : store_reach(gpu)), zero);
    const real most = (weight.high + error) * (1.0 + real_of_test(drawn->on_crack));
    return interval_plus(
        cover, (interval){choose(drawn->drawn_surely, real_max(weight.low - error, zero), zero),
                          choose(drawn->may_be_drawn, most, zero)});
}

static inline void draw_light(const pipeline *gpu, size_t index, bool seams, point_bounds *extent,
                              lit_point *points, int32_t count) {
    const prepared_frame *prepared = gpu->lights->prepared;
    const bool lifts = sconce_lifts_to_zero(prepared, index);
    const bool is_weighed = prepared->light_only_layers >> gpu->layer & 1;
    const share_terms shares[3] = {share_terms_of(gpu, index, 0), share_terms_of(gpu, index, 1),
                                   share_terms_of(gpu, index, 2)};
    light_shader shader;
    open_shader(gpu, index, seams, extent, &shader);
    fragment drawn;
    drawn.blend = blend_of_light(&prepared->lights[index], prepared->coding.blend);
    drawn.alpha =
        gpu->quirks.blend == BLEND_ALPHA_TINTED ? prepared->frame->lights[index].intensity : 1;
    for (int32_t i = 0; i < count; i++) {
        lit_point *place = &points[i];
        if (!any_lane(place->is_wanted))
            continue;
        for (int32_t c = 0; lifts && c < 3; c++)
            place->buffer[c].sum = interval_max(place->buffer[c].sum, exactly(0));
        if (!shade(&shader, i / GROUP_REALS, place->at, place->is_wanted, &place->surface, &drawn))
            continue;
        draw_fragment(gpu, index, shares, &drawn, place);
        if (is_weighed)
            place->cover = with_weight(gpu, place->cover, &drawn);
    }
}

/* A group with no wanted point is put in a corner of the others' bounds. */
static inline void bound_points(const lit_point *points, int32_t count, point_bounds *extent) {
    const world_box nowhere = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    extent->all = nowhere;
    extent->group_count = (count + GROUP_REALS - 1) / GROUP_REALS;
    extent->is_in_world = false;
    for (int32_t group = 0, i = 0; group < extent->group_count; group++) {
        interval x = NO_INTERVAL, y = NO_INTERVAL;
        for (; i < lesser_int((group + 1) * GROUP_REALS, count); i++)
            if (any_lane(points[i].is_wanted)) {
                x = hull(x, interval_of(points[i].at.x));
                y = hull(y, interval_of(points[i].at.y));
            }
        world_box box = nowhere;
        FOR_LANES(lane) {
            box = box_hull(box, (world_box){point_in_lane((real_point){x.low, y.low}, lane),
                                            point_in_lane((real_point){x.high, y.high}, lane)});
        }
        extent->of_groups[group] = box;
        extent->all = box_hull(extent->all, box);
    }
    for (int32_t group = 0; group < extent->group_count; group++)
        if (extent->of_groups[group].low.x == HUGE_VAL)
            extent->of_groups[group] = box_of_points(extent->all.low, extent->all.low);
}

static inline bool is_plain(const pipeline *gpu) {
    return is_exact(&gpu->terms) && is_simply_lit(gpu->lights->prepared) && !gpu->terms.forward &&
           store_model_of(gpu) <= STORES_NEAREST && !has_light_quirk(&gpu->quirks);
}

static inline void draw_plainly(const pipeline *gpu, lit_point *place) {
    FOR_LANES_PASSING(lane, place->is_wanted) {
        plain_interval sums[3];
        sconce_sum_plainly(gpu, whole_in_lane(place->x, lane), whole_in_lane(place->y, lane), sums);
        for (int32_t c = 0; c < 3; c++)
            set_interval_lanes(&place->buffer[c].sum, lane, &sums[c], 1);
    }
}

/* Some point is wanted, and all lie within a batch's width and height on screen. */
static inline void draw_lights(const pipeline *gpu, lit_point *points, int32_t count, bool seams) {
    if (is_plain(gpu)) {
        for (int32_t i = 0; i < count; i++)
            draw_plainly(gpu, &points[i]);
        return;
    }
    point_bounds extent;
    bound_points(points, count, &extent);
    covering_walk lights;
    sconce_start_covering(gpu->lights, extent.all, &lights);
    for (size_t index; sconce_next_covering(&lights, &index);)
        if (index + 1 != gpu->omitted_light && gpu->lights->prepared->lights[index].radius > 0 &&
            reaches_layer(&gpu->lights->prepared->frame->lights[index], gpu->layer))
            draw_light(gpu, index, seams, &extent, points, count);
}

static inline real_test from_beyond(const pipeline *gpu, real_point at) {
    real found = real_of(0);
    if (size_of(gpu->quirks.light_border) > 0)
        FOR_LANES(lane) {
            set_lane(&found, lane,
                     is_from_beyond(gpu, point_in_lane(at, lane), gpu->quirks.light_border));
        }
    return is_positive(found);
}

/* As sconce_light_range. For the picture, it is the amount of light that its rounded value seems to
 * show. */
static inline void close_lit_point(const pipeline *gpu, const lit_point *place,
                                   interval light[LIGHT_CHANNELS]) {
    const real_test is_unknown = from_beyond(gpu, place->at);
    for (int32_t c = 0; c < 3; c++) {
        const summed_channel *buffer = &place->buffer[c];
        light[c] = choose_interval(is_unknown, from_to(0, lesser(buffer->most, LARGEST_HALF)),
                                   settled(buffer));
        if (buffer->is_picture)
            light[c] =
                (interval){light[c].low / buffer->unit.low, light[c].high / buffer->unit.high};
    }
    /* It stops at 1 before it is filtered. A forward renderer may leave it higher. */
    const interval cover = {
        real_min(place->cover.low, real_of(255)),
        real_min(place->cover.high, real_of(gpu->terms.forward ? HUGE_VAL : 255))};
    light[COVER] = choose_interval(is_unknown, from_to(0, LARGEST_HALF), cover);
}

#endif
