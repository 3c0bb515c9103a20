/* A light buffer that is smaller than the picture, through its filter. */
#include "light/blend.h"
#include "light/lookup_range.h"
#include "verify/ranges/pipeline.h"

/* The pipeline has a cache. */
static const interval *fetch_light(const pipeline *gpu, int32_t x, int32_t y, bool seams) {
    struct cached_light *cached = &gpu->cache->entries[y % 4][x % 4];
    const int64_t place = ((int64_t)gpu->layer * SCONCE_MAX_SIDE + y) * SCONCE_MAX_SIDE + x;
    const int64_t key = 1 + 2 * place + seams;
    if (cached->key != key)
        sconce_light_range(gpu, x, y, seams, cached->light);
    cached->key = key;
    return cached->light;
}

static interval lookup_position(const pipeline *gpu, int32_t pixel, int32_t frame_side,
                                int32_t buffer_side) {
    const error_terms *terms = &gpu->terms;
    return position_over(
        around((pixel + 0.5) * buffer_side / frame_side + TIE_MARGIN,
               terms->shader.texel + lesser(terms->texcoord * buffer_side, terms->most_texcoord)),
        buffer_side, gpu->lights->prepared->frame->light_buffer.filter);
}

/* What one code of the buffer is, as a share of one of 8 bits, or else 1. */
static double code_in_filter(const pipeline *gpu) {
    return lesser(coding_of(gpu)->largest[1] / 255.0, 1);
}

/* Widens `light` by what the filter makes of the cell that starts at the buffer's pixel (i, j). */
static void add_cell(const pipeline *gpu, int32_t i, int32_t j, interval across, interval down,
                     bool seams, interval light[LIGHT_CHANNELS]) {
    const interval *corners[4];
    for (int32_t corner = 0; corner < 4; corner++)
        corners[corner] = fetch_light(gpu, i + (corner & 1 && across.high > 0),
                                      j + (corner & 2 && down.high > 0), seams);
    for (int32_t c = 0; c < LIGHT_CHANNELS; c++)
        light[c] = hull(
            light[c],
            filtered_over((interval[]){corners[0][c], corners[1][c], corners[2][c], corners[3][c]},
                          across, down, gpu->terms.shader.filter * code_in_filter(gpu)));
}

static void look_light_up(const pipeline *gpu, int32_t x, int32_t y, bool seams,
                          interval light[LIGHT_CHANNELS]) {
    const prepared_frame *prepared = gpu->lights->prepared;
    const sconce_frame *frame = prepared->frame;
    const interval across = lookup_position(gpu, x, frame->width, prepared->light_buffer.right),
                   down = lookup_position(gpu, y, frame->height, prepared->light_buffer.bottom);
    const bool is_known = holds_few_texels(across, down);
    const bool mixes = frame->light_buffer.filter == SCONCE_FILTER_LINEAR;
    for (int32_t c = 0; c < LIGHT_CHANNELS; c++)
        light[c] = is_known ? NO_INTERVAL : from_to(0, LARGEST_HALF);
    for (int32_t j = (int32_t)down.low; is_known && j <= down.high; j++)
        for (int32_t i = (int32_t)across.low; i <= across.high; i++)
            add_cell(gpu, i, j, mixes ? weights_in_cell(across, i) : exactly(0),
                     mixes ? weights_in_cell(down, j) : exactly(0), seams, light);
    /* The cover has 8 bits even where the light has fewer, or no codes. */
    light[COVER] = padded(light[COVER], 2 * gpu->terms.shader.filter * (1 - code_in_filter(gpu)));
}

void sconce_light_range_under(const pipeline *gpu, int32_t x, int32_t y, bool seams,
                              interval light[LIGHT_CHANNELS]) {
    if (!is_filtered(gpu)) {
        sconce_light_range(gpu, x, y, seams, light);
    } else if (gpu->cache) {
        look_light_up(gpu, x, y, seams, light);
    } else {
        pipeline cached = *gpu;
        cached.cache = &(light_cache){0};
        look_light_up(&cached, x, y, seams, light);
    }
}
