#include "verify/vouch/light_evidence.h"

#include "light/shadow_range.h"

/* All are shares of what the light should add. */
static const double AGREES =
    1 / 16.0;                        /* how far off one sample may be, and still be plainly right */
static const double NARROW = 0.25;   /* ranges this narrow leave no room for another light */
static const double TOLERATED = 0.1; /* how far off the samples may be on average */
static const double IN_PENUMBRA = 0.4; /* and how much more, where engines differ on a shadow */
static const double NEXT_TO_NONE = 0.2;

/* The share of a light's samples that must have narrow ranges, for those to settle it. */
static const double LEAST_NARROW = 0.125;

/* Fewer strong samples than this could be one odd spot or, at a shadow's edge, a sliver of light
 * that an engine's shadow map closes. */
enum { LEAST_TO_BLAME = 12, LEAST_TO_BLAME_IN_PENUMBRA = 48 };

/* Directions in which a source is moved off an edge. None runs along a tile's side or diagonal. */
enum { SIDES = 8 };

static double total_of(const double channels[3]) {
    return channels[0] + channels[1] + channels[2];
}

bool sconce_sample_agrees(const sampled_pixel *sample) {
    for (int32_t c = 0; c < 3; c++)
        if (fabs(sample->shown[c] - sample->adds[c]) > 1 + AGREES * sample->adds[c])
            return false;
    return true;
}

double sconce_misfit_without_light(const sample_list *samples) {
    double unexplained = 0, light = 0;
    for (const sampled_pixel *one = samples->items; one < samples->items + samples->count; one++)
        for (int32_t c = 0; c < 3; c++) {
            unexplained += fabs(one->shown[c]);
            light += one->adds[c];
        }
    return unexplained / light;
}

static bool has_narrow_ranges(const pipeline *fitted, const sample_list *samples) {
    double narrow = 0, all = 0;
    for (const sampled_pixel *one = samples->items; one < samples->items + samples->count; one++) {
        interval range[3];
        sconce_pixel_range_at(fitted, one->x, one->y, range);
        double width = 0;
        for (int32_t c = 0; c < 3; c++)
            width += range[c].high - range[c].low;
        all += total_of(one->adds);
        narrow += width <= NARROW * total_of(one->adds) ? total_of(one->adds) : 0;
    }
    return narrow > LEAST_NARROW * all;
}

/* --- Lights on edges --- */

/* In the world: how far a GPU's arithmetic may move the light. */
static double drift_of(const pipeline *gpu, size_t light) {
    return sconce_terms_of(SCONCE_PROFILE_TIGHT)->transform * gpu->lights->magnitudes[light] /
           gpu->lights->prepared->eye.zoom;
}

static const light_shape *shape_in(const pipeline *gpu, size_t light) {
    return shape_of(&gpu->lights->prepared->lights[light]);
}

bool sconce_light_is_on_edge(const pipeline *gpu, size_t light) {
    const light_shape *shape = shape_in(gpu, light);
    return shape->shadow > 0 && sconce_is_near_edge(&gpu->lights->prepared->edges,
                                                    shape->source.position, drift_of(gpu, light));
}

static shadow_source moved_off_edge(const pipeline *gpu, size_t light, int32_t side) {
    const double angle = 2 * M_PI * (side + 0.5) / SIDES, distance = 16 * drift_of(gpu, light);
    shadow_source source = shape_in(gpu, light)->source;
    source.position.x += distance * cos(angle);
    source.position.y += distance * sin(angle);
    return source;
}

/* --- The samples, on average --- */

/* Sums over strong samples, in codes. */
typedef struct channel_sums {
    double adds, shown;
    double codes; /* one code of the light buffer for each sample */
    double adds_squared, shown_squared, products;
    double doubt; /* how much of a difference could be due to the other lights, or to rounding */
} channel_sums;

typedef struct light_sums {
    channel_sums channels[3];
    double light, in_penumbra; /* what it adds in all channels, and the part of that */
    int32_t count;
} light_sums;

/* What the samples have in common, whichever side of an edge the light is taken to be on. */
typedef struct weighing {
    const pipeline *fitted;
    bool knows_rounding;
    size_t light;
    const sample_list *samples;
    double doubts[MOST_LIGHT_SAMPLES][3];
} weighing;

static void find_doubts(weighing *job, const light_sampler *sampler) {
    /* The tightest terms leave open only what no driver settles, such as a penumbra. */
    pipeline others = pipeline_with(&sampler->without, *sconce_terms_of(SCONCE_PROFILE_TIGHT));
    others.terms.rounding = sampler->without.terms.rounding;
    for (int32_t i = 0; i < job->samples->count; i++) {
        const sampled_pixel *sample = &job->samples->items[i];
        interval range[3];
        sconce_pixel_range_at(&others, sample->x, sample->y, range);
        for (int32_t c = 0; c < 3; c++) {
            const double room = sample->shown[c] < sample->adds[c]
                                    ? sample->without[c] - range[c].low
                                    : range[c].high - sample->without[c];
            job->doubts[i][c] = greater(room, 0) + sample->code / 2 + NEAR * sample->without[c];
        }
    }
}

