/* The order in which the lights are drawn. It shows only where their blends differ, or some mix. */
#include "verify/diagnosis/causes/causes.h"

#include <string.h>

enum { MOST_SUSPECTS = 16 };

/* The mistake's `data`. */
typedef struct light_order {
    size_t count;
    uint32_t *drawn;       /* the index of each light, in the order in which they are drawn */
    sconce_light *scratch; /* room for them all */
} light_order;

static void reorder(draft *wrong, const mistake *made) {
    const light_order *order = made->data;
    memcpy(order->scratch, wrong->lights, order->count * sizeof *order->scratch);
    for (size_t i = 0; i < order->count; i++)
        wrong->lights[i] = order->scratch[order->drawn[i]];
}

/* It starts as the scene's order. NULL if there is no memory. */
static light_order *new_order(search *state, sconce_light *scratch) {
    const size_t count = state->frame->light_count;
    light_order *order = sconce_keep(state, 1, sizeof *order, NULL);
    uint32_t *drawn = sconce_keep(state, count, sizeof *drawn, NULL);
    if (!order || !drawn)
        return NULL;
    *order = (light_order){count, drawn, scratch};
    for (uint32_t i = 0; i < count; i++)
        drawn[i] = i;
    return order;
}

/* --- All the lights, by a rule --- */

static double propose_reversed(search *state, sconce_light *scratch) {
    light_order *order = new_order(state, scratch);
    if (!order)
        return 1;
    for (size_t i = 0; i < order->count; i++)
        order->drawn[i] = (uint32_t)(order->count - 1 - i);
    return sconce_propose(state, (mistake){reorder, .data = order},
                          "the lights are drawn in reverse order");
}

typedef enum light_kind { ADDING, SUNS, LIGHT_KINDS } light_kind;

static bool is_of_kind(const sconce_frame *frame, size_t index, light_kind kind) {
    const sconce_light *light = &frame->lights[index];
    return kind == SUNS ? is_sun(light)
                        : blend_of(light, frame->light_buffer.blend) == SCONCE_BLEND_ADD;
}

/* A port that batches its draws may take one kind of light together. */
static double propose_sorted(search *state, sconce_light *scratch, light_kind kind, bool first) {
    light_order *order = new_order(state, scratch);
    size_t placed = 0, moved = 0;
    for (int32_t batch = 0; order && batch < 2; batch++)
        for (uint32_t i = 0; i < order->count; i++)
            if (is_of_kind(state->frame, i, kind) == (first == (batch == 0))) {
                moved += i != placed;
                order->drawn[placed++] = i;
            }
    return moved ? sconce_propose(state, (mistake){reorder, .data = order},
                                  "the %s are drawn %s all the others",
                                  kind == SUNS ? "suns" : "lights that add",
                                  first ? "before" : "after")
                 : 1;
}

/* --- One light, or two --- */

/* A light is drawn just past another, or the two change places. */
typedef struct light_move {
    uint32_t light, other;
    bool swaps;
} light_move;

static uint32_t length_of_move(light_move move) {
    const uint32_t distance =
        move.light < move.other ? move.other - move.light : move.light - move.other;
    return distance * (move.swaps ? 2 : 1);
}

static void set_move(light_order *order, light_move move) {
    for (uint32_t i = 0; i < order->count; i++) {
        const bool moves_up = !move.swaps && move.light <= i && i < move.other;
        const bool moves_down = !move.swaps && move.other < i && i <= move.light;
        order->drawn[i] = i + moves_up - moves_down;
    }
    order->drawn[move.other] = move.light;
    if (move.swaps)
        order->drawn[move.light] = move.other;
}

/* Of the moves that fit equally well, it takes the shortest. False if none lowers the loss. */
static bool choose_move(search *state, light_order *order, light_move *best) {
    uint32_t suspects[MOST_SUSPECTS];
    const size_t count = sconce_suspect_lights(state, &state->base, suspects, MOST_SUSPECTS);
    const hypothesis trial = sconce_base_with(state, &(mistake){reorder, .data = order});
    double least = loss_of(state, &trial, ALL_SAMPLES);
    *best = (light_move){0};
    for (size_t pair = 0; pair < 2 * count * count; pair++) {
        const light_move move = {suspects[pair / count % count], suspects[pair % count],
                                 pair >= count * count};
        if (move.light == move.other || (move.swaps && move.light > move.other))
            continue;
        set_move(order, move);
        const bool is_shorter = length_of_move(move) < length_of_move(*best);
        const double enough = is_shorter ? 1.02 * least + 0.001 : 0.98 * least - 0.001;
        const double loss = sconce_loss_below(state, &trial, ALL_SAMPLES, enough);
        if (loss <= enough) {
            least = lesser(least, loss);
            *best = move;
        }
    }
    return best->light != best->other;
}

static double propose_move(search *state, sconce_light *scratch) {
    light_order *order = new_order(state, scratch);
    bool *named = new_light_set(state);
    light_move move;
    if (!order || !named || !choose_move(state, order, &move))
        return 1;
    set_move(order, move);
    named[move.light] = named[move.other] = true;
    const mistake made = {reorder, .lights = named, .data = order};
    if (move.swaps)
        return sconce_propose(state, made, "lights[%u] and lights[%u] have changed places",
                              move.light, move.other);
    const bool is_late = move.light < move.other;
    return sconce_propose(state, made, "lights[%u] is drawn %s lights[%u], and should be %s it",
                          move.light, is_late ? "after" : "before", move.other,
                          is_late ? "before" : "after");
}

static void wrong_order(search *state) {
    const prepared_frame *prepared = prepared_of(state);
    if (__builtin_popcount(prepared->blends) < 2 && !has_blend(prepared, SCONCE_BLEND_MIX))
        return;
    sconce_light *scratch = sconce_keep(state, state->frame->light_count, sizeof *scratch, NULL);
    if (!scratch || propose_move(state, scratch) < NEARLY_NOTHING ||
        propose_reversed(state, scratch) < NEARLY_NOTHING)
        return;
    for (light_kind kind = ADDING; kind < LIGHT_KINDS; kind++) {
        propose_sorted(state, scratch, kind, true);
        propose_sorted(state, scratch, kind, false);
    }
}

const cause sconce_order_causes[] = {
    {"wrong-order", LIT | REORDERS_LIGHTS, wrong_order},
    {0},
};
