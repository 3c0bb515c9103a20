#include "banding/yardstick.h"

#include "platform/parallel.h"

static bool changes_gently(const yardstick *ideal, place at, const place neighbours[4],
                           int32_t channel) {
    const double own = ideal_light(ideal, at, channel);
    double change = 0;
    for (int32_t i = 0; i < 4; i++)
        change = greater(change, fabs(ideal_light(ideal, neighbours[i], channel) - own));
    return diffuse_at(ideal, at, channel) * change <= 1 + TIE_MARGIN;
}

static void fill_row(void *context, size_t row, int32_t worker) {
    (void)worker;
    const yardstick *ideal = context;
    for (place at = {0, (int32_t)row}; at.x < ideal->frame->width; at.x++) {
        uint8_t *pixel = sconce_image_at(&ideal->output, at.x, at.y);
        place neighbours[4];
        find_neighbours(ideal->frame, at, neighbours);
        for (int32_t c = 0; c < 3; c++) {
            pixel[c] = (uint8_t)composite(diffuse_at(ideal, at, c), ideal_light(ideal, at, c), 1);
            pixel[3] |= (uint8_t)(changes_gently(ideal, at, neighbours, c) << c);
        }
    }
}

/* No light shows on black, and a check of it could not fail. */
static bool whiten_if_black(const sconce_image *diffuse) {
    const size_t size = diffuse->stride * (size_t)diffuse->height;
    for (size_t i = 0; i < size; i += 4)
        if (load_word(diffuse->pixels + i, 0) != OPAQUE)
            return false;
    memset(diffuse->pixels, 255, size);
    return true;
}

bool sconce_yardstick_create(const sconce_frame *frame, const sconce_options *options,
                             yardstick *ideal, sconce_error *error) {
    *ideal = (yardstick){.frame = frame, .options = sconce_options_resolve(options)};
    if (!sconce_prepare(frame, options, &ideal->prepared, error))
        return false;
    prepared_frame unrounded = ideal->prepared;
    unrounded.coding =
        sconce_light_coding(&(sconce_light_buffer){.format = SCONCE_FORMAT_IDEAL, .scale = 1});
    if (!sconce_image_create(frame->width, frame->height, &ideal->diffuse, error) ||
        !sconce_image_create(frame->width, frame->height, &ideal->output, error) ||
        !sconce_render_prepared(&unrounded, options, &(sconce_targets){.diffuse = &ideal->diffuse},
                                error) ||
        !sconce_raw_light_render(&unrounded, options, &ideal->light, error))
        return false;
    ideal->on_white = whiten_if_black(&ideal->diffuse);
    sconce_parallel_for((size_t)frame->height, ideal->options.threads, fill_row, ideal);
    return true;
}

void sconce_yardstick_free(yardstick *ideal) {
    sconce_prepared_free(&ideal->prepared);
    sconce_image_free(&ideal->diffuse);
    sconce_image_free(&ideal->output);
    sconce_raw_light_free(&ideal->light);
}
