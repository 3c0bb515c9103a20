/* A line on a terminal that overwrites itself. Elsewhere nothing is shown. Any thread may call. */
#ifndef SCONCE_CLI_PROGRESS_H
#define SCONCE_CLI_PROGRESS_H

#include <sconce/render.h>

#include <stdio.h>

/* Starts the clock: a command that ends soon shows nothing of the library's progress. */
void begin_progress(void);

/* "3 of 40 frames", until done reaches total. */
void show_count(const char *noun, int64_t done, int64_t total);

/* "rendering 35%", after any count. It is a sconce_progress_callback that never cancels. */
bool show_activity(void *context, const sconce_progress *progress);

/* For long work that cannot say how far it is. */
void show_wait(const char *activity);

void erase_progress(void);

/* A whole line, in place of the progress, which comes back below it. */
void print_above_progress(FILE *stream, const char *prefix, const char *line);

#endif
