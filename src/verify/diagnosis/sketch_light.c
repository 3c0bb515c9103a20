#include "verify/diagnosis/sketch_light.h"

#include "compose/layers.h"
#include "light/span.h"
#include "raster/composite.h"
#include "raster/model.h"
#include "verify/ranges/light_quad.h"

/* What is drawn into the light buffer. */
typedef struct sketched_pass {
    size_t layer;
    index_list lights;
    bool on_ambient;
} sketched_pass;

/* A pixel of the light buffer that is being drawn. */
typedef struct sketched_pixel {
    int32_t x, y;
    point at;      /* the point of the screen at which it takes its light */
    lit_span span; /* of that one point */
    double ambient[3];
} sketched_pixel;

/* The draft may have a normal buffer of its own, which is never drawn whole. */
static void look_up_normal(const sketch *quick, sketched_pixel *here) {
    const pipeline exact = exact_pipeline(quick);
    interval range[3];
    sconce_normal_range(&exact, frame_pixel(here->at.x), frame_pixel(here->at.y), false, range);
    here->span.has_normals = true;
    here->span.normal[0] = 0;
    for (uint32_t c = 0; c < 3; c++)
        here->span.normal[0] |= (uint32_t)clamp(middle_of(range[c]) + 0.5, 0, 255) << 8 * c;
}

static shaded_point shade(const sketch *quick, size_t index, sketched_pixel *here) {
    const bool needs_normal = has_factor(&quick->placed.lights[index], FACTOR_N_DOT_L) ||
                              here->span.around->gloss.is_specular;
    if (needs_normal && quick->wrong.quads->prepared->has_normals && !here->span.has_normals)
        look_up_normal(quick, here);
    return sconce_remembered_share(&quick->memo, index, &here->span);
}

/* Amounts are in codes or, for a format without them, in stored values. */
static double stored_each(const sketch *quick, int32_t channel, double amount) {
    const double most = quick->placed.coding.largest[channel];
    if (most == 0)
        return amount;
    amount = lesser(amount, most);
    if (quick->rounding == ASSUME_BYTES && most < 255)
        return (int32_t)((int32_t)(amount * 255 / most + 0.5) * (most + 1) / 256);
    const bool rounds = quick->rounding == ASSUME_ROUND_EACH || quick->rounding == ASSUME_BYTES;
    return rounds ? (int32_t)(amount + 0.5 + TIE_MARGIN) : amount;
}

/* What is read back of an amount. A driver that cuts widens a code by repeating its bits. */
static double read_back(const sketch *quick, int32_t channel, double amount) {
    const double most = quick->placed.coding.largest[channel];
    const bool widens = quick->rounding == ASSUME_BYTES && has_low_bits(&quick->placed.coding);
    return widens ? with_bits_repeated(amount, most) : amount;
}

static double cleared(const sketch *quick, size_t layer, int32_t channel) {
    const light_coding *coding = &quick->placed.coding;
    double ambient[3];
    channels_of(layer_ambient(&quick->wrong.frame, layer), ambient);
    const double amount = ambient[channel] / coding->scale * unit_of(coding, channel);
    /* A clear rounds to nearest, even where a blend cuts. */
    return stored_each(quick, channel,
                       quick->rounding == ASSUME_BYTES ? round_up_ties(amount) : amount);
}

double sconce_sketch_ambient(const sketch *quick, size_t layer, int32_t channel) {
    return cleared(quick, layer, channel) / unit_of(&quick->placed.coding, channel);
}

/* A blender of 8 bits rounds the share, the weight, and what the weight leaves. */
static double mixed_in_bytes(double unit, double amount, double share, double weight) {
    const double left = round_up_ties(amount / unit * (255 - round_up_ties(255 * weight)));
    return (left + round_up_ties(255 * share)) * unit / 255;
}

