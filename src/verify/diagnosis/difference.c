#include "verify/diagnosis/difference.h"

#include "light/shadow_range.h"
#include "platform/text.h"
#include "verify/diagnosis/shading.h"

#include <string.h>

/* A statement about the wrong pixels must hold for NEARLY_ALL of them. It says nothing if it holds
 * for more than TELLING of the whole capture too. */
static const double NEARLY_ALL = 0.9, TELLING = 0.75;

enum { MOST_SUSPECTS = 16, PROBES = 24 };

static const char IN_SHADOWS[] = "shadows", IN_LIGHT_REACH[] = "lit", IN_THE_DARK[] = "unlit";

/* The samples that are wrong, and those that were taken at random. */
typedef struct survey {
    search *state;
    bool is_wrong[ALL_SAMPLES];
    int32_t wrong, brighter, random;
} survey;

static survey take_survey(search *state) {
    survey taken = {.state = state};
    for (size_t i = 0; i < state->sample_count; i++) {
        const sampled_pixel *at = &state->samples[i];
        const double error = at->outside ? greatest_error(&state->quick, at) : 0;
        taken.is_wrong[i] = error != 0;
        taken.wrong += error != 0;
        taken.brighter += error > 0;
        taken.random += !at->outside;
    }
    return taken;
}

/* Whether being among the marked samples tells the wrong pixels from the rest. */
static bool marks_the_wrong(const survey *taken, const bool *marked) {
    int32_t wrong = 0, random = 0;
    for (size_t i = 0; i < taken->state->sample_count; i++) {
        wrong += marked[i] && taken->is_wrong[i];
        random += marked[i] && !taken->state->samples[i].outside;
    }
    return wrong >= NEARLY_ALL * taken->wrong && random <= TELLING * taken->random;
}

static bool lies_where(const survey *taken, light_relation *relation, bool holds) {
    const search *state = taken->state;
    bool marked[ALL_SAMPLES] = {0};
    for (size_t i = 0; i < state->sample_count; i++)
        marked[i] = holds_for_some_light(&state->quick, relation, &state->samples[i]) == holds;
    return marks_the_wrong(taken, marked);
}

/* A difference that merely lies under a light, as a button does, leaves most of that light right.
 */
static bool is_mostly_wrong(search *state, size_t light) {
    int32_t probed = 0, wrong = 0;
    for (int32_t i = 0; i < PROBES; i++) {
        pixel_place place;
        if (!sconce_pixel_under(state, light, 0.7, &place))
            continue;
        const sampled_pixel at =
            sconce_sample_at(state->request.correct, state->capture, place.x, place.y);
        if (is_in_reach(&state->quick, light, &at)) {
            probed++;
            wrong += fabs(greatest_error(&state->quick, &at)) > 1;
        }
    }
    return 2 * wrong > probed;
}

/* Likewise, one that follows a light's shadows fills most of them, or keeps to their edges. */
static bool follows_shadows(const survey *taken, size_t light) {
    enum { NEAR_EDGE = 4 };
    const sketch *quick = &taken->state->quick;
    const double pixel = 1 / quick->placed.eye.zoom;
    int32_t random = 0, wrong_at_random = 0, wrong = 0, at_edges = 0;
    for (size_t i = 0; i < taken->state->sample_count; i++) {
        const sampled_pixel *at = &taken->state->samples[i];
        if (!is_in_shadow(quick, light, at))
            continue;
        random += !at->outside;
        wrong_at_random += !at->outside && fabs(greatest_error(quick, at)) > 1;
        wrong += taken->is_wrong[i];
        at_edges += taken->is_wrong[i] &&
                    sconce_hidden_around(&quick->placed.edges,
                                         shape_of(&quick->placed.lights[light])->source,
                                         shadow_target_of(quick, at), NEAR_EDGE * pixel, TIE_MARGIN)
                            .low < 1;
    }
    return 2 * wrong_at_random > random || at_edges > TELLING * wrong;
}

