/* The ranges of one pixel. batch_kernel.c compiles the same lines for many at once. */
#include "verify/ranges/picture.h"

void sconce_light_range(const pipeline *gpu, int32_t x, int32_t y, bool seams,
                        interval light[LIGHT_CHANNELS]) {
    const round_run *run = gpu->run;
    if (run && !run->left_out[x - run->left] && run->doubt[x - run->left] == 0) {
        for (int32_t c = 0; c < 3; c++)
            light[c] = (interval){run->codes[OUTER_LOW][c][x - run->left],
                                  run->codes[OUTER_HIGH][c][x - run->left]};
        light[COVER] = exactly(0);
        return;
    }
    lit_point place;
    place.is_wanted = true;
    open_lit_point(gpu, x, y, &place);
    clear_light_buffer(gpu, place.buffer);
    draw_lights(gpu, &place, 1, seams);
    close_lit_point(gpu, &place, light);
}

static void read_pixel(const pipeline *gpu, capture_pixel place, uint32_t with, batch_inputs *in) {
    read_inputs(gpu, &place, 1, with, in);
}

void sconce_unrounded_range_at(const pipeline *gpu, int32_t x, int32_t y, interval value[3]) {
    batch_inputs in;
    read_pixel(gpu, (capture_pixel){x, y}, all_that_is_allowed(gpu), &in);
    for (int32_t c = 0; c < 3; c++)
        value[c] = value_of(gpu, &in, 0, c);
}

void sconce_pixel_range_at(const pipeline *gpu, int32_t x, int32_t y, interval pixel[3]) {
    if (sconce_is_ignored(gpu, x, y)) {
        pixel[0] = pixel[1] = pixel[2] = (interval){0, 255};
        return;
    }
    sconce_unrounded_range_at(gpu, x, y, pixel);
    for (int32_t c = 0; c < 3; c++)
        pixel[c] = stored_range(gpu, pixel[c]);
}

static int32_t miss_in_channel(const pipeline *gpu, const batch_inputs *in, int32_t channel,
                               uint8_t seen) {
    const interval range = stored_range(gpu, value_of(gpu, in, 0, channel));
    return miss_of(&gpu->quirks, channel, (int32_t)range.low, (int32_t)range.high, seen);
}

/* The picture must show one code of the light buffer. Of several layers, the last that is not black
 * is held to that. */
static int32_t miss_with_whole_codes(const pipeline *gpu, batch_inputs *in, int32_t channel,
                                     uint8_t seen) {
    int32_t held = in->layer_count - 1;
    while (held > 0 && !in->layers[held]->has_art)
        held--;
    interval *light = &in->layers[held]->light[channel_read(gpu->quirks.swap_light, channel)];
    const interval codes = *light;
    int32_t least = 255;
    for (int32_t code = (int32_t)codes.low; code <= codes.high && least > 0; code++) {
        *light = exactly(code);
        least = lesser_int(least, miss_in_channel(gpu, in, channel, seen));
    }
    return least;
}

int32_t sconce_miss_at(const pipeline *gpu, capture_pixel place, uint32_t with,
                       const uint8_t seen[3]) {
    batch_inputs in;
    read_pixel(gpu, place, with, &in);
    const bool mixes_codes =
        is_filtered(gpu) &&
        gpu->lights->prepared->frame->light_buffer.filter == SCONCE_FILTER_LINEAR;
    const bool whole_codes = gpu->quirks.whole_codes && !mixes_codes && in.layer_count;
    int32_t worst = 0;
    for (int32_t c = 0; c < 3; c++)
        worst = greater_int(worst, whole_codes ? miss_with_whole_codes(gpu, &in, c, seen[c])
                                               : miss_in_channel(gpu, &in, c, seen[c]));
    return worst;
}

static void find_ranges(const pipeline *gpu, const pixel_batch *batch, uint32_t with,
                        void *workspace, batch_ranges *ranges) {
    (void)workspace;
    for (int32_t i = 0; i < batch->count; i++) {
        batch_inputs in;
        read_pixel(gpu, batch->places[i], with, &in);
        store_ranges(gpu, &in, ranges->low + 4 * i, ranges->high + 4 * i);
    }
}

const range_kernel sconce_range_kernel_scalar = {find_ranges};
