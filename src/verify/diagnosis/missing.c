/* Which lights are absent. Light adds, so the capture is a linear sum with one unknown for each
 * light: how much of it is there. Least squares between 0 and 1 has no false minimum, however the
 * lights overlap, and its answer is then rounded. */
#include "core/memory.h"
#include "verify/diagnosis/causes.h"

enum {
    MOST_UNKNOWNS = 4096,
    PROBE_BUDGET = 12000,
    MOST_PROBES_EACH = 96,
    MOST_TERMS = 1 << 22,
    SWEEPS = 200
};

/* How much better the fit must be without a light, in units of the remaining variance. */
static const double SIGNIFICANT = 30;

/* One light's part in one probed pixel, in output codes. */
typedef struct term {
    uint32_t probe, light;
    float share[3];
} term;

typedef struct unknown {
    bool wanted;
    double presence;
} unknown;

typedef struct linear_system {
    search *state;
    rounding_rule rounding;
    unknown *unknowns;     /* for each light */
    float (*residuals)[3]; /* for each probe: the capture less the sum */
    size_t probes;
    double variance; /* of the residuals */
    term *terms;
    size_t term_count, term_capacity;
} linear_system;

static double stored_share(const linear_system *sum, int32_t channel, double amount) {
    const light_coding *coding = coding_of(sum->state->base);
    if (!has_codes(coding))
        return amount / coding->scale;
    const double codes = exact_codes(coding, channel, amount);
    return (sum->rounding == ROUND_EACH && !coding->dither ? round_up_ties(codes) : codes) /
           coding->largest[channel];
}

static bool add_probe(linear_system *sum, sample at) {
    const coverage *pass = sum->state->base->lights;
    const index_list lights = covering(pass, (point){at.x, at.y});
    if (sum->term_count + lights.count > MOST_TERMS)
        return true;
    term *terms = sconce_grow(sum->terms, &sum->term_capacity, sum->term_count + lights.count,
                              sizeof *terms, sum->state->error);
    if (!terms)
        return false;
    sum->terms = terms;
    light_reading readings[3];
    double ambient[3];
    float *residual = sum->residuals[sum->probes];
    sconce_read_light(sum->state, at, readings);
    channels_of(pass->prepared->frame->ambient, ambient);
    for (int32_t c = 0; c < 3; c++)
        residual[c] =
            (float)(readings[c].weight * (readings[c].light - stored_share(sum, c, ambient[c])));
    for (size_t i = 0; i < lights.count; i++) {
        const prepared_light *light = &pass->prepared->lights[lights.items[i]];
        const light_factors found = sconce_light_at(light, (point){at.x + 0.5, at.y + 0.5});
        term part = {(uint32_t)sum->probes, lights.items[i], {0}};
        for (int32_t c = 0; c < 3; c++) {
            part.share[c] = (float)lesser(
                readings[c].weight * stored_share(sum, c, light->color[c] * found.product[c]), 1e6);
            residual[c] -= part.share[c];
        }
        if (found.falloff > 0 && sum->unknowns[part.light].wanted)
            terms[sum->term_count++] = part;
    }
    sum->probes++;
    return true;
}

/* Every light on screen or, if those are too many, the ones over the sampled pixels. */
static size_t choose_unknowns(linear_system *sum) {
    const coverage *pass = sum->state->base->lights;
    const size_t count = pass->prepared->frame->light_count;
    size_t chosen = 0;
    for (size_t i = 0; i < count; i++) {
        const prepared_light *light = &pass->prepared->lights[i];
        const bool shows = !box_is_empty(
            box_around(light->centre, light->radius, frame_box(pass->prepared->frame)));
        sum->unknowns[i] = (unknown){.wanted = shows && count <= MOST_UNKNOWNS, .presence = 1};
        chosen += sum->unknowns[i].wanted;
    }
    for (size_t s = 0; count > MOST_UNKNOWNS && s < sum->state->sample_count; s++) {
        const sample at = sum->state->samples[s];
        const index_list lights = covering(pass, (point){at.x, at.y});
        for (size_t i = 0; at.outside && i < lights.count && chosen < MOST_UNKNOWNS; i++) {
            unknown *light = &sum->unknowns[lights.items[i]];
            if (!light->wanted && sconce_light_at(&pass->prepared->lights[lights.items[i]],
                                                  (point){at.x + 0.5, at.y + 0.5})
                                          .distance < 1) {
                light->wanted = true;
                chosen++;
            }
        }
    }
    return chosen;
}

/* Ever nearer its centre, where a light differs most from its neighbours. */
static bool probe_light(linear_system *sum, const prepared_light *light, int32_t probes) {
    for (int32_t i = 0; i < probes; i++) {
        const pixel_box box = box_around(light->centre, light->radius * (i + 1) / probes,
                                         frame_box(sum->state->base->lights->prepared->frame));
        if (box_is_empty(box))
            continue;
        const int32_t x = box.left + next_random(sum->state, box.right - box.left);
        if (!add_probe(sum, (sample){.x = x,
                                     .y = box.top + next_random(sum->state, box.bottom - box.top)}))
            return false;
    }
    return true;
}

static int by_light(const void *a, const void *b) {
    const term *left = a, *right = b;
    return left->light != right->light
               ? (left->light > right->light) - (left->light < right->light)
               : (left->probe > right->probe) - (left->probe < right->probe);
}

