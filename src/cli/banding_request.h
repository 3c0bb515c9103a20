/* What `sconce banding` was asked, for each of its forms. */
#ifndef SCONCE_CLI_BANDING_REQUEST_H
#define SCONCE_CLI_BANDING_REQUEST_H

#include "cli/scene_input.h"

typedef struct banding_request {
    scene_flags scene;
    capture_flags capture;
    int32_t max_step;  /* negative if not given */
    float max_clipped; /* likewise */
    const char *page, *map;
    const char *layer_name; /* NULL if not given */
    size_t layer;
    bool as_scene, json;
} banding_request;

/* Prints an array of [label, text]. */
void print_banding_words(const json_t *words);

/* The checks that failed are an array of sentences, which is NULL if memory ran out. The first of
 * these adds one if the step is past --max-step. The last gives what a page says of the run. */
json_t *with_step_failure(json_t *failures, const banding_request *job, int32_t step);
void print_failures(const json_t *failures);
json_t *notes_for_page(const banding_request *job, json_t *failures);

/* The bands in a capture of a scene. */
exit_status measure_capture(const banding_request *job, const scene_input *input, const char *file);

/* The bands of a game's frame. If `file` is NULL, the capture is the frame's own. */
exit_status measure_game(const banding_request *job, const scene_input *input, const char *file);

#endif
