#include "cli/layer_flag.h"

#include "cli/output.h"

static bool parse_layer(const char *text, void *target) {
    *(const char **)target = text;
    return *text != '\0';
}

const flag_type AS_LAYER = {parse_layer, "a layer's name"};

bool find_layer(const char *name, const char *scene_path, const sconce_frame *frame,
                size_t *layer) {
    sconce_error error;
    *layer = 0;
    return !name || sconce_find_layer(frame, name, layer, &error) ||
           REFUSE("--layer: %s: %s", scene_path, error.message);
}

bool check_layer_stage(const char *name, sconce_stage stage) {
    return !name || is_of_one_layer(stage) ||
           REFUSE("--layer goes with --stage diffuse or --stage light; the other pictures are of "
                  "all the layers");
}
