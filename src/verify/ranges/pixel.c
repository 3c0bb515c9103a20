/* A pixel of the capture on intervals: what its layers may hold, what they make together, and
 * whether the capture fits that. */
#include "compose/pixel_range.h"
#include "light/blend.h"
#include "light/lookup_range.h"
#include "verify/ranges/composite.h"

/* One layer's buffers, each in the order in which it is stored. */
typedef struct layer_inputs {
    interval diffuse[3], light[LIGHT_CHANNELS];
    bool is_light_only;
    interval shown; /* how much of such a layer covers the others */
} layer_inputs;

typedef struct pixel_inputs {
    layer_inputs layers[SCONCE_MAX_LAYERS];
    int32_t count;
    int32_t with_art; /* one of them that is not black, if any is not */
    interval emissive[3];
    double earlier_draws; /* codes by which draws before the last may have moved the picture */
} pixel_inputs;

/* What a pixel is read with, besides its place. Each only widens its range. */
enum {
    WITH_SEAMS = 1,
    /* A layer whose picture is black may hold less than half a code. Few pixels need that. */
    WITH_BLACK_LAYERS = 2
};

/* --- Light --- */

typedef struct light_source {
    const pipeline *gpu;
    bool seams;
} light_source;

static void fetch_light(const void *context, int32_t x, int32_t y, interval light[4]) {
    const light_source *source = context;
    struct cached_light *cached = &source->gpu->cache->entries[y % 4][x % 4];
    const int64_t place = ((int64_t)source->gpu->layer * SCONCE_MAX_SIDE + y) * SCONCE_MAX_SIDE + x;
    const int64_t key = 1 + 2 * place + source->seams;
    if (cached->key != key)
        sconce_light_range(source->gpu, x, y, source->seams, cached->light);
    cached->key = key;
    memcpy(light, cached->light, sizeof cached->light);
}

static interval lookup_position(const error_terms *terms, int32_t pixel, int32_t frame_side,
                                int32_t buffer_side) {
    return around((pixel + 0.5) * buffer_side / frame_side + TIE_MARGIN,
                  terms->shader.texel +
                      lesser(terms->texcoord * buffer_side, terms->most_texcoord));
}

/* A smaller light buffer, through its filter. */
static void look_light_up(const pipeline *given, int32_t x, int32_t y, bool seams,
                          interval light[LIGHT_CHANNELS]) {
    light_cache own = {0};
    pipeline gpu = *given;
    gpu.cache = gpu.cache ? gpu.cache : &own;
    const prepared_frame *prepared = gpu.lights->prepared;
    const sconce_frame *frame = prepared->frame;
    const sconce_size size = {prepared->light_buffer.right, prepared->light_buffer.bottom};
    const double code = lesser(prepared->coding.largest[1] / 255.0, 1);
    const texture buffer = {fetch_light,    &(light_source){&gpu, seams},
                            size,           frame->light_buffer.filter,
                            LIGHT_CHANNELS, gpu.terms.shader.filter * code};
    if (!sconce_look_up_over(&buffer, lookup_position(&gpu.terms, x, frame->width, size.width),
                             lookup_position(&gpu.terms, y, frame->height, size.height), light))
        light[0] = light[1] = light[2] = light[COVER] = (interval){0, LARGEST_HALF};
    /* The cover has 8 bits even where the light has fewer, or no codes. */
    light[COVER] = padded(light[COVER], 2 * gpu.terms.shader.filter * (1 - code));
}

static bool is_filtered(const pipeline *gpu) {
    return gpu->stage == SCONCE_STAGE_FINAL && has_smaller_light_buffer(gpu->lights->prepared);
}

/* A layer that adds no draw of its own to the picture passes NULL for its art. */
static void read_light(const pipeline *gpu, int32_t x, int32_t y, bool seams, const interval *art,
                       interval light[LIGHT_CHANNELS]) {
    y = light_row_read(gpu, y);
    if (is_filtered(gpu)) {
        look_light_up(gpu, x, y, seams, light);
    } else if (art && stores_each_light_in_picture(gpu)) {
        const bool crossed = gpu->quirks.swap_diffuse != gpu->quirks.swap_light;
        const interval under[3] = {art[channel_read(crossed, 0)], art[1],
                                   art[channel_read(crossed, 2)]};
        sconce_forward_range(gpu, x, y, seams, under, light);
    } else if (gpu->stage != SCONCE_STAGE_DIFFUSE) {
        sconce_light_range(gpu, x, y, seams, light);
    }
}

