#include "verify/diagnosis/readings.h"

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

/* What the composite multiplies each channel of the output by, from 0 to 1. */
static void read_diffuse(const sketch *quick, const sampled_pixel *at, double factors[3]) {
    const draft *wrong = &quick->wrong;
    const pipeline_quirks *quirks = &wrong->quirks;
    double diffuse[3] = {255, 255, 255};
    if (wrong->stage != SCONCE_STAGE_LIGHT && quick->has_plain_diffuse) {
        for (int32_t c = 0; c < 3; c++)
            diffuse[c] = at->diffuse[quirks->flip_y][c];
    } else if (wrong->stage != SCONCE_STAGE_LIGHT) {
        const pipeline exact = exact_pipeline(quick);
        draw_diffuse(&exact, at->x, quirks->flip_y ? wrong->frame.height - 1 - at->y : at->y,
                     diffuse);
    }
    const bool decodes = wrong->stage == SCONCE_STAGE_FINAL && wrong->frame.linear_light;
    for (int32_t c = 0; c < 3; c++)
        factors[c] = transferred(decodes ? SRGB_DECODE : AS_STORED,
                                 transferred(quirks->diffuse_transfer,
                                             diffuse[channel_read(quirks->swap_diffuse, c)] / 255));
}

static double fade_of(const draft *wrong) {
    return wrong->quirks.fade > 0 ? wrong->quirks.fade : 1;
}

static double composed(const sketch *quick, double diffuse, double light) {
    const draft *wrong = &quick->wrong;
    light = transferred(wrong->quirks.light_transfer, light);
    double value = wrong->stage == SCONCE_STAGE_DIFFUSE ? diffuse : light;
    if (wrong->stage == SCONCE_STAGE_FINAL) {
        const double gain = light * quick->placed.coding.scale;
        value = diffuse * (wrong->quirks.clamped_gain ? lesser(gain, 1) : gain);
        value = wrong->frame.linear_light ? transferred(SRGB_ENCODE, value) : value;
    }
    return 255 *
           lesser(fade_of(wrong) * transferred(wrong->quirks.output_transfer, lesser(value, 1)), 1);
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
static double error_in_low_bits(double seen, double value, double step) {
    const bool is_code = fabs(round_up_ties(seen / step) * step - seen) < 1;
    return is_code && fabs(seen - value) < step ? 0 : seen - round_up_ties(value / step) * step;
}

void sconce_sketch_errors(const sketch *quick, const sampled_pixel *at, float errors[3]) {
    const pipeline_quirks *quirks = &quick->wrong.quirks;
    double diffuse[3], light[3] = {0};
    read_diffuse(quick, at, diffuse);
    if (quick->wrong.stage != SCONCE_STAGE_DIFFUSE)
        sconce_sketch_light(quick, at, light);
    for (int32_t c = 0; c < 3; c++) {
        const double value =
            composed(quick, diffuse[c], light[channel_read(quirks->swap_light, c)]);
        const double seen = at->seen[c];
        errors[c] = (float)(quick->rounding == ASSUME_NO_ROUNDING ? seen - value
                            : quirks->output_largest[c]
                                ? error_in_low_bits(seen, value, 255.0 / quirks->output_largest[c])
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

/* The reverse of `composed`. */
static double light_showing(const sketch *quick, double diffuse, double code) {
    const draft *wrong = &quick->wrong;
    double value =
        untransferred(wrong->quirks.output_transfer, greater(code, 0) / 255 / fade_of(wrong));
    if (wrong->stage == SCONCE_STAGE_FINAL)
        value = (wrong->frame.linear_light ? transferred(SRGB_DECODE, value) : value) / diffuse /
                quick->placed.coding.scale;
    return untransferred(wrong->quirks.light_transfer, value);
}

void sconce_read_light(const sketch *quick, const sampled_pixel *at, light_reading readings[3]) {
    const draft *wrong = &quick->wrong;
    const double most = has_codes(&quick->placed.coding) ? 1 : LARGEST_HALF;
    double diffuse[3];
    read_diffuse(quick, at, diffuse);
    for (int32_t c = 0; c < 3; c++) {
        light_reading *reading = &readings[channel_read(wrong->quirks.swap_light, c)];
        *reading = (light_reading){0};
        if (diffuse[c] == 0 || wrong->stage == SCONCE_STAGE_DIFFUSE)
            continue;
        const double seen = at->seen[c], light = light_showing(quick, diffuse[c], seen);
        *reading = (light_reading){light, 1 / (light_showing(quick, diffuse[c], seen + 1) - light),
                                   seen >= composed(quick, diffuse[c], most) - 1};
    }
}
