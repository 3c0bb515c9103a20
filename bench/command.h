/* Running whole commands, from start to exit: ours, or the released ones that bench/run names in
 * SCONCE_RELEASED. Any failure ends the program. */
#ifndef SCONCE_BENCH_COMMAND_H
#define SCONCE_BENCH_COMMAND_H

#include <sconce/frame.h>

typedef struct command {
    const char *arguments;
    int32_t threads, status;
    bool released;
} command;

/* It must exit with its status. What it prints goes to output.txt. */
void run_command(const void *job);
double peak_bytes(const command *job);

/* Prints a row of a table. Both sides must print `expected`. */
void race_release(const char *name, command job, const char *expected);

/* Writes NAME.json, and the frame's art and its lights' one picture beside it. */
void write_scene(const char *name, const sconce_frame *frame);

/* Draws the frame with the GPU path into an image of its size. */
void draw_capture(const sconce_frame *frame, const sconce_image *image);
void save_image(const char *path, const sconce_image *image);

#endif
