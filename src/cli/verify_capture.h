/* One capture against one frame, for both forms of the verify command. */
#ifndef SCONCE_CLI_VERIFY_CAPTURE_H
#define SCONCE_CLI_VERIFY_CAPTURE_H

#include "cli/capture.h"
#include "cli/scene_input.h"

#include <sconce/verify.h>

enum { MOST_IGNORE_FLAGS = 64 };

typedef struct ignore_flags {
    sconce_rect areas[MOST_IGNORE_FLAGS];
    size_t count;
    const char *mask;
} ignore_flags;

typedef struct capture_check {
    const scene_input *input;
    const sconce_frame *frame;
    const char *file;
    capture_flags capture;
    sconce_verify_options wanted; /* the flags'; a shadow margin that none gave is NaN */
    ignore_flags ignore;
    bool captured_diffuse;
    const char *diff, *report; /* files to write, or NULL */
} capture_check;

/* Declares its pictures and its outputs to the guard. */
bool declare_check(const capture_check *check);

/* Prints the result or, if `json` is not NULL, stores it there. */
exit_status verify_capture(const capture_check *check, json_t **json);

#endif
