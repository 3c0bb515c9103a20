/* The light pass on intervals: how the lights are blended and stored. */

#include "light/blend.h"
#include "raster/model.h"
#include "verify/ranges/fragment.h"

void sconce_send_colors(const prepared_frame *prepared, color_coding colors) {
    const double step = prepared->coding.scale / 255;
    for (size_t i = 0; i < prepared->frame->light_count; i++) {
        const sconce_light *given = &prepared->frame->lights[i];
        double *color = prepared->lights[i].color;
        for (int32_t c = 0; c < 3; c++) {
            color[c] = peak_color(given, c);
            if (colors != COLOR_FLOAT)
                color[c] =
                    step * floor(color[c] / step + (colors == COLOR_BYTE_CUT ? 0x1p-16 : 0.5));
        }
    }
}

/* One channel of what stores the light: the light buffer or, without one, the picture. */
typedef struct channel {
    const pipeline *gpu;
    interval unit; /* what a stored value of 1 counts as */
    double most;   /* the largest code; infinite without codes */
    double reach;
    interval sum;
    bool is_picture;
    interval ambient; /* the sum before any light */
} channel;

static store_model store_model_of(const pipeline *gpu) {
    return gpu->terms.rounds_down ? STORES_CUT : gpu->stores;
}

static interval stored_by_model(const channel *buffer, interval value) {
    const store_model model = store_model_of(buffer->gpu);
    if (isinf(buffer->most) && coding_of(buffer->gpu)->format == SCONCE_FORMAT_IDEAL)
        return value;
    if (isinf(buffer->most))
        return half_range(value, model == STORES_NEAREST ? HALF_NEAREST
                                 : model == STORES_CUT   ? HALF_TOWARD_ZERO
                                                         : HALF_EITHER);
    if (model == STORES_CUT)
        value = lowered_to_cut(value);
    if (model != STORES_TOP_BITS || buffer->most >= 255)
        return codes_near(value, buffer->reach, buffer->most);
    /* The value that the blender read had been widened to 8 bits too, by rounding or by
     * repeating its bits. */
    const double reach = is_exact(&buffer->gpu->terms) ? 0.5 : 1.25;
    const interval top =
        interval_scaled(codes_near(interval_scaled(value, 255 / buffer->most), reach, 255),
                        (buffer->most + 1) / 256);
    return (interval){floor(top.low), floor(top.high)};
}

static inline interval stored(const channel *buffer, interval value) {
    return buffer->most < HUGE_VAL && store_model_of(buffer->gpu) <= STORES_NEAREST
               ? codes_near(value, buffer->reach, buffer->most)
               : stored_by_model(buffer, value);
}

static void set_sum(channel *buffer, interval value) {
    const rounding_rule rule = buffer->gpu->terms.rounding;
    /* A buffer with codes stops at its ends even where it is not rounded. A forward shader's own
     * sum does not. */
    if (!isinf(buffer->most) && !buffer->is_picture)
        value = interval_clamped(value, 0, buffer->most);
    buffer->sum = rule == ROUND_EACH   ? stored(buffer, value)
                  : rule == ROUND_ONCE ? value
                                       : hull(value, stored(buffer, value));
}

/* A channel that has been cleared to the ambient. A clear may round differently from a blend. */
static channel cleared_channel(const pipeline *gpu, interval unit, double most, double ambient,
                               bool is_picture) {
    const double any_reach =
        greater(store_reach(gpu), most < 255 ? 0.5 + gpu->terms.low_bit_store : 0);
    channel buffer = {gpu,    unit,       most,  gpu->stores ? store_reach(gpu) : any_reach,
                      {0, 0}, is_picture, {0, 0}};
    const double error = gpu->terms.forward ? 2 * gpu->terms.shader.sampled : 0;
    const interval clear = interval_clamped(
        with_error(interval_scaled(unit, ambient / coding_of(gpu)->scale), error, 0), 0,
        is_picture ? HUGE_VAL : most);
    buffer.sum = isinf(most) ? stored(&buffer, clear) : codes_near(clear, any_reach, most);
    if (gpu->terms.rounds_down && !is_exact(&gpu->terms)) /* the game turned it into bytes */
        buffer.sum = hull(buffer.sum, stored(&buffer, clear));
    if (gpu->terms.rounding != ROUND_EACH)
        buffer.sum = is_exact(&gpu->terms) ? clear : hull(clear, buffer.sum);
    buffer.ambient = buffer.sum;
    return buffer;
}

static interval under_alpha(const channel *buffer, const fragment *drawn) {
    const interval *product = drawn->factors.product;
    const interval alpha = interval_scaled(
        interval_max(product[0], interval_max(product[1], product[2])), drawn->alpha);
    const double error = buffer->gpu->terms.blend;
    const interval left = interval_clamped(padded(one_minus(alpha), error / 255), 0, 1);
    return padded(interval_times(buffer->sum, left), isinf(buffer->most) ? 0 : 2 * error);
}

