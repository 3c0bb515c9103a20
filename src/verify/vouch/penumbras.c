/* On each side of a hard shadow's edge, this measures how much of a penumbra the capture has. Soft
 * methods differ, and some soften only one side, or take a single ray at random. But none is whole
 * right up to the edge and dark right behind it. Near the edge that tells nothing, so there it
 * looks for a step. */
#include "verify/vouch/penumbras.h"

#include "core/memory.h"
#include "light/shadow_range.h"
#include "platform/text.h"
#include "verify/outcome.h"
#include "verify/vouch/edge_steps.h"
#include "verify/vouch/pixels.h"

/* A pixel counts if at least this share of the source is hidden from it, and as much is not. */
static const double LEAST_SHARE = 0.15;

/* Pixels past the user's margin, within which even a hard edge may be smoothed or moved. */
static const double AT_THE_EDGE = 0.3;

/* A shadow is hard if each side shows less than this share of its penumbra. */
static const double NEXT_TO_NONE = 0.2;

/* A single ray at random gives a step now and then, but not in this share of the walks. */
static const double NEARLY_ALL = 0.85;

enum {
    LEAST_CODES = 2, /* between the soft and the hard picture, in a channel that counts */
    LEAST_PIXELS = 20,
    ENOUGH_PIXELS = 48,
    LEAST_WALKS = 8,
    ENOUGH_WALKS = 24,
    TRIES_FOR_A_WALK = 8,
    MOST_CORNERS = 64,
    MOST_TRIES_EACH = 2048,
    MOST_TRIES = 16384
};

/* A port may have lost one light's softness, or every light's. */
enum { THIS_LIGHT, EVERY_LIGHT, WAYS };

/* In codes, from the hard picture towards the soft one. */
typedef struct side_sums {
    int32_t pixels;
    double expected[WAYS], shown[WAYS];
} side_sums;

/* The lit side of a hard shadow's edge, and then the dark side. */
typedef struct penumbra_sums {
    side_sums sides[2];
    side_sums in_margin;  /* the pixels that only the user's margin keeps from counting */
    int32_t walks, steps; /* across the edge */
} penumbra_sums;

static bool shows_no_penumbra(const penumbra_sums *sums, int32_t way) {
    for (const side_sums *side = sums->sides; side < sums->sides + 2; side++)
        if (side->pixels < LEAST_PIXELS ||
            !(fabs(side->shown[way]) < NEXT_TO_NONE * side->expected[way]))
            return false;
    return true;
}

static bool is_gradual(const penumbra_sums *sums) {
    return 2 * sums->walks >= LEAST_WALKS && 2 * sums->steps < sums->walks;
}

/* A blur may end within the margin, so under one of a pixel or more only a step is hard. */
static bool is_hard(const penumbra_sums *sums, bool has_margin) {
    if (sums->walks >= LEAST_WALKS && sums->steps >= NEARLY_ALL * sums->walks)
        return true;
    return !has_margin && !is_gradual(sums) &&
           (shows_no_penumbra(sums, THIS_LIGHT) || shows_no_penumbra(sums, EVERY_LIGHT));
}

/* A few pixels are enough to see that a shadow is soft. */
static bool is_plainly_soft(const penumbra_sums *sums) {
    for (const side_sums *side = sums->sides; side < sums->sides + 2; side++)
        if (2 * side->pixels >= LEAST_PIXELS &&
            2 * side->shown[THIS_LIGHT] > side->expected[THIS_LIGHT] &&
            2 * side->shown[EVERY_LIGHT] > side->expected[EVERY_LIGHT])
            return true;
    return false;
}