/* Marks the samples for which the relation holds, if enough wrong ones among them are new. */
static bool mark_if_needed(const survey *taken, light_relation *relation, size_t light,
                           bool *marked) {
    const search *state = taken->state;
    bool holds[ALL_SAMPLES] = {0};
    int32_t added = 0;
    for (size_t i = 0; i < state->sample_count; i++) {
        holds[i] = relation(&state->quick, light, &state->samples[i]);
        added += holds[i] && taken->is_wrong[i] && !marked[i];
    }
    if (added <= (1 - NEARLY_ALL) / 2 * taken->wrong)
        return false;
    for (size_t i = 0; i < state->sample_count; i++)
        marked[i] |= holds[i];
    return true;
}

static void list_rising(sconce_difference *found, size_t light) {
    size_t at = found->light_count++;
    for (; at > 0 && found->lights[at - 1] > light; at--)
        found->lights[at] = found->lights[at - 1];
    found->lights[at] = light;
}

static void follow_lights(const survey *taken, sconce_difference *found) {
    search *state = taken->state;
    const bool in_shadows = found->place == IN_SHADOWS;
    uint32_t suspects[MOST_SUSPECTS];
    bool marked[ALL_SAMPLES] = {0};
    const size_t count = sconce_suspect_lights(state, &state->base, suspects, MOST_SUSPECTS);
    for (size_t i = 0; i < count && found->light_count < SCONCE_MAX_FOLLOWED; i++)
        if ((in_shadows ? follows_shadows(taken, suspects[i])
                        : is_mostly_wrong(state, suspects[i])) &&
            mark_if_needed(taken, in_shadows ? is_in_shadow : is_in_reach, suspects[i], marked))
            list_rising(found, suspects[i]);
    if (!marks_the_wrong(taken, marked))
        found->light_count = 0;
}

sconce_difference sconce_find_difference(search *state) {
    if (!sconce_suppose(state, &state->base))
        return (sconce_difference){0};
    const survey taken = take_survey(state);
    if (!taken.wrong)
        return (sconce_difference){0};
    const double brighter = (double)taken.brighter / taken.wrong;
    sconce_difference found = {.tone = brighter >= NEARLY_ALL       ? "brighter"
                                       : brighter <= 1 - NEARLY_ALL ? "darker"
                                                                    : "mixed",
                               .place = ANY_PLACE};
    if (state->request.correct->stage == SCONCE_STAGE_DIFFUSE)
        return found;
    found.place = lies_where(&taken, is_in_shadow, true)   ? IN_SHADOWS
                  : lies_where(&taken, is_in_reach, true)  ? IN_LIGHT_REACH
                  : lies_where(&taken, is_in_reach, false) ? IN_THE_DARK
                                                           : ANY_PLACE;
    follow_lights(&taken, &found);
    return found;
}

void sconce_describe_difference(sconce_verdict *verdict) {
    const sconce_difference *found = &verdict->difference;
    const sconce_rect *box = &verdict->outside;
    if (found->tone && strcmp(found->tone, BLANK_TONE) == 0) {
        verdict->fix = "Check that the shaders and the textures loaded, and that the capture was "
                       "taken after the frame was drawn.";
        return;
    }
    const char *tone = !found->tone                         ? "differs"
                       : strcmp(found->tone, "mixed") == 0  ? "is both brighter and darker"
                       : strcmp(found->tone, "darker") == 0 ? "is darker"
                                                            : "is brighter";
    const char *place = found->place == IN_SHADOWS       ? ", in the shadows"
                        : found->place == IN_LIGHT_REACH ? ", where the lights reach"
                        : found->place == IN_THE_DARK    ? ", where no light reaches"
                                                         : "";
    char following[48] = "";
    if (found->light_count)
        sconce_print_line(following, sizeof following, ", and that follows %zu light%s",
                          found->light_count, found->light_count == 1 ? "" : "s");
    sconce_print_line(
        verdict->detail, sizeof verdict->detail,
        "no known mistake, or pair of them, explains the pixels. The capture %s "
        "within the box from (%d, %d) to (%d, %d)%s%s. Its lighting may be outside Sconce's model",
        tone, box->x, box->y, box->x + box->width - 1, box->y + box->height - 1, place, following);
}
