#include "verify/diagnosis/sketch_light.h"

#include "light/span.h"
#include "raster/composite.h"
#include "raster/model.h"
#include "verify/ranges/light_quad.h"

/* A pixel of the light buffer that is being drawn. */
typedef struct sketched_pixel {
    int32_t x, y;
    point at;      /* the point of the screen at which it takes its light */
    lit_span span; /* of that one point */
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

static void find_product(const sketch *quick, const prepared_light *light, sketched_pixel *here,
                         double product[3]) {
    if (features_of(light) != ROUND_LIGHT && quick->wrong.quads->prepared->has_normals &&
        !here->span.has_normals)
        look_up_normal(quick, here);
    light_shares(light, &here->span);
    for (int32_t c = 0; c < 3; c++)
        product[c] = here->span.product[c][0];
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

static double cleared(const sketch *quick, int32_t channel) {
    const light_coding *coding = &quick->placed.coding;
    double ambient[3];
    channels_of(quick->wrong.frame.ambient, ambient);
    const double amount = ambient[channel] / coding->scale * unit_of(coding, channel);
    /* A clear rounds to nearest, even where a blend cuts. */
    return stored_each(quick, channel,
                       quick->rounding == ASSUME_BYTES ? round_up_ties(amount) : amount);
}

double sconce_sketch_ambient(const sketch *quick, int32_t channel) {
    return cleared(quick, channel) / unit_of(&quick->placed.coding, channel);
}

static void draw_light(const sketch *quick, size_t index, sketched_pixel *here, double sum[3]) {
    const pipeline_quirks *quirks = &quick->wrong.quirks;
    const light_coding *coding = &quick->placed.coding;
    const prepared_light *light = &quick->placed.lights[index];
    const footprint quad = quad_of_light(&quick->placed, light);
    const real_point u = in_own_space(&quad, here->at.x, here->at.y);
    const bool is_lit = quad.is_square ? is_in_quad(u) : is_in_disc(u);
    if (!(is_lit || (is_in_quad(u) && (light->shape || shows_whole_quads(quirks)))) ||
        is_past_cap(&quirks->region_caps, index, here->at))
        return;
    double product[3] = {0};
    if (is_lit)
        find_product(quick, light, here, product);
    const double left = left_under_light(quirks, &quick->wrong.lights[index], u, product);
    const sconce_blend blend = quirks->blend ? SCONCE_BLEND_ADD : coding->blend;
    const bool dithers =
        coding->dither && has_codes(coding) && quick->rounding != ASSUME_NO_ROUNDING;
    for (int32_t c = 0; c < 3; c++) {
        const double unit = unit_of(coding, c);
        double share = gain_of(coding, light, c) * product[c];
        if (dithers)
            share =
                round_up_ties(unit * share + dither_offset(dither_phase(index), here->x, here->y)) /
                unit;
        sum[c] = stored_each(quick, c,
                             greater(blended_amount(blend, unit, left * read_back(quick, c, sum[c]),
                                                    sign_of_share(quirks) * share, 0),
                                     0));
    }
}

static light_pixel draw_pixel(const sketch *quick, double x, double y, index_list lights,
                              bool on_ambient) {
    const light_surroundings around = surroundings_of(&quick->placed);
    sketched_pixel here;
    here.x = (int32_t)x;
    here.y = (int32_t)y;
    here.at = light_point(&quick->placed, here.x, here.y);
    open_span(&here.span, &around, quick->formula_stack);
    here.span.count = 1;
    here.span.x[0] = here.at.x;
    here.span.y[0] = here.at.y;
    light_pixel sum;
    for (int32_t c = 0; c < 3; c++)
        sum.of[c] = on_ambient ? cleared(quick, c) : 0;
    for (size_t i = 0; i < lights.count; i++)
        draw_light(quick, lights.items[i], &here, sum.of);
    const bool rounds =
        on_ambient && quick->rounding == ASSUME_ROUND_ONCE && has_codes(&quick->placed.coding);
    for (int32_t c = 0; c < 3; c++)
        sum.of[c] = rounds ? round_up_ties(sum.of[c]) : read_back(quick, c, sum.of[c]);
    return sum;
}

static light_pixel mix_pixels(const sketch *quick, light_pixel a, light_pixel b, double weight) {
    for (int32_t c = 0; c < 3; c++) {
        const double bytes = 255 / unit_of(&quick->placed.coding, c),
                     mix = mixed(a.of[c], b.of[c], weight);
        a.of[c] = quick->rounding == ASSUME_BYTES ? round_up_ties(mix * bytes) / bytes : mix;
    }
    return a;
}

static light_pixel draw_row(const sketch *quick, taps across, double y, index_list lights,
                            bool on_ambient) {
    const light_pixel first = draw_pixel(quick, across.first, y, lights, on_ambient);
    return across.weight > 0
               ? mix_pixels(quick, first, draw_pixel(quick, across.second, y, lights, on_ambient),
                            across.weight)
               : first;
}

static void draw_lights(const sketch *quick, const sampled_pixel *at, index_list lights,
                        bool on_ambient, double light[3]) {
    taps across = {.first = at->x}, down = {.first = light_row(quick, at)};
    if (!shows_light_buffer(quick) && has_smaller_light_buffer(&quick->placed)) {
        across = light_columns(&quick->placed, across.first);
        down = light_rows(&quick->placed, down.first);
    }
    light_pixel found = draw_row(quick, across, down.first, lights, on_ambient);
    if (down.weight > 0)
        found = mix_pixels(quick, found, draw_row(quick, across, down.second, lights, on_ambient),
                           down.weight);
    for (int32_t c = 0; c < 3; c++)
        light[c] = found.of[c] / unit_of(&quick->placed.coding, c);
}

void sconce_sketch_share(const sketch *quick, const sampled_pixel *at, size_t light,
                         double share[3]) {
    draw_lights(quick, at, (index_list){&(uint32_t){(uint32_t)light}, 1}, false, share);
}

void sconce_sketch_light(const sketch *quick, const sampled_pixel *at, double light[3]) {
    draw_lights(quick, at, sconce_lights_near(quick, at), true, light);
}
