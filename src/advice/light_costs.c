/* Lists a frame's lights by what they cost. */
#include "advice/light_effect.h"
#include "advice/light_quad.h"
#include "core/error.h"
#include "core/layers.h"
#include "core/memory.h"
#include "core/progress.h"
#include "light/factors/table.h"

/* What a pixel of a light with shadows costs, and an edge in its reach, where a pixel of a light
 * without them costs 1. docs/reference/light-costs.md says how they were measured. */
static const double SHADOWED_PIXEL_COST = 1.5, EDGE_COST = 100;

enum { CROWDED_PERCENT = 80 };

/* The work of preparing one point of an occluder again, in pixels. */
enum { POINT_WORK = 32 };

typedef struct survey {
    sconce_light_costs result;
    sconce_light_cost *lights;
    int32_t *overdraw;
    sconce_capped_item *crowded;
} survey;

static bool is_same_vector(sconce_vec2 a, sconce_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static bool is_placed_alike(const sconce_light *a, const sconce_light *b) {
    return is_same_vector(a->position, b->position) && is_same_vector(a->offset, b->offset) &&
           is_same_vector(a->direction, b->direction) && is_same_vector(a->stretch, b->stretch) &&
           is_same_vector(a->matrix.x_axis, b->matrix.x_axis) &&
           is_same_vector(a->matrix.y_axis, b->matrix.y_axis) && a->radius == b->radius &&
           a->rotation == b->rotation && a->image == b->image;
}

/* Where an engine draws one light differently on different layers, its exporter writes a light for
 * each way, and names the later ones "NAME on LAYER". */
static size_t count_parts(const sconce_frame *frame, size_t first) {
    const sconce_light *light = &frame->lights[first];
    const size_t length = light->name ? strlen(light->name) : 0;
    size_t count = 1;
    for (; light->name && first + count < frame->light_count && count < SCONCE_MAX_LAYERS;
         count++) {
        const char *name = light[count].name;
        if (!name || strncmp(name, light->name, length) != 0 ||
            strncmp(name + length, " on ", strlen(" on ")) != 0 ||
            !is_placed_alike(light, &light[count]))
            break;
    }
    return count;
}

static void measure_quads(const prepared_frame *prepared, survey *made) {
    const sconce_frame *frame = prepared->frame;
    sconce_light_costs *result = &made->result;
    for (size_t i = 0; i < frame->light_count;) {
        sconce_light_cost *cost = &made->lights[result->light_count++];
        *cost = (sconce_light_cost){i, .parts = count_parts(frame, i)};
        sconce_measure_quad(prepared, cost, made->overdraw);
        result->mean_overdraw += (double)cost->covered / (frame->width * frame->height);
        i += cost->parts;
    }
    for (int32_t i = 0; i < frame->width * frame->height; i++) {
        result->most_overdraw = greater_int(result->most_overdraw, made->overdraw[i]);
        made->overdraw[i + 1] += made->overdraw[i];
    }
}

/* A pixel under n lights is drawn twice for each of them, with all n. */
static bool check_work(const game_frame *whole, const survey *made, sconce_error *error) {
    const sconce_frame *frame = &whole->frame;
    double for_each = (double)frame->light_count, work = 0;
    for (size_t i = 0; i < frame->occluder_count; i++)
        for_each += POINT_WORK * greater((double)frame->occluders[i].point_count, 4);
    for (size_t i = 0; i < made->result.light_count; i++)
        work += made->lights[i].covered > 0 ? for_each : 0;
    for (int32_t i = 0; i < frame->width * frame->height; i++)
        work += 2.0 * made->overdraw[i] * made->overdraw[i];
    return whole->options.unlimited_work || work <= (double)SCONCE_MAX_WORK ||
           FAIL(error, SCONCE_ERROR_LIMIT,
                "drawing the frame without each light in turn is the work of %.3g pixels, and the "
                "limit is %.3g; --unlimited-work lifts it",
                work, (double)SCONCE_MAX_WORK);
}

typedef struct effect_search {
    const game_frame *whole;
    const prepared_frame *prepared;
    sconce_light_cost *lights;
    sconce_error *error;
    bool has_failed;
} effect_search;

static void find_effect(void *context, size_t index, int32_t worker) {
    (void)worker;
    effect_search *search = context;
    search->has_failed =
        search->has_failed ||
        !sconce_find_effect(search->whole, search->prepared, &search->lights[index], search->error);
}

/* The lights take turns, and each is drawn on all the threads. */
static bool find_effects(const game_frame *whole, const prepared_frame *prepared, survey *made,
                         sconce_error *error) {
    effect_search search = {whole, prepared, made->lights, error, false};
    sconce_options in_turn = whole->options;
    in_turn.threads = 1;
    const watched_loop loop = {"trying the lights", made->result.light_count, find_effect, &search};
    return sconce_run_watched(loop, &in_turn, error) && !search.has_failed;
}

static bool mixes(const prepared_frame *prepared, const sconce_light_cost *cost) {
    return has_weight(&prepared->lights[cost->light]);
}

/* Many lights share a picture, which is then read only once. */
static sconce_rect used_part(const prepared_frame *prepared, const sconce_light_cost *first,
                             const sconce_light_cost *cost) {
    const light_shape *shape = shape_of(&prepared->lights[cost->light]);
    for (const sconce_light_cost *other = first; other < cost; other++) {
        const light_shape *its = shape_of(&prepared->lights[other->light]);
        if (its->picture.pixels == shape->picture.pixels &&
            other->picture.width == cost->picture.width &&
            other->picture.height == cost->picture.height &&
            its->premultiplied == shape->premultiplied &&
            mixes(prepared, other) == mixes(prepared, cost))
            return other->used;
    }
    return sconce_used_part(shape, mixes(prepared, cost));
}

static void examine_pictures(const prepared_frame *prepared, survey *made) {
    for (size_t i = 0; i < made->result.light_count; i++) {
        sconce_light_cost *cost = &made->lights[i];
        const sconce_image *picture = &shape_of(&prepared->lights[cost->light])->picture;
        if (!picture->pixels || cost->covered == 0)
            continue;
        cost->picture = (sconce_size){picture->width, picture->height};
        cost->used = used_part(prepared, made->lights, cost);
        cost->is_mostly_empty = cost->changed > 0 && 2 * cost->used.width * cost->used.height <=
                                                         picture->width * picture->height;
    }
}

/* Phaser has no quads, and works every light in view out at every pixel. */
static double estimated_cost(const sconce_light_cost *cost, sconce_engine engine) {
    if (cost->covered == 0 || engine == SCONCE_ENGINE_PHASER)
        return cost->covered > 0;
    return (double)cost->covered * (cost->casts_shadows ? SHADOWED_PIXEL_COST : 1) +
           (double)cost->edges * EDGE_COST;
}

static int dearest_first(const void *first, const void *second) {
    const sconce_light_cost *a = first, *b = second;
    if (a->cost_percent != b->cost_percent)
        return a->cost_percent > b->cost_percent ? -1 : 1;
    return (a->light > b->light) - (a->light < b->light);
}

static void rank_lights(sconce_engine engine, survey *made) {
    double total = 0;
    for (size_t i = 0; i < made->result.light_count; i++)
        total += estimated_cost(&made->lights[i], engine);
    for (size_t i = 0; i < made->result.light_count; i++)
        made->lights[i].cost_percent =
            100 * estimated_cost(&made->lights[i], engine) / greater(total, 1);
    qsort(made->lights, made->result.light_count, sizeof *made->lights, dearest_first);
}

static int fullest_first(const void *first, const void *second) {
    const sconce_capped_item *a = first, *b = second;
    return a->lights != b->lights ? (a->lights > b->lights ? -1 : 1) : strcmp(a->name, b->name);
}

static void list_crowded_items(const sconce_game *game, survey *made) {
    for (size_t i = 0; game->light_cap > 0 && i < game->item_count; i++)
        if (game->items[i].name &&
            100 * (int64_t)game->items[i].lights >= CROWDED_PERCENT * (int64_t)game->light_cap)
            made->crowded[made->result.crowded_count++] = game->items[i];
    qsort(made->crowded, made->result.crowded_count, sizeof *made->crowded, fullest_first);
}

static bool fill_survey(const game_frame *whole, const prepared_frame *prepared, survey *made,
                        sconce_error *error) {
    const size_t pixels = (size_t)box_area(frame_box(&whole->frame));
    made->result.lights = made->lights =
        sconce_allocate(whole->frame.light_count, sizeof *made->lights, error);
    made->result.overdraw = made->overdraw =
        sconce_allocate(pixels + 1, sizeof *made->overdraw, error);
    made->result.crowded = made->crowded =
        sconce_allocate(whole->game.item_count, sizeof *made->crowded, error);
    if (!made->lights || !made->overdraw || !made->crowded)
        return false;
    measure_quads(prepared, made);
    if (!check_work(whole, made, error) || !find_effects(whole, prepared, made, error))
        return false;
    examine_pictures(prepared, made);
    rank_lights(whole->game.engine, made);
    list_crowded_items(&whole->game, made);
    return true;
}

sconce_light_costs *sconce_light_costs_measure(const sconce_frame *frame,
                                               const sconce_options *options,
                                               const sconce_game *game, sconce_error *error) {
    game_frame whole;
    prepared_frame prepared = {0};
    survey *made = NULL;
    if (sconce_game_frame_create(frame, options, game, &whole, error)) {
        /* A part of a smaller or a dithered buffer could not be drawn by itself. */
        whole.frame.light_buffer.size = (sconce_size){0};
        whole.frame.light_buffer.dither = false;
        if (sconce_prepare(&whole.frame, options, &prepared, error))
            made = sconce_allocate(1, sizeof *made, error);
    }
    if (made && !fill_survey(&whole, &prepared, made, error)) {
        sconce_light_costs_free(&made->result);
        made = NULL;
    }
    sconce_prepared_free(&prepared);
    sconce_game_frame_free(&whole);
    return made ? &made->result : NULL;
}

void sconce_light_costs_free(sconce_light_costs *costs) {
    survey *made = (survey *)costs;
    if (!made)
        return;
    free(made->lights);
    free(made->overdraw);
    free(made->crowded);
    free(made);
}

const char *sconce_light_effect_name(sconce_light_effect effect) {
    static const char *const names[] = {"shows",    "unknown",  "off",     "out-of-view",
                                        "no-layer", "shadowed", "drowned", "faint"};
    return (size_t)effect < COUNT_OF(names) ? names[effect] : NULL;
}
