/* Drawing a frame. Every kernel and thread count gives the same bytes. */
#ifndef SCONCE_RENDER_H
#define SCONCE_RENDER_H

#include <sconce/frame.h>

SCONCE_BEGIN_DECLS

typedef enum sconce_stage {
    SCONCE_STAGE_DIFFUSE,
    SCONCE_STAGE_LIGHT,
    SCONCE_STAGE_FINAL,
    /* Only some frames have it, so a loop over the stages that have names ends before it. */
    SCONCE_STAGE_NORMALS = 4
} sconce_stage;

typedef enum sconce_isa {
    SCONCE_ISA_AUTO,   /* the widest that this CPU runs */
    SCONCE_ISA_SCALAR, /* the plain model */
    SCONCE_ISA_SSE2,
    SCONCE_ISA_AVX2,
    SCONCE_ISA_AVX512,
    SCONCE_ISA_NEON
} sconce_isa;

/* One step of a call. A call may have many, and does not know beforehand how many. */
typedef struct sconce_progress {
    const char *activity; /* for people: "rendering" and so on */
    int64_t done, total;  /* in each step, done goes from 0 to total */
} sconce_progress;

/* A call runs it often, on any of its threads but on one at a time. If it returns false, the call
 * does not run it again and fails with SCONCE_ERROR_CANCELLED, leaving its pictures unfinished. */
typedef bool sconce_progress_callback(void *context, const sconce_progress *progress);

/* How the work is done, and how much may be. NULL stands for the defaults everywhere. */
typedef struct sconce_options {
    sconce_isa isa;
    int32_t threads;                    /* 0, the default, is one for each core */
    bool unlimited_work;                /* lifts SCONCE_MAX_WORK, and verify's limit */
    sconce_progress_callback *progress; /* may be NULL */
    void *progress_context;
} sconce_options;

/* Where each stage goes: images of that stage's size that do not overlap. NULL skips a stage. */
typedef struct sconce_targets {
    const sconce_image *diffuse, *light, *final;
} sconce_targets;

SCONCE_API sconce_options sconce_options_default(void);

/* The frame's size or, for the light stage, its light buffer's. Zero for a NULL frame. */
SCONCE_API sconce_size sconce_stage_size(const sconce_frame *frame, sconce_stage stage);

/* Draws one stage into the caller's pixels, with alpha 255. */
SCONCE_API bool sconce_render(const sconce_frame *frame, const sconce_options *options,
                              sconce_stage stage, const sconce_image *target, sconce_error *error);

/* Draws several stages for the price of one. */
SCONCE_API bool sconce_render_stages(const sconce_frame *frame, const sconce_options *options,
                                     const sconce_targets *targets, sconce_error *error);

/* The same, with the diffuse and light stages of layer number `layer`, where those above give
 * main's. The final stage is always the whole picture. */
SCONCE_API bool sconce_render_layer(const sconce_frame *frame, const sconce_options *options,
                                    size_t layer, const sconce_targets *targets,
                                    sconce_error *error);

/* Targets that ask for one of their three stages. */
static inline sconce_targets sconce_targets_for(sconce_stage stage, const sconce_image *target) {
    const sconce_targets targets = {stage == SCONCE_STAGE_DIFFUSE ? target : NULL,
                                    stage == SCONCE_STAGE_LIGHT ? target : NULL,
                                    stage == SCONCE_STAGE_FINAL ? target : NULL};
    return targets;
}

/* Draws the normal buffer, at the frame's size. A frame without one is an error. */
SCONCE_API bool sconce_render_normals(const sconce_frame *frame, const sconce_options *options,
                                      const sconce_image *target, sconce_error *error);

/* Whether the frame would be accepted. Every function that takes a frame checks it this way. */
SCONCE_API bool sconce_frame_check(const sconce_frame *frame, const sconce_options *options,
                                   sconce_error *error);

/* "final", "avx2" and so on, or NULL past the last one. */
SCONCE_API const char *sconce_stage_name(sconce_stage stage);
SCONCE_API const char *sconce_isa_name(sconce_isa isa);

/* Whether this build has the kernel and this CPU runs it. */
SCONCE_API bool sconce_isa_available(sconce_isa isa);

/* The options with the kernel and the number of threads that the defaults stand for here. */
SCONCE_API sconce_options sconce_options_resolve(const sconce_options *options);

SCONCE_END_DECLS

#endif
