/* Judging a GPU's picture against what a correct GPU may produce. See docs/reference/verify.md. */
#ifndef SCONCE_VERIFY_H
#define SCONCE_VERIFY_H

#include <sconce/game.h>
#include <sconce/render.h>

SCONCE_BEGIN_DECLS

/* Models of correct pipelines, each a set of bounds on its errors. By default a capture may fit any
 * but SPEC and the FORWARD ones. More may be added: sconce_profile_at lists them all. */
typedef enum sconce_profile {
    SCONCE_PROFILE_NONE,
    SCONCE_PROFILE_TIGHT,         /* 8 sub-pixel bits, highp, each light rounded */
    SCONCE_PROFILE_COARSE,        /* the same with 4 sub-pixel bits */
    SCONCE_PROFILE_MEDIUMP,       /* and with binary16 shaders */
    SCONCE_PROFILE_LOOSE_STORE,   /* and with stores that round up to 0.6 of a code away */
    SCONCE_PROFILE_ROUND_ONCE,    /* as LOOSE_STORE, but only the sum of the lights is rounded */
    SCONCE_PROFILE_ROUND_BATCHES, /* 8 bits, highp, and the sum rounded after any of the lights */
    SCONCE_PROFILE_SPEC,          /* all that the specifications allow */

    /* For an engine with no light buffer. Demanding FORWARD accepts the four after it too. */
    SCONCE_PROFILE_FORWARD = 16,
    SCONCE_PROFILE_FORWARD_FILTERED,   /* it lights the texel before that is rounded */
    SCONCE_PROFILE_FORWARD_10_BIT,     /* and draws to 10 bits, which are rounded to 8 */
    SCONCE_PROFILE_FORWARD_10_BIT_CUT, /* or of which the low two are dropped */
    SCONCE_PROFILE_FORWARD_PHONE,      /* as FILTERED, with positions and functions in binary16 */

    SCONCE_PROFILE_BYTE_BLEND, /* a deep light buffer is rounded to 8 bits as it is multiplied in */
    SCONCE_PROFILE_SOFTWARE,   /* every product of two bytes is rounded down */
    SCONCE_PROFILE_TILER,      /* as ROUND_BATCHES, with 4 sub-pixel bits and binary16 shaders */
    SCONCE_PROFILE_PHONE       /* and with the least accurate functions that Vulkan allows those */
} sconce_profile;

/* A light that the capture shows and the frame lacks, because an exporter could not describe it.
 * The pixels that it lights count as lit and as not judged. */
typedef struct sconce_left_out_light {
    const char *name;     /* may be NULL */
    const char *reason;   /* such as "it is in Mix mode"; may be NULL */
    sconce_rect area;     /* all that it may reach, in the frame's pixels */
    bool is_switched_off; /* the capture lacks it too, so the other lights can be judged there */
} sconce_left_out_light;

/* The frame as an engine draws it with its lights off, and every ambient at one level. */
typedef struct sconce_calibration {
    float level;
    const sconce_image *picture; /* of the frame's size */
} sconce_calibration;

struct sconce_verdict;

/* Hears of a failure before the search for its cause, which takes most of the time. The verdict has
 * its profiles and the figures of the pixels outside, which stay as they are. It runs at most once,
 * on the caller's thread, and not for a failure that only the search finds. */
typedef void sconce_failure_callback(void *context, const struct sconce_verdict *so_far);

/* New fields go at the end. NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding) */
typedef struct sconce_verify_options {
    /* What the capture shows; default the final picture. NORMALS is judged against the quads' maps,
     * whether or not the frame is given a normal buffer. */
    sconce_stage stage;
    sconce_profile profile; /* demands this one; default NONE */
    bool byte_color;        /* accepts light colours sent as 8-bit vertex colours */
    /* If not NULL, images of the capture's size that receive each pixel's range. */
    const sconce_image *low, *high;
    float shadow_margin; /* pixels from a shadow's edge in which a light may be hidden or whole */
    /* What counts for nothing, in the frame's pixels: rectangles, and where a mask of the frame's
     * size is not black. Either may be NULL. */
    const sconce_rect *ignore;
    size_t ignore_count;
    const sconce_image *ignore_mask;
    bool no_seams; /* fails a capture that has seams, with the cause "seams" */
    /* The percentage of the lit pixels that a pass must have judged, from 0 to 100; default 50. */
    float min_judged;
    const sconce_left_out_light *left_out; /* may be NULL */
    size_t left_out_count;
    /* The user did not choose what is ignored, which changes the advice. */
    bool ignored_by_exporter;
    /* By rising level. They show where the engine clamps a sprite by itself. May be NULL. */
    const sconce_calibration *calibration;
    size_t calibration_count;
    size_t layer; /* whose diffuse or light stage the capture shows; default 0, which is main */
    sconce_engine engine; /* whose words the fixes are in; default NONE */
    /* In `low` and `high`, a pixel that is in its range and not ignored is left as it is, and the
     * others get an alpha of 255. That spares working out most ranges. */
    bool ranges_only_outside;
    sconce_failure_callback *on_failure; /* may be NULL */
    void *failure_context;
    /* If not NULL, and the call succeeds, this is set to a new image of the stage as Sconce draws
     * it. Release it with sconce_image_free. */
    sconce_image *reference;
} sconce_verify_options;

#define SCONCE_MAX_CAUSES 2

