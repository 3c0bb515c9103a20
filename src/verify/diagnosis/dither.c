/* Dithering that the scene does not ask for. Any rounding fits a dithered pipeline's ranges, so it
 * is proposed only if the capture's errors also repeat with an ordered pattern. */
#include "verify/diagnosis/causes.h"

enum { PATTERN_SAMPLES = 6000, CELLS = DITHER_SIDE * DITHER_SIDE };

/* The share of the errors' variance that the pattern must account for. Chance gives 0.001. */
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
static bool errors_repeat(search *state, rounding_rule rounding) {
    const pipeline gpu = pipeline_with(state->base, exact_terms(rounding));
    const sconce_image *capture = state->capture;
    moments cells[CELLS] = {0}, all = {0};
    int32_t errors = 0;
    for (int32_t i = 0; i < PATTERN_SAMPLES; i++) {
        const int32_t x = next_random(state, capture->width),
                      y = next_random(state, capture->height);
        interval aim[3];
        light_reading readings[3];
        sconce_pixel_range_at(&gpu, x, y, aim);
        sconce_read_light(state, (sample){.x = x, .y = y}, readings);
        for (int32_t c = 0; c < 3; c++) {
            const double weight = readings[c].weight,
                         miss = sconce_image_at(capture, x, y)[c] - aim[c].low;
            if (weight == 0)
                continue;
            errors += miss != 0;
            add_error(&cells[y % DITHER_SIDE * DITHER_SIDE + x % DITHER_SIDE], weight * weight,
                      miss / weight);
            add_error(&all, weight * weight, miss / weight);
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

void sconce_propose_dither(search *state) {
    const light_coding *coding = coding_of(state->base);
    if (has_codes(coding))
        sconce_propose(state, (mistake){.edit = toggle_dither}, "the lights are %s",
                       coding->dither
                           ? "not dithered, but the scene's light buffer has \"dither\": true"
                           : "dithered, but the scene's light buffer has no \"dither\": true");
    if (!coding->dither && (errors_repeat(state, ROUND_EACH) || errors_repeat(state, ROUND_ONCE)))
        sconce_propose(state, (mistake){.edit = round_either_way},
                       "rounding follows an ordered pattern");
}