static bool build(linear_system *sum) {
    search *state = sum->state;
    const size_t chosen = choose_unknowns(sum);
    const int32_t each = (int32_t)clamp(PROBE_BUDGET / ((double)chosen + 1), 4, MOST_PROBES_EACH);
    sum->residuals = sconce_allocate(chosen * (size_t)each + state->sample_count,
                                     sizeof *sum->residuals, state->error);
    bool built = sum->residuals != NULL;
    for (size_t s = 0; built && s < state->sample_count; s++)
        built = add_probe(sum, state->samples[s]);
    for (size_t i = 0; built && i < state->base->lights->prepared->frame->light_count; i++)
        built = !sum->unknowns[i].wanted ||
                probe_light(sum, &state->base->lights->prepared->lights[i], each);
    if (built && sum->term_count)
        qsort(sum->terms, sum->term_count, sizeof *sum->terms, by_light);
    return built;
}

/* The terms of one light, and how the residual lines up with them. */
typedef struct column {
    const term *first, *end;
    double energy, pull;
} column;

static column column_from(const linear_system *sum, const term *first) {
    column found = {first, first, 0, 0};
    for (; found.end < sum->terms + sum->term_count && found.end->light == first->light;
         found.end++)
        for (int32_t c = 0; c < 3; c++) {
            found.energy += found.end->share[c] * found.end->share[c];
            found.pull += found.end->share[c] * sum->residuals[found.end->probe][c];
        }
    return found;
}

/* Returns how far the presence moved. */
static double set_presence(const linear_system *sum, const column *light, double presence) {
    double *own = &sum->unknowns[light->first->light].presence;
    const double change = presence - *own;
    *own = presence;
    for (const term *part = light->first; change != 0 && part < light->end; part++)
        for (int32_t c = 0; c < 3; c++)
            sum->residuals[part->probe][c] -= (float)(change * part->share[c]);
    return fabs(change);
}

typedef double presence_rule(const linear_system *sum, const column *light, double presence);

static double sweep(const linear_system *sum, presence_rule *rule) {
    double most_moved = 0;
    for (size_t at = 0; at < sum->term_count;) {
        const column light = column_from(sum, sum->terms + at);
        const double presence = sum->unknowns[light.first->light].presence;
        if (light.energy > 0)
            most_moved =
                greater(most_moved, set_presence(sum, &light, rule(sum, &light, presence)));
        at = (size_t)(light.end - sum->terms);
    }
    return most_moved;
}

static double best_fraction(const linear_system *sum, const column *light, double presence) {
    (void)sum;
    return clamp(presence + light->pull / light->energy, 0, 1);
}

/* A light is absent only on evidence: one that cannot be seen is taken to be there. */
static double all_or_nothing(const linear_system *sum, const column *light, double presence) {
    const double pull_if_absent = light->pull + presence * light->energy;
    return light->energy - 2 * pull_if_absent <= SIGNIFICANT * sum->variance;
}

static void solve(linear_system *sum) {
    for (int32_t i = 0; i < SWEEPS && sweep(sum, best_fraction) > 0.002; i++)
        continue;
    sum->variance = 1 / 12.0; /* of the output's own rounding, at the least */
    for (size_t i = 0; i < sum->probes; i++)
        for (int32_t c = 0; c < 3; c++)
            sum->variance +=
                sum->residuals[i][c] * sum->residuals[i][c] / (3 * (double)sum->probes);
    sweep(sum, all_or_nothing);
    sweep(sum, all_or_nothing);
}

static void turn_off(draft *wrong, const mistake *made) {
    for (size_t i = 0; i < wrong->frame.light_count; i++)
        if (made->lights[i])
            wrong->lights[i].radius = 0;
}

static void propose_solution(const linear_system *sum, bool *missing) {
    const size_t count = sum->state->base->lights->prepared->frame->light_count;
    size_t absent = 0;
    for (size_t i = 0; i < count; i++)
        absent += missing[i] = sum->unknowns[i].presence == 0;
    if (absent != 1 && sum->rounding == ROUND_EACH) /* one light alone is no sign of a cap */
        sconce_propose_light_cap(sum->state);
    if (absent)
        sconce_propose(sum->state, (mistake){turn_off, .lights = missing},
                       "%zu of %zu light%s %s not drawn", absent, count, count == 1 ? "" : "s",
                       absent == 1 ? "is" : "are");
}

void sconce_propose_missing_lights(search *state) {
    const size_t count = state->base->lights->prepared->frame->light_count;
    for (rounding_rule rounding = ROUND_EACH; rounding <= ROUND_ONCE && !state->out_of_memory;
         rounding++) {
        linear_system sum = {.state = state, .rounding = rounding};
        sum.unknowns = sconce_allocate(count, sizeof *sum.unknowns, state->error);
        state->missing[rounding] = sconce_allocate(count, sizeof(bool), state->error);
        state->out_of_memory = !sum.unknowns || !state->missing[rounding] || !build(&sum);
        if (!state->out_of_memory) {
            solve(&sum);
            propose_solution(&sum, state->missing[rounding]);
        }
        free(sum.unknowns);
        free(sum.residuals);
        free(sum.terms);
    }
}
