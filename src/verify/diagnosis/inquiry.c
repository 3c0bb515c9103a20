#include "verify/diagnosis/inquiry.h"

#include "core/memory.h"

#include <stdarg.h>
#include <string.h>

/* Each is the widest of its rounding rule. The last contains most of the other two. */
static const sconce_profile WIDEST[] = {SCONCE_PROFILE_LOOSE_STORE, SCONCE_PROFILE_ROUND_ONCE,
                                        SCONCE_PROFILE_ROUND_BATCHES};

/* A later cause displaces an earlier only if its loss is below this share of the earlier's. */
static const double CLEARLY_BETTER = 0.8;
/* Within a cause, rounder numbers come first, and have this much loss in hand. */
static const double ROUNDER_IS_LIKELIER = 0.1;
/* A mistake displaces a presumption of correctness only below this one. */
static const double BEYOND_DOUBT = 0.5;

enum { MOST_TRIALS = 12 };

static void add_sample(inquiry *state, sample pixel) {
    const size_t at = (size_t)next_random(state, (int64_t)state->sample_count + 1);
    state->samples[state->sample_count++] = state->samples[at];
    state->samples[at] = pixel;
}

static void take_samples(inquiry *state) {
    const judge *court = state->court;
    const int32_t width = court->capture->width, height = court->capture->height;
    int64_t left = 0, wanted = OUTSIDE_SAMPLES;
    for (int32_t y = 0; y < height; y++)
        left += court->rows[y].outside;
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; court->rows[y].outside && x < width; x++)
            if (court->outside[y * width + x] && next_random(state, left--) < wanted) {
                add_sample(state, (sample){x, y, true});
                wanted--;
            }
    for (int32_t i = 0; i < EVEN_SAMPLES; i++) {
        const int32_t x = next_random(state, width);
        add_sample(state, (sample){x, next_random(state, height), false});
    }
}

static bool make_ready(inquiry *state, const gpu_port *port) {
    state->out_of_memory =
        state->out_of_memory || !sconce_survey_reach(state->site, port->radius_gain, state->error);
    return !state->out_of_memory;
}

static envelope envelope_for(const inquiry *state, const gpu_port *port, const error_terms *terms) {
    return (envelope){state->site, port, terms,
                      port->shows_other_stage ? port->other_stage : state->stage};
}

double sconce_loss(inquiry *state, const gpu_port *port, rounding_rule rounding, size_t count) {
    if (!make_ready(state, port))
        return HUGE_VAL;
    const error_terms terms = exact_terms(rounding);
    const envelope env = envelope_for(state, port, &terms);
    double total = 0;
    count = count < state->sample_count ? count : state->sample_count;
    for (const sample *at = state->samples; at < state->samples + count; at++) {
        span aim[3];
        sconce_pixel_spans(&env, at->x, at->y, aim);
        for (int32_t c = 0; c < 3; c++)
            total += fabs(sconce_image_at(state->court->capture, at->x, at->y)[c] -
                          (aim[c].low + aim[c].high) / 2);
    }
    return total / (3 * (double)count);
}

static double least_loss(inquiry *state, const gpu_port *port) {
    return lesser(sconce_loss(state, port, ROUND_EACH, SIZE_MAX),
                  sconce_loss(state, port, ROUND_ONCE, SIZE_MAX));
}

bool sconce_is_far_likelier(inquiry *state, const gpu_port *port) {
    return least_loss(state, port) < BEYOND_DOUBT * least_loss(state, &state->correct);
}

static bool fits_samples(const inquiry *state, const envelope *env) {
    for (const sample *at = state->samples; at < state->samples + state->sample_count; at++)
        if (sconce_fit_pixel(env, state->court->capture, at->x, at->y).miss)
            return false;
    return true;
}

/* A capture that fits a profile as it stands must be explained without the slack that let it. */
static bool explains(inquiry *state, const gpu_port *port, bool whole_capture) {
    const size_t profiles = state->fitted ? COUNT_OF(WIDEST) - 1 : COUNT_OF(WIDEST);
    for (size_t i = 0; i < profiles && make_ready(state, port); i++) {
        const error_terms terms = sconce_terms_with(WIDEST[i], state->kept);
        const envelope env = envelope_for(state, port, &terms);
        sconce_judge_reset(state->court);
        if (fits_samples(state, &env) && (!whole_capture || sconce_judge_fits(state->court, &env)))
            return true;
    }
    return false;
}

void sconce_propose(inquiry *state, const gpu_port *port, double factor, const char *detail, ...) {
    if (state->suspect_count == MOST_SUSPECTS || !explains(state, port, false))
        return;
    suspect *added = &state->suspects[state->suspect_count];
    *added = (suspect){state->cause, *port, factor, least_loss(state, port), ""};
    va_list values;
    va_start(values, detail);
    sconce_print_line_v(added->detail, sizeof added->detail, detail, values);
    va_end(values);
    /* A loose port has no one picture to measure, so its proposer brings other evidence. */
    state->suspect_count +=
        !state->fitted || port->looseness > 0 || sconce_is_far_likelier(state, port);
}

static suspect take_likeliest(inquiry *state) {
    suspect *best = state->suspects, *end = state->suspects + state->suspect_count--;
    for (suspect *other = best + 1; other < end; other++)
        if (other->loss + (other->cause == best->cause ? ROUNDER_IS_LIKELIER : 0.01) <
            CLEARLY_BETTER * best->loss)
            best = other;
    const suspect taken = *best;
    memmove(best, best + 1, (size_t)(end - best - 1) * sizeof *best);
    return taken;
}

static bool is_named(const gpu_port *port, size_t light) {
    return light >= port->light_cap || (port->missing && port->missing[light]);
}

static bool convict(const inquiry *state, const suspect *guilty, sconce_verdict *verdict) {
    const gpu_port *port = &guilty->port;
    const point offset = port->diffuse_offset.x != 0 || port->diffuse_offset.y != 0
                             ? port->diffuse_offset
                             : port->light_offset;
    verdict->cause = guilty->cause->name;
    verdict->fix = guilty->cause->fix;
    verdict->factor = (float)guilty->factor;
    verdict->offset = (sconce_vec2){(float)offset.x, (float)offset.y};
    memcpy(verdict->detail, guilty->detail, sizeof verdict->detail);
    const size_t count = state->site->frame->light_count;
    if (!port->missing && port->light_cap == count)
        return true;
    verdict->lights = sconce_allocate(count, sizeof *verdict->lights, state->error);
    for (size_t i = 0; verdict->lights && i < count; i++)
        if (is_named(port, i))
            verdict->lights[verdict->light_count++] = i;
    return verdict->lights != NULL;
}

bool sconce_diagnose(inquiry *state, sconce_verdict *verdict) {
    const uint32_t needed = 1U << state->stage | (is_binary16(state->fitted) ? IN_BINARY16 : 0);
    take_samples(state);
    for (state->cause = sconce_causes; state->cause->name && make_ready(state, &state->correct);
         state->cause++)
        if ((state->cause->stages & needed) == needed)
            state->cause->propose(state);
    for (int32_t trial = 0; trial < MOST_TRIALS && state->suspect_count; trial++) {
        const suspect likeliest = take_likeliest(state);
        if (explains(state, &likeliest.port, true)) {
            state->out_of_memory = !convict(state, &likeliest, verdict);
            break;
        }
    }
    for (size_t i = 0; i < COUNT_OF(state->missing); i++)
        free(state->missing[i]);
    return make_ready(state, &state->correct);
}
