/* Shadows that are in the right places, with the wrong edges: too soft, or leaking. Every engine
 * makes those in its own way, so neither has an exact picture. Each is named by ranges that leave
 * the edges in doubt, and by evidence that the doubt is needed. */
#include "core/memory.h"
#include "light/shadow_range.h"
#include "verify/diagnosis/causes/causes.h"
#include "verify/diagnosis/causes/polar_map.h"
#include "verify/diagnosis/proof.h"
#include "verify/diagnosis/shading.h"

#include <string.h>

/* No edge is sought further to the side than this share of the distance from its light. */
static const double WIDEST_SLANT = 0.5;

/* The share of the error that may lie further than that from any shadow, as rounding does. */
static const double STRAY_ERROR = 0.02;

/* A fitted penumbra must leave no more than this share of the loss. */
static const double EVIDENT = 0.4;

/* The samples do not hold the furthest that an edge is off, so the proof allows this much more. */
static const double HEADROOM = 0.5;

static bool is_near_shadow(const sketch *quick, size_t index, const sampled_pixel *at) {
    const light_shape *shape = shape_of(&quick->placed.lights[index]);
    if (shape->shadow == 0 || !is_in_reach(quick, index, at))
        return false;
    shadow_source widest = hard_source(shape->source);
    widest.spread = WIDEST_SLANT;
    const double pixel = 1 / quick->placed.eye.zoom;
    return sconce_hidden_around(&quick->placed.edges, widest, shadow_target_of(quick, at),
                                4 * pixel, pixel)
               .high > 0;
}

/* A capture that fits as it stands has penumbras of its own, which are no mistake. */
static bool may_be_the_shadows(search *state) {
    if (!has_shadows(state) || state->request.fitted || !sconce_suppose(state, &state->base))
        return false;
    double errors[ALL_SAMPLES] = {0}, all = 0, elsewhere = 0;
    for (size_t i = 0; i < state->sample_count; i++)
        if (state->samples[i].outside)
            all += errors[i] = greater(
                fabs(greatest_error(&state->quick, &state->samples[i])) - ROUNDING_CODES, 0);
    for (size_t i = 0; i < state->sample_count && elsewhere <= STRAY_ERROR * all; i++)
        if (errors[i] > 0 &&
            !holds_for_some_light(&state->quick, is_near_shadow, &state->samples[i]))
            elsewhere += errors[i];
    return all > 0 && elsewhere <= STRAY_ERROR * all;
}

/* The pipeline may lack some of the driver's errors, so a small miss is let pass. */
static bool is_missed(const search *state, const pipeline *gpu, int32_t x, int32_t y) {
    return sconce_fit_pixel(gpu, state->capture, x, y).miss > ROUNDING_CODES;
}

/* By how many codes one pipeline's range is wider than the other's, in the channel of most. */
static double added_doubt(const pipeline *doubting, const pipeline *sound, int32_t x, int32_t y) {
    interval wide[3], narrow[3];
    sconce_pixel_range_at(doubting, x, y, wide);
    sconce_pixel_range_at(sound, x, y, narrow);
    double more = 0;
    for (int32_t c = 0; c < 3; c++)
        more = greater(more, wide[c].high - narrow[c].high + narrow[c].low - wide[c].low);
    return more;
}

/* --- Penumbras that are too wide --- */

enum { SCALED, SOURCE_RADIUS, SHADOW_BLUR };

/* Of the lights that the mistake names, or of all if it names none. */
static void soften(draft *wrong, const mistake *made) {
    const float value = (float)made->values[0];
    for (size_t i = 0; i < wrong->frame.light_count; i++) {
        sconce_light *light = &wrong->lights[i];
        if (!casts_shadows(light) || (made->lights && !made->lights[i]))
            continue;
        const float radius = light->source_radius, blur = light->shadow_blur;
        light->source_radius = made->variant == SCALED          ? value * radius
                               : made->variant == SOURCE_RADIUS ? value
                                                                : radius;
        light->shadow_blur = made->variant == SCALED        ? value * blur
                             : made->variant == SHADOW_BLUR ? value
                                                            : blur;
        wrong->impossible |=
            light->source_radius < radius || light->shadow_blur < blur || light->shadow_blur > 90;
    }
    wrong->doubt.widening = HEADROOM;
    wrong->shadow_margin = 1;
}

