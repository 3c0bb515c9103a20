/* The range of values that a port may produce at a pixel, on a GPU with given error terms. */
#ifndef SCONCE_VERIFY_ENVELOPE_ENVELOPE_H
#define SCONCE_VERIFY_ENVELOPE_ENVELOPE_H

#include "verify/envelope/span.h"
#include "verify/envelope/survey.h"
#include "verify/envelope/terms.h"

typedef struct envelope {
    const survey *site;
    const gpu_port *port;
    const error_terms *terms;
    sconce_stage stage;
} envelope;

/* How far from a value the code that stores it may be. */
static inline double store_reach(const envelope *env) {
    return 0.5 + env->terms->store + env->port->looseness;
}

/* An offset pass shows, along the picture's border, whatever the port has beyond its edge. */
static inline bool is_unknowable(const envelope *env, point at) {
    const sconce_frame *frame = env->site->frame;
    return !is_exact(env->terms) &&
           (at.x < 0.5 || at.y < 0.5 || at.x > frame->width - 0.5 || at.y > frame->height - 0.5);
}

/* With `seams`, a lookup may stray outside a quad's source, and a clipped quad may crack. */

/* The diffuse buffer, 0 to 255. */
void sconce_diffuse_spans(const envelope *env, int32_t x, int32_t y, bool seams, span diffuse[3]);

/* The light buffer in codes or, for a format without them, in stored values. */
void sconce_light_spans(const envelope *env, int32_t x, int32_t y, bool seams, span light[3]);

/* The stage as it is captured: whole numbers from 0 to 255. */
void sconce_pixel_spans(const envelope *env, int32_t x, int32_t y, span pixel[3]);

typedef struct pixel_fit {
    int32_t miss; /* codes outside the range, in the worst channel; 0 if it fits */
    bool by_seam;
} pixel_fit;

pixel_fit sconce_fit_pixel(const envelope *env, const sconce_image *capture, int32_t x, int32_t y);

#endif
