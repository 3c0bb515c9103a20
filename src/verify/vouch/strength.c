#include "verify/vouch/strength.h"

#include "core/memory.h"

/* The gain that a capture is told from, up or down. */
static const double OTHER_GAIN = 1.1;

/* It takes this share of the values that tell the two pictures apart, and no fewer than so many of
 * them. A correct capture has next to none on the wrong side. */
static const double MAJORITY = 0.7;
enum { LEAST_VALUES = 48 };

/* Returns the gain that the samples come to, or 1 unless most of them are nearer to `other`. */
static double gain_by_vote(const evidence *found, const sampled_picture *right,
                           const sampled_picture *wrong, double other) {
    int32_t telling = 0, for_wrong = 0;
    double apart = 0, moved = 0;
    for (int32_t i = 0; i < found->sample_count; i++)
        for (int32_t c = 0; c < 3; c++) {
            const lit_sample *sample = &found->samples[i];
            const interval range = found->accepted[0].at[i][c];
            const double step = wrong->at[i][c] - right->at[i][c];
            /* Where the range is as wide as the light, as in a penumbra, an engine may lean. */
            if (fabs(step) < 1 || range.high - range.low >= fabs(sample->lit[c] - sample->dark[c]))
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
