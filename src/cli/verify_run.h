/* A run of verify, from its list of captures to its summary. */
#ifndef SCONCE_CLI_VERIFY_RUN_H
#define SCONCE_CLI_VERIFY_RUN_H

#include "cli/verify_capture.h"

typedef struct verify_run {
    capture_check shared;      /* the flags' part of every check */
    const char *diff, *report; /* as typed: files for one capture, and otherwise folders */
    bool strict, json;
    bool is_exported; /* the scenes are frames that exporters saved */
    capture_list list;

    page_set pages;
    json_t *common_warnings; /* for every page to show */
    json_t *results, *without_capture;
    _Atomic int32_t checked, passed;
} verify_run;

exit_status verify_one(verify_run *job, const char *scene, const char *capture);

/* Goes through the job's list. If that could not be filled, only the pages are brought up to date.
 */
exit_status verify_all(verify_run *job, bool is_listed);

#endif
