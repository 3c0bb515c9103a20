#include "command.h"

#include "cli/output.h"
#include "race.h"

#include <sconce/file.h>
#include <sconce/scene.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

void run_command(const void *job) {
    const command *own = job;
    char line[256];
    snprintf(line, sizeof line,
             "exec env time -f %%M -o memory.txt \"$%s\" %s --threads %d >output.txt",
             own->released ? "SCONCE_RELEASED" : "SCONCE", own->arguments, own->threads);
    const int status = system(line);
    if (!WIFEXITED(status) || WEXITSTATUS(status) != own->status)
        exit(TROUBLE("'sconce %s' did not exit with %d; see output.txt", own->arguments,
                     own->status));
}

typedef struct file_start {
    char text[4096];
} file_start;

static file_start start_of(const char *path) {
    file_start start;
    FILE *file = required(fopen(path, "r"));
    start.text[fread(start.text, 1, sizeof start.text - 1, file)] = '\0';
    fclose(file);
    return start;
}

double peak_bytes(const command *job) {
    run_command(job);
    return 1024 * strtod(start_of("memory.txt").text, NULL);
}

typedef struct checked_command {
    command job;
    const char *expected;
} checked_command;

static void run_and_check(const void *context) {
    const checked_command *own = context;
    run_command(&own->job);
    if (!strstr(start_of("output.txt").text, own->expected))
        exit(TROUBLE("'sconce %s' did not say '%s'; see output.txt", own->job.arguments,
                     own->expected));
}

void race_release(const char *name, command job, const char *expected) {
    checked_command sides[] = {{job, expected}, {job, expected}};
    sides[1].job.released = true;
    runner pair[] = {{run_and_check, &sides[0], 0}, {run_and_check, &sides[1], 0}};
    race(pair, 2, 3);
    printf("| %s | %.0f ms | the release, %.0f ms | %.1fx as fast |\n", name, pair[0].best_ms,
           pair[1].best_ms, pair[1].best_ms / pair[0].best_ms);
}

void save_image(const char *path, const sconce_image *image) {
    sconce_error error;
    require(sconce_image_save(path, image, &error), &error);
}

static const char *name_image(void *frame, const sconce_image *image) {
    return image == ((const sconce_frame *)frame)->diffuse ? "art.png" : "glow.png";
}

void write_scene(const char *name, const sconce_frame *frame) {
    sconce_frame own = *frame;
    if (own.diffuse)
        save_image(name_image(&own, own.diffuse), own.diffuse);
    if (own.light_count && own.lights->image)
        save_image(name_image(&own, own.lights->image), own.lights->image);
    char path[32];
    snprintf(path, sizeof path, "%s.json", name);
    size_t size = 0;
    sconce_error error;
    uint8_t *text = sconce_scene_encode(&own, name_image, &own, &size, &error);
    require(text && sconce_file_replace(path, text, size, &error), &error);
    sconce_encoded_free(text);
}

void draw_capture(const sconce_frame *frame, const sconce_image *image) {
    gl_job gl = start_gl_job(frame);
    sconce_error error;
    gles_draw(&gl.loaded);
    require(gles_read(&gl.loaded, "final", image, &error), &error);
    end_gl_job(&gl);
}
