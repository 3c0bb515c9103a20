/* What a light buffer's precision and range cost, measured against the ideal format.
 * docs/reference/banding.md defines each figure. Steps and errors are in output codes, 0 to 255. */
#ifndef SCONCE_BANDING_H
#define SCONCE_BANDING_H

#include <sconce/game.h>
#include <sconce/render.h>

SCONCE_BEGIN_DECLS

/* What a light buffer must achieve. */
typedef struct sconce_banding_limits {
    int32_t max_step;          /* default 4 */
    float max_clipped_percent; /* of the pixels; default 0.1 */
} sconce_banding_limits;

/* What is wrong with a light buffer, besides its steps. The worst buffers have no steps at all. */
typedef enum sconce_buffer_fault {
    SCONCE_BUFFER_SOUND,
    SCONCE_BUFFER_TOO_COARSE,  /* its rounding leaves pixels far from the ideal picture */
    SCONCE_BUFFER_LOSES_LIGHT, /* it rounds a whole light away */
    SCONCE_BUFFER_SATURATED,   /* most of the light is past what it can hold */
    SCONCE_BUFFER_TOO_SMALL    /* it has too few pixels to follow the light */
} sconce_buffer_fault;

/* "none", "too-coarse" and so on, or NULL past the last one. */
SCONCE_API const char *sconce_buffer_fault_name(sconce_buffer_fault fault);

/* How the frame fares in one light buffer. */
typedef struct sconce_banding_trial {
    sconce_light_buffer buffer;
    int32_t max_step;       /* the 99th percentile of the heights of band edges */
    int32_t largest_step;   /* the highest of all */
    int64_t clipped_pixels; /* dimmer if L stops at 1; the same in every format */
    int32_t max_error;      /* these three leave clipped pixels out */
    double rms_error;
    double psnr;              /* dB; infinite if there is no error */
    bool unbanded, unclipped; /* whether each limit is met; a buffer with a fault is banded */
    sconce_buffer_fault fault;
} sconce_banding_trial;

/* A light that rounding cuts short. Its reach is how far from its centre it shows, in pixels. */
typedef struct sconce_light_loss {
    size_t light; /* its index in the frame */
    double reach; /* 0 if it vanishes */
    double ideal_reach;
} sconce_light_loss;

/* One channel of the row through the brightest light: L * scale at each of the frame's columns. */
typedef struct sconce_light_profile {
    const double *stored, *ideal;
    int32_t y, channel;
    int64_t light; /* its index, or -1 if no light is in view */
} sconce_light_profile;

enum { SCONCE_MARK_BAND = 1, SCONCE_MARK_EDGE = 2, SCONCE_MARK_CLIPPED = 4 };

/* Only the library makes one, so fields may be added at the end. It owns all that it points to. */
typedef struct sconce_banding {
    sconce_banding_trial own; /* the frame's own light buffer */
    int64_t levels;           /* distinct stored values, in the channel that has most */
    double banded_percent;
    int32_t median_band_width, widest_band; /* pixels; 0 without bands */
    int64_t output_clipped_pixels;          /* the ideal output would pass 255 */

    double output_rounding_percent; /* of the squared error, what the ideal format has too */
    double plain_blurred_error, dithered_blurred_error; /* RMS over the means of 4x4 blocks */

    double light_lost_percent; /* to rounding; negative if it adds more than it takes */
    const sconce_light_loss *losses;
    size_t loss_count;

    const sconce_banding_trial *sweep; /* by format, then by rising scale */
    size_t sweep_count;
    float min_scale_unclipped, max_scale_unbanded; /* in the frame's format; 0 if there is none */
    sconce_banding_trial recommended; /* rgb16f, whatever its figures, if nothing else will do */

    const uint8_t *marks; /* SCONCE_MARK_ flags, a byte for each pixel, row by row */
    sconce_light_profile profile;

    bool on_white; /* the diffuse buffer is all black, so white was measured in its place */

    /* Where the frame's own buffer is recommended but has bands: the trial of the sweep in its
     * format that has the lowest step and clips no more, if that has fewer bands. Else NULL. */
    const sconce_banding_trial *better;
    double better_banded_percent;

    /* With a smaller light buffer: the share of the lit pixels that its size alone leaves far from
     * the picture under a buffer of the frame's size. Else 0. */
    double blurred_percent;

    /* The layer that was measured. Where several were, each trial has the worst figures of any,
     * and all else is of this one, which fares worst in the frame's own buffer. */
    size_t layer;
    bool can_dither; /* the frame's own buffer has codes, and all its lights add */
} sconce_banding;

SCONCE_API sconce_banding_limits sconce_banding_limits_default(void);

/* Tries the frame's lights in some 35 light buffers. NULL limits are the defaults. The figures are
 * the same on every kernel and thread count. Release them with sconce_banding_free. */
SCONCE_API sconce_banding *sconce_banding_measure(const sconce_frame *frame,
                                                  const sconce_options *options,
                                                  const sconce_banding_limits *limits,
                                                  sconce_error *error);
/* That measures every layer that has art. This measures one, by its number. */
SCONCE_API sconce_banding *sconce_banding_measure_layer(const sconce_frame *frame,
                                                        const sconce_options *options, size_t layer,
                                                        const sconce_banding_limits *limits,
                                                        sconce_error *error);
