/* What the composite may read for a batch of pixels: each layer's art and light. */
#ifndef SCONCE_VERIFY_RANGES_INPUTS_H
#define SCONCE_VERIFY_RANGES_INPUTS_H

#include "verify/ranges/batch.h"
#include "verify/ranges/composite.h"
#include "verify/ranges/light_pass.h"

/* An ordinary file takes one pixel at a time. */
enum { BATCH_REALS = REAL_LANES == 1 ? 1 : BATCH_PIXELS / REAL_LANES };

/* A pixel of the capture in each lane, and what its layers have in common. */
typedef struct pixel_inputs {
    real x, y;
    real art_y;         /* the row that it shows of the frame's pictures */
    real earlier_draws; /* codes by which draws before the last may have moved the picture */
    real ceilings[3], falls_behind[3]; /* the second is 1 or 0 */
    interval emissive[3];
} pixel_inputs;

/* One layer's buffers there, each in the order in which it is stored. */
typedef struct layer_inputs {
    real_test is_read; /* if that is so in no lane, nothing else is set */
    real_test has_art; /* that is not black */
    interval diffuse[3], light[LIGHT_CHANNELS];
    interval shown; /* how much of a light-only layer covers the others; at first, its alpha */
} layer_inputs;

typedef struct batch_inputs {
    pixel_inputs pixels[BATCH_REALS];
    lit_point points[BATCH_REALS];
    layer_inputs layers[SCONCE_MAX_LAYERS][BATCH_REALS]; /* those that are read at some pixel */
    bool is_light_only[SCONCE_MAX_LAYERS];
    int32_t count, layer_count; /* the first is of reals */
    uint32_t with;
    bool has_several; /* the capture shows more than one layer */
} batch_inputs;

REAL_INLINE real rows_read(const pipeline *gpu, bool flipped, real y) {
    return flipped ? real_max((double)row_read(gpu, true, 0) - y, real_of(0)) : y;
}

/* --- Light --- */

static inline void read_light_by_lanes(const pipeline *gpu, const batch_inputs *in, int32_t i,
                                       layer_inputs *layer) {
    FOR_LANES_PASSING(lane, layer->is_read) {
        plain_interval light[LIGHT_CHANNELS];
        sconce_light_range_under(gpu, whole_in_lane(in->pixels[i].x, lane),
                                 light_row_read(gpu, whole_in_lane(in->pixels[i].y, lane)),
                                 in->with & WITH_SEAMS, light);
        set_interval_lanes(layer->light, lane, light, LIGHT_CHANNELS);
    }
}

/* Lights the points that are wanted, in the picture itself or in a light buffer. */
static inline void light_layer(const pipeline *gpu, batch_inputs *in, bool in_picture,
                               layer_inputs *layers) {
    const bool crossed = gpu->quirks.swap_diffuse != gpu->quirks.swap_light;
    const bool flipped = gpu->quirks.flip_y != gpu->quirks.light_flip_y;
    bool has_any = false;
    for (int32_t i = 0; i < in->count; i++) {
        lit_point *place = &in->points[i];
        if (!any_lane(place->is_wanted))
            continue;
        has_any = true;
        const interval *art = layers[i].diffuse;
        open_lit_point(gpu, in->pixels[i].x, rows_read(gpu, flipped, in->pixels[i].y), place);
        if (in_picture)
            clear_picture(
                gpu,
                (interval[]){art[channel_read(crossed, 0)], art[1], art[channel_read(crossed, 2)]},
                place->buffer);
        else
            clear_light_buffer(gpu, place->buffer);
    }
    if (!has_any)
        return;
    draw_lights(gpu, in->points, in->count, in->with & WITH_SEAMS);
    for (int32_t i = 0; i < in->count; i++) {
        const lit_point *place = &in->points[i];
        if (!any_lane(place->is_wanted))
            continue;
        interval light[LIGHT_CHANNELS];
        close_lit_point(gpu, place, light);
        for (int32_t c = 0; c < LIGHT_CHANNELS; c++)
            layers[i].light[c] = choose_interval(place->is_wanted, light[c], layers[i].light[c]);
    }
}