/* Lowers the low ends to the pixel's ceilings. A highlight comes on top of its sprite's other
 * light, so where that falls behind, nothing of it is sure. A pipeline with no errors allows only
 * for what was seen to fall behind. */
static void apply_ceiling(const pipeline *gpu, int32_t x, int32_t y, bool is_specular,
                          interval light[3]) {
    const ceiling_map *map = gpu->allowed.ceilings;
    const pixel_ceiling *ceiling = ceiling_at(map, x, row_read(gpu, gpu->quirks.flip_y, y));
    const light_coding *coding = coding_of(gpu);
    for (int32_t c = 0; ceiling && gpu->stage == SCONCE_STAGE_FINAL && c < 3; c++) {
        const int32_t of_art = channel_read(gpu->quirks.swap_diffuse != gpu->quirks.swap_light, c);
        if (!(ceiling->falls_behind >> of_art & 1) && (is_specular || is_exact(&gpu->terms)))
            continue;
        const double level = is_specular ? 0 : map->levels[ceiling->levels[of_art]];
        light[c].low = lesser(light[c].low, level / coding->scale * unit_of(coding, c));
    }
}

/* --- Art --- */

static bool lights_unrounded_art(const pipeline *gpu) {
    return gpu->terms.unrounded_diffuse && lights_picture_directly(gpu);
}

/* The colours that the pipeline's target turns into these bytes. */
static interval before_rounding(const pipeline *gpu, interval bytes) {
    const double reach = 0.5 + gpu->terms.store, per_code = 255.0 / largest_in_target(&gpu->terms);
    const interval values =
        gpu->terms.target == TARGET_TEN_BITS_CUT
            ? interval_scaled((interval){4 * bytes.low - reach, 4 * bytes.high + 3 + reach},
                              per_code)
            : padded(bytes, gpu->terms.target == TARGET_BYTES ? reach : 0.5 + reach * per_code);
    return interval_clamped(values, 0, 255);
}

static void undo_rounding(const pipeline *gpu, interval *bytes, int32_t count) {
    for (int32_t c = 0; c < count && lights_unrounded_art(gpu); c++)
        bytes[c] = before_rounding(gpu, bytes[c]);
}

/* Each translucent sprite is blended over a picture that has been stored, so it brings one more
 * rounding, in the capture and in the layers alike. An engine's pictures do not say how many
 * sprites a pixel has. This allows for two, and for four where the calibration shows that it has
 * several. An engine with a light buffer has such sprites too, over its lit picture. */
static double error_of_earlier_draws(const pipeline *gpu, int32_t x, int32_t y) {
    const pixel_ceiling *ceiling =
        ceiling_at(gpu->allowed.ceilings, x, row_read(gpu, gpu->quirks.flip_y, y));
    if (!ceiling || (lights_picture_directly(gpu) && !lights_unrounded_art(gpu)))
        return 0;
    return (ceiling->is_stacked ? EARLIER_DRAWS_IN_A_STACK : 1) * 0.5 * 255 /
           largest_in_target(&gpu->terms);
}

/* A forward shader multiplies the alpha by the whole sum of the weights, and limits only that. */
static interval shown_by(const pipeline *gpu, interval alpha, interval cover) {
    const interval limited = interval_clamped(cover, 0, 255);
    const interval used = {limited.low, gpu->terms.forward ? cover.high : limited.high};
    return interval_clamped(
        with_error(interval_scaled(interval_times(alpha, used), 1.0 / (255 * 255)),
                   composite_error(&gpu->terms), 2 * gpu->terms.sampler),
        0, 1);
}

