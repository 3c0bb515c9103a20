/* test_freeze SCENE TIME GOLDEN_STEM writes a frozen frame to standard output. */
#include "frozen.h"

#include <sconce/sconce.h>

#include <string.h>

static void put(const void *items, size_t size, size_t count) {
    require(count == 0 || fwrite(items, size, count, stdout) == count, "cannot write");
}

static void put_image(const sconce_image *image) {
    put(image, sizeof *image, 1);
    put(image->pixels, image->stride, (size_t)image->height);
}

static void put_shared_image(const sconce_image *image, const sconce_image **last) {
    if (!image)
        return;
    const bool differs = image != *last;
    put(&differs, sizeof differs, 1);
    if (differs)
        put_image(image);
    *last = image;
}

static void put_formula(const char *text) {
    if (!text)
        return;
    const size_t size = strlen(text) + 1;
    put(&size, sizeof size, 1);
    put(text, 1, size);
}

static void put_frame(const sconce_frame *frame) {
    const sconce_image *image = NULL, *normals = NULL;
    require(frame->layer_count == 0, "layers cannot be frozen");
    put(frame, sizeof *frame, 1);
    put_shared_image(frame->diffuse, &image);
    put_shared_image(frame->emissive, &image);
    put_shared_image(frame->normals, &normals);
    put(frame->lights, sizeof *frame->lights, frame->light_count);
    for (size_t i = 0; i < frame->light_count; i++) {
        put_formula(frame->lights[i].falloff);
        put_shared_image(frame->lights[i].image, &image);
    }
    put(frame->quads, sizeof *frame->quads, frame->quad_count);
    for (size_t i = 0; i < frame->quad_count; i++) {
        put_shared_image(frame->quads[i].image, &image);
        put_shared_image(frame->quads[i].normals, &normals);
    }
    put(frame->occluders, sizeof *frame->occluders, frame->occluder_count);
    for (size_t i = 0; i < frame->occluder_count; i++)
        put(frame->occluders[i].points, sizeof(sconce_vec2), frame->occluders[i].point_count);
}

int main(int argc, char **argv) {
    require(argc == 4, "usage: test_freeze SCENE TIME GOLDEN_STEM");
    sconce_error error;
    sconce_scene *scene = sconce_scene_load(argv[1], &error);
    require(scene, error.message);
    sconce_frame *frame = sconce_scene_sample(scene, strtof(argv[2], NULL), &error);
    require(frame, error.message);
    put_frame(frame);
    for (sconce_stage stage = 0; sconce_stage_name(stage); stage++) {
        char path[4096];
        sconce_image golden;
        snprintf(path, sizeof path, "%s.%s.png", argv[3], sconce_stage_name(stage));
        require(sconce_image_load(path, &golden, &error), error.message);
        put_image(&golden);
        sconce_image_free(&golden);
    }
    sconce_frame_free(frame);
    sconce_scene_free(scene);
    return EXIT_SUCCESS;
}