/* A blender that multiplies may round what it is given, and its product, to its own precision. That
 * is the buffer's, but never under 8 bits. */
static interval in_blender(const channel *buffer, interval value) {
    return buffer->most < 255 ? padded(value, buffer->most / 255)
                              : hull(value, stored(buffer, value));
}

static interval mixed_in_codes(const channel *buffer, interval share, interval weight) {
    const error_terms *terms = &buffer->gpu->terms;
    if (weight.high == 0)
        return interval_plus(buffer->sum, share);
    weight = interval_clamped(padded(weight, buffer->reach / 255), 0, 1);
    const interval under = buffer->most < 255 ? in_blender(buffer, buffer->sum) : buffer->sum;
    return interval_plus(in_blender(buffer, padded(left_by_mix(under, weight), terms->product)),
                         in_blender(buffer, share));
}

static interval screened_by_square(const channel *buffer, interval share) {
    const bool rounds = !is_exact(&buffer->gpu->terms);
    share = rounds ? in_blender(buffer, share) : share;
    const interval part = interval_clamped(interval_scaled(share, 1 / buffer->unit.low), 0, 1);
    const interval square = interval_times(part, part);
    const interval terms[] = {
        interval_times(square, buffer->unit),
        interval_times(
            buffer->sum,
            one_minus(buffer->gpu->quirks.blend == BLEND_SCREEN_SQUARE ? part : square))};
    return rounds ? interval_plus(in_blender(buffer, terms[0]), in_blender(buffer, terms[1]))
                  : interval_plus(terms[0], terms[1]);
}

static interval blended(const channel *buffer, interval share, const fragment *drawn) {
    const blend_quirk quirk = buffer->gpu->quirks.blend;
    const sconce_blend blend = drawn->blend;
    if (quirk == BLEND_REPLACE || quirk == BLEND_REPLACE_DISC)
        return share;
    if (keeps_only_ambient(quirk))
        return interval_plus(buffer->ambient, share);
    if (squares_share(quirk))
        return screened_by_square(buffer, share);
    if (quirk == BLEND_SUBTRACT)
        return (interval){greater(buffer->sum.low - share.high, 0),
                          greater(buffer->sum.high - share.low, 0)};
    if (quirk == BLEND_ALPHA || quirk == BLEND_ALPHA_TINTED)
        return interval_plus(under_alpha(buffer, drawn), share);
    const error_terms *terms = &buffer->gpu->terms;
    const interval weight = drawn->factors.weight;
    if ((blend != SCONCE_BLEND_SCREEN && blend != SCONCE_BLEND_MIX) || isinf(buffer->most) ||
        is_exact(terms))
        return blended_range(blend, buffer->unit, buffer->sum, share, weight);
    if (blend == SCONCE_BLEND_MIX)
        return mixed_in_codes(buffer, share, weight);
    /* Screening multiplies, so it matters that a blender may round the share first. */
    share = with_error(hull(share, stored(buffer, share)), terms->shader.sampled, 0);
    return padded(blended_range(blend, buffer->unit, buffer->sum, share, weight), terms->product);
}

static void blend_share(channel *buffer, interval share, const fragment *drawn) {
    const interval before = buffer->sum, d = drawn->factors.distance;
    if (buffer->gpu->stores == STORES_TOP_BITS && buffer->most < 255 &&
        is_exact(&buffer->gpu->terms) && buffer->gpu->terms.rounding == ROUND_EACH)
        buffer->sum = exactly(with_bits_repeated(before.low, buffer->most));
    set_sum(buffer, blended(buffer, share, drawn));
    if (buffer->gpu->quirks.wiped_corners && d.high > 1)
        buffer->sum = (interval){0, d.low > 1 ? 0 : buffer->sum.high};
    if (!drawn->drawn_surely)
        buffer->sum = hull(buffer->sum, before);
}

/* A picture's colour and its alpha may each be rounded before they are multiplied. A software
 * renderer rounds them down, and only where they are scaled: by the light's colour, and by an
 * intensity below 1. */
static interval with_picture_error(const pipeline *gpu, size_t index, int32_t c, interval share) {
    const light_coding *coding = coding_of(gpu);
    const prepared_frame *prepared = gpu->lights->prepared;
    const double code = has_codes(coding) ? lesser(coding->largest[c] / 255.0, 1) : 1;
    if (!gpu->terms.rounds_down)
        return interval_clamped(padded(share, gpu->terms.picture * code), 0, HUGE_VAL);
    const int32_t products = (gain_of(coding, &prepared->lights[index], c) != 1) +
                             (prepared->frame->lights[index].intensity < 1);
    return (interval){greater(share.low - (is_exact(&gpu->terms) ? 0 : products), 0), share.high};
}

