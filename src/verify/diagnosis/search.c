#include "verify/diagnosis/search.h"

#include "core/memory.h"

#include <stdarg.h>
#include <string.h>

/* Each is the widest of its rounding rule. The last contains most of the other two. */
static const sconce_profile WIDEST[] = {SCONCE_PROFILE_LOOSE_STORE, SCONCE_PROFILE_ROUND_ONCE,
                                        SCONCE_PROFILE_ROUND_BATCHES};

/* A mistake displaces a presumption of correctness only below this share of the loss. */
static const double BEYOND_DOUBT = 0.5;

static void add_sample(search *state, sample pixel) {
    const size_t at = (size_t)next_random(state, (int64_t)state->sample_count + 1);
    state->samples[state->sample_count++] = state->samples[at];
    state->samples[at] = pixel;
}

void sconce_take_samples(search *state) {
    const capture_tally *tally = state->request.tally;
    const int32_t width = state->capture->width, height = state->capture->height;
    int64_t left = 0, wanted = OUTSIDE_SAMPLES;
    for (int32_t y = 0; y < height; y++)
        left += tally->rows[y].outside;
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; tally->rows[y].outside && x < width; x++)
            if (tally->outside[y * width + x] && next_random(state, left--) < wanted) {
                add_sample(state, (sample){x, y, true});
                wanted--;
            }
    for (int32_t i = 0; i < EVEN_SAMPLES; i++) {
        const int32_t x = next_random(state, width);
        add_sample(state, (sample){x, next_random(state, height), false});
    }
}

bool sconce_try_mistake(search *state, const mistake *made, size_t pixels, wrong_pipeline *wrong) {
    mistake all[MOST_ASSUMED + 1];
    memcpy(all, state->assumed, sizeof state->assumed);
    if (made)
        all[state->assumed_count] = *made;
    sconce_error error;
    if (sconce_make_mistakes(wrong, state->request.correct, all,
                             state->assumed_count + (made != NULL), pixels, &error))
        return true;
    if (error.code == SCONCE_ERROR_MEMORY)
        state->out_of_memory = !FAIL_MEMORY(state->error);
    return false;
}

static double loss_of(const search *state, const pipeline *gpu, rounding_rule rounding,
                      size_t count) {
    const pipeline exact = pipeline_with(gpu, exact_terms(rounding));
    double total = 0;
    for (const sample *at = state->samples; at < state->samples + count; at++) {
        interval aim[3];
        sconce_pixel_range_at(&exact, at->x, at->y, aim);
        for (int32_t c = 0; c < 3; c++)
            total += fabs(sconce_image_at(state->capture, at->x, at->y)[c] - middle_of(aim[c]));
    }
    return total / (3 * (double)count);
}

double sconce_loss(search *state, const mistake *made, rounding_rule rounding, size_t count) {
    count = count < state->sample_count ? count : state->sample_count;
    if (!made)
        return loss_of(state, state->base, rounding, count);
    wrong_pipeline wrong;
    const double loss = sconce_try_mistake(state, made, count, &wrong)
                            ? loss_of(state, &wrong.gpu, rounding, count)
                            : HUGE_VAL;
    sconce_wrong_pipeline_free(&wrong);
    return loss;
}

static double least_loss(search *state, const mistake *made) {
    return lesser(sconce_loss(state, made, ROUND_EACH, SIZE_MAX),
                  sconce_loss(state, made, ROUND_ONCE, SIZE_MAX));
}

bool sconce_is_far_likelier(search *state, const mistake *made) {
    return least_loss(state, made) < BEYOND_DOUBT * least_loss(state, NULL);
}

static bool fits_samples(const search *state, const pipeline *gpu) {
    for (const sample *at = state->samples; at < state->samples + state->sample_count; at++)
        if (sconce_fit_pixel(gpu, state->capture, at->x, at->y).miss)
            return false;
    return true;
}

/* A capture that fits a profile as it stands must be explained without the slack that let it. */
static bool explains(const search *state, const pipeline *wrong, bool whole_capture) {
    const diagnosis_request *request = &state->request;
    for (size_t i = 0; i < COUNT_OF(WIDEST) - (request->fitted != SCONCE_PROFILE_NONE); i++) {
        const pipeline gpu =
            pipeline_with(wrong, sconce_terms_with(request->demanded == SCONCE_PROFILE_FORWARD
                                                       ? SCONCE_PROFILE_FORWARD
                                                       : WIDEST[i],
                                                   request->kept));
        sconce_tally_reset(request->tally);
        if (fits_samples(state, &gpu) &&
            (!whole_capture || sconce_tally_fits(request->tally, &gpu)))
            return true;
    }
    return false;
}

bool sconce_explains_capture(search *state, const mistake *made) {
    const size_t pixels = (size_t)state->capture->width * (size_t)state->capture->height;
    wrong_pipeline wrong;
    const bool explained =
        sconce_try_mistake(state, made, pixels, &wrong) && explains(state, &wrong.gpu, true);
    sconce_wrong_pipeline_free(&wrong);
    return explained;
}

void sconce_propose(search *state, mistake made, const char *detail, ...) {
    wrong_pipeline wrong;
    const bool fits = sconce_try_mistake(state, &made, state->sample_count, &wrong) &&
                      explains(state, &wrong.gpu, false);
    /* A loose pipeline has no one picture to measure, so its proposer brings other evidence. */
    const bool presumed_correct = state->request.fitted && wrong.gpu.quirks.looseness == 0;
    sconce_wrong_pipeline_free(&wrong);
    if (!fits || state->candidate_count == MOST_CANDIDATES ||
        (presumed_correct && !sconce_is_far_likelier(state, &made)))
        return;
    candidate *added = &state->candidates[state->candidate_count++];
    *added = (candidate){state->cause, made, least_loss(state, &made), ""};
    va_list values;
    va_start(values, detail);
    sconce_print_line_v(added->detail, sizeof added->detail, detail, values);
    va_end(values);
}

void sconce_read_light(const search *state, sample at, light_reading readings[3]) {
    const pipeline gpu = pipeline_with(state->base, *sconce_terms_of(SCONCE_PROFILE_COARSE));
    const double scale = gpu.stage == SCONCE_STAGE_FINAL ? coding_of(&gpu)->scale : 1;
    interval diffuse[3] = {{255, 255}, {255, 255}, {255, 255}};
    if (gpu.stage == SCONCE_STAGE_FINAL)
        sconce_diffuse_range(&gpu, at.x, at.y, false, diffuse);
    for (int32_t c = 0; c < 3; c++) {
        const double seen = sconce_image_at(state->capture, at.x, at.y)[c];
        const double weight = scale * diffuse[c].low;
        const bool saturated = seen == 255 || (has_codes(coding_of(&gpu)) && seen >= weight - 1);
        const bool tells = diffuse[c].low == diffuse[c].high && weight > 0 && !saturated;
        readings[c] = tells ? (light_reading){seen / weight, weight} : (light_reading){0, 0};
    }
}
