/* One pixel, traced through the three passes. Arrays of three are red, green and blue. */
#ifndef SCONCE_PROBE_H
#define SCONCE_PROBE_H

#include <sconce/verify.h>

SCONCE_BEGIN_DECLS

typedef struct sconce_quad_trace {
    size_t index;
    int32_t texel_x, texel_y; /* in the quad's image */
    uint8_t texel[4];
    uint8_t result[3]; /* the diffuse buffer after this quad */
} sconce_quad_trace;

/* In codes of the light buffer; for rgb16f and ideal, in stored values. */
typedef struct sconce_share {
    double exact[3], rounded[3];
} sconce_share;

/* One of the factors that a share may have. Its strings last as long as the program. */
typedef struct sconce_factor_trace {
    const char
        *name; /* such as "cone". Two may share one, and then a light has at most one of them */
    const char *label; /* a short one, for a line of text; NULL if it needs no line of its own */
    const char *key;   /* the field of sconce_light that turns it on */
    bool is_used;      /* if not, its value is 1 */
    bool is_colored;   /* if not, its value is the same in each channel */
    double value[3];
} sconce_factor_trace;

typedef struct sconce_light_trace {
    size_t index;
    double distance, falloff; /* d and f */
    sconce_share share;
    /* The share's other factors; 1 for those that the light does not have. */
    double cone, n_dot_l, picture[3], unshadowed;
    double hidden;                      /* how much of its source is, from 0 to 1 */
    int64_t occluder;                   /* the index of the one that hides most of it, or -1 */
    const sconce_factor_trace *factors; /* every factor that there is, those above included */
    size_t factor_count;
    sconce_blend blend; /* its own, or the light buffer's */
    bool has_weight;    /* it mixes, or reaches a light-only layer */
    double weight;      /* w, if so */
} sconce_light_trace;

typedef struct sconce_pixel_range {
    sconce_profile profile;
    uint8_t low[3][3], high[3][3]; /* for each sconce_stage */
} sconce_pixel_range;

typedef struct sconce_trace {
    sconce_quad_trace *quads; /* those that cover the pixel, in order */
    size_t quad_count;
    sconce_light_trace *lights; /* those that reach it */
    size_t light_count;
    sconce_share ambient;
    sconce_share sum;         /* before the buffer's limit */
    double stored[3];         /* after it */
    bool light_saturated[3];  /* whether that limit cut the sum */
    bool output_saturated[3]; /* whether the composite was limited to 255 */
    uint8_t result[3][3];     /* for each sconce_stage */
    /* One for each profile from TIGHT to SPEC, and then for the others that suit the frame. */
    sconce_pixel_range *ranges;
    size_t range_count;
    /* The light buffer's pixel that lies under this one. All above about light is for that. */
    int32_t light_x, light_y;
    double filtered[3]; /* what the composite reads: `stored`, mixed with its neighbours */
    bool has_normal;
    uint8_t normal[3];          /* the normal buffer, where that pixel takes its light */
    sconce_pixel_range forward; /* for an ideal light buffer; otherwise its profile is NONE */

    /* All above about the diffuse and light stages is main's. Each layer after it has a trace of
     * its own, with no ranges and no layers. */
    struct sconce_trace *layers;
    size_t layer_count;
    uint8_t emissive[3];
    double lit[3]; /* what this layer gives, D * L * S: in codes, or linear with linear_light */
    /* Of a light-only layer: its picture's alpha and min(the sum of w, 1), each from 0 to 1. It
     * shows by their product. Both are 1 for any other layer. */
    double alpha, cover;
} sconce_trace;

/* Release the trace with sconce_trace_free. */
SCONCE_API bool sconce_probe(const sconce_frame *frame, int32_t x, int32_t y, sconce_trace *trace,
                             sconce_error *error);
SCONCE_API void sconce_trace_free(sconce_trace *trace);

SCONCE_END_DECLS

#endif
