/* Pixels in each soft light's penumbras vote: is the capture there as a hard shadow would be? Soft
 * methods differ, and some soften only one side of the edge, or take a single ray at random. But
 * none is whole right up to the edge and dark right behind it. */
#include "verify/vouch/penumbras.h"

#include "core/memory.h"
#include "light/shadow_range.h"
#include "platform/text.h"
#include "verify/outcome.h"
#include "verify/vouch/pixels.h"

/* A pixel votes if at least this share of the source is hidden from it, and as much is not. */
static const double LEAST_SHARE = 0.15;

/* Pixels past the user's margin, within which even a hard edge may be smoothed or moved. */
static const double AT_THE_EDGE = 0.3;

/* A vote is for a hard shadow if the capture is within this share of the way to the soft one. */
static const double NEAR = 0.2;

/* It takes this share of the votes on each side of the edge. One ray at random gets 0.7. */
static const double MAJORITY = 0.9;

enum {
    LEAST_CODES = 8, /* between the two pictures, at a pixel that votes */
    LEAST_VOTES = 32,
    ENOUGH_VOTES = 64,
    MOST_CORNERS = 64,
    MOST_TRIES_EACH = 2048,
    MOST_TRIES = 16384
};

/* Each array has the lit side of a hard shadow's edge, and then the dark side. */
typedef struct votes {
    int32_t cast[2], hard[2];
} votes;

static bool is_carried(votes count, int32_t least) {
    for (int32_t side = 0; side < 2; side++)
        if (count.cast[side] < least || count.hard[side] < MAJORITY * count.cast[side])
            return false;
    return true;
}

static bool is_decided(votes count) {
    for (int32_t side = 0; side < 2; side++)
        if (count.cast[side] - count.hard[side] > (1 - MAJORITY) * ENOUGH_VOTES)
            return true;
    return is_carried(count, ENOUGH_VOTES);
}

/* The frame's pipeline, with lights that can be changed. It must not be copied. */
typedef struct hardened {
    prepared_frame prepared;
    coverage lights;
    pipeline exact;
} hardened;

static bool open_hardened(hardened *made, const pipeline *exact, sconce_error *error) {
    const prepared_frame *given = exact->lights->prepared;
    *made = (hardened){*given, *exact->lights, *exact};
    made->lights.prepared = &made->prepared;
    made->exact.lights = &made->lights;
    made->prepared.lights =
        sconce_allocate_raw(given->frame->light_count, sizeof *given->lights, error);
    for (size_t i = 0; made->prepared.lights && i < given->frame->light_count; i++)
        made->prepared.lights[i] = given->lights[i];
    return made->prepared.lights != NULL;
}

static bool has_soft_shadows(const prepared_frame *prepared, size_t light) {
    const light_shape *shape = shape_of(&prepared->lights[light]);
    return shape->shadow > 0 && is_soft(shape->source) &&
           !box_is_empty(prepared->light_boxes[light]);
}

/* A port may have lost one light's softness, or every light's. */
typedef struct poll {
    const pipeline *soft;
    const sconce_image *capture;
    hardened one, all;
    light_shape *hard_shapes; /* for each light */
    votes *counts;            /* likewise */
} poll;

static bool is_near(const uint8_t *seen, const double hard[3], const double soft[3]) {
    for (int32_t c = 0; c < 3; c++)
        if (fabs(seen[c] - hard[c]) > 1 + NEAR * fabs(soft[c] - hard[c]))
            return false;
    return true;
}

static void vote_at(const poll *held, size_t light, int32_t x, int32_t y) {
    const prepared_frame *prepared = held->soft->lights->prepared;
    const shadow_source source = shape_of(&prepared->lights[light])->source;
    const point target = shadow_target(&prepared->eye, light_point_under(held->soft, x, y));
    const double hidden = sconce_hidden_share_quickly(&prepared->edges, source, target);
    if (fabs(hidden - 0.5) > 0.5 - LEAST_SHARE || sconce_is_ignored(held->soft, x, y))
        return;
    const double margin =
        AT_THE_EDGE * size_of(prepared->light_pixel) + held->soft->allowed.shadow_margin;
    const interval side = sconce_hidden_around(&prepared->edges, hard_source(source), target,
                                               margin / prepared->eye.zoom, TIE_MARGIN);
    if (side.low != side.high)
        return;
    double soft[3], one[3], all[3], apart = 0, all_apart = 0;
    exact_pixel(held->soft, x, y, soft);
    exact_pixel(&held->one.exact, x, y, one);
    exact_pixel(&held->all.exact, x, y, all);
    for (int32_t c = 0; c < 3; c++) {
        apart = greater(apart, fabs(soft[c] - one[c]));
        all_apart = greater(all_apart, fabs(soft[c] - all[c]));
    }
    if (lesser(apart, all_apart) < LEAST_CODES)
        return;
    const uint8_t *seen = sconce_image_at(held->capture, x, y);
    held->counts[light].cast[side.low > 0]++;
    held->counts[light].hard[side.low > 0] += is_near(seen, one, soft) || is_near(seen, all, soft);
}

/* Some ends of the edges that may shade the light's pixels, spread evenly through them. */
static size_t list_corners(const prepared_frame *prepared, size_t light,
                           point corners[MOST_CORNERS]) {
    const light_surroundings around = surroundings_of(prepared);
    edge_search search = blockers_of_pixels(&around, shape_of(&prepared->lights[light])->source,
                                            prepared->light_boxes[light])
                             .edges;
    const size_t step = 2 * sconce_count_edges(search.tree, search.within) / MOST_CORNERS + 1;
    size_t count = 0, passed = 0;
    for (const edge *line; count < MOST_CORNERS && (line = sconce_next_edge(&search));)
        if (passed++ % step == 0) {
            corners[count++] = widened(line->a);
            corners[count++] = widened(line->b);
        }
    return count;
}

