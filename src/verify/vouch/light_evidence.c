#include "verify/vouch/light_evidence.h"

/* These four are shares of what a light should add. One sample that is off by no more than AGREES
 * is plainly right. Ranges that are NARROW leave no room for a different light. The samples may be
 * off by TOLERATED on average, and a capture with NEXT_TO_NONE of the light has no excuse. */
static const double AGREES = 1 / 16.0, NARROW = 0.25, TOLERATED = 0.1, NEXT_TO_NONE = 0.2;

/* However much of a light lies in penumbras, they excuse the lack of no more than this share. */
static const double MOST_IN_PENUMBRA = 0.4;

/* The share of a light's samples that must have narrow ranges, for those to settle it. */
static const double LEAST_NARROW = 0.125;

/* Fewer strong samples than this could be one odd spot or, at a shadow's edge, a sliver of light
 * that an engine's shadow map closes. */
enum { LEAST_TO_BLAME = 12, LEAST_TO_BLAME_IN_PENUMBRA = 48 };

static double total_of(const double channels[3]) {
    return channels[0] + channels[1] + channels[2];
}

bool sconce_sample_agrees(const sample_of_light *sample) {
    for (int32_t c = 0; c < 3; c++)
        if (fabs(sample->shown[c] - sample->adds[c]) > 1 + AGREES * sample->adds[c])
            return false;
    return true;
}

double sconce_misfit_without_light(const sample_list *samples) {
    double unexplained = 0, light = 0;
    for (const sample_of_light *one = samples->items; one < samples->items + samples->count; one++)
        for (int32_t c = 0; c < 3; c++) {
            unexplained += fabs(one->shown[c]);
            light += one->adds[c];
        }
    return unexplained / light;
}