static inline void read_light(const pipeline *gpu, batch_inputs *in, bool is_light_only,
                              layer_inputs *layers) {
    if (gpu->stage == SCONCE_STAGE_DIFFUSE)
        return;
    if (is_filtered(gpu) || gpu->run) {
        for (int32_t i = 0; i < in->count; i++)
            read_light_by_lanes(gpu, in, i, &layers[i]);
        return;
    }
    /* A layer that adds no draw of its own to the picture stores no light in it. */
    const real_test may_draw = in_every_lane(stores_each_light_in_picture(gpu) && !is_light_only);
    const real_test is_alone = in_every_lane(!in->has_several);
    for (int32_t in_picture = 0; in_picture < 2; in_picture++) {
        for (int32_t i = 0; i < in->count; i++) {
            const real_test is_drawn = both(may_draw, either(is_alone, layers[i].has_art));
            in->points[i].is_wanted = in_picture ? both(layers[i].is_read, is_drawn)
                                                 : but_not(layers[i].is_read, is_drawn);
        }
        light_layer(gpu, in, in_picture, layers);
    }
}

/* Lowers the low ends to the pixel's ceilings. A highlight comes on top of its sprite's other
 * light, so where that falls behind, nothing of it is sure. A pipeline with no errors allows only
 * for what was seen to fall behind. */
static inline void apply_ceiling(const pipeline *gpu, const pixel_inputs *pixel, bool is_specular,
                                 interval light[3]) {
    const light_coding *coding = coding_of(gpu);
    const real_test always = in_every_lane(!is_specular && !is_exact(&gpu->terms));
    for (int32_t c = 0; c < 3; c++) {
        const int32_t of_art = channel_read(gpu->quirks.swap_diffuse != gpu->quirks.swap_light, c);
        const real level = is_specular ? real_of(0) : pixel->ceilings[of_art];
        light[c].low = choose(either(always, is_positive(pixel->falls_behind[of_art])),
                              real_min(light[c].low, level / coding->scale * unit_of(coding, c)),
                              light[c].low);
    }
}

/* --- Art --- */

static inline bool has_ceilings(const pipeline *gpu) {
    return ceiling_at(gpu->allowed.ceilings, 0, 0) != NULL;
}

REAL_INLINE real_word pixels_at(const sconce_image *picture, real x, real y) {
    return gather_words(picture->pixels, 4.0 * x + (double)picture->stride * y);
}

/* As sconce_given_range. No vertex moves far enough to show another pixel, unless the art is
 * shifted. */
REAL_INLINE void read_given(const pipeline *gpu, const sconce_image *picture,
                            const pixel_inputs *pixel, interval found[4]) {
    const real_word bytes = pixels_at(picture, pixel->x, pixel->art_y);
    for (uint32_t c = 0; c < 4; c++)
        found[c] = interval_of(real_of_word(bytes >> 8 * c & 255));
    if (size_of(gpu->quirks.diffuse_offset) > 0)
        FOR_LANES(lane) {
            plain_interval shifted[4];
            sconce_given_range(gpu, picture, whole_in_lane(pixel->x, lane),
                               whole_in_lane(pixel->art_y, lane), shifted);
            set_interval_lanes(found, lane, shifted, 4);
        }
}

REAL_INLINE void read_diffuse(const pipeline *gpu, const pixel_inputs *pixel, bool seams,
                              interval diffuse[4]) {
    const sconce_image *given = layer_diffuse(gpu->quads->prepared->frame, gpu->layer);
    if (given && gpu->stage != SCONCE_STAGE_LIGHT) {
        read_given(gpu, given, pixel, diffuse);
        return;
    }
    diffuse[0] = diffuse[1] = diffuse[2] = diffuse[3] = exactly(255);
    if (gpu->stage != SCONCE_STAGE_LIGHT)
        FOR_LANES(lane) {
            plain_interval drawn[3];
            sconce_diffuse_range(gpu, whole_in_lane(pixel->x, lane),
                                 whole_in_lane(pixel->art_y, lane), seams, drawn);
            set_interval_lanes(diffuse, lane, drawn, 3);
        }
}

