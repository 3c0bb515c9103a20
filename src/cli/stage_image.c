#include "cli/stage_image.h"

bool render_stage(const sconce_frame *frame, const sconce_options *options, sconce_stage stage,
                  sconce_image *image) {
    sconce_error error;
    const sconce_size size = sconce_stage_size(frame, stage);
    const bool rendered = sconce_image_create(size.width, size.height, image, &error) &&
                          sconce_render(frame, options, stage, image, &error);
    if (!rendered)
        sconce_image_free(image);
    return succeeded(rendered, &error);
}

static bool is_black(const sconce_image *image) {
    for (size_t i = 0; i < image->stride * (size_t)image->height; i += 4)
        if (image->pixels[i] | image->pixels[i + 1] | image->pixels[i + 2])
            return false;
    return true;
}

static bool has_art_beside_main(const sconce_frame *frame) {
    for (size_t i = 0; i < frame->layer_count; i++)
        if (!is_black(frame->layers[i].diffuse))
            return true;
    return false;
}

void warn_if_diffuse_is_black(const scene_input *input, const sconce_frame *frame) {
    if (has_art_beside_main(frame))
        return;
    sconce_image diffuse;
    if (sconce_image_create(frame->width, frame->height, &diffuse, NULL) &&
        sconce_render(frame, &input->flags->options, SCONCE_STAGE_DIFFUSE, &diffuse, NULL) &&
        is_black(&diffuse))
        warn("%s: the diffuse buffer is all black, so no light can show; add a \"background\" or "
             "something to \"diffuse\", or pass --diffuse",
             input->path);
    sconce_image_free(&diffuse);
}