static bool has_narrow_ranges(const pipeline *fitted, const sample_list *samples) {
    double narrow = 0, all = 0;
    for (const sample_of_light *one = samples->items; one < samples->items + samples->count;
         one++) {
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

/* --- The samples, on average --- */

/* In codes: how much less of a light a correct capture may seem to show, and how much more. The
 * names are for a light that brightens. */
typedef struct slack_in_codes {
    double darker, brighter;
} slack_in_codes;

/* Sums over strong samples, in codes. */
typedef struct channel_sums {
    double adds, shown;
    double adds_squared, shown_squared, products;
    double codes;          /* one code of the light buffer for each sample */
    slack_in_codes own;    /* for the light's own shadow */
    slack_in_codes others; /* for the other lights' shadows, and for rounding */
} channel_sums;

typedef struct light_sums {
    channel_sums channels[3];
    int32_t count;
} light_sums;

/* What the samples have in common, whichever side of an edge the light is taken to be on. */
typedef struct weighing {
    const light_context *context;
    size_t light;
    const sample_list *samples;
    slack_in_codes others[MOST_LIGHT_SAMPLES][3];
} weighing;

static void find_slack_for_others(const weighing *job, const sample_of_light *sample,
                                  slack_in_codes slack[3]) {
    const pipeline *gpu = job->context->fitted;
    for (int32_t c = 0; c < 3; c++)
        slack[c].darker = slack[c].brighter =
            sample->code / 2 + ROUNDING_TOLERANCE * sample->without[c];
    double art[3];
    art_at(&job->context->driver->exact, sample->x, sample->y, art);
    const index_list lights = covering(gpu->lights, sample->at);
    for (const uint32_t *index = lights.items; index < lights.items + lights.count; index++) {
        const prepared_light *light = &gpu->lights->prepared->lights[*index];
        if (*index == job->light || shape_of(light)->shadow == 0)
            continue;
        const light_factors open = sconce_light_at(light, sample->at);
        const shadow_leeway leeway =
            sconce_shadow_leeway(gpu, *index, job->context->open_sides[*index], sample->at);
        for (int32_t c = 0; c < 3; c++) {
            const double whole =
                codes_on_white(gpu, light->color[c] * open.product[c]) * art[c] / 255;
            if (!lights_may_darken(gpu->lights->prepared)) {
                slack[c].darker += leeway.darker * whole;
                slack[c].brighter += leeway.brighter * whole;
                continue;
            }
            /* Its shadow may move the picture either way, and by all that its weight covers. */
            const double either_way =
                greater(leeway.darker, leeway.brighter) * greater(whole, open.weight * art[c]);
            slack[c].darker += either_way;
            slack[c].brighter += either_way;
        }
    }
}

/* Over the strong samples that the light reaches from this side of its edge, or from where it is.
 */
static light_sums sum_samples(const weighing *job, side_set side) {
    light_sums sums = {0};
    for (int32_t i = 0; i < job->samples->count; i++) {
        const sample_of_light *sample = &job->samples->items[i];
        const shadow_leeway own =
            sconce_shadow_leeway(job->context->fitted, job->light, side, sample->at);
        if (!sample->is_strong || own.is_behind)
            continue;
        sums.count++;
        for (int32_t c = 0; c < 3; c++) {
            channel_sums *channel = &sums.channels[c];
            const double whole = sample->adds[c] / greater(own.defined, 1.0 / SOURCE_POINTS);
            channel->adds += sample->adds[c];
            channel->shown += sample->shown[c];
            channel->adds_squared += sample->adds[c] * sample->adds[c];
            channel->shown_squared += sample->shown[c] * sample->shown[c];
            channel->products += sample->adds[c] * sample->shown[c];
            channel->codes += sample->code;
            channel->own.darker += own.darker * whole;
            channel->own.brighter += own.brighter * whole;
            channel->others.darker += job->others[i][c].darker;
            channel->others.brighter += job->others[i][c].brighter;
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

static light_standing standing_in_channel(const channel_sums *sums) {
    const double ratio = sums->shown / sums->adds, scatter = scatter_of(sums),
                 off = fabs(ratio - 1);
    const light_standing if_wrong = ratio <= TOLERATED ? LIGHT_MISSING : LIGHT_ALTERED;
    if (fabs(ratio) <= NEXT_TO_NONE + scatter && scatter <= NEXT_TO_NONE)
        return if_wrong;
    /* Drivers with few bits lean a little to one side of any way of rounding. */
    if (off <= TOLERATED + lesser(sums->codes / sums->adds, 1) / 4)
        return LIGHT_JUDGED;
    const double own = ratio < 1 ? lesser(sums->own.darker / sums->adds, MOST_IN_PENUMBRA)
                                 : sums->own.brighter / sums->adds;
    if (off <= TOLERATED + own)
        return LIGHT_PRESENT;
    const double others = (ratio < 1 ? sums->others.darker : sums->others.brighter) / sums->adds;
    if (off <= TOLERATED + greater(own, 3 * scatter) + others)
        return LIGHT_UNSURE;
    return if_wrong;
}

/* The worst of the channels in which the light is strong. If one is right and another has none of
 * it, the light has another colour. */
static light_standing standing_of(const weighing *job, const light_sums *sums) {
    double light = 0, in_doubt = 0;
    for (const channel_sums *channel = sums->channels; channel < sums->channels + 3; channel++) {
        light += channel->adds;
        in_doubt += channel->own.darker;
    }
    if (sums->count < (2 * in_doubt > light ? LEAST_TO_BLAME_IN_PENUMBRA : LEAST_TO_BLAME))
        return LIGHT_UNSEEN;
    light_standing best = LIGHT_MISSING, worst = LIGHT_UNSEEN;
    for (const channel_sums *channel = sums->channels; channel < sums->channels + 3; channel++) {
        if (channel->adds < STRONG_CODES * sums->count && 3 * channel->adds < light)
            continue;
        const light_standing found = standing_in_channel(channel);
        /* Unless it is known how the driver rounds, most of a light of one code may be lost. */
        if (found != LIGHT_JUDGED && !job->context->driver->is_faithful &&
            channel->adds <= channel->codes &&
            channel->shown_squared > AGREES * AGREES * channel->adds_squared)
            continue;
        best = found < best ? found : best;
        worst = found > worst ? found : worst;
    }
    return worst == LIGHT_MISSING && best <= LIGHT_PRESENT ? LIGHT_ALTERED : worst;
}

light_standing sconce_weigh_samples(const light_context *context, size_t light,
                                    const sample_list *samples) {
    if (has_narrow_ranges(context->fitted, samples))
        return LIGHT_JUDGED;
    weighing job = {.context = context, .light = light, .samples = samples};
    for (int32_t i = 0; i < samples->count; i++)
        find_slack_for_others(&job, &samples->items[i], job.others[i]);

    /* A light on an edge need be right on only one of its open sides. */
    light_standing best = LIGHT_UNSEEN;
    for (int32_t side = 0; side < SIDES; side++) {
        const side_set one = context->open_sides[light] & (side_set)(1 << side);
        const light_sums sums = one ? sum_samples(&job, one) : (light_sums){0};
        const light_standing found = standing_of(&job, &sums);
        best = best == LIGHT_UNSEEN || (found != LIGHT_UNSEEN && found < best) ? found : best;
    }
    if (best != LIGHT_UNSEEN)
        return best;
    const light_sums sums = sum_samples(&job, 0);
    return standing_of(&job, &sums);
}
