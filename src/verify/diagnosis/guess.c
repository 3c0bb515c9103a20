#include "verify/diagnosis/guess.h"

#include "verify/diagnosis/candidates.h"
#include "verify/diagnosis/fit.h"

/* Each is a share of the error that a guess explains. Light left from earlier frames could have
 * any shape, so it is blamed only if no known mistake explains as much as NEAR. */
static const double WORTH_SAYING = 0.3, NEAR = 0.8, NEARLY_ALL = 0.95;

/* With more misplacement than this, the capture shows something else, even if a mistake brings
 * its brightness nearer. */
static const double UNLIKE = 0.6;

static const sconce_finding UNCLEARED = {
    "uncleared-buffer", NULL,
    "most of what is lit is far too bright, as if light had piled up over many frames"};
static const sconce_finding TRAILS = {
    "trails", NULL,
    "there is more light than the scene has, and never less, as if earlier frames' lights "
    "remained"};

/* A buffer that is never cleared lacks the ambient too. */
static guess guess_leftover_light(search *state) {
    if (lights_may_darken(state->request.correct->lights->prepared))
        return (guess){0};
    const sketch *quick = &state->quick;
    double excess = 0, for_want_of_ambient = 0, all = TIE_MARGIN;
    int32_t darker = 0, lit = 0, piled_up = 0;
    const size_t count = sconce_suppose(state, &state->base) ? state->sample_count : 0;
    for (const sampled_pixel *at = state->samples; at < state->samples + count; at++) {
        float errors[3];
        light_reading readings[3];
        sconce_sketch_errors(quick, at, errors);
        sconce_read_light(quick, at, readings);
        for (int32_t c = 0; c < 3; c++) {
            const double error = fabsf(errors[c]) > 1 ? errors[c] : 0;
            const double ambient = readings[c].weight * readings[c].ambient;
            const double from_lights = (double)at->seen[c] - errors[c] - ambient;
            all += fabs(error);
            excess += readings[c].weight > 0 ? greater(error, 0) : 0;
            for_want_of_ambient += clamp(-error, 0, ambient);
            darker += error < -ambient - 2;
            lit += from_lights > 2;
            piled_up += from_lights > 2 && (readings[c].saturated || error > from_lights);
        }
    }
    const double share = (excess + for_want_of_ambient) / all;
    if (share < NEARLY_ALL || excess < all / 2 || darker > ALL_SAMPLES / 16)
        return (guess){0};
    return (guess){piled_up > 0.7 * lit ? UNCLEARED : TRAILS, share};
}

static guess guess_known_mistake(search *state) {
    for (size_t i = 0; i < state->candidate_count; i++)
        state->candidates[i].tried = false;
    candidate *best = sconce_likeliest(state);
    if (!best)
        return (guess){0};
    hypothesis supposed = best->supposed;
    guess made = {.share = 1 - sconce_prefer_round_numbers(state, &supposed, ALL_SAMPLES) /
                                   (loss_of(state, &state->base, ALL_SAMPLES) + TIE_MARGIN)};
    if (!(made.share >= WORTH_SAYING) || sconce_misplacement(state, &supposed) > UNLIKE)
        return (guess){0};
    sconce_describe_mistake(supposed.parts, &made.words);
    return made;
}

guess sconce_guess(search *state) {
    guess best = guess_known_mistake(state);
    const guess leftover = guess_leftover_light(state);
    if (leftover.words.cause &&
        best.share < (leftover.words.cause == UNCLEARED.cause ? NEARLY_ALL : NEAR))
        best = leftover;
    best.share = lesser(floor(100 * best.share), 99) / 100;
    return best;
}
