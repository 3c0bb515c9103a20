#include "verify/diagnosis/readings.h"

#include "compose/pixel.h"
#include "raster/store.h"

#include <string.h>

static void draw_diffuse(const pipeline *gpu, int32_t x, int32_t y, double diffuse[3]) {
    const pipeline exact = pipeline_with(gpu, exact_terms(ROUND_EACH));
    interval range[3];
    sconce_diffuse_range(&exact, x, y, false, range);
    for (int32_t c = 0; c < 3; c++)
        diffuse[c] = middle_of(range[c]);
}

sampled_pixel sconce_sample_at(const pipeline *correct, const sconce_image *capture, int32_t x,
                               int32_t y) {
    sampled_pixel made = {.x = x, .y = y};
    memcpy(made.seen, sconce_image_at(capture, x, y), 3);
    for (int32_t mirrored = 0; mirrored < 2; mirrored++) {
        double diffuse[3];
        draw_diffuse(correct, x, mirrored ? capture->height - 1 - y : y, diffuse);
        for (int32_t c = 0; c < 3; c++)
            made.diffuse[mirrored][c] = (uint8_t)diffuse[c];
    }
    return made;
}

static color_curve curve_in(const draft *wrong) {
    return wrong->stage == SCONCE_STAGE_FINAL ? curve_of(&wrong->frame) : (color_curve){0};
}

static int32_t art_row(const sketch *quick, const sampled_pixel *at) {
    return quick->wrong.quirks.flip_y ? quick->wrong.frame.height - 1 - at->y : at->y;
}

/* From a picture's codes to what each channel of the output gets of them, from 0 to 1. */
static void take_as_art(const draft *wrong, const double codes[3], double art[3]) {
    const pipeline_quirks *quirks = &wrong->quirks;
    const color_curve curve = curve_in(wrong);
    for (int32_t c = 0; c < 3; c++) {
        art[c] = transferred(quirks->diffuse_transfer,
                             codes[channel_read(quirks->swap_diffuse, c)] / 255);
        art[c] = curve.is_used ? decoded_end(curve.gamma, art[c]) : art[c];
    }
}

/* Returns its alpha's code. */
static double read_given(const sketch *quick, const sampled_pixel *at, const sconce_image *picture,
                         double art[3]) {
    if (quick->has_plain_diffuse) {
        const uint8_t *bytes = sconce_image_at(picture, at->x, art_row(quick, at));
        take_as_art(&quick->wrong, (double[]){bytes[0], bytes[1], bytes[2]}, art);
        return bytes[3];
    }
    const pipeline exact = exact_pipeline(quick);
    interval pixel[4];
    sconce_given_range(&exact, picture, at->x, art_row(quick, at), pixel);
    take_as_art(&quick->wrong, (double[]){pixel[0].low, pixel[1].low, pixel[2].low}, art);
    return pixel[3].low;
}

/* Of the one layer that the capture shows, or of main. */
static void read_diffuse(const sketch *quick, const sampled_pixel *at, double art[3]) {
    const draft *wrong = &quick->wrong;
    double diffuse[3] = {255, 255, 255};
    if (wrong->stage != SCONCE_STAGE_LIGHT && quick->has_plain_diffuse) {
        for (int32_t c = 0; c < 3; c++)
            diffuse[c] = at->diffuse[wrong->quirks.flip_y][c];
    } else if (wrong->stage != SCONCE_STAGE_LIGHT) {
        const pipeline exact = exact_pipeline(quick);
        draw_diffuse(&exact, at->x, art_row(quick, at), diffuse);
    }
    take_as_art(wrong, diffuse, art);
}

static double fade_of(const draft *wrong) {
    return wrong->quirks.fade > 0 ? wrong->quirks.fade : 1;
}

/* What one layer gives. White is 1. */
static double amount_of(const sketch *quick, double art, double light) {
    const draft *wrong = &quick->wrong;
    light = transferred(wrong->quirks.light_transfer, light);
    if (wrong->stage != SCONCE_STAGE_FINAL)
        return wrong->stage == SCONCE_STAGE_DIFFUSE ? art : light;
    const double gain = light * quick->placed.coding.scale;
    return art * (wrong->quirks.clamped_gain ? lesser(gain, 1) : gain);
}