SCONCE_API void sconce_banding_free(sconce_banding *banding);

/* The step of the lighting that made a picture's bands. */
typedef enum sconce_band_cause {
    SCONCE_BANDS_NONE,
    SCONCE_BANDS_OUTPUT, /* 8 bits a channel, whose bands are one code high */
    SCONCE_BANDS_LIGHT_BUFFER,
    SCONCE_BANDS_LIGHT_IMAGE,
    /* Only sconce_banding_measure_game names the rest. */
    SCONCE_BANDS_LIGHT_FILTER,  /* a light's image is enlarged with the nearest filter */
    SCONCE_BANDS_BUFFER_FILTER, /* so is a smaller light buffer */
    SCONCE_BANDS_SHADOW_FILTER, /* a soft shadow has too few samples */
    SCONCE_BANDS_SHAPES,        /* a light is a stack of flat shapes */
    SCONCE_BANDS_ART,
    SCONCE_BANDS_UNKNOWN
} sconce_band_cause;

/* The bands in an engine's own picture. Only the library makes one, so fields may be added at the
 * end. It owns all that it points to. */
typedef struct sconce_capture_banding {
    sconce_band_cause cause;
    int64_t light; /* the one whose image made most bands, or -1 if none made any */
    int32_t max_step, largest_step;
    double banded_percent; /* the sum of the next two */
    double light_buffer_percent, light_image_percent;
    double output_percent; /* further pixels, in rings of one code */
    int32_t max_error;     /* these two against the ideal picture, over all pixels */
    double rms_error;
    const uint8_t *marks; /* SCONCE_MARK_BAND and SCONCE_MARK_EDGE, as in sconce_banding */
    double far_percent;   /* the share of the lit pixels that are far from the ideal picture */
    bool too_coarse;      /* rounding has left over a quarter of them so, whatever the steps */
    size_t layer;         /* the one that was measured, on the pixels that show it alone */
    int32_t noise; /* it has noise, as debanding adds, whose steps up to this are no edges; or 0 */
} sconce_capture_banding;

/* The capture is the frame's final stage. The frame's own format and dithering change no figure.
 * It fails if the frame's picture is black, or if the capture is not of it. Release the figures
 * with sconce_capture_banding_free. */
SCONCE_API sconce_capture_banding *sconce_banding_measure_capture(const sconce_frame *frame,
                                                                  const sconce_options *options,
                                                                  const sconce_image *capture,
                                                                  sconce_error *error);
/* That measures the lit layer that has most pixels to itself. This takes a layer's number. */
SCONCE_API sconce_capture_banding *
sconce_banding_measure_captured_layer(const sconce_frame *frame, const sconce_options *options,
                                      size_t layer, const sconce_image *capture,
                                      sconce_error *error);
SCONCE_API void sconce_capture_banding_free(sconce_capture_banding *banding);

/* One cause of a game's bands. */
typedef struct sconce_band_finding {
    sconce_band_cause cause;
    int32_t step; /* that is left once the findings before it in the same light are put right */
    int32_t
        step_after; /* in the frame as drawn with its setting changed; -1 if that is not known */
    int64_t light;  /* the one most to blame, or -1 */
    /* These four are of that light's image, or 0. */
    int32_t peak, levels; /* its brightest level, and how many it has above 0 */
    double texel_size;    /* in pixels */
    double gain;          /* the light's brightest channel, by which it is multiplied */
} sconce_band_finding;

#define SCONCE_MAX_BAND_FINDINGS 8
#define SCONCE_EVERY_LAYER SIZE_MAX

/* Only the library makes one, so fields may be added at the end. */
typedef struct sconce_game_banding {
    sconce_band_finding findings[SCONCE_MAX_BAND_FINDINGS]; /* the highest step first */
    size_t finding_count;                                   /* 0 if the light has no gradient */
    int32_t max_step, largest_step;                         /* of any of them */
    double banded_percent, judged_percent;                  /* of the frame's pixels */
    double far_percent;   /* further ones, where the capture is not what the lights give */
    const uint8_t *marks; /* SCONCE_MARK_BAND and SCONCE_MARK_EDGE, as in sconce_banding */
    size_t layer;         /* that all this is of: the one with the highest step */
    bool is_modelled;     /* no capture shows that layer alone, so its own picture was measured */
    /* The frame with the findings' filters and format changed, or NULL if they name none. It
     * borrows from the frame. */
    const sconce_frame *improved;
} sconce_game_banding;

/* Finds what makes the bands of a game's frame. It blames a filter or a format only if changing it
 * helps. `layer` is a number, or SCONCE_EVERY_LAYER. The game and the capture may be NULL. Release
 * the result with sconce_game_banding_free. */
SCONCE_API sconce_game_banding *sconce_banding_measure_game(const sconce_frame *frame,
                                                            const sconce_options *options,
                                                            const sconce_game *game, size_t layer,
                                                            const sconce_image *capture,
                                                            sconce_error *error);
SCONCE_API void sconce_game_banding_free(sconce_game_banding *banding);

/* "light-buffer" and so on, or NULL past the last one. */
SCONCE_API const char *sconce_band_cause_name(sconce_band_cause cause);

SCONCE_END_DECLS

#endif
