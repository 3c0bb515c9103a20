/* From a frame and its capture to the files of an exported frame. */
#include "core/error.h"
#include "core/image.h"
#include "core/memory.h"
#include "scene/folder.h"
#include "scene/write.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

typedef struct frame_export {
    sconce_frame frame; /* with finished buffers in place of its quads */
    sconce_verify_options wanted;
    sconce_image diffuse, normals; /* those buffers, if they had to be drawn */
    frame_file *files;
    sconce_image *shown; /* what each file shows, so that an image that many lights share is one */
    size_t count, file_room, shown_room;
    sconce_error error;
} frame_export;

/* A scene can carry only the options that its `verify` has. */
static bool check_options(const sconce_verify_options *wanted, const sconce_frame *frame,
                          sconce_error *error) {
    if (wanted->stage != SCONCE_STAGE_FINAL || wanted->no_seams)
        return FAIL(error, SCONCE_ERROR_UNSUPPORTED,
                    "a folder holds the final stage, and cannot ask for no_seams");
    if (wanted->profile != SCONCE_PROFILE_NONE && !sconce_profile_name(wanted->profile))
        return FAIL(error, SCONCE_ERROR_INPUT, "profile: there is no such profile");
    if (!(wanted->shadow_margin >= 0 && wanted->shadow_margin <= SCONCE_MAX_SIDE))
        return FAIL(error, SCONCE_ERROR_INPUT, "shadow_margin: expected 0 to %d", SCONCE_MAX_SIDE);
    if (!(wanted->min_judged >= 0 && wanted->min_judged <= 100))
        return FAIL(error, SCONCE_ERROR_INPUT, "min_judged: expected 0 to 100");
    if ((wanted->ignore_count && !REQUIRE(wanted->ignore, error)) ||
        (wanted->left_out_count && !REQUIRE(wanted->left_out, error)) ||
        (wanted->calibration_count && !REQUIRE(wanted->calibration, error)))
        return false;
    for (size_t i = 0; i < wanted->calibration_count; i++) {
        const sconce_calibration *step = &wanted->calibration[i];
        if (!(step->level > (i ? step[-1].level : 0) && step->level <= FLT_MAX))
            return FAIL(error, SCONCE_ERROR_INPUT, "calibration: expected rising levels above 0");
        if (!sconce_image_check_size(step->picture, "calibration", frame->width, frame->height,
                                     error))
            return false;
    }
    return !wanted->ignore_mask || sconce_image_check_size(wanted->ignore_mask, "ignore_mask",
                                                           frame->width, frame->height, error);
}

static bool finish_buffers(frame_export *out, const sconce_options *options) {
    sconce_frame *frame = &out->frame;
    sconce_error *error = &out->error;
    if (!frame->normals && sconce_frame_has_normals(frame)) {
        if (!sconce_image_create(frame->width, frame->height, &out->normals, error) ||
            !sconce_render_normals(frame, options, &out->normals, error))
            return false;
        frame->normals = &out->normals;
    }
    if (frame->diffuse || !frame->quad_count)
        return true;
    if (!sconce_image_create(frame->width, frame->height, &out->diffuse, error) ||
        !sconce_render(frame, options, SCONCE_STAGE_DIFFUSE, &out->diffuse, error))
        return false;
    frame->diffuse = &out->diffuse;
    return true;
}

/* It takes the bytes, which are NULL if they could not be made. */
static bool add_file(frame_export *out, frame_file file, sconce_image shown) {
    const size_t count = out->count + 1;
    frame_file *files =
        file.bytes ? sconce_grow(out->files, &out->file_room, count, sizeof file, &out->error)
                   : NULL;
    out->files = files ? files : out->files;
    sconce_image *images =
        files ? sconce_grow(out->shown, &out->shown_room, count, sizeof shown, &out->error) : NULL;
    if (!images) {
        sconce_encoded_free(file.bytes);
        return false;
    }
    out->shown = images;
    files[out->count] = file;
    images[out->count++] = shown;
    return true;
}

static bool add_picture(frame_export *out, const char *name, const sconce_image *image) {
    frame_file file = {0};
    snprintf(file.name, sizeof file.name, "%s", name);
    file.bytes = sconce_image_encode(image, &file.size, &out->error);
    return add_file(out, file, *image);
}

static bool is_same_image(const sconce_image *a, const sconce_image *b) {
    return a->pixels == b->pixels && a->width == b->width && a->height == b->height &&
           a->stride == b->stride;
}

/* The first file is the capture. The scene never names it, though it may be the diffuse buffer. */
static const char *name_picture(void *context, const sconce_image *image) {
    frame_export *out = context;
    for (size_t i = 1; i < out->count; i++)
        if (is_same_image(&out->shown[i], image))
            return out->files[i].name;
    char numbered[sizeof out->files->name];
    snprintf(numbered, sizeof numbered, "picture-%lu.png", (unsigned long)out->count);
    const char *name = image == out->frame.diffuse        ? "diffuse.png"
                       : image == out->frame.normals      ? "normals.png"
                       : image == out->frame.emissive     ? "emissive.png"
                       : image == out->wanted.ignore_mask ? "ignore.png"
                                                          : numbered;
    return add_picture(out, name, image) ? out->files[out->count - 1].name : NULL;
}

static bool add_scene(frame_export *out) {
    frame_file file = {.name = FOLDER_SCENE};
    sconce_error error;
    file.bytes = sconce_encode_with_options(&out->frame, &out->wanted, name_picture, out,
                                            &file.size, &error);
    if (!file.bytes &&
        out->error.code == SCONCE_ERROR_NONE) /* else a picture's failure is the cause */
        out->error = error;
    return add_file(out, file, (sconce_image){0});
}

static bool make_files(frame_export *out, const sconce_frame *frame, const sconce_options *options,
                       const sconce_image *capture) {
    if (!sconce_frame_check(frame, options, &out->error) ||
        !sconce_image_check_size(capture, "capture", frame->width, frame->height, &out->error) ||
        !check_options(&out->wanted, frame, &out->error))
        return false;
    out->frame = *frame;
    return finish_buffers(out, options) && add_picture(out, "capture.png", capture) &&
           add_scene(out);
}

bool sconce_frame_save(const char *folder, const sconce_frame *frame, const sconce_options *options,
                       const sconce_image *capture, const sconce_verify_options *wanted,
                       sconce_error *error) {
    if (!REQUIRE(folder, error))
        return false;
    frame_export out = {.wanted = wanted ? *wanted : sconce_verify_options_default()};
    frame_folder place;
    const bool saved = sconce_folder_open(&place, folder, &out.error) &&
                       make_files(&out, frame, options, capture) &&
                       sconce_folder_save(&place, out.files, out.count, &out.error);
    sconce_folder_close(&place, out.error.message);
    for (size_t i = 0; i < out.count; i++)
        sconce_encoded_free(out.files[i].bytes);
    free(out.files);
    free(out.shown);
    sconce_image_free(&out.diffuse);
    sconce_image_free(&out.normals);
    if (!saved && error)
        *error = out.error;
    return saved;
}