static bool is_given_soft(const sconce_light *light) {
    return casts_shadows(light) && (light->source_radius > 0 || light->shadow_blur > 0);
}

/* Returns the share of the base's loss that the best width leaves. */
static double fit_width(search *state, mistake *made) {
    made->values[0] = 1;
    sconce_scan_factor(state, made, 1, made->variant == SOURCE_RADIUS ? 128 : 64);
    hypothesis trial = sconce_base_with(state, made);
    /* The 64 rays make a penumbra a staircase, which has no slopes. */
    sconce_descend_from(state, made, QUICK_SAMPLES, 16);
    *last_part(&trial) = *made;
    return loss_of(state, &trial, QUICK_SAMPLES) / (state->base_loss + TIE_MARGIN);
}

static void wrong_softness(search *state) {
    enum { MOST_SUSPECTS = 8 };
    static const char *const WORDS[] = {
        [SCALED] = "are {} times as wide as the scene's",
        [SOURCE_RADIUS] = "are too wide, as with a source_radius of {}",
        [SHADOW_BLUR] = "are too wide, as with a shadow_blur of {} degrees"};
    if (state->dark_share < 0.05 || state->dark_share > 0.95 || !may_be_the_shadows(state))
        return;
    for (int32_t how = any_light(state, is_given_soft) ? SCALED : SOURCE_RADIUS; how <= SHADOW_BLUR;
         how++) {
        mistake all = with_factor(soften, how);
        const double left = fit_width(state, &all);
        if (left < EVIDENT)
            sconce_propose(state, all, "the penumbras %s", WORDS[how]);
        if (left < 10 * NEARLY_NOTHING)
            return;
        uint32_t suspects[MOST_SUSPECTS];
        bool *chosen = left < 0.9 ? new_light_set(state) : NULL;
        mistake some = all;
        some.lights = chosen;
        const index_list list = {
            suspects,
            chosen ? sconce_suspect_lights(state, &state->base, suspects, MOST_SUSPECTS) : 0};
        if (list.count && sconce_choose_members(state, &some, chosen, list) &&
            fit_width(state, &some) < lesser(EVIDENT, left / 2))
            sconce_propose(state, some, "some lights' penumbras %s", WORDS[how]);
    }
}

/* --- Shadows that are blurred on screen --- */

/* A blur is wrong on both sides of an edge, so at this share of the pixels that are near one. An
 * edge that is moved or ragged is wrong on one side at a time. */
static const double BOTH_SIDES = 0.8;

/* No blur takes a pixel further than this share of the way to the edge's other side, but for a few
 * in corners. */
static const double HALF_WAY = 0.65;

static void widen_margin(draft *wrong, const mistake *made) {
    wrong->shadow_margin = made->values[0];
}

/* How far past the user's margin the samples are wrong, in pixels; 0 if that is too far. */
static double reach_of_blur(const search *state, pipeline wide) {
    const double given = wide.allowed.shadow_margin;
    const double most = greater_int(state->frame->width, state->frame->height) / 8.0;
    double reach = 0.5;
    wide.allowed.shadow_margin = given + reach;
    for (const sampled_pixel *at = state->samples; at < state->samples + state->sample_count; at++)
        while (at->outside && is_missed(state, &wide, at->x, at->y)) {
            if ((reach *= 1.2) > most)
                return 0;
            wide.allowed.shadow_margin = given + reach;
        }
    return reach;
}

