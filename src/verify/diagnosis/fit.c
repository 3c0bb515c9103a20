#include "verify/diagnosis/fit.h"

#include "core/memory.h"

/* A first scan over the whole range looks at only this many samples. */
enum { SCAN_SAMPLES = 96, SCAN_STEPS_PER_OCTAVE = 3, SCAN_OFFSET = 8, MOST_OFFSET = 32 };

typedef struct search {
    inquiry *state;
    number_setter *set_number; /* given 2^x */
    offset_setter *set_offset;
    point low, high;
    rounding_rule rounding;
    size_t samples;
    point best;
    double best_loss;
} search;

static bool try_point(search *hunt, point at) {
    if (at.x < hunt->low.x || at.x > hunt->high.x || at.y < hunt->low.y || at.y > hunt->high.y)
        return false;
    gpu_port port = hunt->state->correct;
    if (hunt->set_number)
        hunt->set_number(&port, exp2(at.x));
    if (hunt->set_offset)
        hunt->set_offset(&port, at);
    const double loss = sconce_loss(hunt->state, &port, hunt->rounding, hunt->samples);
    if (loss >= hunt->best_loss)
        return false;
    hunt->best = at;
    hunt->best_loss = loss;
    return true;
}

static void restart(search *hunt, point from, rounding_rule rounding, size_t samples) {
    hunt->rounding = rounding;
    hunt->samples = samples;
    hunt->best_loss = HUGE_VAL;
    try_point(hunt, from);
}

/* Steps along the axes while that helps, then halves the step. */
static void descend(search *hunt, int32_t first_exponent, int32_t last_exponent) {
    for (int32_t exponent = first_exponent; exponent >= last_exponent;) {
        const point from = hunt->best;
        const double step = ldexp(1, exponent);
        if (!try_point(hunt, (point){from.x + step, from.y}) &&
            !try_point(hunt, (point){from.x - step, from.y}) &&
            !try_point(hunt, (point){from.x, from.y + step}) &&
            !try_point(hunt, (point){from.x, from.y - step}))
            exponent--;
    }
}

/* A mistake that accounts for less than a third of the difference is not worth refining. */
static bool is_promising(search *hunt, double correct_loss) {
    return hunt->best_loss < 0.67 * correct_loss;
}

static void add_estimate(estimates *found, point value) {
    for (int32_t i = 0; i < found->count; i++)
        if (found->values[i].x == value.x && found->values[i].y == value.y)
            return;
    if (found->count < MOST_ESTIMATES)
        found->values[found->count++] = value;
}

static double nearest_multiple(double value, double parts) {
    return floor(value * parts + 0.5) / parts;
}

static void add_round_numbers(estimates *found, double value) {
    const double decade = pow(10, -floor(log10(value)));
    const double round[] = {
        value < 1 ? 1 / nearest_multiple(1 / value, 1) : nearest_multiple(value, 2),
        nearest_multiple(value, 20), nearest_multiple(value, 10 * decade),
        nearest_multiple(value, 100 * decade), nearest_multiple(value, 1000 * decade)};
    for (size_t i = 0; i < COUNT_OF(round); i++)
        if (fabs(round[i] / value - 1) < 0.05)
            add_estimate(found, (point){round[i], 0});
}

static void add_round_offsets(estimates *found, point offset) {
    static const double parts[] = {1, 2, 4, 10, 100};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const point round = {nearest_multiple(offset.x, parts[i]),
                             nearest_multiple(offset.y, parts[i])};
        if (round.x != 0 || round.y != 0)
            add_estimate(found, round);
    }
}

/* From the scan's best, once for each way that a GPU may round the lights. */
static estimates refine(search *hunt, int32_t first_exponent, int32_t middle_exponent,
                        int32_t last_exponent) {
    estimates found = {0};
    const point scanned = hunt->best;
    for (rounding_rule rounding = ROUND_EACH; rounding <= ROUND_ONCE; rounding++) {
        restart(hunt, scanned, rounding, SCAN_SAMPLES);
        descend(hunt, first_exponent, middle_exponent);
        if (!is_promising(hunt,
                          sconce_loss(hunt->state, &hunt->state->correct, rounding, SCAN_SAMPLES)))
            continue;
        restart(hunt, hunt->best, rounding, SIZE_MAX);
        descend(hunt, middle_exponent + 2, last_exponent);
        if (hunt->set_number)
            add_round_numbers(&found, exp2(hunt->best.x));
        else
            add_round_offsets(&found, hunt->best);
    }
    return found;
}

estimates sconce_fit_number(inquiry *state, number_setter *set, double least, double most) {
    search hunt = {
        .state = state, .set_number = set, .low = {log2(least), 0}, .high = {log2(most), 0}};
    restart(&hunt, (point){0, 0}, ROUND_EACH, SCAN_SAMPLES);
    for (int32_t i = (int32_t)(hunt.low.x * SCAN_STEPS_PER_OCTAVE);
         i <= hunt.high.x * SCAN_STEPS_PER_OCTAVE; i++)
        try_point(&hunt, (point){(double)i / SCAN_STEPS_PER_OCTAVE, 0});
    return refine(&hunt, -3, -7, -11);
}

estimates sconce_fit_offset(inquiry *state, offset_setter *set) {
    /* What an offset brings in from beyond the edge is not judged, so it must stay a small part. */
    const sconce_frame *frame = state->site->frame;
    const point most = {lesser(MOST_OFFSET, frame->width / 6.0),
                        lesser(MOST_OFFSET, frame->height / 6.0)};
    search hunt = {.state = state, .set_offset = set, .low = {-most.x, -most.y}, .high = most};
    restart(&hunt, (point){0, 0}, ROUND_EACH, SCAN_SAMPLES);
    for (int32_t y = -SCAN_OFFSET; y <= SCAN_OFFSET; y++)
        for (int32_t x = -SCAN_OFFSET; x <= SCAN_OFFSET; x++)
            try_point(&hunt, (point){x, y});
    return refine(&hunt, 3, -3, -7);
}
