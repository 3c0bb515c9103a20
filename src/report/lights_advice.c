/* What to do about lights that cost more than they give, in the words of the frame's engine. */
#include "report/lights.h"
#include "report/page.h"

#include <string.h>

/* More lights than this with the same fault are counted, and not named. */
enum { MOST_NAMED = 5 };

static const struct engine_words {
    const char *switch_off, *no_shadows, *after_cropping, *make_room;
} WORDS[] = {
    [SCONCE_ENGINE_NONE] = {"Leave out what is not needed", "Set \"shadow\" to 0",
                            "shrink and move the light to match", "Use fewer lights there"},
    [SCONCE_ENGINE_GODOT4] = {"Set enabled to false where that lasts",
                              "Set shadow_enabled to false",
                              "use offset to keep the light in place",
                              "Split the item, lower a TileMapLayer's rendering_quadrant_size, or "
                              "keep lights off it with range_item_cull_mask"},
    [SCONCE_ENGINE_GODOT3] = {"Set enabled to false where that lasts",
                              "Set shadow_enabled to false",
                              "use offset to keep the light in place", "Use fewer lights there"},
    [SCONCE_ENGINE_LOVE] = {"Skip the draw where that lasts", "Skip the stencil",
                            "move the origin of its draw to match", "Use fewer lights there"},
    [SCONCE_ENGINE_PHASER] = {"Call setVisible(false) where that lasts", "Switch shadows off",
                              "move the light to match",
                              "Raise render.maxLights in the game's config, or use fewer lights"},
    [SCONCE_ENGINE_PIXI] = {"Set visible to false where that lasts", "Switch shadows off",
                            "move its anchor to match", "Use fewer lights there"}};

typedef bool light_test(const sconce_light_cost *cost, const sconce_light_cost *like);

/* The lights that pass a test, from `first` on, which is one of them. */
static json_t *names_of(const lights_report *report, const sconce_light_cost *first,
                        light_test *passes) {
    const sconce_light_cost *end = report->costs->lights + report->costs->light_count;
    json_t *names = report_light_name(report->frame, first->light);
    size_t count = 1;
    for (const sconce_light_cost *cost = first + 1; cost < end; cost++)
        if (passes(cost, first) && ++count <= MOST_NAMED)
            names = report_joined(names, ", ", report_light_name(report->frame, cost->light));
    return count > MOST_NAMED
               ? report_joined(names, " ", json_sprintf("and %zu more", count - MOST_NAMED))
               : names;
}

/* Whether the light passes the test, and is not named with an earlier one. */
static bool opens_group(const lights_report *report, const sconce_light_cost *cost,
                        light_test *passes) {
    if (!passes(cost, cost))
        return false;
    for (const sconce_light_cost *earlier = cost; earlier-- > report->costs->lights;)
        if (passes(earlier, cost))
            return false;
    return true;
}

static bool is_idle_alike(const sconce_light_cost *cost, const sconce_light_cost *like) {
    return cost->effect > SCONCE_LIGHT_UNKNOWN && cost->effect == like->effect;
}

static bool is_empty_alike(const sconce_light_cost *cost, const sconce_light_cost *like) {
    return cost->is_mostly_empty && cost->picture.width == like->picture.width &&
           cost->picture.height == like->picture.height &&
           memcmp(&cost->used, &like->used, sizeof cost->used) == 0;
}

static bool has_idle_shadows(const sconce_light_cost *cost, const sconce_light_cost *like) {
    (void)like;
    return cost->changed > 0 && cost->casts_shadows && cost->edges == 0;
}

static json_t *idle_words(const struct engine_words *words, sconce_light_effect effect) {
    static const char *const reasons[] = {
        [SCONCE_LIGHT_OFF] = "of no size",
        [SCONCE_LIGHT_OUT_OF_VIEW] = "out of view",
        [SCONCE_LIGHT_NO_LAYER] = "reaching nothing that is drawn",
        [SCONCE_LIGHT_SHADOWED] = "wholly in shadow",
        [SCONCE_LIGHT_DROWNED] =
            "drowned by the ambient and the other lights; removing one may let another show",
        [SCONCE_LIGHT_FAINT] = "too faint, or on nothing that takes light"};
    return json_sprintf("no effect in this frame (%s). %s.", reasons[effect], words->switch_off);
}

static json_t *empty_words(const struct engine_words *words, const sconce_light_cost *cost) {
    const sconce_rect used = cost->used;
    const sconce_size size = cost->picture;
    return json_sprintf(
        "the %dx%d picture is mostly empty. Crop it to the %dx%d at (%d, %d), which "
        "is %.0f%% of the quad, and %s.",
        size.width, size.height, used.width, used.height, used.x, used.y,
        100.0 * used.width * used.height / (size.width * size.height), words->after_cropping);
}

/* The fullest items first, and what to do once for all of them. */
static json_t *cap_words(const struct engine_words *words, const sconce_light_costs *costs,
                         int32_t cap) {
    json_t *text = json_sprintf("The engine drops any lights past %d, and there are", cap);
    for (size_t i = 0; i < costs->crowded_count && i < MOST_NAMED; i++) {
        text = report_joined(text, i ? ", " : " ", json_sprintf("%d on", costs->crowded[i].lights));
        text = report_joined(text, " ", report_text(costs->crowded[i].name));
    }
    if (costs->crowded_count > MOST_NAMED)
        text = report_joined(
            text, " ", json_sprintf("(--json lists %zu more)", costs->crowded_count - MOST_NAMED));
    return report_joined(text, ". ", json_sprintf("%s.", words->make_room));
}

static json_t *with_group(json_t *advice, json_t *names, json_t *words) {
    return report_append(advice, report_joined(names, ": ", words));
}

json_t *report_lights_advice(const lights_report *report) {
    const sconce_light_costs *costs = report->costs;
    const struct engine_words *words = &WORDS[report->game.engine];
    json_t *advice = json_array();
    if (costs->crowded_count > 0)
        advice = report_append(advice, cap_words(words, costs, report->game.light_cap));
    for (size_t i = 0; i < costs->light_count; i++) {
        const sconce_light_cost *cost = &costs->lights[i];
        if (opens_group(report, cost, is_idle_alike))
            advice = with_group(advice, names_of(report, cost, is_idle_alike),
                                idle_words(words, cost->effect));
        if (opens_group(report, cost, is_empty_alike))
            advice = with_group(advice, names_of(report, cost, is_empty_alike),
                                empty_words(words, cost));
        if (opens_group(report, cost, has_idle_shadows))
            advice = with_group(advice, names_of(report, cost, has_idle_shadows),
                                json_sprintf("shadows are on, but no occluder is in reach. %s, if "
                                             "none ever comes near.",
                                             words->no_shadows));
    }
    if (report->game.engine == SCONCE_ENGINE_PHASER)
        advice = report_append(advice, json_string("Phaser works out every light in view at every "
                                                   "lit pixel, so their number counts, and not "
                                                   "their size."));
    return advice;
}
