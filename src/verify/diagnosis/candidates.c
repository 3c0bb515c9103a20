#include "verify/diagnosis/candidates.h"

#include "verify/diagnosis/fit.h"
#include "verify/diagnosis/proof.h"
#include "verify/diagnosis/samples.h"
#include "verify/diagnosis/shading.h"

#include <stdarg.h>

/* A later candidate displaces an earlier only if its loss is below this share of the earlier's. */
static const double CLEARLY_BETTER = 0.8;

/* A capture that fits a profile is blamed on a mistake only if that leaves less than this share
 * of the loss. */
static const double BEYOND_DOUBT = 0.5;

/* The widest profiles would explain a capture by almost any small mistake, so they are offered only
 * to one that leaves less than this share of the loss. */
static const double EVIDENT = 0.5;

/* A position that is rounded to binary16 is a true shift of its light, but the rounding of each
 * pixel's own position leaves more than this share of the loss unexplained. That can be told only
 * if the loss comes from more than a few samples. */
static const double BEYOND_DOUBT_OF_POSITIONS = 0.05, LEAST_LOSS_OF_POSITIONS = 0.02;

/* Assuming the wrong way of rounding costs at most this much loss, in a buffer of 8 bits or
 * more. */
static const double MOST_ROUNDING_LOSS = 4;

enum { MOST_POLISHED = 10 };

double sconce_propose(search *state, mistake made, const char *words, ...) {
    va_list values;
    va_start(values, words);
    sconce_print_line_v(made.words, sizeof made.words, words, values);
    va_end(values);
    candidate added = {.supposed = sconce_base_with(state, &made)};
    added.loss = loss_of(state, &added.supposed, QUICK_SAMPLES);
    if (added.loss == HUGE_VAL || state->candidate_count == MOST_CANDIDATES)
        return HUGE_VAL;
    added.loose = !state->base.count && (has_loose_ranges(&state->quick.wrong.quirks) ||
                                         state->cause->traits & HAS_NO_PICTURE);
    /* The first mistake of a pair was fitted to the errors of both, so it is fitted again. */
    const bool may_help = added.loss != state->base_loss && added.loss < 1.5 * state->base_loss;
    if (has_values(&made) || (may_help && state->base.count))
        added.loss = sconce_refine(state, &added.supposed, QUICK_SAMPLES);
    /* A small mistake may have made the wrong way of rounding look right. */
    if (added.loss != state->base_loss && added.loss < MOST_ROUNDING_LOSS)
        added.loss = sconce_choose_rounding(state, &added.supposed, QUICK_SAMPLES);
    state->candidates[state->candidate_count++] = added;
    return added.loss / (state->base_loss + TIE_MARGIN);
}

static void polish(search *state, candidate *rough) {
    rough->polished = true;
    hypothesis *supposed = &rough->supposed;
    sconce_choose_rounding(state, supposed, ALL_SAMPLES);
    rough->loss = sconce_refine(state, supposed, ALL_SAMPLES);
    /* Values that were fitted under the wrong way of rounding can make it look right, so each
     * way gets a fit of its own. */
    const hypothesis first = *supposed;
    const double most = has_low_bits(&state->quick.placed.coding) ? HUGE_VAL : MOST_ROUNDING_LOSS;
    for (assumed_rounding rounding = ASSUME_ROUND_EACH; rounding < ASSUME_NO_ROUNDING; rounding++) {
        hypothesis other = first;
        other.rounding = rounding;
        const bool may_help = rounding != first.rounding &&
                              sconce_rounding_matters(state, rounding) && rough->loss > 0.05 &&
                              rough->loss < most;
        const double loss = may_help ? sconce_refine(state, &other, ALL_SAMPLES) : HUGE_VAL;
        if (loss < rough->loss) {
            rough->loss = loss;
            *supposed = other;
        }
    }
    /* A round number that is exactly right fits better than any estimate. */
    hypothesis neat = *supposed;
    const double loss = sconce_prefer_round_numbers(state, &neat, ALL_SAMPLES);
    if (loss < rough->loss) {
        rough->loss = loss;
        *supposed = neat;
    }
}

const candidate *sconce_least_loss(const search *state) {
    const candidate *best = NULL;
    for (size_t i = 0; i < state->candidate_count; i++)
        if (!best || state->candidates[i].loss < best->loss)
            best = &state->candidates[i];
    return best;
}

