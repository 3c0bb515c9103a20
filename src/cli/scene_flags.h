/* The flags that every command takes if it reads a scene. */
#ifndef SCONCE_CLI_SCENE_FLAGS_H
#define SCONCE_CLI_SCENE_FLAGS_H

#include "cli/pictures.h"
#include "cli/progress.h"

#include <math.h>

typedef struct scene_flags {
    float time;           /* NaN if not given */
    float light_scale;    /* 0 if not given */
    int32_t light_format; /* -1 if not given */
    const char *diffuse;
    const capture_flags
        *diffuse_adjustment; /* how to crop, scale and flip it; NULL for not at all */
    sconce_options options;
} scene_flags;

static inline scene_flags no_scene_flags(void) {
    scene_flags flags = {.time = NAN, .light_format = -1, .options = sconce_options_default()};
    flags.options.progress = show_activity;
    return flags;
}

static inline float time_of(const scene_flags *flags) {
    return isnan(flags->time) ? 0 : flags->time;
}

/* clang-format off */
#define SCENE_FLAGS(given)                                                                         \
    {"time", "T", &AS_NUMBER, &(given)->time, "the time in seconds (default 0)"},                  \
    {"light-scale", "S", &AS_POSITIVE, &(given)->light_scale, "override the light buffer's scale"},\
    {"light-format", "F", &AS_FORMAT, &(given)->light_format,                                      \
     "override its format: rgb8, rgb4, rgb565, rgb10, rgb16f, ideal"},                             \
    {"diffuse", "IN.png", &AS_INPUT, &(given)->diffuse, "use this diffuse buffer, as it is"},       \
    {"threads", "N", &AS_COUNT, &(given)->options.threads, "threads (default: one a core)"},       \
    {"isa", "NAME", &AS_ISA, &(given)->options.isa,                                                \
     "force a kernel: scalar, sse2, avx2, avx512, neon"},                                          \
    {"unlimited-work", NULL, &AS_SWITCH, &(given)->options.unlimited_work,                         \
     "lift the limit on a frame's work"}
/* clang-format on */

/* Applies --light-scale and --light-format. */
void override_light_buffer(const scene_flags *flags, sconce_frame *frame);

/* Loads the picture that --diffuse names, if it names one. Prints why if it fails. */
bool load_given_diffuse(const scene_flags *flags, sconce_image *diffuse);

#endif