static void draw_light(const pipeline *gpu, size_t index, const fragment *drawn, int32_t x,
                       int32_t y, channel buffer[3]) {
    const error_terms *terms = &gpu->terms;
    const light_coding *coding = coding_of(gpu);
    const prepared_light *light = &gpu->lights->prepared->lights[index];
    for (int32_t c = 0; c < 3; c++) {
        interval share = interval_times(drawn->factors.product[c],
                                        interval_scaled(buffer[c].unit, gain_of(coding, light, c)));
        share.low *= 1 - terms->pack;
        if (terms->forward)
            share = with_error(share, 2 * terms->shader.sampled, 0);
        if (shape_of(light)->picture.pixels && share.high > 0 && !isinf(buffer[c].most))
            share = with_picture_error(gpu, index, c, share);
        if (coding->dither) {
            const interval offset = exactly(dither_offset(dither_phase(index), x, y));
            share = codes_near(interval_plus(with_error(share, 2 * terms->shader.unit, 0), offset),
                               buffer[c].reach, buffer[c].most);
        }
        for (int32_t times = 0; times <= drawn->on_crack; times++)
            blend_share(&buffer[c], share, drawn);
    }
}

/* The cover has a target of its own, of 8 bits at the least, to which each light adds its weight.
 */
static interval with_weight(const pipeline *gpu, interval cover, const fragment *drawn) {
    const interval weight = interval_scaled(drawn->factors.weight, 255);
    const double error = is_exact(&gpu->terms) || weight.high == 0 ? 0 : store_reach(gpu);
    return (interval){cover.low + (drawn->drawn_surely ? greater(weight.low - error, 0) : 0),
                      cover.high + (weight.high + error) * (1 + drawn->on_crack)};
}

/* Draws by the plain model. To round only once, it draws into an ideal buffer, and the caller
 * stores that. */
static void draw_plainly(const pipeline *gpu, int32_t x, int32_t y, channel buffer[3]) {
    const prepared_frame *scene = gpu->quads->prepared;
    prepared_frame drawn = *gpu->lights->prepared;
    drawn.has_normals = scene->has_normals;
    drawn.normals = scene->normals;
    drawn.quads = scene->quads;
    drawn.quad_boxes = scene->quad_boxes;
    drawn.quad_bins = scene->quad_bins;
    const bool once = gpu->terms.rounding == ROUND_ONCE && !drawn.coding.dither;
    if (once) {
        drawn.coding.format = SCONCE_FORMAT_IDEAL;
        memset(drawn.coding.largest, 0, sizeof drawn.coding.largest);
    }
    light_pixel pixel = sconce_ambient_pixel(&drawn);
    const index_list lights = covering(gpu->lights, light_point(&drawn, x, y));
    for (size_t i = 0; i < lights.count; i++)
        if (lights.items[i] + 1 != gpu->omitted_light &&
            box_holds_pixel(drawn.light_boxes[lights.items[i]], x, y))
            sconce_blend_light(&drawn, lights.items[i], x, y, &pixel);
    for (int32_t c = 0; c < 3; c++)
        buffer[c].sum = exactly(pixel.of[c] * (once ? buffer[c].unit.low : 1));
}

static bool is_plain(const pipeline *gpu) {
    return is_exact(&gpu->terms) && is_simply_lit(gpu->lights->prepared) && !gpu->terms.forward &&
           store_model_of(gpu) <= STORES_NEAREST && !has_light_quirk(&gpu->quirks);
}

/* Returns the cover. */
static interval draw_lights(const pipeline *gpu, int32_t x, int32_t y, bool seams,
                            channel buffer[3]) {
    const prepared_frame *prepared = gpu->lights->prepared;
    lit_point place = {.at = light_point(prepared, x, y), .seams = seams};
    if (is_from_beyond(gpu, place.at, gpu->quirks.light_border)) {
        for (channel *one = buffer; one < buffer + 3; one++)
            one->sum = (interval){0, lesser(one->most, LARGEST_HALF)};
        return (interval){0, LARGEST_HALF};
    }
    interval cover = exactly(0);
    if (is_plain(gpu)) {
        draw_plainly(gpu, x, y, buffer);
    } else {
        const index_list lights = covering(gpu->lights, place.at);
        fragment drawn;
        for (const uint32_t *index = lights.items; index < lights.items + lights.count; index++) {
            if (*index + 1 == gpu->omitted_light ||
                !reaches_layer(&prepared->frame->lights[*index], gpu->layer))
                continue;
            if (sconce_lifts_to_zero(prepared, *index))
                for (int32_t c = 0; c < 3; c++)
                    buffer[c].sum = interval_max(buffer[c].sum, exactly(0));
            if (!sconce_shade(gpu, *index, &place, &drawn))
                continue;
            draw_light(gpu, *index, &drawn, x, y, buffer);
            if (prepared->light_only_layers >> gpu->layer & 1)
                cover = with_weight(gpu, cover, &drawn);
        }
    }
    for (channel *one = buffer; one < buffer + 3; one++) {
        /* A translucent layer's share of a pixel is never stored by itself. */
        const bool may_stay = one->is_picture && shows_layers(gpu) && !is_exact(&gpu->terms);
        if (gpu->terms.rounding != ROUND_EACH)
            one->sum = may_stay
                           ? hull(interval_clamped(one->sum, 0, one->most), stored(one, one->sum))
                           : stored(one, one->sum);
        one->sum = interval_max(one->sum, exactly(0));
    }
    /* It stops at 1 before it is filtered. A forward renderer may leave it higher. */
    return (interval){lesser(cover.low, 255),
                      gpu->terms.forward ? cover.high : lesser(cover.high, 255)};
}

