#include "verify/vouch/sharpness.h"

#include "core/memory.h"
#include "verify/vouch/pixels.h"

/* In pixels: the least shift that is searched for in a capture that fits a wide profile, and how
 * far from a sample a shadow's edge is sought. */
static const double LEAST_SEARCHED_SHIFT = 0.25;
enum { EDGE_REACH = 64, MOST_EDGE_SAMPLES = 64, LEAST_TO_SEARCH = 2 };

/* The mistakes that are tried on a capture that passed. */
typedef struct trials {
    const evidence *found;
    pipeline exact; /* rounds as the driver does */
    prepared_light *scratch;
    /* A shift hardly changes a sun but at its shadows' edges, which few samples happen to meet. So
     * these have only samples there, and their accepted ranges. */
    evidence edges;
    /* A capture outside these is searched for a shift, if the profile is not demanded. */
    sampled_ranges narrow;
} trials;

static int32_t count_outside(const evidence *found, const sampled_ranges *ranges,
                             const sampled_picture *picture) {
    int32_t outside = 0;
    for (int32_t i = 0; i < found->sample_count; i++) {
        bool misses = false;
        for (int32_t c = 0; c < 3; c++)
            misses |= picture->at[i][c] < ranges->at[i][c].low ||
                      picture->at[i][c] > ranges->at[i][c].high;
        outside += misses;
    }
    return outside;
}

static bool would_pass(const evidence *found, const sampled_picture *picture) {
    for (const sampled_ranges *ranges = found->accepted;
         ranges < found->accepted + found->accepted_count; ranges++)
        if (!count_outside(found, ranges, picture) &&
            (!sconce_is_wide(found, ranges) || sconce_model_of(found, picture)))
            return true;
    return false;
}

static bool is_gain_caught(const trials *tried, double gain) {
    sampled_picture weaker, stronger;
    sconce_draw_samples(tried->found, &tried->exact, (light_change){1 / gain, 0}, tried->scratch,
                        &weaker);
    if (!would_pass(tried->found, &weaker))
        return true;
    sconce_draw_samples(tried->found, &tried->exact, (light_change){gain, 0}, tried->scratch,
                        &stronger);
    return !would_pass(tried->found, &stronger);
}

/* The search names a shift that fits a wide profile if it well outweighs the driver's own error. */
static bool would_be_found(const trials *tried, const sampled_picture *shifted) {
    const evidence *found = tried->found;
    return found->accepted_count > 1 &&
           count_outside(found, &tried->narrow, shifted) >=
               LEAST_TO_SEARCH + 2 * count_outside(found, &tried->narrow, &found->capture);
}

static bool is_shift_caught(const trials *tried, double shift) {
    const light_change change = {1, shift};
    sampled_picture picture;
    sconce_draw_samples(tried->found, &tried->exact, change, tried->scratch, &picture);
    if (!would_pass(tried->found, &picture) ||
        (shift >= LEAST_SEARCHED_SHIFT && would_be_found(tried, &picture)))
        return true;
    const evidence *edges = &tried->edges;
    sconce_draw_samples(edges, &tried->exact, change, tried->scratch, &picture);
    for (int32_t i = 0; i < edges->accepted_count; i++)
        if (!count_outside(edges, &edges->accepted[i], &picture))
            return false;
    return true;
}

static const float GAINS[] = {1.005F, 1.01F, 1.02F, 1.05F, 1.1F, 1.2F, 2, 0};
static const float SHIFTS[] = {0.05F, 0.1F, 0.25F, 0.5F, 1, 2, 4, 8, 0};

/* The sizes rise, and end with 0 for none. */
static float least_caught(const trials *tried, const float *sizes,
                          bool (*is_caught)(const trials *tried, double size)) {
    size_t low = 0, high = 0;
    while (sizes[high] > 0)
        high++;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (is_caught(tried, sizes[middle]))
            high = middle;
        else
            low = middle + 1;
    }
    return sizes[low];
}

static bool is_behind_edge(const pipeline *gpu, size_t light, int32_t x, int32_t y) {
    const prepared_frame *prepared = gpu->lights->prepared;
    const point target = shadow_target(&prepared->eye, light_point_under(gpu, x, y));
    return sconce_hidden_share_quickly(&prepared->edges,
                                       hard_source(shape_of(&prepared->lights[light])->source),
                                       target) > 0;
}

/* Adds the pixels just right of an edge of the light's shadows, if there is one left of the sample.
 * A shift to the right carries the edge over them, and the further ones are past any margin. */
static void sample_edge_near(evidence *edges, const pipeline *gpu, size_t light,
                             const lit_sample *near) {
    int32_t left = greater_int(near->x - EDGE_REACH, 0), right = near->x;
    const bool is_hidden = is_behind_edge(gpu, light, right, near->y);
    if (is_behind_edge(gpu, light, left, near->y) == is_hidden)
        return;
    while (right - left > 1) {
        const int32_t middle = (left + right) / 2;
        *(is_behind_edge(gpu, light, middle, near->y) == is_hidden ? &right : &left) = middle;
    }
    for (int32_t x = right; x <= lesser_int(right + 3, near->x); x += 1 + x - right)
        if (!sconce_is_ignored(gpu, x, near->y))
            edges->samples[edges->sample_count++] = (lit_sample){.x = x, .y = near->y};
}

static void sample_edges(trials *tried) {
    const evidence *found = tried->found;
    const pipeline *gpu = &tried->exact;
    evidence *edges = &tried->edges;
    for (int32_t i = 0; i < found->sample_count && edges->sample_count < 3 * MOST_EDGE_SAMPLES;
         i++) {
        const lit_sample *near = &found->samples[i];
        const index_list lights = covering(gpu->lights, light_point_under(gpu, near->x, near->y));
        /* The lights take turns. */
        const size_t light = lights.count ? lights.items[(size_t)i % lights.count] : 0;
        if (lights.count && shape_of(&gpu->lights->prepared->lights[light])->shadow > 0)
            sample_edge_near(edges, gpu, light, near);
    }
    edges->accepted_count = found->accepted_count;
    for (int32_t i = 0; i < found->accepted_count; i++)
        sconce_sample_ranges(edges, found->accepted[i].gpu, &edges->accepted[i]);
}

static void open_trials(trials *tried, const evidence *found, prepared_light *scratch) {
    tried->found = found;
    tried->exact = exact_form_of(found->near_model ? found->near_model : &found->models[0].gpu);
    tried->scratch = scratch;
    sample_edges(tried);
    if (found->accepted_count == 1)
        return;
    error_terms narrow = *sconce_terms_of(SCONCE_PROFILE_COARSE);
    narrow.rounding = tried->exact.terms.rounding;
    sconce_sample_ranges(found, pipeline_with(&found->accepted[0].gpu, narrow), &tried->narrow);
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
    trials *tried = scratch ? sconce_allocate(1, sizeof *tried, error) : NULL;
    if (tried) {
        open_trials(tried, found, scratch);
        *sharpness = (sconce_sharpness){.shift = least_caught(tried, SHIFTS, is_shift_caught),
                                        .gain = least_caught(tried, GAINS, is_gain_caught),
                                        .light = least_light_missed(found)};
    }
    const bool done = tried != NULL;
    free(tried);
    free(scratch);
    return done;
}
