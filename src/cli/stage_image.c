#include "cli/stage_image.h"

#define BLACK_DIFFUSE_ADVICE "add a \"background\" or something to \"diffuse\", or pass --diffuse"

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

void warn_if_diffuse_is_black(const scene_input *input, const sconce_frame *frame) {
    sconce_image diffuse;
    if (sconce_image_create(frame->width, frame->height, &diffuse, NULL) &&
        sconce_render(frame, &input->flags->options, SCONCE_STAGE_DIFFUSE, &diffuse, NULL) &&
        is_black(&diffuse))
        warn("%s: the diffuse buffer is all black, so no light can show; " BLACK_DIFFUSE_ADVICE,
             input->path);
    sconce_image_free(&diffuse);
}

/* Along one axis, the light buffer's pixel under the centre of one of the frame's. */
static int32_t pixel_under(int32_t pixel, int32_t frame_side, int32_t buffer_side) {
    return (2 * pixel + 1) * buffer_side / (2 * frame_side);
}

/* Channel by channel: a red light tests nothing on a blue floor. */
static bool hides_all_light(const sconce_image *diffuse, const sconce_image *light,
                            const sconce_image *ambient) {
    bool light_falls = false;
    for (int32_t y = 0; y < diffuse->height; y++)
        for (int32_t x = 0; x < diffuse->width; x++) {
            const int32_t i = pixel_under(x, diffuse->width, light->width);
            const int32_t j = pixel_under(y, diffuse->height, light->height);
            for (int32_t c = 0; c < 3; c++) {
                if (sconce_image_at(light, i, j)[c] == sconce_image_at(ambient, i, j)[c])
                    continue;
                if (sconce_image_at(diffuse, x, y)[c])
                    return false;
                light_falls = true;
            }
        }
    return light_falls || is_black(diffuse);
}

bool warn_if_no_light_shows(const scene_input *input, const sconce_frame *frame,
                            const char *capture, json_t **warnings) {
    const sconce_options *options = &input->flags->options;
    sconce_frame unlit = *frame;
    unlit.light_count = 0;
    sconce_image diffuse = {0}, light = {0}, ambient = {0};
    const bool rendered = render_stage(frame, options, SCONCE_STAGE_DIFFUSE, &diffuse) &&
                          render_stage(frame, options, SCONCE_STAGE_LIGHT, &light) &&
                          render_stage(&unlit, options, SCONCE_STAGE_LIGHT, &ambient);
    if (rendered && hides_all_light(&diffuse, &light, &ambient))
        warn_unchecked(warnings,
                       "%s: no light was tested, as the diffuse buffer of %s is all black wherever "
                       "light falls; capture the light stage, " BLACK_DIFFUSE_ADVICE,
                       capture, input->path);
    sconce_image_free(&diffuse);
    sconce_image_free(&light);
    sconce_image_free(&ambient);
    return rendered;
}
