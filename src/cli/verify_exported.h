/* The folders that the engines' exporters write, each with a scene.json and a capture.png. */
#ifndef SCONCE_CLI_VERIFY_EXPORTED_H
#define SCONCE_CLI_VERIFY_EXPORTED_H

#include "cli/paths.h"
#include "cli/verify_capture.h"

typedef struct exported_frame {
    path scene, capture;
} exported_frame;

/* Whether the folder is one. If so, names its files. */
bool find_exported(const char *folder, exported_frame *frame);

/* Says again what the exporter left out, as things unchecked. */
void repeat_exporter_warnings(const exported_frame *frame);

/* Checks each such folder in `parent`. The diff and the report of `shared` name folders. */
exit_status verify_all_exported(const char *parent, const capture_check *shared,
                                const scene_flags *given, bool strict, bool json);

#endif
