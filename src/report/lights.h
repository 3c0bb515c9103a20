/* The costs of a frame's lights as JSON and as a page. NULL means that memory ran out. */
#ifndef SCONCE_REPORT_LIGHTS_H
#define SCONCE_REPORT_LIGHTS_H

#include "report/json.h"

#include <sconce/lights.h>
#include <sconce/verify.h>

typedef struct lights_report {
    const char *scene; /* its path */
    const sconce_frame *frame;
    const sconce_options *options;
    sconce_game game;
    const sconce_left_out_light *left_out;
    size_t left_out_count;
    const sconce_light_costs *costs;
} lights_report;

/* The object that --json prints. The terminal and the page show the same. */
json_t *report_lights_json(const lights_report *report);

/* Its "advice": an array of sentences, each of which says what to change. */
json_t *report_lights_advice(const lights_report *report);

/* It releases `command`. */
bool report_lights_page(const char *path, const lights_report *report, json_t *command,
                        sconce_error *error);

#endif