/* The colours that the pipeline's target turns into these bytes, if it lights those. */
static inline interval before_rounding(const pipeline *gpu, interval bytes) {
    if (!lights_unrounded_art(gpu))
        return bytes;
    const double reach = 0.5 + gpu->terms.store, per_code = 255.0 / largest_in_target(&gpu->terms);
    const interval values =
        gpu->terms.target == TARGET_TEN_BITS_CUT
            ? interval_scaled((interval){4.0 * bytes.low - reach, 4.0 * bytes.high + 3.0 + reach},
                              per_code)
            : padded(bytes, gpu->terms.target == TARGET_BYTES ? reach : 0.5 + reach * per_code);
    return interval_clamped(values, 0, 255);
}

/* A forward shader multiplies the alpha by the whole sum of the weights, and limits only that. */
static inline interval shown_by(const pipeline *gpu, interval alpha, interval cover) {
    const interval limited = interval_clamped(cover, 0, 255);
    const interval used = {limited.low, gpu->terms.forward ? cover.high : limited.high};
    return interval_clamped(
        with_error(interval_scaled(interval_times(alpha, used), 1.0 / (255 * 255)),
                   composite_error(&gpu->terms), 2 * gpu->terms.sampler),
        0, 1);
}

/* Starts the next layer at the batch's real `i`, and returns whether it is read in some lane.
 * `given` is NULL for main. */
static inline bool read_art(const pipeline *gpu, const sconce_layer *given, batch_inputs *in,
                            int32_t i) {
    layer_inputs *layer = &in->layers[in->layer_count][i];
    const prepared_frame *scene = gpu->quads->prepared;
    const pixel_inputs *pixel = &in->pixels[i];
    interval art[4];
    read_diffuse(gpu, pixel, in->with & WITH_SEAMS, art);
    layer->has_art = is_positive(art[0].high + art[1].high + art[2].high);
    if (given && given->light_only) {
        interval picture[4];
        read_given(gpu, given->diffuse, pixel, picture);
        layer->has_art = is_positive(picture[3].high);
        layer->shown = before_rounding(gpu, picture[3]);
    }
    const bool is_read_if_black =
        !in->has_several || (in->with & WITH_BLACK_LAYERS && lights_unrounded_art(gpu));
    layer->is_read = either(layer->has_art, in_every_lane(is_read_if_black));
    if (!is_read_if_black && !any_lane(layer->is_read))
        return false;
    /* An exporter finds a layer by taking the emissive picture from another, and each is rounded.
     */
    const sconce_image *emissive =
        in->has_several && gpu->allowed.ceilings ? scene->frame->emissive : NULL;
    const real_word glow =
        emissive ? pixels_at(emissive, pixel->x, pixel->y) : truncated(real_of(0));
    const real earlier_draws = choose(layer->has_art, pixel->earlier_draws, real_of(0));
    for (uint32_t c = 0; c < 3; c++) {
        if (given || scene->frame->diffuse || scene->quad_count)
            art[c] = before_rounding(gpu, art[c]);
        if (emissive)
            art[c] = choose_interval(is_positive(real_of_word(glow >> 8 * c & 255)),
                                     before_rounding(gpu, art[c]), art[c]);
        layer->diffuse[c] = interval_clamped(widened_by(art[c], earlier_draws), 0, 255);
    }
    for (int32_t c = 0; c < LIGHT_CHANNELS; c++)
        layer->light[c] = exactly(0);
    return true;
}