static void draw_light(const sketch *quick, size_t index, sketched_pixel *here,
                       double sum[LIGHT_CHANNELS]) {
    const pipeline_quirks *quirks = &quick->wrong.quirks;
    const light_coding *coding = &quick->placed.coding;
    const prepared_light *light = &quick->placed.lights[index];
    const footprint quad = quad_of_light(&quick->placed, light);
    const real_point u = in_own_space(&quad, here->at.x, here->at.y);
    const bool is_lit = quad.is_square ? is_in_quad(u) : is_in_disc(u);
    if (!(is_lit || (is_in_quad(u) && (light->shape || shows_whole_quads(quirks)))) ||
        is_past_cap(&quirks->region_caps, index, here->at))
        return;
    const shaded_point shaded = is_lit ? shade(quick, index, here) : (shaded_point){0};
    const double *product = shaded.product, weight = shaded.weight;
    const sconce_blend blend =
        quirks->blend ? SCONCE_BLEND_ADD : blend_of_light(light, coding->blend);
    sum[COVER] = lesser(sum[COVER] + weight, 1);
    if (!has_codes(coding) && blend == SCONCE_BLEND_ADD && !quirks->blend &&
        !quirks->wiped_corners) {
        for (int32_t c = 0; c < 3; c++) /* nothing below would change this sum */
            sum[c] += gain_of(coding, light, c) * product[c];
        return;
    }
    const double left = left_under_light(quirks, &quick->wrong.lights[index], u, product);
    const double least = has_codes(coding) ? 0 : -HUGE_VAL;
    const bool dithers =
        coding->dither && has_codes(coding) && quick->rounding != ASSUME_NO_ROUNDING;
    for (int32_t c = 0; c < 3; c++) {
        const double unit = unit_of(coding, c);
        double share = gain_of(coding, light, c) * product[c];
        if (dithers)
            share =
                round_up_ties(unit * share + dither_offset(dither_phase(index), here->x, here->y)) /
                unit;
        if (blend == SCONCE_BLEND_MIX && quick->rounding == ASSUME_BYTES && has_codes(coding)) {
            sum[c] = stored_each(quick, c,
                                 mixed_in_bytes(unit, read_back(quick, c, sum[c]), share, weight));
            continue;
        }
        const double under = read_back(quick, c, sum[c]);
        sum[c] = stored_each(
            quick, c,
            quirks->blend
                ? blended_by_quirk(quirks->blend, (channel_bounds){here->ambient[c], unit}, under,
                                   left, share)
                : greater(blended_amount(blend, unit, left * under, share, weight), least));
    }
}

static sketched_light draw_pixel(const sketch *quick, const sketched_pass *pass, double x,
                                 double y) {
    light_surroundings around = surroundings_of(&quick->placed);
    around.gloss = gloss_of_layer(&quick->wrong.frame, pass->layer);
    sketched_pixel here;
    here.x = (int32_t)x;
    here.y = (int32_t)y;
    here.at = light_point(&quick->placed, here.x, here.y);
    open_span(&here.span, &around, quick->formula_stack);
    here.span.count = 1;
    here.span.x[0] = here.at.x;
    here.span.y[0] = here.at.y;
    sketched_light sum = {{0}};
    for (int32_t c = 0; c < 3; c++)
        sum.of[c] = here.ambient[c] = pass->on_ambient ? cleared(quick, pass->layer, c) : 0;
    for (size_t i = 0; i < pass->lights.count; i++) {
        const size_t index = pass->lights.items[i];
        if (index + 1 != quick->omitted_light &&
            reaches_layer(&quick->wrong.lights[index], pass->layer))
            draw_light(quick, index, &here, sum.of);
    }
    const bool rounds = pass->on_ambient && quick->rounding == ASSUME_ROUND_ONCE &&
                        has_codes(&quick->placed.coding);
    for (int32_t c = 0; c < 3; c++)
        sum.of[c] =
            settled_sample(rounds ? round_up_ties(sum.of[c]) : read_back(quick, c, sum.of[c]));
    return sum;
}

static sketched_light mix_pixels(const sketch *quick, sketched_light a, sketched_light b,
                                 double weight) {
    for (int32_t c = 0; c < 3; c++) {
        const double bytes = 255 / unit_of(&quick->placed.coding, c),
                     mix = mixed(a.of[c], b.of[c], weight);
        a.of[c] = quick->rounding == ASSUME_BYTES ? round_up_ties(mix * bytes) / bytes : mix;
    }
    a.of[COVER] = mixed(a.of[COVER], b.of[COVER], weight);
    return a;
}

static sketched_light draw_row(const sketch *quick, const sketched_pass *pass, taps across,
                               double y) {
    const sketched_light first = draw_pixel(quick, pass, across.first, y);
    return across.weight > 0
               ? mix_pixels(quick, first, draw_pixel(quick, pass, across.second, y), across.weight)
               : first;
}

static sketched_light draw_lights(const sketch *quick, const sketched_pass *pass,
                                  const sampled_pixel *at) {
    taps across = {.first = at->x}, down = {.first = light_row(quick, at)};
    if (!shows_light_buffer(quick) && has_smaller_light_buffer(&quick->placed)) {
        across = light_columns(&quick->placed, across.first);
        down = light_rows(&quick->placed, down.first);
    }
    sketched_light found = draw_row(quick, pass, across, down.first);
    if (down.weight > 0)
        found = mix_pixels(quick, found, draw_row(quick, pass, across, down.second), down.weight);
    for (int32_t c = 0; c < 3; c++)
        found.of[c] /= unit_of(&quick->placed.coding, c);
    return found;
}

sketched_light sconce_sketch_share(const sketch *quick, const sampled_pixel *at, size_t light) {
    const uint32_t only = (uint32_t)light;
    return draw_lights(quick, &(sketched_pass){0, {&only, 1}, false}, at);
}

sketched_light sconce_sketch_light(const sketch *quick, const sampled_pixel *at, size_t layer) {
    return draw_lights(quick, &(sketched_pass){layer, sconce_lights_near(quick, at), true}, at);
}
