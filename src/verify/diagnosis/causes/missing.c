/* Which lights are absent. Where light adds, the capture is a linear sum with one unknown for each
 * light: how much of it is there. Least squares between 0 and 1 has no false minimum, however the
 * lights overlap, and its answer is then rounded. With layers or other blends, a light's term is
 * what the picture loses without it, and the sum is right only near the scene's own picture. So its
 * answer is a start, from which each suspect is tried in turn. */
#include "core/memory.h"
#include "verify/diagnosis/causes/caps.h"
#include "verify/diagnosis/causes/causes.h"

enum {
    MOST_UNKNOWNS = 4096,
    MOST_CROWDING = 1 << 16, /* the lights, times those over one pixel */
    PROBE_BUDGET = 12000,
    MOST_PROBES_EACH = 96,
    MOST_TERMS = 1 << 22,
    MOST_WORK = 1 << 22, /* in lights shaded at one pixel, to find differences */
    MOST_SUSPECTS = 48,
    SWEEPS = 200
};

/* How much better the fit must be without a light, in units of the remaining variance. */
static const double SIGNIFICANT = 30;

/* One light's part in one probed pixel, in output codes. */
typedef struct term {
    uint32_t probe;
    float share[3];
} term;

/* How much of one light is in the capture. */
typedef struct unknown {
    bool wanted;
    double presence;
    double energy; /* of its terms */
    term *terms;
    size_t term_count, term_capacity;
} unknown;

typedef struct linear_system {
    search *state;
    unknown *unknowns;     /* for each light */
    float (*residuals)[3]; /* for each probe: the capture less the sum */
    size_t probes;
    double variance; /* of the residuals */
    size_t term_count, work;
} linear_system;

static bool add_term(linear_system *sum, unknown *light, term part) {
    term *terms = sconce_grow(light->terms, &light->term_capacity, light->term_count + 1,
                              sizeof *terms, sum->state->error);
    if (!terms)
        return false;
    light->terms = terms;
    terms[light->term_count++] = part;
    sum->term_count++;
    for (int32_t c = 0; c < 3; c++)
        light->energy += part.share[c] * part.share[c];
    return true;
}

static bool is_plain_sum(const search *state) {
    return is_simply_lit(prepared_of(state));
}

/* Fills in the probe's residual, and a term for each light that is wanted there. */
static bool add_shares(linear_system *sum, const sampled_pixel *at, index_list lights,
                       float residual[3]) {
    const sketch *quick = &sum->state->quick;
    light_reading readings[3];
    sconce_read_light(quick, at, readings);
    for (int32_t c = 0; c < 3; c++) {
        readings[c].weight *= !readings[c].saturated;
        residual[c] = (float)(readings[c].weight * (readings[c].light - readings[c].ambient));
    }
    for (size_t i = 0; i < lights.count; i++) {
        term part = {(uint32_t)sum->probes, {0}};
        const sketched_light share = sconce_sketch_share(quick, at, lights.items[i]);
        for (int32_t c = 0; c < 3; c++) {
            part.share[c] = (float)lesser(readings[c].weight * share.of[c], 1e6);
            residual[c] -= part.share[c];
        }
        unknown *light = &sum->unknowns[lights.items[i]];
        if (share.of[0] + share.of[1] + share.of[2] > 0 && light->wanted &&
            !add_term(sum, light, part))
            return false;
    }
    return true;
}

/* The same, by drawing the pixel without each light. Each estimate lists the same lights again, so
 * `lights` stays valid. */
static bool add_differences(linear_system *sum, const sampled_pixel *at, index_list lights,
                            float residual[3]) {
    sketch *quick = &sum->state->quick;
    sconce_sketch_errors(quick, at, residual);
    for (size_t i = 0; i < lights.count; i++) {
        unknown *light = &sum->unknowns[lights.items[i]];
        if (!light->wanted)
            continue;
        term part = {(uint32_t)sum->probes, {0}};
        quick->omitted_light = lights.items[i] + 1;
        sconce_sketch_errors(quick, at, part.share);
        quick->omitted_light = 0;
        bool shows = false;
        for (int32_t c = 0; c < 3; c++) {
            part.share[c] -= residual[c];
            shows |= part.share[c] != 0;
        }
        if (shows && !add_term(sum, light, part))
            return false;
    }
    return true;
}

static bool add_probe(linear_system *sum, const sampled_pixel *at) {
    const index_list lights = sconce_lights_near(&sum->state->quick, at);
    const bool is_plain = is_plain_sum(sum->state);
    sum->work += is_plain ? 0 : lights.count * lights.count;
    if (sum->term_count + lights.count > MOST_TERMS || sum->work > MOST_WORK)
        return true;
    if (!(is_plain ? add_shares : add_differences)(sum, at, lights, sum->residuals[sum->probes]))
        return false;
    sum->probes++;
    return true;
}

