/* -o and --stage: which pictures a command saves, and under what names. */
#ifndef SCONCE_CLI_STAGE_OUTPUT_H
#define SCONCE_CLI_STAGE_OUTPUT_H

#include "cli/flags.h"

typedef struct stage_output {
    const char *name; /* a file, a folder or NULL */
    bool all;         /* the three stages */
    sconce_stage stage;
} stage_output;

static inline stage_output default_stage_output(void) {
    return (stage_output){.stage = SCONCE_STAGE_FINAL};
}

extern const flag_type AS_STAGES; /* stage_output */

/* clang-format off */
#define STAGE_OUTPUT_FLAGS(given)                                                                  \
    {"output", "OUT.png", &AS_DESTINATION, &(given)->name,                                         \
     "a file, a folder or - (default NAME.STAGE.png)"},                                            \
    {"stage", "STAGE", &AS_STAGES, given, "final (default), light, diffuse, all three, or normals"}
/* clang-format on */

/* Declares to the guard what save_stages will write. */
bool declare_stages(const stage_output *output, const char *scene_path);

typedef bool stage_drawer(const void *context, sconce_stage stage, const sconce_image *image,
                          sconce_error *error);

/* Draws and saves a stage at a time, so that memory holds one picture. Prints why if it fails. */
bool save_stages(const stage_output *output, const char *scene_path, const sconce_frame *frame,
                 stage_drawer *draw, const void *context);

#endif
