#include "verify/vouch/strength.h"

#include "core/memory.h"

/* The gain that a capture is told from, up or down. */
static const double OTHER_GAIN = 1.1;

/* It takes this share of the values that tell the two pictures apart, and no fewer than so many of
 * them. A correct capture has next to none on the wrong side. */
static const double MAJORITY = 0.7;
enum { LEAST_VALUES = 48 };

/* Whether the value would tell the two pictures apart, whatever else a correct engine may do. */
static bool can_tell(const evidence *found, int32_t index, int32_t c) {
    const lit_sample *sample = &found->samples[index];
    const sampled_ranges *fitted = &found->accepted[0];
    const double light = fabs(sample->lit[c] - sample->dark[c]);
    /* Half a code of the art is a gain of its own, and flat art has the same one everywhere. */
    const double of_art = fitted->gpu.terms.unrounded_diffuse
                              ? 0.5 * sample->lit[c] / greater(sample->diffuse[c], 1)
                              : 0;
    /* Where the range is as wide as the light, as in a penumbra, an engine may lean to one side. */
    return fitted->at[index][c].high - fitted->at[index][c].low < light &&
           (OTHER_GAIN - 1) * light > 2 * of_art;
}

/* Flat art in even light rounds the same way everywhere, so it has only one vote. */
static bool repeats_earlier(const evidence *found, int32_t index, int32_t c) {
    const lit_sample *sample = &found->samples[index];
    for (const lit_sample *other = found->samples; other < sample; other++)
        if (other->lit[c] == sample->lit[c] && other->diffuse[c] == sample->diffuse[c])
            return true;
    return false;
}

/* Returns the gain that the samples come to, or 1 unless most of them are nearer to `other`. */
static double gain_by_vote(const evidence *found, const sampled_picture *right,
                           const sampled_picture *wrong, double other) {
    int32_t telling = 0, for_wrong = 0;
    double apart = 0, moved = 0;
    for (int32_t i = 0; i < found->sample_count; i++)
        for (int32_t c = 0; c < 3; c++) {
            const double step = wrong->at[i][c] - right->at[i][c];
            if (fabs(step) < 1 || !can_tell(found, i, c) || repeats_earlier(found, i, c))
                continue;
            const double off = (found->capture.at[i][c] - right->at[i][c]) * (step < 0 ? -1 : 1);
            telling++;
            for_wrong += 2 * off > fabs(step);
            apart += fabs(step);
            moved += off;
        }
    return telling >= LEAST_VALUES && for_wrong >= MAJORITY * telling
               ? 1 + (other - 1) * moved / apart
               : 1;
}

bool sconce_weigh_strength(const evidence *found, const rounding_model *driver, double *gain,
                           sconce_error *error) {
    *gain = 1;
    if (!found->sample_count || !found->accepted[0].gpu.terms.forward)
        return true;
    const size_t count = driver->exact.lights->prepared->frame->light_count;
    prepared_light *scratch = sconce_allocate_raw(count, sizeof *scratch, error);
    if (!scratch)
        return false;
    sampled_picture right, wrong;
    sconce_draw_samples(found, &driver->exact, (light_change){1, 0}, scratch, &right);
    for (int32_t weaker = 0; weaker < 2 && *gain == 1; weaker++) {
        const double other = weaker ? 1 / OTHER_GAIN : OTHER_GAIN;
        sconce_draw_samples(found, &driver->exact, (light_change){other, 0}, scratch, &wrong);
        *gain = gain_by_vote(found, &right, &wrong, other);
    }
    free(scratch);
    return true;
}
