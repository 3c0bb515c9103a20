/* One capture against one frame, for every form of the verify command. */
#ifndef SCONCE_CLI_VERIFY_CAPTURE_H
#define SCONCE_CLI_VERIFY_CAPTURE_H

#include "cli/pictures.h"
#include "cli/scene_input.h"
#include "cli/verify_options.h"
#include "cli/verify_pages.h"

typedef struct capture_check {
    const scene_input *input;
    const sconce_frame *frame;
    const char *file; /* the capture */
    capture_flags capture;
    judging_flags judging;
    bool captured_diffuse; /* take the diffuse buffer from a picture beside the capture */
    const char *diff;      /* a file to write, or NULL */
    capture_page *page;
} capture_check;

/* Declares the pictures that it reads to the guard. */
bool declare_capture(const capture_check *check);

/* Prints the result or, if `json` is not NULL, stores it there. */
exit_status verify_capture(const capture_check *check, json_t **json);

#endif
