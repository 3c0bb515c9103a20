/* Which layers each light reaches. */
#include "verify/diagnosis/causes/causes.h"

#include <string.h>

enum { MOST_SUSPECTS = 48, MOST_TOLD = 3 };

/* A toggle is a light that reaches a layer and should not, or the reverse. This is its place in a
 * set of them. */
static uint32_t toggle_of(const sconce_frame *frame, size_t light, size_t layer) {
    return (uint32_t)(light * (frame->layer_count + 1) + layer);
}

static bool *new_toggles(search *state) {
    const sconce_frame *frame = state->frame;
    return sconce_keep(state, toggle_of(frame, frame->light_count, 0), sizeof(bool), NULL);
}

static uint32_t toggled_layers(const sconce_frame *frame, const bool *toggles, size_t light) {
    uint32_t layers = 0;
    for (size_t layer = 0; layer <= frame->layer_count; layer++)
        layers |= (uint32_t)toggles[toggle_of(frame, light, layer)] << layer;
    return layers;
}

/* The mistake's `data` is a set of toggles, and its variant is how many lights the scene has. */
static void toggle_layers(draft *wrong, const mistake *made) {
    for (size_t i = 0; i < (size_t)made->variant; i++)
        wrong->lights[i].skipped_layers ^= toggled_layers(&wrong->frame, made->data, i);
}

static mistake with_toggles(const search *state, const bool *toggles) {
    return (mistake){toggle_layers, (int32_t)state->frame->light_count, .data = toggles};
}

static double propose_toggles(search *state, const bool *toggles, const char *words) {
    bool *named = new_light_set(state), any = false;
    for (size_t i = 0; named && i < state->frame->light_count; i++)
        any |= named[i] = toggled_layers(state->frame, toggles, i) != 0;
    mistake made = with_toggles(state, toggles);
    made.lights = named;
    return any ? sconce_propose(state, made, "%s", words) : 1;
}

static double propose_no_masks(search *state) {
    const sconce_frame *frame = state->frame;
    bool *toggles = new_toggles(state);
    size_t masked = 0;
    for (size_t i = 0; toggles && i < frame->light_count; i++) {
        for (size_t layer = 0; layer <= frame->layer_count; layer++)
            toggles[toggle_of(frame, i, layer)] = !reaches_layer(&frame->lights[i], layer);
        masked += toggled_layers(frame, toggles, i) != 0;
    }
    return masked > 1 ? propose_toggles(state, toggles, "every light reaches every layer") : 1;
}

/* With one layer, a light that misses it is a missing light. A light that reaches no layer is off,
 * so no error can point to it, and it is a suspect in any case. */
static size_t find_suspects(search *state, uint32_t suspects[2 * MOST_SUSPECTS]) {
    const sconce_frame *frame = state->frame;
    size_t count = frame->layer_count
                       ? sconce_suspect_lights(state, &state->base, suspects, MOST_SUSPECTS)
                       : 0;
    for (uint32_t i = 0; i < frame->light_count && count < (size_t)2 * MOST_SUSPECTS; i++)
        if (!layers_reached_by(frame, &frame->lights[i]))
            suspects[count++] = i;
    return count;
}

/* Tries each suspect on and off each layer, and keeps what clearly lowers the loss. */
static size_t choose_toggles(search *state, bool *toggles) {
    uint32_t suspects[2 * MOST_SUSPECTS], tried[2 * MOST_SUSPECTS * SCONCE_MAX_LAYERS];
    const size_t suspect_count = find_suspects(state, suspects);
    const layer_range layers = shown_layers(state->request.correct);
    size_t count = 0;
    for (size_t i = 0; i < suspect_count; i++)
        for (size_t layer = layers.first; layer <= layers.last; layer++)
            tried[count++] = toggle_of(state->frame, suspects[i], layer);
    const mistake made = with_toggles(state, toggles);
    return count ? sconce_choose_members(state, &made, toggles, (index_list){tried, count}) : 0;
}

static void describe_toggles(const sconce_frame *frame, const bool *toggles,
                             char words[WORDS_SIZE]) {
    size_t count = 0;
    for (size_t i = 0; i < frame->light_count; i++)
        for (size_t layer = 0; layer <= frame->layer_count; layer++) {
            if (!toggles[toggle_of(frame, i, layer)] || count++ >= MOST_TOLD)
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
    if (propose_no_masks(state) < NEARLY_NOTHING)
        return;
    bool *toggles = new_toggles(state);
    if (!toggles || !choose_toggles(state, toggles))
        return;
    char words[WORDS_SIZE] = "";
    describe_toggles(state->frame, toggles, words);
    propose_toggles(state, toggles, words);
}

const cause sconce_layer_causes[] = {
    {"wrong-layers", LIT, wrong_layers},
    {0},
};
