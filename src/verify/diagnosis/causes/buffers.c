/* What the light is stored in. */
#include "core/memory.h"
#include "verify/diagnosis/causes/causes.h"
#include "verify/diagnosis/causes/noise.h"

#include <string.h>

static const struct low_bit_format {
    const char *name;
    int32_t largest[3];
    bool is_linear; /* it is encoded to sRGB afterwards, which spreads its dark codes far apart */
} LOW_BIT_FORMATS[] = {
    {"linear with 8 bits a channel, which is too few for dark colours", {255, 255, 255}, true},
    {"linear with 10 bits a channel, which is too few for dark colours", {1023, 1023, 1023}, true},
    {"4444", {15, 15, 15}, false},
    {"5551", {31, 31, 31}, false},
    {"565", {31, 63, 31}, false}};

/* Such buffers are often dithered or truncated, so any neighbouring code will do. The evidence is
 * that the picture shows only the buffer's few codes. */
static void use_low_bit_light(draft *wrong, const mistake *made) {
    wrong->frame.light_buffer.format = SCONCE_FORMAT_RGB565;
    memcpy(wrong->largest, LOW_BIT_FORMATS[made->variant].largest, sizeof wrong->largest);
    wrong->quirks.whole_codes = true;
    wrong->quirks.looseness = 0.4;
}

static void use_low_bit_screen(draft *wrong, const mistake *made) {
    memcpy(wrong->quirks.output_largest, LOW_BIT_FORMATS[made->variant].largest,
           sizeof wrong->quirks.output_largest);
    wrong->quirks.output_is_linear = LOW_BIT_FORMATS[made->variant].is_linear;
}

static void low_bit_buffer(search *state) {
    const int32_t own = prepared_of(state)->coding.largest[1];
    for (int32_t i = 0; i < (int32_t)COUNT_OF(LOW_BIT_FORMATS); i++) {
        const struct low_bit_format *format = &LOW_BIT_FORMATS[i];
        if (stage_of(state) != SCONCE_STAGE_DIFFUSE && !format->is_linear &&
            (!own || format->largest[1] < own))
            sconce_propose(state, variant_of(use_low_bit_light, i), "the light buffer is %s",
                           format->name);
        if (format->is_linear ? stage_of(state) == SCONCE_STAGE_FINAL
                              : stage_of(state) != SCONCE_STAGE_LIGHT)
            sconce_propose(state, variant_of(use_low_bit_screen, i), "the framebuffer is %s",
                           format->name);
    }
}

enum { CELLS = DITHER_SIDE * DITHER_SIDE };

/* The share of the errors' variance that the pattern must account for. Chance gives 0.005. */
static const double LEAST_EXPLAINED = 0.1;

typedef struct moments {
    double weight, sum, squares;
} moments;

static void add_error(moments *to, double weight, double error) {
    to->weight += weight;
    to->sum += weight * error;
    to->squares += weight * error * error;
}

static double square_of_mean(const moments *of) {
    return of->weight > 0 ? of->sum * of->sum / of->weight : 0;
}

/* Errors are measured in light, not in output codes, so that the art's own pattern drops out. */
static bool errors_repeat(search *state, assumed_rounding rounding) {
    hypothesis supposed = state->base;
    supposed.rounding = rounding;
    if (!sconce_suppose(state, &supposed))
        return false;
    moments cells[CELLS] = {0}, all = {0};
    int32_t errors = 0;
    for (const pixel_place *place = state->pool; place < state->pool + state->pool_count; place++) {
        const sampled_pixel at =
            sconce_sample_at(state->request.correct, state->capture, place->x, place->y);
        float misses[3];
        light_reading readings[3];
        sconce_sketch_errors(&state->quick, &at, misses);
        sconce_read_light(&state->quick, &at, readings);
        for (int32_t c = 0; c < 3; c++) {
            const double weight = readings[c].weight;
            if (weight == 0 || readings[c].saturated)
                continue;
            errors += misses[c] != 0;
            add_error(&cells[at.y % DITHER_SIDE * DITHER_SIDE + at.x % DITHER_SIDE],
                      weight * weight, misses[c] / weight);
            add_error(&all, weight * weight, misses[c] / weight);
        }
    }
    double between = -square_of_mean(&all);
    for (int32_t i = 0; i < CELLS; i++)
        between += square_of_mean(&cells[i]);
    return errors > 10 * CELLS && between > LEAST_EXPLAINED * (all.squares - square_of_mean(&all));
}