/* Adds the pipeline's layer to the inputs, unless it shows nothing there. */
static inline void read_layer(const pipeline *gpu, batch_inputs *in) {
    const sconce_layer *given = gpu->stage == SCONCE_STAGE_FINAL && gpu->layer
                                    ? &gpu->lights->prepared->frame->layers[gpu->layer - 1]
                                    : NULL;
    layer_inputs *layers = in->layers[in->layer_count];
    bool is_read = false;
    for (int32_t i = 0; i < in->count; i++)
        is_read |= read_art(gpu, given, in, i);
    if (!is_read)
        return;
    const bool is_light_only = in->is_light_only[in->layer_count++] = given && given->light_only;
    read_light(gpu, in, is_light_only, layers);
    for (int32_t i = 0; i < in->count; i++) {
        if (!any_lane(layers[i].is_read))
            continue;
        if (has_ceilings(gpu) && gpu->stage == SCONCE_STAGE_FINAL)
            apply_ceiling(gpu, &in->pixels[i], given && given->specular, layers[i].light);
        if (is_light_only)
            layers[i].shown = shown_by(gpu, layers[i].shown, layers[i].light[COVER]);
    }
}

/* Each translucent sprite is blended over a picture that has been stored, so it brings one more
 * rounding, in the capture and in the layers alike. An engine's pictures do not say how many
 * sprites a pixel has. This allows for two, and for four where the calibration shows that it has
 * several. An engine with a light buffer has such sprites too, over its lit picture. */
static inline double error_of_an_earlier_draw(const pipeline *gpu) {
    return lights_picture_directly(gpu) && !lights_unrounded_art(gpu)
               ? 0
               : 0.5 * 255 / largest_in_target(&gpu->terms);
}

static inline void read_ceilings(const pipeline *gpu, pixel_inputs *pixel) {
    const ceiling_map *map = gpu->allowed.ceilings;
    const double error = error_of_an_earlier_draw(gpu);
    FOR_LANES(lane) {
        const pixel_ceiling *ceiling =
            ceiling_at(map, whole_in_lane(pixel->x, lane), whole_in_lane(pixel->art_y, lane));
        set_lane(&pixel->earlier_draws, lane,
                 (ceiling->is_stacked ? EARLIER_DRAWS_IN_A_STACK : 1) * error);
        for (int32_t c = 0; c < 3; c++) {
            set_lane(&pixel->ceilings[c], lane, map->levels[ceiling->levels[c]]);
            set_lane(&pixel->falls_behind[c], lane, ceiling->falls_behind >> c & 1);
        }
    }
}

/* For no more pixels than BATCH_REALS hold. Lanes that are left over repeat the last pixel. */
static inline void read_inputs(const pipeline *gpu, const capture_pixel *places, int32_t count,
                               uint32_t with, batch_inputs *in) {
    const sconce_frame *frame = gpu->lights->prepared->frame;
    in->count = (count + REAL_LANES - 1) / REAL_LANES;
    in->layer_count = 0;
    in->with = with;
    in->has_several = shows_layers(gpu);
    for (int32_t n = 0; n < in->count * REAL_LANES; n++) {
        const capture_pixel place = places[lesser_int(n, count - 1)];
        set_lane(&in->pixels[n / REAL_LANES].x, n % REAL_LANES, place.x);
        set_lane(&in->pixels[n / REAL_LANES].y, n % REAL_LANES, place.y);
    }
    for (pixel_inputs *pixel = in->pixels; pixel < in->pixels + in->count; pixel++) {
        pixel->art_y = rows_read(gpu, gpu->quirks.flip_y, pixel->y);
        pixel->earlier_draws = real_of(0);
        if (has_ceilings(gpu))
            read_ceilings(gpu, pixel);
        if (!in->has_several || !frame->emissive)
            continue;
        interval picture[4];
        read_given(gpu, frame->emissive, pixel, picture);
        for (int32_t c = 0; c < 3; c++)
            pixel->emissive[c] = before_rounding(gpu, picture[c]);
    }
    if (!in->has_several) {
        read_layer(gpu, in);
        return;
    }
    pipeline each = *gpu;
    for (each.layer = 0; each.layer <= frame->layer_count; each.layer++)
        read_layer(&each, in);
}

#endif