static void clear_buffer(const pipeline *gpu, channel buffer[3]) {
    const light_coding *coding = coding_of(gpu);
    double ambient[3];
    channels_of(layer_ambient(gpu->lights->prepared->frame, gpu->layer), ambient);
    for (int32_t c = 0; c < 3; c++)
        buffer[c] =
            cleared_channel(gpu, exactly(unit_of(coding, c)),
                            has_codes(coding) ? coding->largest[c] : HUGE_VAL, ambient[c], false);
}

/* Whether the order of the lights makes no difference to the ranges. Rounding after any light
 * qualifies only if stores may take either neighbour, since rounding after each then gives the
 * same range. */
static bool simply_adds(const pipeline *gpu, double reach) {
    const light_coding *coding = coding_of(gpu);
    return is_simply_lit(gpu->lights->prepared) && !gpu->allowed.ceilings && has_codes(coding) &&
           !coding->dither && coding->blend == SCONCE_BLEND_ADD &&
           (gpu->terms.rounding == ROUND_ANYWHERE ? reach == 1 : reach <= 1) &&
           !gpu->terms.forward && store_model_of(gpu) <= STORES_NEAREST &&
           !has_light_quirk(&gpu->quirks);
}

bool sconce_light_run(const pipeline *gpu, round_run *run) {
    channel buffer[3];
    clear_buffer(gpu, buffer);
    const run_buffer plain = {
        gpu->lights, &gpu->terms, {buffer[0].sum, buffer[1].sum, buffer[2].sum}, buffer[0].reach};
    if (!simply_adds(gpu, plain.reach) || is_exact(&gpu->terms) ||
        has_smaller_light_buffer(gpu->lights->prepared) ||
        !FOR_ISA(sconce_round_kernel, gpu->isa)->sum_run(run, &plain))
        return false;
    const point border = gpu->quirks.light_border;
    for (int32_t x = run->left; size_of(border) > 0 && x < run->right; x++)
        run->left_out[x - run->left] |= is_from_beyond(gpu, (point){x + 0.5, run->y + 0.5}, border);
    return true;
}

void sconce_light_range(const pipeline *gpu, int32_t x, int32_t y, bool seams,
                        interval light[LIGHT_CHANNELS]) {
    const round_run *run = gpu->run;
    light[COVER] = exactly(0);
    if (run && !run->left_out[x - run->left] && run->doubt[x - run->left] == 0) {
        for (int32_t c = 0; c < 3; c++)
            light[c] = (interval){run->codes[OUTER_LOW][c][x - run->left],
                                  run->codes[OUTER_HIGH][c][x - run->left]};
        return;
    }
    channel buffer[3];
    clear_buffer(gpu, buffer);
    light[COVER] = draw_lights(gpu, x, y, seams, buffer);
    for (int32_t c = 0; c < 3; c++)
        light[c] = buffer[c].sum;
}

void sconce_forward_range(const pipeline *gpu, int32_t x, int32_t y, bool seams,
                          const interval diffuse[3], interval light[3]) {
    double ambient[3];
    channel picture[3];
    channels_of(layer_ambient(gpu->lights->prepared->frame, gpu->layer), ambient);
    for (int32_t c = 0; c < 3; c++) {
        /* The sum is divided by this below, so it must not be 0. */
        const interval shown = interval_max(diffuse[c], exactly(TIE_MARGIN));
        const double most = largest_in_target(&gpu->terms);
        picture[c] =
            cleared_channel(gpu, interval_scaled(shown, coding_of(gpu)->scale * most / 255), most,
                            ambient[c], true);
    }
    draw_lights(gpu, x, y, seams, picture);
    for (int32_t c = 0; c < 3; c++)
        light[c] = (interval){picture[c].sum.low / picture[c].unit.low,
                              picture[c].sum.high / picture[c].unit.high};
}
