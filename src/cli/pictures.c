#include "cli/pictures.h"

#include "cli/guard.h"
#include "cli/paths.h"

#include <sconce/file.h>

#include <stdio.h>
#include <string.h>

static bool parse_rect(const char *text, void *target) {
    int32_t n[4];
    if (!parse_integers(text, ',', n, 4))
        return false;
    *(sconce_rect *)target = (sconce_rect){n[0], n[1], n[2], n[3]};
    return n[0] >= 0 && n[1] >= 0 && n[2] > 0 && n[3] > 0;
}

const flag_type AS_RECT = {parse_rect, "X,Y,W,H in whole pixels, with W and H above 0"};

static int32_t scale_of(const capture_flags *given) {
    return given->scale ? given->scale : 1;
}

static bool adjust(const char *file, const sconce_image *whole, const capture_flags *given,
                   sconce_image *image) {
    const sconce_rect part =
        given->crop.width ? given->crop : (sconce_rect){0, 0, whole->width, whole->height};
    const int32_t scale = scale_of(given);
    if (part.width > whole->width - part.x || part.height > whole->height - part.y)
        return REFUSE("%s: --crop: expected a rectangle inside its %dx%d pixels", file,
                      whole->width, whole->height);
    if (part.width % scale || part.height % scale)
        return REFUSE("%s: --capture-scale: %dx%d does not divide by %d", file, part.width,
                      part.height, scale);
    sconce_error error;
    if (!succeeded(sconce_image_create(part.width / scale, part.height / scale, image, &error),
                   &error))
        return false;
    /* The middle of each block, where a filtered enlargement is nearest the original. */
    const int32_t left = part.x + scale / 2, top = part.y + scale / 2;
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++)
            memcpy(sconce_image_at(image, x, given->flip_y ? image->height - 1 - y : y),
                   sconce_image_at(whole, left + x * scale, top + y * scale), 4);
    return true;
}

bool adjusts_anything(const capture_flags *given) {
    return given->crop.width || given->scale || given->flip_y;
}

bool load_picture(const char *file, sconce_image *image) {
    sconce_error error;
    return will_read(file) && succeeded(sconce_image_load(file, image, &error), &error);
}

bool load_capture(const char *file, const capture_flags *given, sconce_image *image) {
    if (!load_picture(file, image))
        return false;
    if (has_suffix(file, ".jpg") || has_suffix(file, ".jpeg"))
        warn("%s: JPEG changes pixels; save it as PNG", file);
    if (!adjusts_anything(given))
        return true;
    sconce_image whole = *image;
    *image = (sconce_image){0};
    const bool adjusted = adjust(file, &whole, given, image);
    sconce_image_free(&whole);
    return adjusted;
}

static size_advice advise(const sconce_image *capture, sconce_size expected, const char *reason) {
    size_advice advice;
    snprintf(advice.text, sizeof advice.text, "%dx%d, expected %dx%d: %s", capture->width,
             capture->height, expected.width, expected.height, reason);
    return advice;
}

size_advice explain_size(const sconce_image *capture, const capture_flags *given, int32_t width,
                         int32_t height) {
    const int32_t full_width = capture->width * scale_of(given);
    const int32_t full_height = capture->height * scale_of(given);
    const int32_t fits_across = full_width / width, fits_down = full_height / height;
    const int32_t times = fits_across < fits_down ? fits_across : fits_down;
    char reason[192];
    if (times > 0 && full_width == times * width && full_height == times * height)
        snprintf(reason, sizeof reason, "it looks like a %dx screenshot; pass --capture-scale %d",
                 times, times);
    else if (capture->width == height && capture->height == width)
        snprintf(reason, sizeof reason, "its width and height are swapped");
    else if (times > 0 && full_width * height == full_height * width)
        snprintf(reason, sizeof reason,
                 "it is enlarged by a fraction, which mixes pixels; read the frame back instead");
    else if (times > 1)
        snprintf(reason, sizeof reason,
                 "if it is enlarged and has a border, pass --crop X,Y,%d,%d --capture-scale %d",
                 times * width, times * height, times);
    else if (times == 1)
        snprintf(reason, sizeof reason, "if it has a border, pass --crop X,Y,%d,%d", width, height);
    else
        snprintf(reason, sizeof reason, "it is too small; capture at the full size");
    return advise(capture, (sconce_size){width, height}, reason);
}

size_advice explain_stage_size(const sconce_image *capture, const capture_flags *given,
                               const sconce_frame *frame, sconce_stage stage) {
    const sconce_size expected = sconce_stage_size(frame, stage);
    if (has_size(capture, sconce_stage_size(frame, SCONCE_STAGE_LIGHT)))
        return advise(capture, expected,
                      "that is the light buffer's size; if it shows that, pass --stage light");
    if (has_size(capture, sconce_stage_size(frame, SCONCE_STAGE_FINAL)))
        return advise(capture, expected,
                      "the light stage has the size of `light_buffer.size`, not the frame's; read "
                      "that buffer back before it is enlarged");
    return explain_size(capture, given, expected.width, expected.height);
}
