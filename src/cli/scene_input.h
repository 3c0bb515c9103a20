/* The flags that go wherever a scene is read, and the scene with them applied. A function that
 * returns false or NULL has printed why. */
#ifndef SCONCE_CLI_SCENE_INPUT_H
#define SCONCE_CLI_SCENE_INPUT_H

#include "cli/capture.h"
#include "cli/paths.h"
#include "cli/progress.h"

#include <sconce/scene.h>

#include <math.h>

typedef struct scene_flags {
    float time;           /* NaN if not given */
    float light_scale;    /* 0 if not given */
    int32_t light_format; /* -1 if not given */
    const char *diffuse;
    const capture_flags *diffuse_adjustment; /* NULL takes it as it is */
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

void override_light_buffer(const scene_flags *flags, sconce_frame *frame);

typedef struct scene_input {
    const char *path;
    const scene_flags *flags;
    sconce_scene *scene;
    sconce_image diffuse;
    sconce_frame *frame; /* at --time; checked */
} scene_input;

/* Loads and declares the scene, prints its warnings and samples it. Close it even if this fails. */
bool open_scene(scene_input *input, const char *file, const scene_flags *flags);
void close_scene(scene_input *input);

/* Two of those steps by themselves: loading the picture that --diffuse names, if it names one, and
 * declaring the scene's files to the guard. */
bool load_given_diffuse(const scene_flags *flags, sconce_image *diffuse);
bool declare_scene(const scene_input *input);

/* The frame at another time, checked. Release it with sconce_frame_free. */
sconce_frame *sample_scene(const scene_input *input, float time);

/* Renders into a new image. */
bool render_stage(const sconce_frame *frame, const sconce_options *options, sconce_stage stage,
                  sconce_image *image);

/* A picture that is black for want of a diffuse buffer surprises people. */
void warn_if_diffuse_is_black(const scene_input *input, const sconce_frame *frame);

/* For a check of the final stage: warns, as of something unchecked, if the diffuse buffer is black
 * wherever light falls. */
bool warn_if_no_light_shows(const scene_input *input, const sconce_frame *frame,
                            const char *capture, json_t **warnings);

#endif
