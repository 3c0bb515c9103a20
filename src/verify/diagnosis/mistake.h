/* A mistake is an edit of what the GPU was asked to draw, with its parameters. Edits are made in
 * turn to one draft, so two mistakes are two edits. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_MISTAKE_H
#define SCONCE_VERIFY_DIAGNOSIS_MISTAKE_H

#include "verify/ranges/pipeline.h"

typedef struct draft {
    /* What the light pass and the composite are given. The diffuse pass keeps the scene's frame, so
     * this camera moves only the lights. */
    sconce_frame frame;
    sconce_light *lights; /* the frame's, to be edited */
    int32_t largest[3];   /* the light buffer's codes, if no format has them; else 0 */
    color_coding colors;
    pipeline_quirks quirks;
    sconce_stage stage;
} draft;

typedef struct mistake mistake;
typedef void draft_edit(draft *wrong, const mistake *made);

/* Each edit reads the parameters that it needs. */
struct mistake {
    draft_edit *edit;
    int32_t variant;
    double number;
    point offset;       /* the verdict's */
    double factor;      /* likewise */
    const bool *lights; /* for each light, whether it is meant; or NULL */
    size_t light_cap;   /* with `capped`, the lights from this one on are meant */
    bool capped;
};

/* A scene's pipeline with mistakes made in it. It points into itself, so it must not be copied. */
typedef struct wrong_pipeline {
    pipeline gpu;
    draft edited;
    prepared_frame prepared;
    coverage lights;
} wrong_pipeline;

/* `pixels` is about how many will be looked at. It fails also where the edited frame is past a
 * limit. Free it even then. */
bool sconce_make_mistakes(wrong_pipeline *made, const pipeline *correct, const mistake *mistakes,
                          size_t count, size_t pixels, sconce_error *error);
void sconce_wrong_pipeline_free(wrong_pipeline *made);

#endif
