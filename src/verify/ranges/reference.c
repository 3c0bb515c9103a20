#include "verify/ranges/reference.h"

#include "compose/render.h"

/* The two buffers only spare work, and past this size they would cost too much memory. */
enum { MOST_PIXELS_FOR_BUFFERS = 4096 * 4096 };

bool sconce_draw_stage(const prepared_frame *prepared, sconce_stage stage, size_t layer,
                       const sconce_options *options, sconce_image *image, sconce_error *error) {
    const sconce_size size = sconce_stage_size(prepared->frame, stage);
    const sconce_targets targets = sconce_targets_for(stage, image);
    return sconce_image_create(size.width, size.height, image, error) &&
           sconce_render_prepared_layer(prepared, options, layer, &targets, error);
}

bool sconce_draw_reference(const prepared_frame *prepared, sconce_stage stage, size_t layer,
                           const sconce_options *options, reference_stages *made,
                           sconce_error *error) {
    const sconce_frame *frame = prepared->frame;
    if (stage != SCONCE_STAGE_FINAL || frame->light_buffer.format != SCONCE_FORMAT_RGB8 ||
        has_smaller_light_buffer(prepared) || is_layered(frame) ||
        frame->width * frame->height > MOST_PIXELS_FOR_BUFFERS)
        return sconce_draw_stage(prepared, stage, layer, options, &made->picture, error);
    return sconce_image_create(frame->width, frame->height, &made->diffuse, error) &&
           sconce_image_create(frame->width, frame->height, &made->light, error) &&
           sconce_image_create(frame->width, frame->height, &made->picture, error) &&
           sconce_render_prepared(prepared, options,
                                  &(sconce_targets){&made->diffuse, &made->light, &made->picture},
                                  error);
}

bool sconce_draw_frame(const sconce_frame *frame, sconce_stage stage, size_t layer,
                       const sconce_options *options, sconce_image *image, sconce_error *error) {
    prepared_frame prepared;
    const bool drawn = sconce_prepare(frame, options, &prepared, error) &&
                       sconce_draw_stage(&prepared, stage, layer, options, image, error);
    sconce_prepared_free(&prepared);
    return drawn;
}

bool sconce_only_adds_pictures(const prepared_frame *prepared) {
    for (size_t i = 0; i < prepared->frame->light_count; i++)
        if (prepared->lights[i].radius > 0 && !shape_of(&prepared->lights[i])->picture.pixels)
            return false;
    return all_lights_add(prepared) && !prepared->light_only_layers &&
           prepared->coding.format == SCONCE_FORMAT_IDEAL && !has_smaller_light_buffer(prepared);
}

void sconce_reference_free(reference_stages *made) {
    sconce_image_free(&made->picture);
    sconce_image_free(&made->diffuse);
    sconce_image_free(&made->light);
}
