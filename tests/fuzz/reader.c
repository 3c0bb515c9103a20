#include "fuzz/reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 24, MOST_ITEMS = 2000 };

static void require(bool holds, const char *message) {
    if (holds)
        return;
    fprintf(stderr, "wrong: %s\n", message);
    abort();
}

void write_file(const char *path, const void *bytes, size_t size) {
    remove(path); /* truncating makes some file systems wait for the disk */
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, path);
}

static void require_reason(const sconce_error *error) {
    require(error->code != SCONCE_ERROR_NONE && !strchr(error->message, '\n') &&
                strstr(error->message, ": "),
            error->message);
}

static void render_corner(sconce_frame *frame) {
    if (frame->quad_count + frame->light_count + frame->occluder_count > MOST_ITEMS)
        return;
    uint8_t pixels[4 * SIDE * SIDE];
    sconce_options options = sconce_options_default();
    options.threads = 1;
    options.unlimited_work = true;
    const bool keeps_its_size = frame->width <= SIDE && frame->height <= SIDE;
    if (!keeps_its_size) {
        frame->width = frame->height = SIDE;
        frame->diffuse = frame->normals = NULL;
        frame->light_buffer.size = (sconce_size){0, 0};
    }
    const sconce_image target = {pixels, frame->width, frame->height, sizeof pixels / SIDE};
    sconce_error error;
    require(sconce_render(frame, &options, SCONCE_STAGE_FINAL, &target, &error), error.message);
}

bool exercise(const char *path) {
    static const float times[] = {0, -1.3F, 3e38F};
    sconce_error error = {0};
    sconce_scene *scene = sconce_scene_load(path, &error);
    if (!scene) {
        require_reason(&error);
        return false;
    }
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        sconce_frame *frame = sconce_scene_sample(scene, times[i], &error);
        if (!frame) {
            require_reason(&error);
            break;
        }
        render_corner(frame);
        sconce_frame_free(frame);
    }
    sconce_scene_free(scene);
    return true;
}
