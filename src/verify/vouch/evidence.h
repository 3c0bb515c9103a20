/* What a pass rests on. Ranges grow with each light, and can come to hold almost any picture, so a
 * capture in wide ranges must also be near one way of rounding, on a sample of its lit pixels. */
#ifndef SCONCE_VERIFY_VOUCH_EVIDENCE_H
#define SCONCE_VERIFY_VOUCH_EVIDENCE_H

#include "verify/ranges/pipeline.h"

enum { LIT_SAMPLES = 512, MOST_ACCEPTED = 4, MOST_MODELS = 6 };

typedef struct lit_sample {
    int32_t x, y;
    double dark[3], lit[3]; /* the picture without the lights, and with them */
    double way[3];          /* -1 where the lights darken, and otherwise 1 */
    double diffuse[3];
} lit_sample;

/* A picture's values at the samples. */
typedef struct sampled_picture {
    double at[LIT_SAMPLES][3];
} sampled_picture;

typedef struct sampled_ranges {
    pipeline gpu;
    interval at[LIT_SAMPLES][3];
} sampled_ranges;

typedef struct evidence {
    lit_sample samples[LIT_SAMPLES];
    int32_t sample_count;
    double light;     /* what the lights add or take away, summed over the samples */
    bool is_speckled; /* whether the stores may err at random, so that only their mean tells */
    sampled_picture capture;
    sampled_ranges accepted[MOST_ACCEPTED]; /* the first is the profile that the capture fits */
    sampled_ranges models[MOST_MODELS]; /* each has one way of rounding, and no doubt about it */
    int32_t accepted_count, model_count;
    const pipeline *near_model; /* sconce_model_of the capture */
} evidence;

/* `found` starts zeroed. Without `demanded`, the widest default profiles are accepted too. */
void sconce_gather_evidence(evidence *found, const pipeline *fitted, bool demanded, bool dithered,
                            const sconce_image *capture);

/* The ranges that a pipeline has at the samples. */
void sconce_sample_ranges(const evidence *found, pipeline gpu, sampled_ranges *ranges);

/* Whether any sample of the capture differs from the picture without lights, in the way that they
 * change it. */
bool sconce_shows_light(const evidence *found);

/* Whether being inside these ranges says too little. */
bool sconce_is_wide(const evidence *found, const sampled_ranges *ranges);

/* The nearest way of rounding, if it is near enough to the picture; or NULL. */
const pipeline *sconce_model_of(const evidence *found, const sampled_picture *picture);

/* The way of rounding that the capture is nearest, however far that is. */
rounding_model sconce_nearest_rounding(const evidence *found);

/* Of all the lights: a factor, and pixels to the right. */
typedef struct light_change {
    double gain, shift;
} light_change;

/* What a pipeline with no errors draws at the samples, with its lights changed. `scratch` has room
 * for them. They keep their boxes, which costs a shifted one a sliver of its rim. */
void sconce_draw_samples(const evidence *found, const pipeline *exact, light_change change,
                         prepared_light *scratch, sampled_picture *picture);

/* "each light is rounded to the nearest code" and so on. */
const char *sconce_model_words(const pipeline *model);

#endif