void sconce_polish_contenders(search *state) {
    double least = HUGE_VAL;
    candidate *const end = state->candidates + state->candidate_count;
    for (const candidate *other = state->candidates; other < end; other++)
        least = other->tried ? least : lesser(least, other->loss);
    /* A candidate may be behind only because it assumes the wrong way of rounding. That costs up
     * to about a code, and far more in a small format. */
    const double most =
        lesser((has_low_bits(coding_of(state->request.correct)) ? 3 : 1.3) * least + 1,
               0.95 * state->base_loss);
    for (int32_t count = 0; count < MOST_POLISHED; count++) {
        candidate *next = NULL;
        for (candidate *other = state->candidates; other < end; other++)
            if (!other->polished && other->loss < (next ? next->loss : most))
                next = other;
        if (next)
            polish(state, next);
    }
    for (candidate *other = state->candidates; other < end; other++)
        if (other->loose && !other->polished)
            polish(state, other);
}

candidate *sconce_likeliest(search *state) {
    candidate *best = NULL;
    for (candidate *other = state->candidates; other < state->candidates + state->candidate_count;
         other++)
        if (!other->tried && (!best || other->loss + 0.02 < CLEARLY_BETTER * best->loss))
            best = other;
    return best;
}

/* The errors at the samples, were nothing rounded. False if the hypothesis is impossible. */
static bool find_unrounded_errors(search *state, hypothesis supposed, float errors[][3]) {
    supposed.rounding = ASSUME_NO_ROUNDING;
    if (!sconce_suppose(state, &supposed))
        return false;
    for (size_t i = 0; i < state->sample_count; i++)
        sconce_sketch_errors(&state->quick, &state->samples[i], errors[i]);
    return true;
}

/* A driver that rounds in batches may add the lights of one batch to an ambient that is not yet
 * rounded, which makes just those lights a part of a code brighter or darker. Values that are
 * fitted to those lights alone can look the same. */
static bool may_be_batch_rounding(search *state, const hypothesis *supposed) {
    const diagnosis_request *request = &state->request;
    const light_coding *coding = coding_of(request->correct);
    float with[ALL_SAMPLES][3] = {{0}}, without[ALL_SAMPLES][3] = {{0}};
    if (sconce_terms_of(request->fitted)->rounding != ROUND_ANYWHERE || !has_codes(coding) ||
        request->kept != KEEP_ALL_ERRORS || request->may_be_noise || !supposed->parts[0].lights ||
        !has_values(supposed->parts) || !find_unrounded_errors(state, *supposed, with) ||
        !find_unrounded_errors(state, state->base, without))
        return false;
    for (size_t i = 0; i < state->sample_count; i++) {
        light_reading readings[3];
        sconce_read_light(&state->quick, &state->samples[i], readings);
        for (int32_t c = 0; c < 3; c++)
            if (fabsf(with[i][c] - without[i][c]) > readings[c].weight / coding->largest[c])
                return false;
    }
    return true;
}

/* A forward renderer lights the art before it is rounded, and flat art is off by the same part of a
 * code everywhere. A mistake that changes no sample by more than that may be just that. */
static bool may_be_art_rounding(search *state, const hypothesis *supposed) {
    float with[ALL_SAMPLES][3] = {{0}}, without[ALL_SAMPLES][3] = {{0}};
    if (!sconce_terms_of(state->request.fitted)->unrounded_diffuse || state->request.may_be_noise ||
        !has_values(supposed->parts) || !find_unrounded_errors(state, *supposed, with) ||
        !find_unrounded_errors(state, state->base, without))
        return false;
    for (size_t i = 0; i < state->sample_count; i++) {
        light_reading readings[3];
        sconce_read_light(&state->quick, &state->samples[i], readings);
        for (int32_t c = 0; c < 3; c++) {
            const double light = readings[c].light * state->quick.placed.coding.scale;
            if (fabsf(with[i][c] - without[i][c]) > 0.5 * greater(light, 1))
                return false;
        }
    }
    return true;
}

