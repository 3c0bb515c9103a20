#include "verify/diagnosis/sketch_light.h"

#include "raster/composite.h"
#include "raster/model.h"
#include "verify/diagnosis/sketch_shadow.h"

enum { ROUND_BATCH = 32 };

/* A pixel of the light buffer, and the point of the screen at which it takes its light. */
typedef struct spot {
    int32_t x, y;
    point at;
    bool has_normal; /* yet */
    uint8_t normal[4];
} spot;

static const uint8_t *normal_at(const sketch *quick, spot *here) {
    const prepared_frame *drawn = quick->wrong.quads->prepared;
    if (!drawn->has_normals)
        return NULL;
    if (!here->has_normal) {
        const pipeline exact = exact_pipeline(quick);
        interval bytes[3];
        sconce_normal_range(&exact, frame_pixel(here->at.x), frame_pixel(here->at.y), false, bytes);
        for (int32_t c = 0; c < 3; c++)
            here->normal[c] = (uint8_t)clamp(middle_of(bytes[c]) + 0.5, 0, 255);
    }
    here->has_normal = true;
    return here->normal;
}

/* What a light does at a spot. */
typedef struct fragment {
    double product[3];
    bool in_quad, in_disc;
} fragment;

static fragment shade(const sketch *quick, const prepared_light *light, spot *here) {
    const light_shape *shape = light->shape;
    const point offset = difference(here->at, light->centre);
    const point own = shape ? (point){shape->x_axis.x * offset.x + shape->x_axis.y * offset.y,
                                      shape->y_axis.x * offset.x + shape->y_axis.y * offset.y}
                            : turned(reversed(quick->placed.eye.to_screen), offset);
    const double squared = own.x * own.x + own.y * own.y;
    fragment made = {.in_quad = greater(fabs(own.x), fabs(own.y)) <= light->radius,
                     .in_disc = squared < light->radius * light->radius};
    if (!(shape && shape->picture.pixels ? made.in_quad : made.in_disc))
        return made;
    if (!shape) {
        made.product[0] = made.product[1] = made.product[2] =
            powf((float)(1 - sqrt(squared) / light->radius), (float)light->attenuation);
        return made;
    }
    const light_factors open = sconce_light_on(
        light, here->at, (light_surface){shape->height > 0 ? normal_at(quick, here) : NULL, 0});
    double kept = 1;
    if (shape->shadow > 0 && open.product[0] + open.product[1] + open.product[2] > 0)
        kept -=
            shape->shadow * sconce_sketch_hidden_share(&quick->placed.edges, shape->source,
                                                       shadow_target(&quick->placed.eye, here->at));
    for (int32_t c = 0; c < 3; c++)
        made.product[c] = kept * open.product[c];
    return made;
}

/* Amounts are in codes or, for a format without them, in stored values. */
static double stored_each(const sketch *quick, int32_t channel, double amount) {
    const double most = quick->placed.coding.largest[channel];
    if (most == 0)
        return amount;
    amount = lesser(amount, most);
    if (quick->habit == HABIT_BYTES && most < 255)
        return (int32_t)((int32_t)(amount * 255 / most + 0.5) * (most + 1) / 256);
    const bool rounds = quick->habit == HABIT_EACH || quick->habit == HABIT_BYTES;
    return rounds ? (int32_t)(amount + 0.5 + TIE_MARGIN) : amount;
}

/* What is read back of an amount. A driver that cuts widens a code by repeating its bits. */
static double read_back(const sketch *quick, int32_t channel, double amount) {
    const double most = quick->placed.coding.largest[channel];
    if (quick->habit != HABIT_BYTES || most == 0 || most >= 255)
        return amount;
    return (int32_t)(amount * 256 * (most + 2) / ((most + 1) * (most + 1))) * most / 255;
}

static double cleared(const sketch *quick, int32_t channel) {
    const light_coding *coding = &quick->placed.coding;
    double ambient[3];
    channels_of(quick->wrong.frame.ambient, ambient);
    const double amount = ambient[channel] / coding->scale * unit_of(coding, channel);
    /* A clear rounds to nearest, even where a blend cuts. */
    return stored_each(quick, channel,
                       quick->habit == HABIT_BYTES ? round_up_ties(amount) : amount);
}

double sconce_sketch_ambient(const sketch *quick, int32_t channel) {
    return cleared(quick, channel) / unit_of(&quick->placed.coding, channel);
}