/* Every light is an unknown, unless they are too many and overlap too much. Then only those over
 * the samples that are outside are. */
static size_t choose_unknowns(linear_system *sum) {
    const search *state = sum->state;
    const size_t count = state->frame->light_count;
    const bool takes_all =
        count <= MOST_UNKNOWNS || (double)count * state->lights_a_sample <= MOST_CROWDING;
    size_t chosen = takes_all ? count : 0;
    for (size_t i = 0; i < count; i++)
        sum->unknowns[i] = (unknown){.wanted = chosen, .presence = 1};
    for (size_t s = 0; !takes_all && s < state->sample_count; s++) {
        const sampled_pixel *at = &state->samples[s];
        const index_list lights =
            at->outside ? sconce_lights_near(&state->quick, at) : (index_list){0};
        for (size_t i = 0; i < lights.count && chosen < MOST_UNKNOWNS; i++) {
            const uint32_t light = lights.items[i];
            const sketched_light share = sconce_sketch_share(&state->quick, at, light);
            if (light < count && !sum->unknowns[light].wanted &&
                (share.of[0] + share.of[1] + share.of[2] > 0 || !is_plain_sum(state))) {
                sum->unknowns[light].wanted = true;
                chosen++;
            }
        }
    }
    return chosen;
}

/* Probes the light in rings of several sizes, so that some probes lie near its centre, where it
 * differs most from its neighbours. */
static bool probe_light(linear_system *sum, size_t light, int32_t probes) {
    search *state = sum->state;
    for (int32_t i = 0; i < probes; i++) {
        pixel_place place;
        if (!sconce_pixel_under(state, light, (i + 1.0) / probes, &place))
            continue;
        const sampled_pixel at =
            sconce_sample_at(state->request.correct, state->capture, place.x, place.y);
        if (!add_probe(sum, &at))
            return false;
    }
    return true;
}

static bool build(linear_system *sum) {
    search *state = sum->state;
    const size_t chosen = choose_unknowns(sum);
    const double crowding = is_plain_sum(state) ? 1 : 1 + state->lights_a_sample;
    const double budget = lesser(PROBE_BUDGET, MOST_WORK / (4 * crowding * crowding));
    const int32_t each = (int32_t)clamp(budget / ((double)chosen + 1), 4, MOST_PROBES_EACH);
    sum->residuals = sconce_allocate(chosen * (size_t)each + state->sample_count,
                                     sizeof *sum->residuals, state->error);
    bool built = sum->residuals != NULL;
    for (size_t s = 0; built && s < state->sample_count; s++)
        built = add_probe(sum, &state->samples[s]);
    for (size_t i = 0; built && i < state->frame->light_count; i++)
        built = !sum->unknowns[i].wanted || probe_light(sum, i, each);
    return built;
}

/* How the residual lines up with the light's terms. */
static double correlation_with(const linear_system *sum, const unknown *light) {
    double correlation = 0;
    for (size_t i = 0; i < light->term_count; i++) {
        const float *share = light->terms[i].share, *left = sum->residuals[light->terms[i].probe];
        correlation += share[0] * left[0] + share[1] * left[1] + share[2] * left[2];
    }
    return correlation;
}

/* Returns how far the presence moved. */
static double set_presence(const linear_system *sum, unknown *light, double presence) {
    const float change = (float)(presence - light->presence);
    light->presence = presence;
    for (size_t i = 0; change != 0 && i < light->term_count; i++) {
        const term part = light->terms[i];
        for (int32_t c = 0; c < 3; c++)
            sum->residuals[part.probe][c] -= change * part.share[c];
    }
    return fabsf(change);
}

typedef double presence_rule(const linear_system *sum, const unknown *light);

static double sweep(const linear_system *sum, presence_rule *rule) {
    double most_moved = 0;
    for (unknown *light = sum->unknowns; light < sum->unknowns + sum->state->frame->light_count;
         light++)
        if (light->energy > 0)
            most_moved = greater(most_moved, set_presence(sum, light, rule(sum, light)));
    return most_moved;
}

static double best_fraction(const linear_system *sum, const unknown *light) {
    return clamp(light->presence + correlation_with(sum, light) / light->energy, 0, 1);
}

/* A light is absent only on evidence: one that cannot be seen is taken to be there. */
static double all_or_nothing(const linear_system *sum, const unknown *light) {
    const double correlation_if_absent =
        correlation_with(sum, light) + light->presence * light->energy;
    return light->energy - 2 * correlation_if_absent <= SIGNIFICANT * sum->variance;
}