/* A point of the world in the penumbra that a corner would cast. `along` is its distance behind the
 * corner, and `across` runs from -1 to 1. */
static point in_penumbra(shadow_source source, point corner, double along, double across) {
    const point ray = is_parallel(source) ? source.direction : difference(corner, source.position);
    const double near = greater(sqrt(dot(ray, ray)), TIE_MARGIN);
    const double width = is_parallel(source)
                             ? source.radius + source.spread * along
                             : source.radius * along / near + source.spread * (near + along);
    return moved_along(moved_along(corner, ray, along / near), square_to(ray),
                       across * width / near);
}

static void poll_light(const poll *held, size_t light, int32_t tries) {
    const prepared_frame *prepared = held->soft->lights->prepared;
    const shadow_source source = shape_of(&prepared->lights[light])->source;
    const pixel_box box = capture_box_of_light(held->soft, light);
    const point pixel =
        held->soft->stage == SCONCE_STAGE_LIGHT ? prepared->light_pixel : (point){1, 1};
    const double furthest =
        source.length > 0 ? source.length : prepared->lights[light].radius / prepared->eye.zoom;
    point corners[MOST_CORNERS];
    const size_t count = list_corners(prepared, light, corners);
    for (int32_t i = 0; count && i < tries && !is_decided(held->counts[light]); i++) {
        const point at = to_screen(
            &prepared->eye,
            in_penumbra(source, corners[(size_t)i % count], furthest * fmod(i * SPREAD_X, 1),
                        (1 - 2 * LEAST_SHARE) * (2 * fmod(i * SPREAD_Y, 1) - 1)));
        const int32_t x = (int32_t)floor(clamp(at.x / pixel.x, -1, box.right));
        const int32_t y = (int32_t)floor(clamp(at.y / pixel.y, -1, box.bottom));
        if (box_holds_pixel(box, x, y))
            vote_at(held, light, x, y);
    }
}

static void poll_lights(poll *held, size_t soft_count) {
    const prepared_frame *prepared = held->soft->lights->prepared;
    const size_t count = prepared->frame->light_count;
    for (size_t i = 0; i < count; i++)
        if (has_soft_shadows(prepared, i)) {
            held->hard_shapes[i] = *prepared->lights[i].shape;
            held->hard_shapes[i].source = hard_source(held->hard_shapes[i].source);
            held->all.prepared.lights[i].shape = &held->hard_shapes[i];
        }
    const int32_t tries = (int32_t)clamp(MOST_TRIES / (double)soft_count, 1, MOST_TRIES_EACH);
    for (size_t i = 0; i < count; i++)
        if (has_soft_shadows(prepared, i)) {
            held->one.prepared.lights[i].shape = &held->hard_shapes[i];
            poll_light(held, i, tries);
            held->one.prepared.lights[i].shape = prepared->lights[i].shape;
        }
}

/* Lights with too few votes of their own are named if all the lights' votes are carried. */
static bool name_hard_lights(verification *run, const votes *counts) {
    sconce_verdict *verdict = run->verdict;
    const size_t count = run->frame.light_count;
    votes all = {0};
    bool has_hard_light = false;
    for (size_t i = 0; i < count; i++) {
        has_hard_light |= is_carried(counts[i], LEAST_VOTES);
        for (int32_t side = 0; side < 2; side++) {
            all.cast[side] += counts[i].cast[side];
            all.hard[side] += counts[i].hard[side];
        }
    }
    const bool are_all_hard = is_carried(all, LEAST_VOTES);
    if (!are_all_hard && !has_hard_light)
        return true;
    verdict->lights = sconce_allocate(count, sizeof *verdict->lights, run->error);
    if (!verdict->lights)
        return false;
    for (size_t i = 0; i < count; i++)
        if (are_all_hard ? counts[i].hard[0] + counts[i].hard[1] > 0
                         : is_carried(counts[i], LEAST_VOTES))
            verdict->lights[verdict->light_count++] = i;
    sconce_print_line(verdict->detail, sizeof verdict->detail,
                      "%zu light%s hard shadows, where the scene asks for soft ones",
                      verdict->light_count, verdict->light_count == 1 ? " casts" : "s cast");
    sconce_name_cause(verdict, WRONG_SOFTNESS, NULL);
    return true;
}

bool sconce_check_penumbras(verification *run) {
    const size_t count = run->frame.light_count;
    size_t soft_count = 0;
    for (size_t i = 0; i < count; i++)
        soft_count += has_soft_shadows(&run->prepared, i);
    if (!soft_count || run->wanted.stage == SCONCE_STAGE_DIFFUSE)
        return true;
    poll held = {.soft = &run->driver.exact,
                 .capture = run->tally.capture,
                 .hard_shapes = sconce_allocate_raw(count, sizeof *held.hard_shapes, run->error),
                 .counts = sconce_allocate(count, sizeof *held.counts, run->error)};
    bool done = held.hard_shapes && held.counts &&
                open_hardened(&held.one, held.soft, run->error) &&
                open_hardened(&held.all, held.soft, run->error);
    if (done) {
        poll_lights(&held, soft_count);
        done = name_hard_lights(run, held.counts);
    }
    free(held.one.prepared.lights);
    free(held.all.prepared.lights);
    free(held.hard_shapes);
    free(held.counts);
    return done;
}