/* A mistake, in words. */
typedef struct sconce_finding {
    const char *cause, *fix;
    char detail[256];
} sconce_finding;

/* About the smallest mistakes that would have been caught, each 0 if none would. */
typedef struct sconce_sharpness {
    float shift; /* of all the lights, in pixels */
    float gain;  /* on all the lights, up or down, such as 1.02 */
    float light; /* missing from a typical lit pixel, where a white light at its centre is 1 */
} sconce_sharpness;

#define SCONCE_MAX_FOLLOWED 8

/* What can be said of a failure that no known mistake explains. Its strings are constants. */
typedef struct sconce_difference {
    /* The capture there is "brighter", "darker", "mixed", or "blank" all over; or NULL. */
    const char *tone;
    /* Nearly all of it lies in "shadows", where it is "lit" or "unlit"; or else "anywhere". */
    const char *place;
    size_t lights[SCONCE_MAX_FOLLOWED]; /* the indices of the lights that it follows, rising */
    size_t light_count;
} sconce_difference;

/* A light that the verdict says nothing about. Its strings are constants, or are borrowed from the
 * frame or the options. */
typedef struct sconce_unjudged_light {
    bool is_left_out;   /* if so, `index` is into the options' `left_out`, and not the frame's */
    size_t index;       /* from 0 */
    const char *name;   /* may be NULL */
    const char *reason; /* such as "it is out of view" */
} sconce_unjudged_light;

typedef struct sconce_verdict {
    bool pass;
    /* The tightest profile that the capture fits, or NONE. It can fit one and still fail: SPEC, or
     * one other than was demanded. */
    sconce_profile profile;

    /* The figures below are against this profile: the one that passed or was demanded, or else the
     * one with the fewest pixels outside. */
    sconce_profile measured_by;
    int64_t pixels_outside;
    sconce_rect outside; /* their bounds */
    int32_t worst;       /* the furthest that a channel is outside its range, in codes */
    int32_t worst_x, worst_y;
    /* Pixels that fit only as a seam: a texel from just outside a quad's source, or a crack in
     * a quad that the frame's edge cuts. Correct ports have them. 0 on a failure. */
    int64_t seam_pixels;
    int32_t seam_x, seam_y; /* the first of them */

    /* On a failure; NULL or empty on a pass. More causes may be added. */
    const char *cause; /* "flip-y" and so on, or "unknown" */
    const char *fix;   /* the usual one */
    char detail[256];
    size_t *lights; /* the indices of the lights that the cause names, rising */
    size_t light_count;
    sconce_vec2 offset; /* pixels, for the causes that have one */
    float factor;       /* likewise; else 0 */

    /* The mistakes that together explain the capture, or none if no mistake is named. `cause`,
     * `fix` and `detail` are the first one's. `lights`, `offset`, `factor` and `occluders` are of
     * any. */
    sconce_finding causes[SCONCE_MAX_CAUSES];
    size_t cause_count;
    size_t *occluders; /* the indices of the occluders that they name, rising */
    size_t occluder_count;
    /* If the cause is "unknown", a mistake that explains many of the pixels. Its cause may be NULL.
     */
    sconce_finding guess;
    float guess_explains; /* about this share of the error, from 0 to 1 */

    /* Every pixel is in range, but that proves too little. It is no pass, and its cause is
     * "inconclusive". */
    bool inconclusive;
    int64_t ignored_pixels;

    /* On a pass. */
    const char *rests_on; /* if the ranges are wide, the way of rounding that it is near; or NULL */
    sconce_sharpness sharpness;
    bool dithered;          /* it differs from the reference in an ordered pattern */
    int64_t ring_pixels;    /* or along lines, by one code of light */
    int32_t ring_x, ring_y; /* the first of those */
    bool debanded;          /* it fits only with half a code of noise, as hides banding */

    /* On every verdict: the percentage of the lit pixels that were judged, and the lights of which
     * too little was. The diffuse stage has no light, so there it is of all the pixels. */
    float judged_percent;
    sconce_unjudged_light *lights_not_judged;
    size_t not_judged_count;

    sconce_difference difference; /* if the cause is "unknown" */

    /* The search for a mistake named none, and left some untried at its limit of work. The options'
     * `unlimited_work` lifts that limit. */
    bool stopped_early;
} sconce_verdict;

SCONCE_API sconce_verify_options sconce_verify_options_default(void);

/* "tight", "round-once" and so on; NULL for any value that is no profile, as NONE and SPEC + 1. */
SCONCE_API const char *sconce_profile_name(sconce_profile profile);

/* Every profile, from index 0, in the order in which they are tried; NONE past the last. */
SCONCE_API sconce_profile sconce_profile_at(size_t index);

/* The usual fix for a cause such as "wrong-blend", in an engine's words. NULL for any other text.
 */
SCONCE_API const char *sconce_cause_fix(const char *cause, sconce_engine engine);

/* The capture has its stage's size, and its alpha is ignored. Either options may be NULL. A capture
 * that fails is a result, not an error. Release the verdict with sconce_verdict_free. */
SCONCE_API bool sconce_verify(const sconce_frame *frame, const sconce_options *options,
                              const sconce_image *capture, const sconce_verify_options *wanted,
                              sconce_verdict *verdict, sconce_error *error);
SCONCE_API void sconce_verdict_free(sconce_verdict *verdict);

SCONCE_END_DECLS

#endif
