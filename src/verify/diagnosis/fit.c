#include "verify/diagnosis/fit.h"

#include "core/memory.h"

/* A first scan over the whole range looks at only this many samples. */
enum { SCAN_SAMPLES = 96, SCAN_STEPS_PER_OCTAVE = 3, SCAN_OFFSET = 8, MOST_OFFSET = 32 };

typedef struct descent {
    search *state;
    mistake made;
    bool of_number; /* which is 2^x; or else of the offset */
    point low, high;
    rounding_rule rounding;
    size_t samples;
    point best;
    double best_loss;
} descent;

static bool try_point(descent *walk, point at) {
    if (at.x < walk->low.x || at.x > walk->high.x || at.y < walk->low.y || at.y > walk->high.y)
        return false;
    if (walk->of_number)
        walk->made.number = exp2(at.x);
    else
        walk->made.offset = at;
    const double loss = sconce_loss(walk->state, &walk->made, walk->rounding, walk->samples);
    if (loss >= walk->best_loss)
        return false;
    walk->best = at;
    walk->best_loss = loss;
    return true;
}

static void restart(descent *walk, point from, rounding_rule rounding, size_t samples) {
    walk->rounding = rounding;
    walk->samples = samples;
    walk->best_loss = HUGE_VAL;
    try_point(walk, from);
}

/* Steps along the axes while that helps, then halves the step. */
static void descend(descent *walk, int32_t first_exponent, int32_t last_exponent) {
    for (int32_t exponent = first_exponent; exponent >= last_exponent;) {
        const point from = walk->best;
        const double step = ldexp(1, exponent);
        if (!try_point(walk, (point){from.x + step, from.y}) &&
            !try_point(walk, (point){from.x - step, from.y}) &&
            !try_point(walk, (point){from.x, from.y + step}) &&
            !try_point(walk, (point){from.x, from.y - step}))
            exponent--;
    }
}

/* A mistake that accounts for less than a third of the difference is not worth refining. */
static bool is_promising(descent *walk, double correct_loss) {
    return walk->best_loss < 0.67 * correct_loss;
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
static estimates refine(descent *walk, int32_t first_exponent, int32_t middle_exponent,
                        int32_t last_exponent) {
    estimates found = {0};
    const point scanned = walk->best;
    for (rounding_rule rounding = ROUND_EACH; rounding <= ROUND_ONCE; rounding++) {
        restart(walk, scanned, rounding, SCAN_SAMPLES);
        descend(walk, first_exponent, middle_exponent);
        if (!is_promising(walk, sconce_loss(walk->state, NULL, rounding, SCAN_SAMPLES)))
            continue;
        restart(walk, walk->best, rounding, SIZE_MAX);
        descend(walk, middle_exponent + 2, last_exponent);
        if (walk->of_number)
            add_round_numbers(&found, exp2(walk->best.x));
        else
            add_round_offsets(&found, walk->best);
    }
    return found;
}

estimates sconce_fit_number(search *state, mistake made, double least, double most) {
    descent walk = {.state = state,
                    .made = made,
                    .of_number = true,
                    .low = {log2(least), 0},
                    .high = {log2(most), 0}};
    restart(&walk, (point){0, 0}, ROUND_EACH, SCAN_SAMPLES);
    for (int32_t i = (int32_t)(walk.low.x * SCAN_STEPS_PER_OCTAVE);
         i <= walk.high.x * SCAN_STEPS_PER_OCTAVE; i++)
        try_point(&walk, (point){(double)i / SCAN_STEPS_PER_OCTAVE, 0});
    return refine(&walk, -3, -7, -11);
}

estimates sconce_fit_offset(search *state, mistake made) {
    /* What an offset brings in from beyond the edge is not checked, so it must stay a small part.
     */
    const sconce_frame *frame = state->base->lights->prepared->frame;
    const point most = {lesser(MOST_OFFSET, frame->width / 6.0),
                        lesser(MOST_OFFSET, frame->height / 6.0)};
    descent walk = {.state = state, .made = made, .low = {-most.x, -most.y}, .high = most};
    restart(&walk, (point){0, 0}, ROUND_EACH, SCAN_SAMPLES);
    for (int32_t y = -SCAN_OFFSET; y <= SCAN_OFFSET; y++)
        for (int32_t x = -SCAN_OFFSET; x <= SCAN_OFFSET; x++)
            try_point(&walk, (point){x, y});
    return refine(&walk, 3, -3, -7);
}
