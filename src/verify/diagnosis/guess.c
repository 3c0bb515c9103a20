#include "verify/diagnosis/guess.h"

#include "verify/diagnosis/candidates.h"
#include "verify/diagnosis/fit.h"
#include "verify/diagnosis/shading.h"

/* The share of the error that a guess must explain. */
static const double WORTH_SAYING = 0.3;

/* Almost any mistake can be fitted to bring a picture nearer, but only the true one makes wrong
 * pixels right. So a guess must mend MENDED of those, to within a code and LEFT_OVER of their
 * error. It may spoil right pixels that come to no more than SPOILED of the wrong ones. */
static const double MENDED = 0.5, LEFT_OVER = 0.1, SPOILED = 0.1;

/* With more misplacement than this, the capture shows something else, even if a mistake brings
 * its brightness nearer. */
static const double UNLIKE = 0.6;

/* Light brings out the art's detail, and a glow that is laid over the picture does not. A light
 * that is supposed in its place makes the errors rougher, by more than this. */
static const double ROUGHER = 1.15;

enum { LEAST_MENDED = 16 };

/* Any mistake that is large enough makes a pixel black or white. */
static bool is_at_an_end(const uint8_t *pixel) {
    for (int32_t c = 0; c < 3; c++)
        if (pixel[c] > 0 && pixel[c] < 255)
            return false;
    return true;
}

/* At the whole pool, since the samples have too few right pixels to show what is spoiled. */
static bool find_errors(search *state, const hypothesis *supposed, float errors[POOL_SIZE]) {
    if (!sconce_suppose(state, supposed))
        return false;
    for (size_t i = 0; i < state->pool_count; i++) {
        const sampled_pixel at = sconce_sample_at(state->request.correct, state->capture,
                                                  state->pool[i].x, state->pool[i].y);
        errors[i] = (float)fabs(greatest_error(&state->quick, &at));
    }
    return true;
}

static bool mends_pixels(search *state, const hypothesis *supposed) {
    float before[POOL_SIZE] = {0}, after[POOL_SIZE] = {0};
    if (!find_errors(state, &state->base, before) || !find_errors(state, supposed, after))
        return false;
    int32_t wrong = 0, mended = 0, wrong_at_random = 0, spoiled = 0;
    for (size_t i = 0; i < state->pool_count; i++) {
        const pixel_place at = state->pool[i];
        if (before[i] <= ROUNDING_CODES) {
            spoiled += !at.outside && after[i] > before[i] + ROUNDING_CODES;
            continue;
        }
        wrong++;
        wrong_at_random += !at.outside;
        mended += after[i] <= 1 + LEFT_OVER * before[i] &&
                  !is_at_an_end(sconce_image_at(state->capture, at.x, at.y));
    }
    return mended >= greater(MENDED * wrong, LEAST_MENDED) && spoiled <= SPOILED * wrong_at_random;
}

/* How far the wrong samples' errors are from the mean of those to their left and right. */
static double roughness(search *state, const hypothesis *supposed) {
    const pipeline *correct = state->request.correct;
    double total = 0;
    const size_t count = sconce_suppose(state, supposed) ? state->sample_count : 0;
    for (const sampled_pixel *at = state->samples; at < state->samples + count; at++) {
        if (!at->outside || at->x == 0 || at->x + 1 == state->capture->width ||
            sconce_is_ignored(correct, at->x - 1, at->y) ||
            sconce_is_ignored(correct, at->x + 1, at->y))
            continue;
        float errors[3][3];
        for (int32_t i = 0; i < 3; i++) {
            const sampled_pixel one =
                sconce_sample_at(correct, state->capture, at->x + i - 1, at->y);
            sconce_sketch_errors(&state->quick, &one, errors[i]);
        }
        for (int32_t c = 0; c < 3; c++)
            total += fabsf(errors[1][c] - (errors[0][c] + errors[2][c]) / 2);
    }
    return total;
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
        sconce_misplacement(state, &supposed) > UNLIKE ||
        roughness(state, &supposed) > ROUGHER * roughness(state, &state->base))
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
