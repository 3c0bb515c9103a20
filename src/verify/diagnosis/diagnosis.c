/* From the candidates to one cause, which must explain the whole capture. */
#include "core/memory.h"
#include "verify/diagnosis/causes.h"

#include <string.h>

/* A later cause displaces an earlier only if its loss is below this share of the earlier's. */
static const double CLEARLY_BETTER = 0.8;
/* Within a cause, rounder numbers come first, and have this much loss in hand. */
static const double ROUNDER_IS_LIKELIER = 0.1;

enum { MOST_TRIED = 12 };

static candidate take_likeliest(search *state) {
    candidate *best = state->candidates, *end = state->candidates + state->candidate_count--;
    for (candidate *other = best + 1; other < end; other++)
        if (other->loss + (other->cause == best->cause ? ROUNDER_IS_LIKELIER : 0.01) <
            CLEARLY_BETTER * best->loss)
            best = other;
    const candidate taken = *best;
    memmove(best, best + 1, (size_t)(end - best - 1) * sizeof *best);
    return taken;
}

static bool name_cause(const search *state, const candidate *found, sconce_verdict *verdict) {
    const mistake *made = &found->made;
    verdict->cause = found->cause->name;
    verdict->fix = found->cause->fix;
    verdict->factor = (float)made->factor;
    verdict->offset = (sconce_vec2){(float)made->offset.x, (float)made->offset.y};
    memcpy(verdict->detail, found->detail, sizeof verdict->detail);
    if (!made->lights && !made->capped)
        return true;
    const size_t count = state->request.correct->lights->prepared->frame->light_count;
    verdict->lights = sconce_allocate(count, sizeof *verdict->lights, state->error);
    for (size_t i = 0; verdict->lights && i < count; i++)
        if (made->capped ? i >= made->light_cap : made->lights[i])
            verdict->lights[verdict->light_count++] = i;
    return verdict->lights != NULL;
}

static void try_cause(void *context, size_t index, int32_t worker) {
    (void)worker;
    search *state = context;
    const uint32_t needed =
        1U << state->base->stage | (is_binary16(state->request.fitted) ? IN_BINARY16 : 0);
    state->cause = &sconce_causes[index];
    if (!state->out_of_memory && (state->cause->stages & needed) == needed)
        state->cause->propose(state);
}

static void find_cause(search *state, sconce_verdict *verdict) {
    watched_loop causes = {"looking for the cause", 0, try_cause, state};
    while (sconce_causes[causes.count].name)
        causes.count++;
    state->candidate_count = 0;
    sconce_search_step_in_order(state->request.tally->watch, causes);
    for (int32_t i = 0; i < MOST_TRIED && state->candidate_count && !verdict->cause; i++) {
        const candidate likeliest = take_likeliest(state);
        if (sconce_explains_capture(state, &likeliest.made))
            state->out_of_memory |= !name_cause(state, &likeliest, verdict);
    }
    for (size_t i = 0; i < COUNT_OF(state->missing); i++) {
        free(state->missing[i]);
        state->missing[i] = NULL;
    }
}

static void find_cause_with_colors(search *state, color_coding colors, sconce_verdict *verdict) {
    state->assumed[0] = (mistake){sconce_edit_color_coding, .variant = (int32_t)colors};
    state->assumed_count = 1;
    wrong_pipeline base;
    state->base = &base.gpu;
    if (sconce_try_mistake(state, NULL, SIZE_MAX, &base))
        find_cause(state, verdict);
    sconce_wrong_pipeline_free(&base);
    state->base = NULL;
}

bool sconce_diagnose(const diagnosis_request *request, sconce_verdict *verdict,
                     sconce_error *error) {
    search *state = sconce_allocate(1, sizeof *state, error);
    if (!state)
        return false;
    state->request = *request;
    state->capture = request->tally->capture;
    state->error = error;
    sconce_take_samples(state);
    find_cause_with_colors(state, request->colors, verdict);
    /* A wrong picture says little about which way its colours were sent. */
    for (color_coding colors = COLOR_FLOAT; colors <= COLOR_BYTE_CUT; colors++)
        if (request->byte_color && !request->fitted && colors != request->colors && !verdict->cause)
            find_cause_with_colors(state, colors, verdict);
    const bool done = !state->out_of_memory;
    free(state);
    return done;
}