static double code_of(const sketch *quick, double amount) {
    const draft *wrong = &quick->wrong;
    const color_curve curve = curve_in(wrong);
    const double value = lesser(curve.is_used ? encoded_end(curve.gamma, amount) : amount, 1);
    return 255 * lesser(fade_of(wrong) * transferred(wrong->quirks.output_transfer, value), 1);
}

/* A pixel's amounts, and the part in them of the layer with the brightest art. */
typedef struct sketched_amounts {
    double all[3];
    size_t layer;
    double art[3], own[3];
    bool is_covered; /* by a light-only layer, so that the rest does not simply add */
} sketched_amounts;

static void light_layer(const sketch *quick, const sampled_pixel *at, size_t layer,
                        const double art[3], double amounts[3], double *cover) {
    const sketched_light light = quick->wrong.stage == SCONCE_STAGE_DIFFUSE
                                     ? (sketched_light){{0}}
                                     : sconce_sketch_light(quick, at, layer);
    for (int32_t c = 0; c < 3; c++)
        amounts[c] =
            amount_of(quick, art[c], light.of[channel_read(quick->wrong.quirks.swap_light, c)]);
    *cover = light.of[COVER];
}

static void add_layer(const sketch *quick, const sampled_pixel *at, size_t layer,
                      sketched_amounts *sum) {
    const sconce_layer *given = &quick->wrong.layers[layer - 1];
    double art[3], own[3], cover = 0;
    const double alpha = read_given(quick, at, given->diffuse, art);
    const double brightness = art[0] + art[1] + art[2];
    if (given->light_only ? alpha == 0 : brightness == 0)
        return;
    light_layer(quick, at, layer, art, own, &cover);
    sum->is_covered |= given->light_only && cover > 0;
    for (int32_t c = 0; c < 3; c++)
        sum->all[c] = given->light_only ? laid_over((color_curve){0}, 255 * sum->all[c],
                                                    255 * own[c], shown_share(alpha, cover)) /
                                              255
                                        : sum->all[c] + own[c];
    if (!given->light_only && !given->specular &&
        brightness > sum->art[0] + sum->art[1] + sum->art[2]) {
        sum->layer = layer;
        memcpy(sum->art, art, sizeof art);
        memcpy(sum->own, own, sizeof own);
    }
}

static bool has_layers(const draft *wrong) {
    return wrong->stage == SCONCE_STAGE_FINAL && is_layered(&wrong->frame);
}

static size_t first_layer(const sketch *quick) {
    return quick->wrong.stage == SCONCE_STAGE_FINAL ? 0 : quick->correct->layer;
}

static sketched_amounts find_amounts(const sketch *quick, const sampled_pixel *at) {
    const sconce_frame *frame = &quick->wrong.frame;
    const bool is_one_of_several = has_layers(&quick->wrong);
    sketched_amounts sum = {.layer = first_layer(quick)};
    double cover = 0;
    read_diffuse(quick, at, sum.art);
    if (!is_one_of_several || sum.art[0] + sum.art[1] + sum.art[2] > 0)
        light_layer(quick, at, sum.layer, sum.art, sum.own, &cover);
    if (is_one_of_several && frame->emissive)
        read_given(quick, at, frame->emissive, sum.all);
    for (int32_t c = 0; c < 3; c++)
        sum.all[c] += sum.own[c];
    for (int32_t on_top = 0; is_one_of_several && on_top < 2; on_top++)
        for (size_t layer = 1; layer <= frame->layer_count; layer++)
            if (frame->layers[layer - 1].light_only == (on_top == 1))
                add_layer(quick, at, layer, &sum);
    return sum;
}

/* A composite in binary16 may round a near tie either way, and noise any value. */
static double error_in_bytes(double seen, double value, bool debanded) {
    return fabs(seen - value) < (debanded ? 1 : 0.5) + value * 0x1p-10
               ? 0
               : seen - (int32_t)(value + 0.5);
}