static void toggle_dither(draft *wrong, const mistake *made) {
    (void)made;
    wrong->frame.light_buffer.dither = !wrong->frame.light_buffer.dither;
}

static void round_either_way(draft *wrong, const mistake *made) {
    (void)made;
    wrong->quirks.looseness = 0.9;
}

/* Any rounding fits the loose ranges, so those need a pattern in the errors too. */
static void dither(search *state) {
    const light_coding *coding = &prepared_of(state)->coding;
    if (has_codes(coding) && all_lights_add(prepared_of(state)))
        sconce_propose(state, (mistake){.edit = toggle_dither}, "the lights are %s",
                       coding->dither
                           ? "not dithered, but the scene's light buffer has \"dither\": true"
                           : "dithered, but the scene's light buffer has no \"dither\": true");
    if (!coding->dither && !state->base.count &&
        (errors_repeat(state, ASSUME_ROUND_EACH) || errors_repeat(state, ASSUME_ROUND_ONCE)))
        sconce_propose(state, (mistake){.edit = round_either_way},
                       "rounding follows an ordered pattern");
    sconce_propose_noise(state);
}

static void use_buffer(draft *wrong, const mistake *made) {
    wrong->frame.light_buffer.format = (sconce_format)made->variant;
    wrong->frame.light_buffer.scale = (float)made->values[0];
    const light_coding coding = sconce_light_coding(&wrong->frame.light_buffer);
    wrong->quirks.whole_codes = has_codes(&coding);
}

/* A coarser buffer has wider ranges, so fitting them is not enough. */
static bool is_far_likelier(search *state, const mistake *made) {
    hypothesis supposed = sconce_base_with(state, made);
    return sconce_choose_rounding(state, &supposed, QUICK_SAMPLES) < state->base_loss / 2;
}

static void propose_buffer(search *state, sconce_format format, double scale) {
    const mistake made = {use_buffer, (int32_t)format, .values = {scale}};
    if (is_far_likelier(state, &made))
        sconce_propose(state, made,
                       "it fits a light buffer of %s at scale %g: write \"light_buffer\": "
                       "{\"format\": \"%s\", \"scale\": %g}",
                       sconce_format_name(format), scale, sconce_format_name(format), scale);
}

static void resize_buffer(draft *wrong, const mistake *made) {
    wrong->frame.light_buffer.size =
        (sconce_size){(int32_t)made->values[0], (int32_t)made->values[1]};
    wrong->frame.light_buffer.filter = (sconce_filter)made->variant;
}

static void propose_size(search *state, int32_t divisor, sconce_filter filter) {
    const int32_t width = greater_int(state->frame->width / divisor, 1);
    const int32_t height = greater_int(state->frame->height / divisor, 1);
    const mistake made = {resize_buffer, (int32_t)filter, .values = {width, height}};
    if (width != prepared_of(state)->light_buffer.right && is_far_likelier(state, &made))
        sconce_propose(state, made, "it fits a light buffer of size [%d, %d] with the %s filter",
                       width, height, sconce_filter_name(filter));
}

static void other_buffer(search *state) {
    static const sconce_format formats[] = {SCONCE_FORMAT_RGB8, SCONCE_FORMAT_RGB16F,
                                            SCONCE_FORMAT_RGB10};
    static const double scales[] = {1, 2, 3, 4, 6, 8, 16};
    const double own = prepared_of(state)->coding.scale;
    for (size_t f = 0; f < COUNT_OF(formats); f++) {
        propose_buffer(state, formats[f], own);
        for (size_t s = 0; s < COUNT_OF(scales) && formats[f] != SCONCE_FORMAT_RGB16F; s++)
            if (scales[s] != own)
                propose_buffer(state, formats[f], scales[s]);
    }
    for (int32_t divisor = 1; divisor <= 8 && stage_of(state) == SCONCE_STAGE_FINAL; divisor *= 2)
        for (sconce_filter filter = 0; sconce_filter_name(filter); filter++)
            propose_size(state, divisor, filter);
}

const cause sconce_buffer_causes[] = {
    {"low-bit-buffer", ANY_STAGE, low_bit_buffer},
    {"dither", LIT | SHOWS_A_PATTERN, dither},
    {"other-buffer", LIT, other_buffer},
    {0},
};
