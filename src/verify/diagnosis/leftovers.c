/* Light that earlier frames left in a light buffer. It could lie anywhere, so being too bright is
 * no evidence of it: a leak, a glow or an unlit button is too bright as well. */
#include "verify/diagnosis/guess.h"
#include "verify/diagnosis/shading.h"

/* The share of the error that must be light, or the want of an ambient. */
static const double NEARLY_ALL = 0.95;

/* The share of the samples that must show a sign, among those that could. */
static const double MOST = 0.7;

/* The cosine between two colours that are the same but for rounding and a little other light. */
static const double SAME_HUE = 0.99;

enum { LEAST_WITNESSES = 12, CLEAR_CODES = 8, MOST_STEPS = 256 };

static const sconce_finding UNCLEARED = {
    "uncleared-buffer", NULL,
    "most of what is lit is far too bright, as if light had piled up over many frames"};
static const sconce_finding TRAILS = {
    "trails", NULL,
    "light of the lights' colours lies to one side of them, as if earlier frames' lights remained"};

/* What the capture has over the sketch at one pixel. */
typedef struct excess {
    double light[3];    /* in stored values */
    double amount;      /* their sum */
    double from_lights; /* the same sum of what the scene's lights give */
    bool is_clear;      /* it is large, and every channel can be read */
} excess;

static excess excess_at(const sketch *quick, const sampled_pixel *at) {
    float errors[3];
    light_reading readings[3];
    sconce_sketch_errors(quick, at, errors);
    sconce_read_light(quick, at, readings);
    excess found = {.is_clear = errors[0] + errors[1] + errors[2] > 3 * CLEAR_CODES};
    for (int32_t c = 0; c < 3; c++) {
        found.is_clear &= readings[c].weight > 0 && !readings[c].saturated;
        found.light[c] = readings[c].weight > 0 ? errors[c] / readings[c].weight : 0;
        found.amount += found.light[c];
        found.from_lights += readings[c].light - readings[c].ambient - found.light[c];
    }
    return found;
}

/* At a point of the screen. False if the capture has no pixel for it. */
static bool find_excess_at(const search *state, point lit, excess *found) {
    const sconce_vec2 pixel = sconce_pixel_lit_from(&state->quick, lit);
    if (!(pixel.x >= 0 && pixel.y >= 0 && pixel.x < (float)state->capture->width &&
          pixel.y < (float)state->capture->height))
        return false;
    const sampled_pixel at = sconce_sample_at(state->request.correct, state->capture,
                                              (int32_t)pixel.x, (int32_t)pixel.y);
    *found = excess_at(&state->quick, &at);
    return !sconce_is_ignored(state->request.correct, at.x, at.y);
}

static bool has_hue_of(const excess *found, const prepared_light *light) {
    double both = 0, own = 0, other = 0;
    for (int32_t c = 0; c < 3; c++) {
        both += found->light[c] * light->color[c];
        own += found->light[c] * found->light[c];
        other += light->color[c] * light->color[c];
    }
    return both > SAME_HUE * sqrt(own * other);
}

/* The nearest lamp of that colour, if it is within twice its radius; or NULL. */
static const prepared_light *lamp_that_left(const search *state, const excess *found, point lit) {
    const prepared_light *nearest = NULL, *lights = state->quick.placed.lights;
    double least = 2;
    for (const prepared_light *light = lights; light < lights + state->frame->light_count;
         light++) {
        const point from = difference(lit, light->centre);
        if (!is_placed_sun(light) && hypot(from.x, from.y) < least * light->radius &&
            has_hue_of(found, light)) {
            nearest = light;
            least = hypot(from.x, from.y) / light->radius;
        }
    }
    return nearest;
}

/* A light dies away, where a sprite or a shadow ends in a step. This walks away from the lamp. */
static bool dies_away(const search *state, const prepared_light *lamp, point from, double amount) {
    const point ray = difference(from, lamp->centre);
    const double step = 1 / greater(hypot(ray.x, ray.y), 1);
    double last = amount;
    excess next;
    for (int32_t i = 1; i < MOST_STEPS && last > amount / 4 &&
                        find_excess_at(state, moved_along(from, ray, i * step), &next);
         i++) {
        if (last - next.amount > amount / 2)
            return false;
        last = next.amount;
    }
    return true;
}

/* A trail has its lamp's colour, and lies on one side of it. A glow, or a wrong curve, lies on all
 * sides. Only samples that have more of the excess than of the scene's own light can tell. */
static bool looks_like_trails(const search *state) {
    int32_t telling = 0, witnesses = 0;
    for (const sampled_pixel *at = state->samples; at < state->samples + state->sample_count;
         at++) {
        const excess here = excess_at(&state->quick, at);
        if (!here.is_clear || here.amount < here.from_lights)
            continue;
        const point lit = sconce_lit_point(&state->quick, at);
        const prepared_light *lamp = lamp_that_left(state, &here, lit);
        excess opposite = {0};
        if (lamp &&
            !find_excess_at(state, moved_along(lit, difference(lamp->centre, lit), 2), &opposite))
            continue;
        telling++;
        witnesses += lamp && !holds_for_some_light(&state->quick, is_in_shadow, at) &&
                     (opposite.amount < here.amount / 2 || !has_hue_of(&opposite, lamp)) &&
                     dies_away(state, lamp, lit, here.amount);
    }
    return witnesses >= greater(MOST * telling, LEAST_WITNESSES);
}

static bool has_light_buffer(const search *state) {
    return !is_forward_profile(state->request.demanded) &&
           state->frame->light_buffer.format != SCONCE_FORMAT_IDEAL &&
           state->request.correct->stage != SCONCE_STAGE_DIFFUSE;
}

/* A buffer that is never cleared lacks the ambient too. */
guess sconce_guess_leftover_light(search *state) {
    if (!has_light_buffer(state) || lights_may_darken(state->request.correct->lights->prepared) ||
        !sconce_suppose(state, &state->base))
        return (guess){0};
    const sketch *quick = &state->quick;
    double too_bright = 0, for_want_of_ambient = 0, all = TIE_MARGIN, lit = 0, piled_up = 0;
    int32_t darker = 0;
    for (const sampled_pixel *at = state->samples; at < state->samples + state->sample_count;
         at++) {
        float errors[3];
        light_reading readings[3];
        sconce_sketch_errors(quick, at, errors);
        sconce_read_light(quick, at, readings);
        for (int32_t c = 0; c < 3; c++) {
            const double error = fabsf(errors[c]) > 1 ? errors[c] : 0;
            const double ambient = readings[c].weight * readings[c].ambient;
            const double from_lights = (double)at->seen[c] - errors[c] - ambient;
            all += fabs(error);
            too_bright += readings[c].weight > 0 ? greater(error, 0) : 0;
            for_want_of_ambient += clamp(-error, 0, ambient);
            darker += error < -ambient - 2;
            /* The samples that are outside would speak for any small bright thing, and dim ones for
             * any haze. */
            const double weight = at->outside ? 0 : greater(from_lights - 2, 0);
            lit += weight;
            piled_up += readings[c].saturated || error > from_lights ? weight : 0;
        }
    }
    const double share = (too_bright + for_want_of_ambient) / all;
    if (share < NEARLY_ALL || too_bright < all / 2 || darker > ALL_SAMPLES / 16)
        return (guess){0};
    if (piled_up >= greater(MOST * lit, LEAST_WITNESSES * CLEAR_CODES))
        return (guess){UNCLEARED, share};
    return looks_like_trails(state) ? (guess){TRAILS, share} : (guess){0};
}