/* Adds the pipeline's layer to the inputs, unless it shows nothing there. */
static void read_layer(const pipeline *gpu, int32_t x, int32_t y, uint32_t with, pixel_inputs *in) {
    const prepared_frame *scene = gpu->quads->prepared;
    const sconce_layer *given = gpu->stage == SCONCE_STAGE_FINAL && gpu->layer
                                    ? &gpu->lights->prepared->frame->layers[gpu->layer - 1]
                                    : NULL;
    layer_inputs *layer = &in->layers[in->count];
    *layer = (layer_inputs){.is_light_only = given && given->light_only};
    read_diffuse(gpu, x, y, with & WITH_SEAMS, layer->diffuse);
    interval picture[4] = {layer->diffuse[0], layer->diffuse[1], layer->diffuse[2]};
    if (given && given->light_only)
        sconce_given_range(gpu, given->diffuse, x, row_read(gpu, gpu->quirks.flip_y, y), picture);
    const bool is_black = layer->is_light_only
                              ? picture[3].high == 0
                              : picture[0].high + picture[1].high + picture[2].high == 0;
    const bool is_one_of_several = shows_layers(gpu);
    if (is_black && is_one_of_several && !(with & WITH_BLACK_LAYERS && lights_unrounded_art(gpu)))
        return;
    if (given || scene->frame->diffuse || scene->quad_count)
        undo_rounding(gpu, layer->diffuse, 3);
    /* An exporter finds a layer by taking the emissive picture from another, and each is rounded.
     */
    const sconce_image *emissive =
        is_one_of_several && gpu->allowed.ceilings ? scene->frame->emissive : NULL;
    for (int32_t c = 0; emissive && c < 3; c++)
        if (sconce_image_at(emissive, x, y)[c])
            undo_rounding(gpu, &layer->diffuse[c], 1);
    for (int32_t c = 0; !is_black && c < 3; c++)
        layer->diffuse[c] = interval_clamped(padded(layer->diffuse[c], in->earlier_draws), 0, 255);
    const bool is_drawn = !layer->is_light_only && !(is_black && is_one_of_several);
    read_light(gpu, x, y, with & WITH_SEAMS, is_drawn ? layer->diffuse : NULL, layer->light);
    apply_ceiling(gpu, x, y, given && given->specular, layer->light);
    if (layer->is_light_only) {
        undo_rounding(gpu, &picture[3], 1);
        layer->shown = shown_by(gpu, picture[3], layer->light[COVER]);
    }
    in->with_art = is_black ? in->with_art : in->count;
    in->count++;
}

static void read_inputs(const pipeline *gpu, int32_t x, int32_t y, uint32_t with,
                        pixel_inputs *in) {
    in->count = in->with_art = 0;
    in->earlier_draws = error_of_earlier_draws(gpu, x, y);
    if (!shows_layers(gpu)) {
        read_layer(gpu, x, y, with, in);
        return;
    }
    const sconce_frame *frame = gpu->lights->prepared->frame;
    pipeline each = *gpu;
    for (each.layer = 0; each.layer <= frame->layer_count; each.layer++)
        read_layer(&each, x, y, with, in);
    if (frame->emissive) {
        interval picture[4];
        sconce_given_range(gpu, frame->emissive, x, row_read(gpu, gpu->quirks.flip_y, y), picture);
        undo_rounding(gpu, picture, 3);
        memcpy(in->emissive, picture, sizeof in->emissive);
    }
}

/* --- The picture --- */

static interval amount_from(const pipeline *gpu, const layer_inputs *layer, int32_t channel) {
    const int32_t of_light = channel_read(gpu->quirks.swap_light, channel);
    return sconce_lit_range(gpu, layer->diffuse[channel_read(gpu->quirks.swap_diffuse, channel)],
                            layer->light[of_light], of_light);
}

/* A forward renderer stores the picture before it lays another sprite over it. */
static interval as_stored_under(const pipeline *gpu, interval amount) {
    if (!gpu->terms.forward || is_exact(&gpu->terms))
        return amount;
    const color_curve curve = curve_of(gpu->lights->prepared->frame);
    return amounts_of_codes(curve, padded(codes_of_amounts(curve, amount),
                                          store_reach(gpu) * 255 / largest_in_target(&gpu->terms)));
}

/* Where the light buffer's scale is 1, an engine may blend each layer's product into the picture by
 * itself, which rounds it. */
static double error_of_blending_a_layer(const pipeline *gpu) {
    const sconce_frame *frame = gpu->lights->prepared->frame;
    const bool may_blend = frame->light_buffer.scale == 1 && !frame->linear_light;
    return may_blend && !gpu->terms.forward && !is_exact(&gpu->terms) ? store_reach(gpu) : 0;
}

static interval amount_of_layers(const pipeline *gpu, const pixel_inputs *in, int32_t channel) {
    const double step = gpu->terms.shader.sampled;
    const layer_inputs *const end = in->layers + in->count;
    interval sum = exactly(0);
    if (gpu->lights->prepared->frame->emissive)
        sum = sconce_art_range(gpu, in->emissive[channel_read(gpu->quirks.swap_diffuse, channel)]);
    for (const layer_inputs *layer = in->layers; layer < end; layer++) {
        if (layer->is_light_only)
            continue;
        /* A sum is off by a step, but never by more than the lesser of its two parts. */
        const interval added = amount_from(gpu, layer, channel);
        const double blended = layer > in->layers ? error_of_blending_a_layer(gpu) : 0;
        sum = padded(interval_plus(sum, added), lesser(step * (sum.high + added.high) + blended,
                                                       lesser(sum.high, added.high)));
    }
    for (const layer_inputs *layer = in->layers; layer < end; layer++)
        if (layer->is_light_only && layer->shown.high > 0)
            sum = with_error(
                laid_over_range(layer->shown.high > 1 / 255.0 ? as_stored_under(gpu, sum) : sum,
                                amount_from(gpu, layer, channel), layer->shown),
                3 * step, 0);
    return interval_max(sum, exactly(0));
}