static void draw_light(const sketch *quick, size_t index, spot *here, double sum[3]) {
    const pipeline_quirks *quirks = &quick->wrong.quirks;
    const light_coding *coding = &quick->placed.coding;
    const prepared_light *light = &quick->placed.lights[index];
    const fragment made = shade(quick, light, here);
    if (!(made.in_disc || (made.in_quad && (light->shape || shows_whole_quads(quirks)))) ||
        is_past_cap(&quirks->region_caps, index, here->at))
        return;
    const odd_blend odd = odd_blend_of(quirks, &quick->wrong.lights[index]);
    const double alpha = greater(made.product[0], greater(made.product[1], made.product[2]));
    const double left =
        greater((made.in_disc ? odd.in_disc : odd.in_corners) - odd.by_alpha * alpha, 0);
    const sconce_blend blend = quirks->blend ? SCONCE_BLEND_ADD : coding->blend;
    const bool dithers = coding->dither && has_codes(coding) && quick->habit != HABIT_NONE;
    for (int32_t c = 0; c < 3; c++) {
        const double unit = unit_of(coding, c);
        double share = gain_of(coding, light, c) * made.product[c];
        if (dithers)
            share =
                round_up_ties(unit * share + dither_offset(dither_phase(index), here->x, here->y)) /
                unit;
        sum[c] = stored_each(quick, c,
                             greater(blended_amount(blend, unit, left * read_back(quick, c, sum[c]),
                                                    odd.sign * share),
                                     0));
    }
}

static bool simply_adds(const sketch *quick) {
    const light_coding *coding = &quick->placed.coding;
    const pipeline_quirks *quirks = &quick->wrong.quirks;
    return !quick->placed.shapes.shape_count && !quirks->blend && !quirks->wiped_corners &&
           coding->blend == SCONCE_BLEND_ADD && !coding->dither && quick->habit != HABIT_BYTES;
}

/* What draw_light does with each, in steps that have no branch to mispredict. */
static void add_round_lights(const sketch *quick, index_list lights, point at, double sum[3]) {
    const light_coding *coding = &quick->placed.coding;
    const prepared_light *placed = quick->placed.lights;
    uint32_t lit[ROUND_BATCH] = {0};
    float falloffs[ROUND_BATCH] = {0};
    size_t count = 0;
    for (size_t i = 0; i < lights.count; i++) {
        const uint32_t index = lit[count] = lights.items[i];
        const point from = difference(at, placed[index].centre);
        falloffs[count] =
            (float)(1 - sqrt(from.x * from.x + from.y * from.y) / placed[index].radius);
        count += !is_past_cap(&quick->wrong.quirks.region_caps, index, at) && falloffs[count] > 0;
    }
    for (size_t i = 0; i < count; i++)
        falloffs[i] = powf(falloffs[i], (float)placed[lit[i]].attenuation);
    for (int32_t c = 0; c < 3; c++) {
        const double gain = unit_of(coding, c) / coding->scale;
        double added = 0;
        for (size_t i = 0; i < count; i++)
            added += stored_each(quick, c, gain * placed[lit[i]].color[c] * falloffs[i]);
        sum[c] = stored_each(quick, c, sum[c] + added);
    }
}

static light_pixel draw_pixel(const sketch *quick, double x, double y, index_list lights,
                              bool on_ambient) {
    spot here = {(int32_t)x, (int32_t)y, .at = light_point(&quick->placed, (int32_t)x, (int32_t)y)};
    light_pixel sum;
    for (int32_t c = 0; c < 3; c++)
        sum.of[c] = on_ambient ? cleared(quick, c) : 0;
    const bool in_batches = simply_adds(quick);
    for (size_t i = 0; i < lights.count; i += in_batches ? ROUND_BATCH : 1) {
        const size_t left = lights.count - i;
        if (in_batches)
            add_round_lights(
                quick, (index_list){lights.items + i, left < ROUND_BATCH ? left : ROUND_BATCH},
                here.at, sum.of);
        else
            draw_light(quick, lights.items[i], &here, sum.of);
    }
    const bool rounds =
        on_ambient && quick->habit == HABIT_ONCE && has_codes(&quick->placed.coding);
    for (int32_t c = 0; c < 3; c++)
        sum.of[c] = rounds ? round_up_ties(sum.of[c]) : read_back(quick, c, sum.of[c]);
    return sum;
}

static light_pixel mix_pixels(const sketch *quick, light_pixel a, light_pixel b, double weight) {
    for (int32_t c = 0; c < 3; c++) {
        const double bytes = 255 / unit_of(&quick->placed.coding, c),
                     mix = mixed(a.of[c], b.of[c], weight);
        a.of[c] = quick->habit == HABIT_BYTES ? round_up_ties(mix * bytes) / bytes : mix;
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