/* Each light may have been rounded to 10 bits by itself, which blurs where the low bits carry. */
static double error_in_cut_bits(double seen, double value) {
    const double code = value * 1023 / 255;
    return fabs(4 * seen + 1.5 - code) < 2.5 ? 0 : seen - floor((code + 0.5) / 4);
}

/* A low-bit framebuffer shows one of its own codes, on either side of the value. */
static double error_in_low_bits(double seen, double value, int32_t largest, bool is_linear) {
    const double code = nearest_low_bit_code(seen, largest, is_linear);
    if (shows_low_bit_code(seen, code, largest, is_linear) &&
        value > shown_low_bit_code(code - 1, largest, is_linear) &&
        value < shown_low_bit_code(code + 1, largest, is_linear))
        return 0;
    return seen - round_up_ties(shown_low_bit_code(nearest_low_bit_code(value, largest, is_linear),
                                                   largest, is_linear));
}

void sconce_sketch_errors(const sketch *quick, const sampled_pixel *at, float errors[3]) {
    const pipeline_quirks *quirks = &quick->wrong.quirks;
    const sketched_amounts amounts = find_amounts(quick, at);
    for (int32_t c = 0; c < 3; c++) {
        const double value = code_of(quick, amounts.all[c]);
        const double seen = at->seen[c];
        errors[c] = (float)(quick->rounding == ASSUME_NO_ROUNDING ? seen - value
                            : quirks->output_largest[c]
                                ? error_in_low_bits(seen, value, quirks->output_largest[c],
                                                    quirks->output_is_linear)
                            : quick->rounding == ASSUME_CUT_TEN_BITS
                                ? error_in_cut_bits(seen, value)
                                : error_in_bytes(seen, value, quick->correct->terms.debands));
    }
}

static double untransferred(transfer curve, double value) {
    static const transfer inverses[] = {AS_STORED, SRGB_DECODE, SRGB_ENCODE, GAMMA_DECODE,
                                        GAMMA_ENCODE};
    return transferred(inverses[curve], value);
}

/* The light under which this art, on top of the amount `rest`, shows as the code. */
static double light_showing(const sketch *quick, double art, double rest, double code) {
    const draft *wrong = &quick->wrong;
    const color_curve curve = curve_in(wrong);
    double value =
        untransferred(wrong->quirks.output_transfer, greater(code, 0) / 255 / fade_of(wrong));
    if (wrong->stage == SCONCE_STAGE_FINAL)
        value = ((curve.is_used ? decoded_end(curve.gamma, value) : value) - rest) / art /
                quick->placed.coding.scale;
    return value < 0 ? value : untransferred(wrong->quirks.light_transfer, value);
}

void sconce_read_light(const sketch *quick, const sampled_pixel *at, light_reading readings[3]) {
    const draft *wrong = &quick->wrong;
    const double most = has_codes(&quick->placed.coding) ? 1 : LARGEST_HALF;
    sketched_amounts amounts = {.layer = first_layer(quick)};
    if (has_layers(wrong))
        amounts = find_amounts(quick, at);
    else
        read_diffuse(quick, at, amounts.art);
    for (int32_t c = 0; c < 3; c++) {
        const int32_t of_light = channel_read(wrong->quirks.swap_light, c);
        light_reading *reading = &readings[of_light];
        *reading =
            (light_reading){.ambient = sconce_sketch_ambient(quick, amounts.layer, of_light)};
        const double art = amounts.art[c], rest = amounts.all[c] - amounts.own[c],
                     seen = at->seen[c];
        if (art == 0 || wrong->stage == SCONCE_STAGE_DIFFUSE || amounts.is_covered)
            continue;
        reading->light = light_showing(quick, art, rest, seen);
        reading->weight = 1 / (light_showing(quick, art, rest, seen + 1) - reading->light);
        reading->saturated = seen >= code_of(quick, rest + amount_of(quick, art, most)) - 1;
    }
}