static void converge(const linear_system *sum, double least_move) {
    for (int32_t i = 0; i < SWEEPS && sweep(sum, best_fraction) > least_move; i++)
        continue;
}

static bool few_are_undecided(const linear_system *sum) {
    size_t seen = 0, undecided = 0;
    for (size_t i = 0; i < sum->state->frame->light_count; i++) {
        seen += sum->unknowns[i].energy > 0;
        undecided += fabs(sum->unknowns[i].presence - 0.5) < 0.3;
    }
    return undecided > 0 && undecided < seen / 8;
}

static void solve(linear_system *sum) {
    converge(sum, 0.01);
    if (few_are_undecided(sum)) /* lights that nearly coincide are slow to tell apart */
        converge(sum, 0.001);
    sum->variance = 1 / 12.0; /* of the output's own rounding, at the least */
    for (size_t i = 0; i < sum->probes; i++)
        for (int32_t c = 0; c < 3; c++)
            sum->variance +=
                sum->residuals[i][c] * sum->residuals[i][c] / (3 * (double)sum->probes);
    sweep(sum, all_or_nothing);
    sweep(sum, all_or_nothing);
}

/* Marks the lights that the capture lacks, and returns how many. */
static size_t find_absent(search *state, assumed_rounding rounding, bool *missing) {
    hypothesis supposed = state->base;
    supposed.rounding = rounding;
    if (!sconce_suppose(state, &supposed))
        return 0;
    const size_t count = state->frame->light_count;
    linear_system sum = {state, .unknowns = sconce_allocate(count + MOST_ADDED_LIGHTS,
                                                            sizeof(unknown), state->error)};
    state->out_of_memory |= !sum.unknowns || !build(&sum);
    size_t absent = 0;
    if (!state->out_of_memory) {
        solve(&sum);
        for (size_t i = 0; i < count; i++)
            absent += missing[i] = sum.unknowns[i].presence == 0;
    }
    for (size_t i = 0; sum.unknowns && i < count; i++)
        free(sum.unknowns[i].terms);
    free(sum.unknowns);
    free(sum.residuals);
    return absent;
}

/* Returns the share of the loss that is left. */
static double propose_absent(search *state, const bool *missing, size_t absent) {
    const size_t count = state->frame->light_count;
    return absent ? sconce_propose(state, (mistake){turn_off, .lights = missing},
                                   "%zu of %zu light%s %s not drawn", absent, count,
                                   count == 1 ? "" : "s", absent == 1 ? "is" : "are")
                  : 1;
}

/* Where lights do not simply add, each suspect is tried in turn. `start` may be NULL. */
static double try_each_suspect(search *state, const bool *start) {
    uint32_t suspects[MOST_SUSPECTS];
    bool *missing = new_light_set(state);
    if (!missing)
        return 1;
    const index_list list = {suspects,
                             sconce_suspect_lights(state, &state->base, suspects, MOST_SUSPECTS)};
    for (size_t i = 0; start && i < state->frame->light_count; i++)
        missing[i] = start[i];
    sconce_choose_members(state, &(mistake){turn_off, .lights = missing}, missing, list);
    size_t absent = 0;
    for (size_t i = 0; i < state->frame->light_count; i++)
        absent += missing[i];
    return propose_absent(state, missing, absent);
}

static void missing_light(search *state) {
    if (!may_lack_light(state, 0.6))
        return;
    const bool only_brightens = !lights_may_darken(prepared_of(state));
    double left = 1;
    for (assumed_rounding rounding = ASSUME_ROUND_EACH;
         rounding <= ASSUME_ROUND_ONCE && left > NEARLY_NOTHING; rounding++) {
        bool *missing = new_light_set(state);
        const size_t absent = missing ? find_absent(state, rounding, missing) : 0;
        /* One light alone is no sign of a cap. */
        if (absent != 1 && rounding == ASSUME_ROUND_EACH && only_brightens)
            left = sconce_propose_light_cap(state);
        left = lesser(left, propose_absent(state, missing, absent));
        if (left > NEARLY_NOTHING && absent && !is_plain_sum(state))
            left = lesser(left, try_each_suspect(state, missing));
    }
    if (left > NEARLY_NOTHING)
        left = lesser(left, try_each_suspect(state, NULL));
    if (left > NEARLY_NOTHING && state->dark_share > 0.9 && only_brightens)
        sconce_propose_region_cap(state);
}

const cause sconce_missing_causes[] = {
    {MISSING_LIGHT, LIT, missing_light},
    {0},
};