/* Over the samples that a light at this source would reach. */
static light_sums sum_samples(const weighing *job, shadow_source source) {
    const prepared_frame *prepared = job->fitted->lights->prepared;
    const double margin = job->fitted->allowed.shadow_margin / prepared->eye.zoom;
    const light_shape *shape = shape_in(job->fitted, job->light);
    const bool has_shadows = shape->shadow > 0;
    const bool is_moved = size_of(difference(source.position, shape->source.position)) > 0;
    light_sums sums = {0};
    for (int32_t i = 0; i < job->samples->count; i++) {
        const sampled_pixel *sample = &job->samples->items[i];
        const point target = shadow_target(&prepared->eye, sample->at);
        if (!sample->is_strong ||
            (is_moved && sconce_hidden_share(&prepared->edges, source, target) == 1))
            continue;
        sums.count++;
        sums.light += total_of(sample->adds);
        if (has_shadows && (source.radius > 0 || margin > 0)) {
            const interval hidden =
                sconce_hidden_around(&prepared->edges, source, target, margin + NUDGE_X, NUDGE_Y);
            sums.in_penumbra += hidden.low < hidden.high ? total_of(sample->adds) : 0;
        }
        for (int32_t c = 0; c < 3; c++) {
            channel_sums *channel = &sums.channels[c];
            channel->adds += sample->adds[c];
            channel->shown += sample->shown[c];
            channel->adds_squared += sample->adds[c] * sample->adds[c];
            channel->shown_squared += sample->shown[c] * sample->shown[c];
            channel->products += sample->adds[c] * sample->shown[c];
            channel->codes += sample->code;
            channel->doubt += job->doubts[i][c];
        }
    }
    return sums;
}

/* The standard error of shown / adds, from how the samples scatter about that ratio. */
static double scatter_of(const channel_sums *sums) {
    const double ratio = sums->shown / sums->adds;
    const double squares =
        sums->shown_squared - 2 * ratio * sums->products + ratio * ratio * sums->adds_squared;
    return sqrt(greater(squares, 0)) / sums->adds;
}

static light_standing standing_in_channel(const channel_sums *sums, double penumbra_share) {
    const double ratio = sums->shown / sums->adds, scatter = scatter_of(sums);
    if (fabs(ratio) <= NEXT_TO_NONE + scatter && scatter <= NEXT_TO_NONE)
        return LIGHT_MISSING;
    /* In a penumbra an engine may give all of the light, however little the definition gives. */
    const double off = ratio < 1 ? 1 - ratio : penumbra_share > 0 ? 0 : ratio - 1;
    /* Drivers with few bits lean a little to one side of any way of rounding. */
    const double tolerated =
        TOLERATED + greater(IN_PENUMBRA * penumbra_share, sums->codes / 4 / sums->adds);
    if (off <= tolerated)
        return LIGHT_JUDGED;
    if (off <= greater(tolerated, TOLERATED + 3 * scatter) + sums->doubt / sums->adds)
        return LIGHT_UNSURE;
    return ratio <= NEXT_TO_NONE ? LIGHT_MISSING : LIGHT_ALTERED;
}

/* The worst of the channels in which the light is strong. If one is right and another has
 * none of it, the light has another colour. */
static light_standing standing_of(const weighing *job, const light_sums *sums) {
    if (sums->count <
        (2 * sums->in_penumbra > sums->light ? LEAST_TO_BLAME_IN_PENUMBRA : LEAST_TO_BLAME))
        return LIGHT_UNSEEN;
    light_standing best = LIGHT_MISSING, worst = LIGHT_UNSEEN;
    for (const channel_sums *channel = sums->channels; channel < sums->channels + 3; channel++) {
        const bool is_strong =
            channel->adds >= STRONG_CODES * sums->count || 3 * channel->adds >= sums->light;
        if (!is_strong)
            continue;
        light_standing found = standing_in_channel(channel, sums->in_penumbra / sums->light);
        /* A driver that rounds in batches of its own choosing may lose a light of one code. */
        if (found > LIGHT_UNSURE && !job->knows_rounding && channel->adds <= channel->codes)
            found = LIGHT_UNSURE;
        best = found < best ? found : best;
        worst = found > worst ? found : worst;
    }
    return worst == LIGHT_MISSING && best == LIGHT_JUDGED ? LIGHT_ALTERED : worst;
}

/* By the definition a light on an edge shines to both sides of it, while an engine may put it on
 * one. That passes if it is the open side: one that keeps about as much of the light as any. */
static light_standing standing_on_open_side(const weighing *job) {
    light_sums sides[SIDES];
    double most = 0;
    for (int32_t side = 0; side < SIDES; side++) {
        sides[side] = sum_samples(job, moved_off_edge(job->fitted, job->light, side));
        most = greater(most, sides[side].light);
    }
    light_standing best = LIGHT_MISSING;
    bool is_seen = false;
    for (const light_sums *side = sides; side < sides + SIDES; side++) {
        const light_standing found =
            side->light >= 0.75 * most ? standing_of(job, side) : LIGHT_UNSEEN;
        is_seen |= found != LIGHT_UNSEEN;
        best = found != LIGHT_UNSEEN && found < best ? found : best;
    }
    return is_seen ? best : LIGHT_UNSEEN;
}

light_standing sconce_weigh_samples(const pipeline *fitted, bool knows_rounding,
                                    const light_sampler *sampler, const sample_list *samples) {
    if (has_narrow_ranges(fitted, samples))
        return LIGHT_JUDGED;
    weighing job = {.fitted = fitted,
                    .knows_rounding = knows_rounding,
                    .light = sampler->light,
                    .samples = samples};
    find_doubts(&job, sampler);
    const light_standing by_side = sconce_light_is_on_edge(fitted, sampler->light)
                                       ? standing_on_open_side(&job)
                                       : LIGHT_UNSEEN;
    if (by_side != LIGHT_UNSEEN)
        return by_side;
    const light_sums sums = sum_samples(&job, shape_in(fitted, sampler->light)->source);
    return standing_of(&job, &sums);
}
