#include "verify/vouch/sharpness.h"

#include "core/memory.h"
#include "verify/vouch/pixels.h"

static bool is_inside(const evidence *found, const sampled_ranges *ranges,
                      const sampled_picture *picture) {
    for (int32_t i = 0; i < found->sample_count; i++)
        for (int32_t c = 0; c < 3; c++)
            if (picture->at[i][c] < ranges->at[i][c].low ||
                picture->at[i][c] > ranges->at[i][c].high)
                return false;
    return true;
}

static bool would_pass(const evidence *found, const sampled_picture *picture) {
    for (const sampled_ranges *ranges = found->accepted;
         ranges < found->accepted + found->accepted_count; ranges++)
        if (is_inside(found, ranges, picture) &&
            (!sconce_is_wide(found, ranges) || sconce_model_of(found, picture)))
            return true;
    return false;
}

/* Whether the capture would have failed if its lights had had this gain and this shift, and were
 * rounded as its driver rounds. */
static bool is_caught(const evidence *found, prepared_light *scratch, double gain, double shift) {
    const pipeline exact =
        exact_form_of(found->near_model ? found->near_model : &found->models[0].gpu);
    sampled_picture picture;
    sconce_draw_samples(found, &exact, (light_change){gain, shift}, scratch, &picture);
    return !would_pass(found, &picture);
}

static float least_caught(const evidence *found, prepared_light *scratch, bool of_gain) {
    static const float gains[] = {1.005F, 1.01F, 1.02F, 1.05F, 1.1F, 1.2F, 2, 0};
    static const float shifts[] = {0.05F, 0.1F, 0.25F, 0.5F, 1, 2, 8, 0};
    const float *sizes = of_gain ? gains : shifts;
    size_t low = 0, high = COUNT_OF(gains) - 1;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const double size = sizes[middle];
        if (of_gain ? is_caught(found, scratch, 1 / size, 0) || is_caught(found, scratch, size, 0)
                    : is_caught(found, scratch, 1, size))
            high = middle;
        else
            low = middle + 1;
    }
    return sizes[low];
}

/* The amount of light, in the scene's units, that a value of the capture stands for. */
static double light_shown(const pipeline *gpu, double value, double diffuse) {
    if (gpu->stage == SCONCE_STAGE_LIGHT)
        return value / 255 * coding_of(gpu)->scale;
    const color_curve curve = curve_of(gpu->lights->prepared->frame);
    return amounts_of_codes(curve, exactly(value)).low /
           amounts_of_codes(curve, exactly(diffuse)).low;
}

static int by_size(const void *a, const void *b) {
    const double *left = a, *right = b;
    return (*left > *right) - (*left < *right);
}

/* At the median sample, how much light must go before the pixel leaves every accepted range. */
static float least_light_missed(const evidence *found) {
    const pipeline *gpu = &found->accepted[0].gpu;
    double amounts[LIT_SAMPLES];
    size_t count = 0;
    for (int32_t i = 0; i < found->sample_count; i++) {
        const lit_sample *sample = &found->samples[i];
        double least = HUGE_VAL;
        for (int32_t c = 0; c < 3; c++) {
            double low = sample->lit[c];
            for (int32_t k = 0; k < found->accepted_count; k++)
                low = lesser(low, found->accepted[k].at[i][c].low);
            if (low >= 1 && sample->lit[c] < 255 && sample->diffuse[c] > 0)
                least = lesser(least, light_shown(gpu, sample->lit[c], sample->diffuse[c]) -
                                          light_shown(gpu, low - 1, sample->diffuse[c]));
        }
        if (least < HUGE_VAL)
            amounts[count++] = least;
    }
    qsort(amounts, count, sizeof *amounts, by_size);
    return count ? (float)amounts[count / 2] : 0;
}

bool sconce_measure_sharpness(const evidence *found, sconce_sharpness *sharpness,
                              sconce_error *error) {
    if (!found->sample_count)
        return true;
    const size_t count = found->accepted[0].gpu.lights->prepared->frame->light_count;
    prepared_light *scratch = sconce_allocate_raw(count, sizeof *scratch, error);
    if (!scratch)
        return false;
    *sharpness = (sconce_sharpness){.shift = least_caught(found, scratch, false),
                                    .gain = least_caught(found, scratch, true),
                                    .light = least_light_missed(found)};
    free(scratch);
    return true;
}
