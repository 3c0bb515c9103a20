#include "verify/diagnosis/guess.h"

#include "verify/diagnosis/candidates.h"
#include "verify/diagnosis/fit.h"
#include "verify/diagnosis/shading.h"

/* The share of the error that a guess must explain. */
static const double WORTH_SAYING = 0.3;

/* Almost any mistake can be fitted to bring a picture nearer, but only the true one makes wrong
 * pixels right. So a guess must mend MENDED of those, to within a code and LEFT_OVER of their
 * error, and spoil no more than SPOILED of the pixels that were right. */
static const double MENDED = 0.5, LEFT_OVER = 0.1, SPOILED = 0.05;

/* With more misplacement than this, the capture shows something else, even if a mistake brings
 * its brightness nearer. */
static const double UNLIKE = 0.6;

enum { LEAST_MENDED = 16 };

/* Any mistake that is large enough makes a pixel black or white. */
static bool is_at_an_end(const sampled_pixel *at) {
    for (int32_t c = 0; c < 3; c++)
        if (at->seen[c] > 0 && at->seen[c] < 255)
            return false;
    return true;
}

static bool find_errors(search *state, const hypothesis *supposed, double errors[ALL_SAMPLES]) {
    if (!sconce_suppose(state, supposed))
        return false;
    for (size_t i = 0; i < state->sample_count; i++)
        errors[i] = fabs(greatest_error(&state->quick, &state->samples[i]));
    return true;
}

static bool mends_pixels(search *state, const hypothesis *supposed) {
    double before[ALL_SAMPLES] = {0}, after[ALL_SAMPLES] = {0};
    if (!find_errors(state, &state->base, before) || !find_errors(state, supposed, after))
        return false;
    int32_t wrong = 0, mended = 0, right = 0, spoiled = 0;
    for (size_t i = 0; i < state->sample_count; i++) {
        if (before[i] <= ROUNDING_CODES) {
            right++;
            spoiled += after[i] > before[i] + ROUNDING_CODES;
        } else {
            wrong++;
            mended += after[i] <= 1 + LEFT_OVER * before[i] && !is_at_an_end(&state->samples[i]);
        }
    }
    return mended >= greater(MENDED * wrong, LEAST_MENDED) && spoiled <= SPOILED * right + 1;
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
    if (!(made.share >= WORTH_SAYING) || !mends_pixels(state, &supposed) ||
        sconce_misplacement(state, &supposed) > UNLIKE)
        return (guess){0};
    sconce_describe_mistake(supposed.parts, &made.words);
    return made;
}

guess sconce_guess(search *state) {
    guess best = guess_known_mistake(state);
    if (!best.words.cause)
        best = sconce_guess_leftover_light(state);
    best.share = lesser(floor(100 * best.share), 99) / 100;
    return best;
}
