/* The folders that the engines' exporters write, each with a scene.json and a capture.png. */
#ifndef SCONCE_CLI_VERIFY_EXPORTED_H
#define SCONCE_CLI_VERIFY_EXPORTED_H

#include "cli/tasks.h"
#include "cli/verify_capture.h"

typedef struct exported_frame {
    path scene, capture;
} exported_frame;

/* Whether the folder is one. If so, names its files. */
bool find_exported(const char *folder, exported_frame *frame);

/* Says again what the exporter left out, as things unchecked. */
void repeat_exporter_warnings(const scene_input *input);

typedef struct exported_run {
    const char *parent;
    const capture_check *shared; /* its diff and its report name folders */
    const scene_flags *given;
    shard part;
    bool strict, json;
} exported_run;

/* Checks each such folder in the parent. */
exit_status verify_all_exported(const exported_run *run);

#endif
