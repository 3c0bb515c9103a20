/* A scene file, loaded and with the flags applied. A function that returns false or NULL has
 * printed why. */
#ifndef SCONCE_CLI_SCENE_INPUT_H
#define SCONCE_CLI_SCENE_INPUT_H

#include "cli/paths.h"
#include "cli/scene_flags.h"

#include <sconce/scene.h>

typedef struct scene_input {
    const char *path;
    const scene_flags *flags;
    sconce_scene *scene;
    sconce_image diffuse;
    sconce_frame *frame; /* at --time, and within the limits; NULL if the scene did not open */
} scene_input;

/* Loads and declares the scene, prints its warnings and samples it. Close it even if this fails. */
bool open_scene(scene_input *input, const char *file, const scene_flags *flags);
void close_scene(scene_input *input);

/* One of those steps by itself: declares the files that the scene was read from to the guard. */
bool declare_scene(const scene_input *input);

/* The frame at another time, held to the same limits. Release it with sconce_frame_free. */
sconce_frame *sample_scene(const scene_input *input, float time);

#endif
