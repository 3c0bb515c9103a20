/* Whether a capture that fits its ranges really shows one light.
 *
 * A range can hold the picture both with a light and without it: in a penumbra, when the light lies
 * on an occluder's edge, when its formula may divide by zero, or among hundreds of dim lights. So
 * the light's samples are compared with what it should add. */
#ifndef SCONCE_VERIFY_VOUCH_LIGHT_EVIDENCE_H
#define SCONCE_VERIFY_VOUCH_LIGHT_EVIDENCE_H

#include "verify/vouch/light_samples.h"
#include "verify/vouch/shadow_leeway.h"

enum { MOST_LIGHT_SAMPLES = 128 };

typedef struct sample_list {
    sample_of_light items[MOST_LIGHT_SAMPLES];
    int32_t count;
} sample_list;

typedef enum light_standing {
    LIGHT_UNSEEN,  /* it shows at too few pixels to tell */
    LIGHT_JUDGED,  /* the capture has it */
    LIGHT_PRESENT, /* it has it, in a penumbra that leaves its strength open */
    LIGHT_UNSURE,  /* the capture differs there, but by no more than other doubts account for */
    LIGHT_ALTERED, /* the capture has it in another strength, colour or size */
    LIGHT_MISSING
} light_standing;

/* Whether the capture is plainly right at the sample. */
bool sconce_sample_agrees(const sample_of_light *sample);

/* How far the capture is from the picture without the light, as a share of what the light adds. */
double sconce_misfit_without_light(const sample_list *samples);

/* What is known of the capture as a whole. */
typedef struct light_context {
    const pipeline *fitted; /* the one whose ranges it fits */
    const rounding_model *driver;
    const side_set *open_sides; /* of each light */
} light_context;

light_standing sconce_weigh_samples(const light_context *context, size_t light,
                                    const sample_list *samples);

#endif