/* Whether the mistake is evident enough to fail a capture that fits a profile as it stands. */
static bool outweighs_the_fit(search *state, const candidate *likely) {
    if (!state->request.fitted)
        return true;
    /* A mistake that fits best if low bits are dropped casts no doubt on dropping them. */
    if (likely->supposed.rounding == ASSUME_CUT_TEN_BITS)
        return false;
    const uint32_t traits = likely->supposed.parts[0].cause->traits;
    if (likely->loose && traits & SHOWS_A_PATTERN)
        return !state->request.may_be_noise; /* which may have a pattern of its own */
    const double as_it_stands = loss_of(state, &state->base, ALL_SAMPLES);
    if (sconce_may_be_rounded_positions(state, &likely->supposed))
        return as_it_stands > LEAST_LOSS_OF_POSITIONS &&
               likely->loss < BEYOND_DOUBT_OF_POSITIONS * as_it_stands;
    return likely->loss < BEYOND_DOUBT * as_it_stands &&
           !may_be_batch_rounding(state, &likely->supposed) &&
           !may_be_art_rounding(state, &likely->supposed);
}

/* If the hypothesis explains the capture with rounder numbers, it takes those. */
static proof prove_with_round_numbers(search *state, hypothesis *supposed, bool is_evident) {
    hypothesis neat = *supposed;
    sconce_prefer_round_numbers(state, &neat, ALL_SAMPLES);
    const proof found = sconce_prove(state, &neat, is_evident);
    if (found == EXPLAINS)
        *supposed = neat;
    return found;
}

/* Rounder numbers may leave nothing of a mistake, as a factor of 1 does, while its ranges are still
 * a little wider than the scene's. That is no reason to fail a capture that fits as it stands. */
static bool has_faded(search *state, const candidate *likely) {
    return state->request.fitted && !likely->loose &&
           (loss_of(state, &likely->supposed, ALL_SAMPLES) >=
                loss_of(state, &state->base, ALL_SAMPLES) ||
            may_be_art_rounding(state, &likely->supposed));
}

/* The loss at the samples that were taken at random. */
static double loss_elsewhere(search *state, const hypothesis *supposed) {
    double total = 0;
    const size_t count = sconce_suppose(state, supposed) ? state->sample_count : 0;
    for (const sampled_pixel *at = state->samples; at < state->samples + count; at++)
        total += at->outside ? 0 : fabs(greatest_error(&state->quick, at));
    return total;
}

/* Almost any value can be nudged, or any range widened, until a few pixels that are a code or two
 * off fit. That is a mistake only if the rest of the capture shows it too. */
static bool only_fits_strays(search *state, const hypothesis *supposed) {
    enum { MOST_STRAYS = 16 };
    int32_t strays = 0;
    for (const pixel_place *at = state->pool; at < state->pool + state->pool_count; at++)
        if (at->outside &&
            (++strays > MOST_STRAYS ||
             sconce_fit_pixel(state->request.correct, state->capture, at->x, at->y).miss >
                 ROUNDING_CODES))
            return false;
    const hypothesis none = {.colors = supposed->colors, .rounding = supposed->rounding};
    return !state->request.fitted &&
           loss_elsewhere(state, supposed) >= BEYOND_DOUBT * loss_elsewhere(state, &none);
}

static proof better_of(proof a, proof b) {
    return a > b ? a : b;
}

bool sconce_confirm(search *state, candidate *likely) {
    likely->tried = true;
    if (!outweighs_the_fit(state, likely))
        return false;
    hypothesis *supposed = &likely->supposed;
    const bool adjustable = has_values(&supposed->parts[0]) || has_values(last_part(supposed));
    const bool is_evident = !state->seeks_pair && likely->loss < EVIDENT * state->base_loss;
    proof found = prove_with_round_numbers(state, supposed, is_evident);
    /* A mistake that explains most of the error may need only better values. */
    if (found != EXPLAINS && adjustable && likely->loss <= 0.5 * state->base_loss) {
        likely->loss = sconce_descend(state, supposed, ALL_SAMPLES, 1);
        found = better_of(found, prove_with_round_numbers(state, supposed, is_evident));
        if (found != EXPLAINS)
            found = better_of(found, sconce_prove(state, supposed, is_evident));
    }
    if (found == FAILS_ELSEWHERE && !state->request.fitted)
        sconce_learn_from(state, supposed);
    const pipeline_quirks *proved = &state->proved.quirks;
    const bool is_pliant = adjustable || supposed->parts[0].cause->traits & HAS_NO_PICTURE ||
                           proved->light_noise + proved->output_noise > 0;
    return found == EXPLAINS && !(adjustable && has_faded(state, likely)) &&
           !(is_pliant && only_fits_strays(state, supposed));
}
