#include "compose/render.h"

#include "compose/picture.h"
#include "core/error.h"
#include "core/image.h"

static bool render_parted(const prepared_frame *whole, const sconce_options *options, size_t layer,
                          const sconce_targets *targets, sconce_error *error) {
    const sconce_targets own = {targets->diffuse, targets->light, NULL};
    layer_stack stack;
    const bool drawn =
        sconce_part_layers(whole, &stack, error) &&
        ((!own.diffuse && !own.light) ||
         sconce_render_plain(&stack.layers[layer].prepared, options, &own, error)) &&
        (!targets->final || sconce_compose_picture(&stack, options, targets->final, error));
    sconce_layer_stack_free(&stack);
    return drawn;
}

bool sconce_render_prepared_layer(const prepared_frame *prepared, const sconce_options *options,
                                  size_t layer, const sconce_targets *targets,
                                  sconce_error *error) {
    if (!is_layered(prepared->frame))
        return sconce_render_plain(prepared, options, targets, error);
    prepared_frame whole = *prepared;
    const bool draws_light = targets->light || targets->final;
    const bool drawn = (!draws_light || sconce_draw_normals(&whole, options, error)) &&
                       render_parted(&whole, options, layer, targets, error);
    if (!prepared->normals.pixels)
        sconce_image_free(&whole.normals);
    return drawn;
}

static bool check_target(const sconce_image *target, const char *role, pixel_box size,
                         sconce_error *error) {
    return !target || sconce_image_check_size(target, role, size.right, size.bottom, error);
}

bool sconce_render_layer(const sconce_frame *frame, const sconce_options *options, size_t layer,
                         const sconce_targets *targets, sconce_error *error) {
    if (!targets || (!targets->diffuse && !targets->light && !targets->final))
        return FAIL(error, SCONCE_ERROR_INPUT, "expected a stage and an image to draw it into");
    prepared_frame prepared;
    const bool drawn = sconce_prepare(frame, options, &prepared, error) &&
                       sconce_check_layer_number(frame, layer, error) &&
                       check_target(targets->diffuse, "diffuse target", frame_box(frame), error) &&
                       check_target(targets->light, "light target", prepared.light_buffer, error) &&
                       check_target(targets->final, "final target", frame_box(frame), error) &&
                       sconce_render_prepared_layer(&prepared, options, layer, targets, error);
    sconce_prepared_free(&prepared);
    return drawn;
}

bool sconce_render_stages(const sconce_frame *frame, const sconce_options *options,
                          const sconce_targets *targets, sconce_error *error) {
    return sconce_render_layer(frame, options, 0, targets, error);
}

bool sconce_render(const sconce_frame *frame, const sconce_options *options, sconce_stage stage,
                   const sconce_image *target, sconce_error *error) {
    if (stage == SCONCE_STAGE_NORMALS)
        return sconce_render_normals(frame, options, target, error);
    const sconce_targets targets = sconce_targets_for(stage, target);
    return sconce_render_stages(frame, options, &targets, error);
}