static bool is_decided(const penumbra_sums *sums) {
    return is_plainly_soft(sums) ||
           lesser_int(sums->sides[0].pixels, sums->sides[1].pixels) >= ENOUGH_PIXELS;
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

typedef struct survey {
    const pipeline *soft;
    const sconce_image *capture;
    hardened ways[WAYS], unshaded;
    light_shape *hard_shapes; /* for each light */
    penumbra_sums *sums;      /* likewise */
} survey;

static void add_pixel(const survey *held, int32_t x, int32_t y, side_sums *side) {
    const uint8_t *seen = sconce_image_at(held->capture, x, y);
    const double before = side->expected[THIS_LIGHT];
    double soft[3], hard[3];
    exact_pixel(held->soft, x, y, soft);
    for (int32_t way = 0; way < WAYS && (way == THIS_LIGHT || side->expected[THIS_LIGHT] > before);
         way++) {
        exact_pixel(&held->ways[way].exact, x, y, hard);
        for (int32_t c = 0; c < 3; c++)
            if (fabs(soft[c] - hard[c]) >= LEAST_CODES) {
                side->expected[way] += fabs(soft[c] - hard[c]);
                side->shown[way] += soft[c] > hard[c] ? seen[c] - hard[c] : hard[c] - seen[c];
            }
    }
    side->pixels += side->expected[THIS_LIGHT] > before;
}

/* Whether the hard shadow is the same for so many pixels around. */
static bool is_clear_of_edge(const prepared_frame *prepared, shadow_source source, point target,
                             double pixels) {
    const interval side = sconce_hidden_around(&prepared->edges, hard_source(source), target,
                                               pixels / prepared->eye.zoom, TIE_MARGIN);
    return side.low == side.high;
}

static void try_pixel(const survey *held, size_t light, int32_t x, int32_t y) {
    const prepared_frame *prepared = held->soft->lights->prepared;
    const shadow_source source = shape_of(&prepared->lights[light])->source;
    const point target = shadow_target(&prepared->eye, light_point_under(held->soft, x, y));
    const double hidden = sconce_hidden_share_quickly(&prepared->edges, source, target);
    if (fabs(hidden - 0.5) > 0.5 - LEAST_SHARE || sconce_is_ignored(held->soft, x, y))
        return;
    const double near = AT_THE_EDGE * size_of(prepared->light_pixel);
    penumbra_sums *sums = &held->sums[light];
    if (is_clear_of_edge(prepared, source, target, near + held->soft->allowed.shadow_margin))
        add_pixel(held, x, y,
                  &sums->sides[sconce_hidden_share_quickly(&prepared->edges, hard_source(source),
                                                           target) > 0]);
    else if (sums->in_margin.pixels < LEAST_PIXELS &&
             is_clear_of_edge(prepared, source, target, near))
        add_pixel(held, x, y, &sums->in_margin);
}

/* How far behind a corner, in the world, its shadow may show. */
static double room_behind(const prepared_frame *prepared, size_t index, point corner) {
    const prepared_light *light = &prepared->lights[index];
    const shadow_source source = shape_of(light)->source;
    const double reach = size_of(sconce_light_extent(light)) / prepared->eye.zoom;
    const point ray = difference(corner, source.position);
    return !is_parallel(source) ? reach - hypot(ray.x, ray.y)
           : source.length > 0  ? source.length
                                : reach;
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
        if (passed++ % step == 0 && greater(room_behind(prepared, light, widened(line->a)),
                                            room_behind(prepared, light, widened(line->b))) > 0) {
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

/* From the world to the capture's pixels. */
static point in_capture(const pipeline *gpu, point world) {
    const prepared_frame *prepared = gpu->lights->prepared;
    const point pixel = gpu->stage == SCONCE_STAGE_LIGHT ? prepared->light_pixel : (point){1, 1};
    const point at = to_screen(&prepared->eye, world);
    return (point){at.x / pixel.x, at.y / pixel.y};
}

static void walk_across_edges(const survey *held, size_t light, const point *corners, size_t count,
                              int32_t tries) {
    const prepared_frame *prepared = held->soft->lights->prepared;
    const light_shape *soft = prepared->lights[light].shape;
    light_shape unshaded = *soft;
    unshaded.shadow = 0;
    held->unshaded.prepared.lights[light].shape = &unshaded;
    const edge_pictures pictures = {held->capture,
                                    light,
                                    held->soft,
                                    &held->ways[THIS_LIGHT].exact,
                                    &held->unshaded.exact,
                                    &held->ways[EVERY_LIGHT].exact};
    penumbra_sums *sums = &held->sums[light];
    for (int32_t i = 0; i < tries && sums->walks < ENOUGH_WALKS; i++) {
        const point corner = corners[(size_t)i % count];
        const double along = room_behind(prepared, light, corner) * fmod(i * SPREAD_X, 1);
        const point at = in_capture(held->soft, in_penumbra(soft->source, corner, along, 0));
        const edge_kind kind =
            along > 0
                ? sconce_edge_kind_at(&pictures, at, difference(at, in_capture(held->soft, corner)))
                : EDGE_UNCLEAR;
        sums->walks += kind != EDGE_UNCLEAR;
        sums->steps += kind == EDGE_STEP;
    }
    held->unshaded.prepared.lights[light].shape = soft;
}

static void survey_light(const survey *held, size_t light, int32_t tries) {
    const prepared_frame *prepared = held->soft->lights->prepared;
    const shadow_source source = shape_of(&prepared->lights[light])->source;
    const pixel_box box = capture_box_of_light(held->soft, light);
    point corners[MOST_CORNERS];
    const size_t count = list_corners(prepared, light, corners);
    for (int32_t i = 0; count && i < tries && !is_decided(&held->sums[light]); i++) {
        const point corner = corners[(size_t)i % count];
        const double along = room_behind(prepared, light, corner) * fmod(i * SPREAD_X, 1);
        const double across = (1 - 2 * LEAST_SHARE) * (2 * fmod(i * SPREAD_Y, 1) - 1);
        const point at = in_capture(held->soft, in_penumbra(source, corner, along, across));
        const int32_t x = (int32_t)floor(clamp(at.x, -1, box.right));
        const int32_t y = (int32_t)floor(clamp(at.y, -1, box.bottom));
        if (box_holds_pixel(box, x, y))
            try_pixel(held, light, x, y);
    }
    if (count && !is_plainly_soft(&held->sums[light]))
        walk_across_edges(held, light, corners, count, tries / TRIES_FOR_A_WALK);
}

static void survey_lights(survey *held, size_t soft_count) {
    const prepared_frame *prepared = held->soft->lights->prepared;
    const size_t count = prepared->frame->light_count;
    for (size_t i = 0; i < count; i++)
        if (has_soft_shadows(prepared, i)) {
            held->hard_shapes[i] = *prepared->lights[i].shape;
            held->hard_shapes[i].source = hard_source(held->hard_shapes[i].source);
            held->ways[EVERY_LIGHT].prepared.lights[i].shape = &held->hard_shapes[i];
        }
    const int32_t tries = (int32_t)clamp(MOST_TRIES / (double)soft_count, 1, MOST_TRIES_EACH);
    for (size_t i = 0; i < count; i++)
        if (has_soft_shadows(prepared, i)) {
            held->ways[THIS_LIGHT].prepared.lights[i].shape = &held->hard_shapes[i];
            survey_light(held, i, tries);
            held->ways[THIS_LIGHT].prepared.lights[i].shape = prepared->lights[i].shape;
        }
}

static void add_sums(penumbra_sums *total, const penumbra_sums *more) {
    total->walks += more->walks;
    total->steps += more->steps;
    for (int32_t i = 0; i < 2; i++) {
        total->sides[i].pixels += more->sides[i].pixels;
        total->sides[i].expected[EVERY_LIGHT] += more->sides[i].expected[EVERY_LIGHT];
        total->sides[i].shown[EVERY_LIGHT] += more->sides[i].shown[EVERY_LIGHT];
    }
}

/* Lights with too few pixels of their own are named if all the lights together are hard. */
static bool name_hard_lights(verification *run, const penumbra_sums *sums) {
    sconce_verdict *verdict = run->verdict;
    const size_t count = run->frame.light_count;
    penumbra_sums all = {0};
    const bool has_margin = run->wanted.shadow_margin >= 1;
    bool has_hard_light = false, has_soft_light = false;
    for (size_t i = 0; i < count; i++) {
        has_hard_light |= is_hard(&sums[i], has_margin);
        has_soft_light |= is_plainly_soft(&sums[i]) || is_gradual(&sums[i]);
        add_sums(&all, &sums[i]);
    }
    const bool are_all_hard = !has_soft_light && is_hard(&all, has_margin);
    if (!are_all_hard && !has_hard_light)
        return true;
    verdict->lights = sconce_allocate(count, sizeof *verdict->lights, run->error);
    if (!verdict->lights)
        return false;
    for (size_t i = 0; i < count; i++)
        if (are_all_hard ? sums[i].sides[0].pixels + sums[i].sides[1].pixels + sums[i].walks > 0
                         : is_hard(&sums[i], has_margin))
            verdict->lights[verdict->light_count++] = i;
    sconce_print_line(verdict->detail, sizeof verdict->detail,
                      "%zu light%s hard shadows, where the scene asks for soft ones",
                      verdict->light_count, verdict->light_count == 1 ? " casts" : "s cast");
    sconce_name_cause(verdict, WRONG_SOFTNESS, NULL);
    return true;
}

static bool note_hidden_softness(verification *run, const penumbra_sums *sums) {
    const size_t count = run->frame.light_count;
    run->hides_softness = sconce_allocate(count, sizeof *run->hides_softness, run->error);
    for (size_t i = 0; run->hides_softness && !run->verdict->cause && i < count; i++)
        run->hides_softness[i] = sums[i].in_margin.pixels >= LEAST_PIXELS &&
                                 !is_plainly_soft(&sums[i]) && !is_gradual(&sums[i]);
    return run->hides_softness != NULL;
}

bool sconce_check_penumbras(verification *run) {
    const size_t count = run->frame.light_count;
    size_t soft_count = 0;
    for (size_t i = 0; i < count; i++)
        soft_count += has_soft_shadows(&run->prepared, i);
    if (!soft_count || run->wanted.stage == SCONCE_STAGE_DIFFUSE)
        return true;
    survey held = {.soft = &run->driver.exact,
                   .capture = run->tally.capture,
                   .hard_shapes = sconce_allocate_raw(count, sizeof *held.hard_shapes, run->error),
                   .sums = sconce_allocate(count, sizeof *held.sums, run->error)};
    bool done = held.hard_shapes && held.sums &&
                open_hardened(&held.ways[THIS_LIGHT], held.soft, run->error) &&
                open_hardened(&held.ways[EVERY_LIGHT], held.soft, run->error) &&
                open_hardened(&held.unshaded, held.soft, run->error);
    if (done) {
        survey_lights(&held, soft_count);
        done = name_hard_lights(run, held.sums) && note_hidden_softness(run, held.sums);
    }
    free(held.ways[THIS_LIGHT].prepared.lights);
    free(held.ways[EVERY_LIGHT].prepared.lights);
    free(held.unshaded.prepared.lights);
    free(held.hard_shapes);
    free(held.sums);
    return done;
}
