/* Dithering that the scene does not ask for. Any rounding fits a dithered port's envelope, so it is
 * proposed only if the capture's errors also repeat with an ordered pattern. */
#include "verify/diagnosis/proposers.h"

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
static bool errors_repeat(inquiry *state, rounding_rule rounding) {
    const error_terms terms = exact_terms(rounding);
    const envelope env = {state->site, &state->correct, &terms, state->stage};
    const sconce_image *capture = state->court->capture;
    moments cells[CELLS] = {0}, all = {0};
    int32_t errors = 0;
    for (int32_t i = 0; i < PATTERN_SAMPLES; i++) {
        const int32_t x = next_random(state, capture->width),
                      y = next_random(state, capture->height);
        span aim[3];
        light_reading readings[3];
        sconce_pixel_spans(&env, x, y, aim);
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

void sconce_propose_dither(inquiry *state) {
    gpu_port port = state->correct;
    port.coding.dither = has_codes(&port.coding) && !port.coding.dither;
    if (has_codes(&port.coding))
        sconce_propose(state, &port, 0, "the lights are %s",
                       port.coding.dither
                           ? "dithered, but the scene's light buffer has no \"dither\": true"
                           : "not dithered, but the scene's light buffer has \"dither\": true");
    if (state->correct.coding.dither ||
        !(errors_repeat(state, ROUND_EACH) || errors_repeat(state, ROUND_ONCE)))
        return;
    port = state->correct;
    port.looseness = 0.9;
    sconce_propose(state, &port, 0, "rounding follows an ordered pattern");
}