/* One channel of the capture, before it is stored. */
static interval value_of(const pipeline *gpu, const pixel_inputs *in, int32_t channel) {
    const interval amount = shows_layers(gpu) ? amount_of_layers(gpu, in, channel)
                                              : amount_from(gpu, in->layers, channel);
    return padded(sconce_shown_range(gpu, amount), in->earlier_draws);
}

static uint32_t all_that_is_allowed(const pipeline *gpu) {
    return WITH_BLACK_LAYERS | (gpu->allowed.no_seams ? 0 : WITH_SEAMS);
}

void sconce_unrounded_range_at(const pipeline *gpu, int32_t x, int32_t y, interval value[3]) {
    pixel_inputs in;
    read_inputs(gpu, x, y, all_that_is_allowed(gpu), &in);
    for (int32_t c = 0; c < 3; c++)
        value[c] = value_of(gpu, &in, c);
}

void sconce_pixel_range_at(const pipeline *gpu, int32_t x, int32_t y, interval pixel[3]) {
    if (sconce_is_ignored(gpu, x, y)) {
        pixel[0] = pixel[1] = pixel[2] = (interval){0, 255};
        return;
    }
    sconce_unrounded_range_at(gpu, x, y, pixel);
    for (int32_t c = 0; c < 3; c++)
        pixel[c] = sconce_stored_range(gpu, pixel[c]);
}

/* --- The capture --- */

static double miss_of(const pipeline *gpu, const pixel_inputs *in, int32_t channel, uint8_t seen) {
    const interval range = sconce_stored_range(gpu, value_of(gpu, in, channel));
    const int32_t framebuffer = gpu->quirks.output_largest[channel];
    return framebuffer ? !low_bits_may_show(range, seen, framebuffer, gpu->quirks.output_is_linear)
                       : greater(greater(range.low - seen, seen - range.high), 0);
}

/* The picture must show one code of the light buffer. Of several layers, one is held to that. */
static double miss_with_whole_codes(const pipeline *gpu, pixel_inputs *in, int32_t channel,
                                    uint8_t seen) {
    interval *light =
        &in->layers[in->with_art].light[channel_read(gpu->quirks.swap_light, channel)];
    const interval codes = *light;
    double least = 255;
    for (int32_t code = (int32_t)codes.low; code <= codes.high && least > 0; code++) {
        *light = exactly(code);
        least = lesser(least, miss_of(gpu, in, channel, seen));
    }
    return least;
}

static int32_t miss_at(const pipeline *gpu, int32_t x, int32_t y, uint32_t with,
                       const uint8_t seen[3]) {
    pixel_inputs in;
    read_inputs(gpu, x, y, with, &in);
    const bool mixes_codes =
        is_filtered(gpu) &&
        gpu->lights->prepared->frame->light_buffer.filter == SCONCE_FILTER_LINEAR;
    const bool whole_codes = gpu->quirks.whole_codes && !mixes_codes && in.count;
    double worst = 0;
    for (int32_t c = 0; c < 3; c++)
        worst = greater(worst, whole_codes ? miss_with_whole_codes(gpu, &in, c, seen[c])
                                           : miss_of(gpu, &in, c, seen[c]));
    return (int32_t)worst;
}

pixel_fit sconce_fit_pixel(const pipeline *gpu, const sconce_image *capture, int32_t x, int32_t y) {
    const uint8_t *seen = sconce_image_at(capture, x, y);
    if (sconce_is_ignored(gpu, x, y) ||
        (shows_layers(gpu) && lights_unrounded_art(gpu) && !miss_at(gpu, x, y, 0, seen)))
        return (pixel_fit){0, false};
    const int32_t seamless_miss = miss_at(gpu, x, y, WITH_BLACK_LAYERS, seen);
    if (seamless_miss == 0 || (!gpu->terms.cracks && !gpu->quads->prepared->quad_count))
        return (pixel_fit){seamless_miss, false};
    const int32_t miss = miss_at(gpu, x, y, all_that_is_allowed(gpu), seen);
    return (pixel_fit){miss, miss == 0};
}