static bool is_blurred(search *state, const pipeline *sound, double reach) {
    enum { CLEAR_CODES = 24, LEAST_PIXELS = 24 };
    pipeline near = *sound;
    near.allowed.shadow_margin += reach / 3;
    int32_t count = 0, partial = 0, brighter = 0;
    for (const pixel_place *place = state->pool; place < state->pool + state->pool_count; place++) {
        sampled_pixel at;
        if (!sample_near(state, *place, place->outside ? (int32_t)ceil(reach) : 0, &at))
            continue;
        const double doubt = added_doubt(&near, sound, at.x, at.y);
        if (doubt < CLEAR_CODES)
            continue;
        const double miss = sconce_fit_pixel(sound, state->capture, at.x, at.y).miss;
        const bool is_partial = miss > 0 && miss < HALF_WAY * doubt;
        count++;
        partial += is_partial;
        brighter += is_partial && greatest_error(&state->quick, &at) > 0;
    }
    return partial >= greater(BOTH_SIDES * count, LEAST_PIXELS) &&
           5 * lesser_int(brighter, partial - brighter) > partial;
}

/* The blur's reach, or 0 if the shadows show none. The sketch must be the base's. */
static double find_blur(search *state) {
    pipeline sound = *state->request.correct;
    sound.terms = *sconce_terms_of(is_forward_profile(state->request.demanded)
                                       ? SCONCE_PROFILE_FORWARD
                                       : SCONCE_PROFILE_ROUND_BATCHES);
    const double reach = reach_of_blur(state, sound);
    return reach > size_of(prepared_of(state)->light_pixel) && is_blurred(state, &sound, reach)
               ? reach
               : 0;
}

static void blurred_shadows(search *state) {
    const double reach = may_be_the_shadows(state) ? find_blur(state) : 0;
    const double given = state->request.correct->allowed.shadow_margin;
    if (reach > 0)
        sconce_propose(
            state,
            (mistake){widen_margin, .values = {(reach + given) * (1 + HEADROOM) + 1 - given}},
            "the shadows are blurred, to about %.0f pixels from their edges", reach + given);
}

/* --- Leaks --- */

/* In pixels: where the ladder of depths starts, and how far any shadow map may move an edge. */
static const double LEAST_DEPTH = 1, MAP_MARGIN = 0.5;

/* A bias or a coarse map errs along every edge, so at least this share of the pixels that are in
 * doubt must be wrong. One misplaced occluder, or a bright sprite, gives less. */
static const double WIDESPREAD = 0.12;

enum { DEPTH, SLANT };

static void let_light_in(draft *wrong, const mistake *made) {
    wrong->doubt =
        (shadow_doubt){made->values[DEPTH] / wrong->frame.camera.zoom, made->values[SLANT], 0};
    wrong->shadow_margin = MAP_MARGIN;
}

/* The next three work on a pipeline with a leak, whose lights read the doubt that they are given.
 */

/* Any small mistake that moves the edges a little stays within the margin. */
static bool is_past_margin(const search *state, const pipeline *leaky, shadow_doubt *doubt) {
    int32_t outside = 0, past = 0;
    *doubt = (shadow_doubt){0};
    for (const sampled_pixel *at = state->samples; at < state->samples + state->sample_count;
         at++) {
        outside += at->outside;
        past += at->outside && is_missed(state, leaky, at->x, at->y);
    }
    return 5 * past > outside;
}

/* Raises the doubt's depth until every sample fits. False if that takes too much. */
static bool deepen_to_fit(const search *state, const pipeline *leaky, shadow_doubt *doubt) {
    const double zoom = leaky->lights->prepared->eye.zoom;
    const double most = greater_int(state->frame->width, state->frame->height) / 6.0 / zoom;
    doubt->depth = LEAST_DEPTH / zoom;
    for (const sampled_pixel *at = state->samples; at < state->samples + state->sample_count; at++)
        while (at->outside && is_missed(state, leaky, at->x, at->y))
            if ((doubt->depth *= 1.2) > most)
                return false;
    return true;
}

