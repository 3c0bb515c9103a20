/* --layer, which picks the layer whose diffuse and light stages a command works on. */
#ifndef SCONCE_CLI_LAYER_FLAG_H
#define SCONCE_CLI_LAYER_FLAG_H

#include "cli/flags.h"

extern const flag_type AS_LAYER; /* const char * */

#define LAYER_FLAG(name, help)                                                                     \
    { "layer", "NAME", &AS_LAYER, name, help }

/* The number of the layer that the flag names, or 0 if `name` is NULL. Prints why if it fails. */
bool find_layer(const char *name, const char *scene_path, const sconce_frame *frame, size_t *layer);

static inline bool is_of_one_layer(sconce_stage stage) {
    return stage == SCONCE_STAGE_DIFFUSE || stage == SCONCE_STAGE_LIGHT;
}

/* Refuses the flag where it would do nothing: the final stage shows every layer. */
bool check_layer_stage(const char *name, sconce_stage stage);

#endif
