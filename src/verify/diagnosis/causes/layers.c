/* Which layers each light reaches. */
#include "verify/diagnosis/causes/causes.h"

#include <string.h>

enum { MOST_SUSPECTS = 48, PASSES = 3, MOST_TOLD = 3 };

/* The mistake's `data` has, for each of the scene's lights, a bit for each layer that it reaches
 * and should not, or the reverse. Its variant is how many lights there are. */
static void toggle_layers(draft *wrong, const mistake *made) {
    const uint32_t *toggled = made->data;
    for (int32_t i = 0; i < made->variant; i++)
        wrong->lights[i].skipped_layers ^= toggled[i];
}

static uint32_t *new_toggles(search *state) {
    return sconce_keep(state, state->frame->light_count, sizeof(uint32_t), NULL);
}

static mistake with_toggles(const search *state, const uint32_t *toggled) {
    return (mistake){toggle_layers, (int32_t)state->frame->light_count, .data = toggled};
}

static double propose_toggles(search *state, const uint32_t *toggled, const char *words) {
    bool *named = new_light_set(state), any = false;
    for (size_t i = 0; named && i < state->frame->light_count; i++)
        any |= named[i] = toggled[i] != 0;
    mistake made = with_toggles(state, toggled);
    made.lights = named;
    return any ? sconce_propose(state, made, "%s", words) : 1;
}

static double propose_no_masks(search *state) {
    const sconce_frame *frame = state->frame;
    uint32_t *toggled = new_toggles(state);
    size_t masked = 0;
    for (size_t i = 0; toggled && i < frame->light_count; i++) {
        toggled[i] = frame->lights[i].skipped_layers & layers_reached_by(frame, &(sconce_light){0});
        masked += toggled[i] != 0;
    }
    return masked > 1 ? propose_toggles(state, toggled, "every light reaches every layer") : 1;
}

/* Tries each suspect on and off each layer, and keeps what clearly lowers the loss. */
static void choose_toggles(search *state, uint32_t *toggled) {
    uint32_t suspects[MOST_SUSPECTS];
    const size_t count = sconce_suspect_lights(state, &state->base, suspects, MOST_SUSPECTS);
    const layer_range layers = shown_layers(state->request.correct);
    const mistake made = with_toggles(state, toggled);
    const hypothesis trial = sconce_base_with(state, &made);
    double least = loss_of(state, &trial, ALL_SAMPLES), before = HUGE_VAL;
    for (int32_t pass = 0; pass < PASSES && least < before; pass++) {
        before = least;
        for (size_t i = 0; i < count; i++)
            for (size_t layer = layers.first; layer <= layers.last; layer++) {
                uint32_t *bits = &toggled[suspects[i]];
                *bits ^= 1U << layer;
                if (!sconce_is_worth_it(state, &trial, *bits >> layer & 1, &least))
                    *bits ^= 1U << layer;
            }
    }
}

static void describe_toggles(const sconce_frame *frame, const uint32_t *toggled,
                             char words[WORDS_SIZE]) {
    size_t count = 0;
    for (size_t i = 0; i < frame->light_count; i++)
        for (size_t layer = 0; layer <= frame->layer_count; layer++) {
            if (!(toggled[i] >> layer & 1) || count++ >= MOST_TOLD)
                continue;
            const size_t length = strlen(words);
            const bool should = reaches_layer(&frame->lights[i], layer);
            sconce_print_line(words + length, WORDS_SIZE - length,
                              "%slights[%zu] %s the layer \"%s\"%s", length ? "; " : "", i,
                              should ? "misses" : "reaches", sconce_layer_name(frame, layer),
                              should ? "" : ", and should not");
        }
    const size_t length = strlen(words);
    if (count > MOST_TOLD)
        sconce_print_line(words + length, WORDS_SIZE - length, "; and %zu more such",
                          count - MOST_TOLD);
}

static void wrong_layers(search *state) {
    if (!state->frame->layer_count || propose_no_masks(state) < NEARLY_NOTHING)
        return;
    uint32_t *toggled = new_toggles(state);
    if (!toggled)
        return;
    choose_toggles(state, toggled);
    char words[WORDS_SIZE] = "";
    describe_toggles(state->frame, toggled, words);
    propose_toggles(state, toggled, words);
}

const cause sconce_layer_causes[] = {
    {"wrong-layers", LIT, wrong_layers},
    {0},
};