static bool is_widespread(const search *state, const pipeline *leaky) {
    const pipeline sound = pipeline_with(state->request.correct, leaky->terms);
    int32_t in_doubt = 0, wrong = 0;
    for (const pixel_place *at = state->pool; at < state->pool + state->pool_count; at++) {
        if (at->outside) /* it was not taken at random */
            continue;
        if (added_doubt(leaky, &sound, at->x, at->y) > 2 * ROUNDING_CODES) {
            in_doubt++;
            wrong += is_missed(state, &sound, at->x, at->y);
        }
    }
    return wrong >= WIDESPREAD * in_doubt;
}

/* Edges that may slant would also hold shadows that are moved or soft. */
static bool are_edges_explained(const search *state) {
    for (const candidate *rival = state->candidates;
         rival < state->candidates + state->candidate_count; rival++) {
        const char *name = rival->supposed.parts[0].cause->name;
        if (rival->supposed.parts[0].edit == widen_margin ||
            (rival->loss < EVIDENT / 3 * state->base_loss &&
             (strcmp(name, SHADOW_OFFSET) == 0 || strcmp(name, WRONG_SOFTNESS) == 0)))
            return true;
    }
    return false;
}

static void propose_leak(search *state, shadow_doubt needed) {
    const double depth = needed.depth * state->frame->camera.zoom;
    const mistake made = {let_light_in, .values = {depth * (1 + HEADROOM) + LEAST_DEPTH,
                                                   needed.slant * (1 + HEADROOM)}};
    if (needed.slant > 0)
        sconce_propose(state, made,
                       "the shadows' edges are ragged by about %.1f degrees, as in a coarse shadow "
                       "map, and let light into the occluders",
                       needed.slant * 180 / M_PI);
    else
        sconce_propose(state, made, "light gets up to about %.0f pixels past the occluders' edges",
                       depth);
}

static bool propose_polar_map(search *state) {
    polar_map map;
    if (!sconce_find_polar_map(state, &map))
        return false;
    const mistake made = {
        let_light_in, .values = {map.bias + LEAST_DEPTH, tan(M_PI / map.angles) * (1 + HEADROOM)}};
    sconce_propose(state, made,
                   "the shadows' edges are ragged, as in a shadow map of %d angles, and let light "
                   "into the occluders",
                   map.angles);
    return true;
}

static void shadow_leak(search *state) {
    static const double SLANTS[] = {0,     0.003, 0.006, 0.009, 0.0125, 0.018,
                                    0.025, 0.035, 0.05,  0.07,  0.1};
    if (!may_be_the_shadows(state) || propose_polar_map(state) ||
        (state->dark_share > 0.75 && !lights_may_darken(prepared_of(state))))
        return;
    const hypothesis supposed =
        sconce_base_with(state, &(mistake){let_light_in, .values = {LEAST_DEPTH}});
    const size_t tries = are_edges_explained(state) ? 1 : COUNT_OF(SLANTS);
    wrong_pipeline built;
    shadow_doubt *doubt = &state->proved.doubt;
    bool fits = false;
    if (sconce_build_pipeline(state, &supposed, POOL_SIZE, &built)) {
        built.gpu.terms.rounding = ROUND_ANYWHERE; /* the proof finds the driver's own way */
        const bool is_large = is_past_margin(state, &built.gpu, doubt);
        for (size_t i = 0; is_large && i < tries && !fits; i++) {
            doubt->slant = SLANTS[i];
            fits = deepen_to_fit(state, &built.gpu, doubt) && is_widespread(state, &built.gpu);
        }
    }
    sconce_wrong_pipeline_free(&built);
    if (fits)
        propose_leak(state, *doubt);
}

const cause sconce_shadow_edge_causes[] = {
    {WRONG_SOFTNESS, LIT, wrong_softness},
    {WRONG_SOFTNESS, LIT | HAS_NO_PICTURE, blurred_shadows},
    {"shadow-leak", LIT | HAS_NO_PICTURE, shadow_leak},
    {0},
};
