/* A quirk is a mistake of a pipeline that cannot be written as a change to the frame, such as
 * swapping two channels. With all of them zero, the pipeline is correct. */
#ifndef SCONCE_VERIFY_RANGES_QUIRKS_H
#define SCONCE_VERIFY_RANGES_QUIRKS_H

#include "compose/pixel_range.h"
#include "verify/ranges/normal_quirks.h"

typedef enum transfer { AS_STORED, SRGB_ENCODE, SRGB_DECODE, GAMMA_ENCODE, GAMMA_DECODE } transfer;

typedef enum blend_quirk {
    BLEND_AS_GIVEN,
    BLEND_REPLACE,
    BLEND_REPLACE_DISC,
    BLEND_ALPHA,        /* over what is there, with the light's greatest product as its alpha */
    BLEND_ALPHA_TINTED, /* and that times its intensity */
    BLEND_SUBTRACT,
    BLEND_LAST_QUAD, /* a light replaces the other lights, and leaves the ambient */
    BLEND_LAST_DISC,
    BLEND_LAST_LIT,       /* only where it gives any light, and so not in its shadows */
    BLEND_SCREEN_SQUARE,  /* s * s + d * (1 - s), for a share s over the value d */
    BLEND_SCREEN_SQUARES, /* s * s + d * (1 - s * s) */
    BLEND_QUIRK_COUNT
} blend_quirk;

/* A grid of regions that covers the screen, each of which draws only the lights before its own. */
typedef struct region_caps {
    const uint32_t *first_dropped; /* NULL for no grid */
    point size;
    double top;
    int32_t columns;
} region_caps;

static inline bool is_past_cap(const region_caps *caps, size_t light, point at) {
    return caps->first_dropped &&
           light >=
               caps->first_dropped[(int32_t)((at.y - caps->top) / caps->size.y) * caps->columns +
                                   (int32_t)(at.x / caps->size.x)];
}

/* A diffuse buffer that is itself blended by the alpha that the quads have left in it. */
typedef struct target_alpha {
    bool is_used;
    bool starts_clear;    /* and not as the background */
    bool is_squared;      /* each quad's alpha is blended as its colours are, by that alpha */
    bool over_background; /* and not over black */
} target_alpha;

typedef struct pipeline_quirks {
    /* The diffuse pass. */
    point diffuse_offset;
    transfer texel_transfer;
    int32_t extra_texel_alpha, extra_tint_alpha; /* -1: never multiplied by it; 1: twice */
    target_alpha target;
    /* The normal buffer stands in for the diffuse one. That is also how the normals stage is
     * judged. */
    bool shows_normals;

    /* The light pass. */
    bool wiped_corners; /* the buffer turns black past a light's rim, from a NaN */
    region_caps region_caps;
    blend_quirk blend;
    normal_quirks normals;
    point light_border; /* a shift of this much may have brought in anything from past the edge */

    /* The composite. */
    bool light_flip_y, swap_diffuse, swap_light, clamped_gain;
    transfer diffuse_transfer, light_transfer, output_transfer;
    bool whole_codes; /* the picture must show exactly one of the buffer's codes, not a mixture */

    /* The capture. */
    bool flip_y;
    double fade;               /* what multiplies the finished bytes, or 0 */
    int32_t output_largest[3]; /* the codes of a low-bit framebuffer, or 0 */
    bool output_is_linear;     /* that framebuffer holds decoded values */

    double looseness; /* codes by which every store may miss, past the profile's term */
    /* The most that noise adds or takes: in the light buffer, where 1 is full, and in the picture's
     * codes. */
    double light_noise, output_noise;
    double output_grain; /* the same as a share of the value; it counts only with `output_noise` */
} pipeline_quirks;

/* A swap is of red and blue. */
static inline int32_t channel_read(bool swapped, int32_t channel) {
    return swapped ? 2 - channel : channel;
}

static inline bool keeps_only_ambient(blend_quirk blend) {
    return blend == BLEND_LAST_QUAD || blend == BLEND_LAST_DISC || blend == BLEND_LAST_LIT;
}

static inline bool squares_share(blend_quirk blend) {
    return blend == BLEND_SCREEN_SQUARE || blend == BLEND_SCREEN_SQUARES;
}

static inline bool shows_whole_quads(const pipeline_quirks *quirks) {
    return quirks->blend == BLEND_REPLACE || quirks->blend == BLEND_LAST_QUAD ||
           quirks->wiped_corners;
}

static inline bool has_loose_ranges(const pipeline_quirks *quirks) {
    return quirks->looseness > 0 || quirks->light_noise > 0 || quirks->output_noise > 0;
}

/* Each quirk must be listed in one of these three functions, by the pass that it changes, unless
 * it only widens the ranges. They decide which of the reference's pictures can still be trusted. */

static inline bool has_diffuse_quirk(const pipeline_quirks *quirks) {
    return size_of(quirks->diffuse_offset) > 0 || quirks->texel_transfer ||
           quirks->extra_texel_alpha || quirks->extra_tint_alpha || quirks->target.is_used ||
           quirks->shows_normals;
}

static inline bool has_light_quirk(const pipeline_quirks *quirks) {
    return quirks->wiped_corners || quirks->region_caps.first_dropped || quirks->blend ||
           has_normal_quirk(&quirks->normals);
}

static inline bool has_later_quirk(const pipeline_quirks *quirks) {
    return quirks->light_flip_y || quirks->swap_diffuse || quirks->swap_light ||
           quirks->clamped_gain || quirks->diffuse_transfer || quirks->light_transfer ||
           quirks->output_transfer || quirks->whole_codes || quirks->flip_y || quirks->fade > 0 ||
           quirks->output_largest[0];
}

static inline double transferred(transfer curve, double value) {
    switch (curve) {
    case SRGB_ENCODE:
        return encoded_end(0, value);
    case SRGB_DECODE:
        return decoded_end(0, value);
    case GAMMA_ENCODE:
        return encoded_end(2.2, value);
    case GAMMA_DECODE:
        return decoded_end(2.2, value);
    default:
        return value;
    }
}

/* From a value of the picture, 0 to 255, to the nearest code of a low-bit framebuffer, and back. */

static inline double nearest_low_bit_code(double value, int32_t largest, bool is_linear) {
    return round_up_ties(largest * transferred(is_linear ? SRGB_DECODE : AS_STORED, value / 255));
}

static inline double shown_low_bit_code(double code, int32_t largest, bool is_linear) {
    return 255 * transferred(is_linear ? SRGB_ENCODE : AS_STORED, code / largest);
}

/* A code is widened by repeating its bits or by rounding, and a linear one by the sRGB curve. */
static inline bool shows_low_bit_code(double seen, double code, int32_t largest, bool is_linear) {
    return fabs(shown_low_bit_code(code, largest, is_linear) - seen) < (is_linear ? 0.6 : 1);
}

/* For values from 0 to 255, which may be rounded before the curve and after it. */
static inline interval codes_transferred(interval a, transfer curve) {
    if (curve == AS_STORED)
        return a;
    a = interval_scaled(interval_clamped(hull(a, codes_near(a, 0.6, 255)), 0, 255), 1 / 255.0);
    FOR_LANES(lane) {
        set_lane(&a.low, lane, transferred(curve, lane_of(&a.low, lane)));
        set_lane(&a.high, lane, transferred(curve, lane_of(&a.high, lane)));
    }
    return interval_clamped(padded(interval_scaled(a, 255), 0.6), 0, 255);
}

#endif
