#include "verify/diagnosis/fit.h"

#include <string.h>

enum {
    SCAN_SAMPLES = 48,
    SCAN_STEPS_PER_OCTAVE = 2,
    MOST_ITERATIONS = 12,
    MOST_MOVES = 64,
    DIRECTIONS = 16
};

/* --- Scans --- */

typedef struct scan {
    search *state;
    hypothesis trial;
    mistake *best;
    double least;
    size_t samples;
} scan;

static scan start_scan(search *state, mistake *made, size_t samples) {
    scan started = {state, sconce_base_with(state, made), made, 0, samples};
    started.least = loss_of(state, &started.trial, samples);
    return started;
}

static void try_values(scan *walk, double first, double second) {
    double *values = last_part(&walk->trial)->values;
    values[0] = first;
    values[1] = second;
    const double loss = sconce_loss_below(walk->state, &walk->trial, walk->samples, walk->least);
    if (loss < walk->least) {
        walk->least = loss;
        walk->best->values[0] = first;
        walk->best->values[1] = second;
    }
}

void sconce_scan_factor(search *state, mistake *made, double least, double most) {
    scan walk = start_scan(state, made, SCAN_SAMPLES);
    for (int32_t i = (int32_t)(log2(least) * SCAN_STEPS_PER_OCTAVE);
         i <= log2(most) * SCAN_STEPS_PER_OCTAVE; i++)
        try_values(&walk, exp2((double)i / SCAN_STEPS_PER_OCTAVE), made->values[1]);
}

double sconce_scan_rings(search *state, mistake *made, double reach) {
    scan walk = start_scan(state, made, QUICK_SAMPLES);
    for (int32_t radius = 1; radius <= reach; radius *= 2)
        for (int32_t y = -1; y <= 1; y++)
            for (int32_t x = -1; x <= 1; x += y ? 1 : 2)
                try_values(&walk, x * radius, y * radius);
    return walk.least;
}

void sconce_scan_pixels(search *state, mistake *made, int32_t reach, size_t count) {
    scan walk = start_scan(state, made, count);
    for (int32_t y = -reach; y <= reach; y++)
        for (int32_t x = -reach; x <= reach; x++)
            try_values(&walk, x, y);
}

/* Whether a change to the hypothesis should stay, given the `least` loss before it, which this
 * updates. One that adds to the mistake must clearly lower the loss, and one that takes from it
 * must not raise it. */
static bool is_worth_it(search *state, const hypothesis *changed, bool adds, double *least) {
    const double enough = adds ? 0.98 * *least - 0.001 : *least;
    const double loss = sconce_loss_below(state, changed, ALL_SAMPLES, enough);
    *least = loss <= enough ? loss : *least;
    return loss <= enough;
}

/* Of two lights that cover the same pixels, as suns do, the wrong one may help a little, and then
 * leave no room for the right one. So the one that helps most goes in first. */
static void add_best_member(search *state, const hypothesis *trial, bool *set, index_list suspects,
                            double *least) {
    bool *best = NULL;
    for (size_t i = 0; i < suspects.count; i++) {
        bool *member = &set[suspects.items[i]];
        if (*member)
            continue;
        *member = true;
        best = is_worth_it(state, trial, true, least) ? member : best;
        *member = false;
    }
    if (best)
        *best = true;
}

size_t sconce_choose_members(search *state, const mistake *made, bool *set, index_list suspects) {
    const hypothesis trial = sconce_base_with(state, made);
    double least = loss_of(state, &trial, ALL_SAMPLES);
    add_best_member(state, &trial, set, suspects, &least);
    size_t members = 0;
    for (int32_t pass = 0; pass == 0 || (pass < 3 && members); pass++) {
        const double before = least;
        members = 0;
        for (size_t i = 0; i < suspects.count; i++) {
            bool *member = &set[suspects.items[i]];
            *member = !*member;
            if (!is_worth_it(state, &trial, *member, &least))
                *member = !*member;
            members += *member;
        }
        if (least == before)
            break;
    }
    return members;
}

/* --- The values that are fitted --- */

typedef struct fitted_value {
    double *value;
    value_kind *kind;
} fitted_value;

typedef struct fitting {
    search *state;
    hypothesis *supposed;
    size_t samples;
    fitted_value values[MOST_FITTED];
    size_t count;
    double loss;
} fitting;

static fitting start_fitting(search *state, hypothesis *supposed, size_t samples) {
    fitting fit = {state, supposed, samples < state->sample_count ? samples : state->sample_count,
                   .loss = loss_of(state, supposed, samples)};
    for (mistake *made = supposed->parts; made < supposed->parts + supposed->count; made++)
        for (size_t i = 0; i < MOST_VALUES && fit.count < MOST_FITTED; i++)
            if (made->kinds[i] != FIXED)
                fit.values[fit.count++] = (fitted_value){&made->values[i], &made->kinds[i]};
    return fit;
}

/* A step is small enough to find a slope by, and large enough to show. */
static double stepped(const fitting *fit, value_kind kind, double value, double steps) {
    const sconce_frame *frame = fit->state->frame;
    switch (kind) {
    case PIXELS:
        return clamp(value + steps / 4, -SCONCE_MAX_COORDINATE, SCONCE_MAX_COORDINATE);
    case DEGREES:
        return remainder(value + steps / 8, 360);
    case AMOUNT:
        return clamp(value + steps / 100, 0, 1024);
    default: {
        const double step = kind == SCALE ? 0.5 / greater_int(frame->width, frame->height) : 0.01;
        return clamp(value * exp(clamp(steps * step, -1, 1)), 1 / 1024.0, 1024);
    }
    }
}

/* Keeps the move if it lowers the loss. */
static bool try_move(fitting *fit, const double *steps, double times) {
    double before[MOST_FITTED];
    for (size_t i = 0; i < fit->count; i++) {
        before[i] = *fit->values[i].value;
        *fit->values[i].value = stepped(fit, *fit->values[i].kind, before[i], times * steps[i]);
    }
    const double loss = sconce_loss_below(fit->state, fit->supposed, fit->samples, fit->loss);
    if (loss < fit->loss) {
        fit->loss = loss;
        return true;
    }
    for (size_t i = 0; i < fit->count; i++)
        *fit->values[i].value = before[i];
    return false;
}

/* --- Least squares --- */

/* Each row ends with its right-hand side. */
typedef struct normal_equations {
    size_t count;
    double rows[MOST_FITTED][MOST_FITTED + 1];
} normal_equations;

static void add_observation(normal_equations *sums, const double *terms, double weight) {
    for (size_t i = 0; i < sums->count; i++)
        for (size_t j = i; terms[i] != 0 && j <= sums->count; j++)
            sums->rows[i][j] += weight * terms[i] * terms[j];
}

/* An unknown of which the observations say nothing comes out as 0. */
static void solve(normal_equations *sums, double *unknowns) {
    const size_t n = sums->count;
    for (size_t i = 0; i < n; i++)
        sums->rows[i][i] = sums->rows[i][i] * (1 + 1e-5) + 1e-9;
    for (size_t i = 0; i < n; i++)
        for (size_t below = i + 1; below < n; below++)
            for (size_t j = below; j <= n; j++)
                sums->rows[below][j] -= sums->rows[i][below] / sums->rows[i][i] * sums->rows[i][j];
    for (size_t i = n; i-- > 0;) {
        unknowns[i] = sums->rows[i][n];
        for (size_t j = i + 1; j < n; j++)
            unknowns[i] -= sums->rows[i][j] * unknowns[j];
        unknowns[i] /= sums->rows[i][i];
    }
}

static bool find_errors(const fitting *fit, assumed_rounding rounding, float *errors) {
    search *state = fit->state;
    if (!sconce_suppose(state, fit->supposed))
        return false;
    state->quick.rounding = rounding;
    for (size_t i = 0; i < fit->samples; i++)
        sconce_sketch_errors(&state->quick, &state->samples[i], errors + 3 * i);
    return true;
}

/* One step of Gauss and Newton. Large errors weigh less, as they may be another mistake's. */
static bool find_best_move(const fitting *fit, double *steps) {
    float(*slopes)[3 * ALL_SAMPLES] = fit->state->slopes;
    float *unmoved = slopes[fit->count], errors[3 * ALL_SAMPLES];
    if (!find_errors(fit, fit->supposed->rounding, errors) ||
        !find_errors(fit, ASSUME_NO_ROUNDING, unmoved))
        return false;
    for (size_t i = 0; i < fit->count; i++) {
        const fitted_value moved = fit->values[i];
        const double before = *moved.value;
        *moved.value = stepped(fit, *moved.kind, before, 1);
        const bool found = find_errors(fit, ASSUME_NO_ROUNDING, slopes[i]);
        *moved.value = before;
        if (!found)
            return false;
    }
    const light_coding *coding = &fit->state->quick.placed.coding;
    const double rounding = has_codes(coding) ? 255 * coding->scale / coding->largest[0] : 0;
    const double ordinary = greater(greater(fit->loss / 2, 0.75 * rounding), 1);
    normal_equations sums = {.count = fit->count};
    for (size_t at = 0; at < 3 * fit->samples; at++) {
        double terms[MOST_FITTED + 1], steepest = 0;
        for (size_t i = 0; i < fit->count; i++) {
            terms[i] = unmoved[at] - slopes[i][at];
            steepest = greater(steepest, fabs(terms[i]));
        }
        terms[fit->count] = errors[at];
        /* Jumps, as at a shadow's edge, are no true slopes, so they weigh less too. */
        add_observation(&sums, terms,
                        1 / (greater(fabsf(errors[at]), ordinary) * (1 + steepest * steepest / 4)));
    }
    solve(&sums, steps);
    return true;
}

double sconce_refine(search *state, hypothesis *supposed, size_t count) {
    fitting fit = start_fitting(state, supposed, count);
    for (int32_t i = 0; i < MOST_ITERATIONS && fit.count && fit.loss > 0; i++) {
        const double before = fit.loss;
        double steps[MOST_FITTED] = {0};
        if (!find_best_move(&fit, steps))
            break;
        if (try_move(&fit, steps, 1))
            for (int32_t times = 1; times <= 4 && try_move(&fit, steps, times);)
                times *= 2;
        else
            try_move(&fit, steps, 0.3);
        if (fit.loss > 0.97 * before)
            break;
    }
    return fit.loss;
}

double sconce_misplacement(search *state, const hypothesis *supposed) {
    if (!sconce_suppose(state, supposed))
        return HUGE_VAL;
    normal_equations sums[3] = {{.count = 3}, {.count = 3}, {.count = 3}};
    double squares[3] = {0}, left = 0, variance = TIE_MARGIN;
    for (const sampled_pixel *at = state->samples; at < state->samples + state->sample_count;
         at++) {
        float errors[3];
        sconce_sketch_errors(&state->quick, at, errors);
        for (int32_t c = 0; c < 3; c++) {
            /* Square roots are compared, so that a gamma curve on the output matters less. */
            const double seen = sqrt(at->seen[c]),
                         drawn = greater((double)at->seen[c] - errors[c], 0);
            const double diffuse = at->diffuse[state->quick.wrong.quirks.flip_y][c];
            add_observation(&sums[c], (const double[]){1, sqrt(drawn), sqrt(diffuse), seen}, 1);
            squares[c] += seen * seen;
        }
    }
    for (int32_t c = 0; c < 3; c++) {
        const normal_equations given = sums[c];
        double weights[3];
        solve(&sums[c], weights);
        variance += squares[c] - given.rows[0][3] * given.rows[0][3] / given.rows[0][0];
        left += squares[c];
        for (int32_t i = 0; i < 3; i++)
            left -= weights[i] * given.rows[i][3];
    }
    return left / variance;
}

/* --- Without slopes --- */

static bool try_each_way(fitting *fit, double size) {
    bool moved = false;
    for (size_t i = 0; i < fit->count; i++) {
        double steps[MOST_FITTED] = {0};
        steps[i] = size;
        moved |= try_move(fit, steps, 1) || try_move(fit, steps, -1);
    }
    /* In a valley that runs at a slant, moving either value alone makes the loss worse. */
    for (int32_t i = 0; !moved && fit->count == 2 && i < DIRECTIONS; i++) {
        const turn way = sconce_turn(360.0 * i / DIRECTIONS);
        moved = i % (DIRECTIONS / 4) && try_move(fit, (const double[]){way.cosine, way.sine}, size);
    }
    return moved;
}

double sconce_descend(search *state, hypothesis *supposed, size_t count, double coarseness) {
    fitting fit = start_fitting(state, supposed, count);
    double size = coarseness;
    for (int32_t i = 0; i < MOST_MOVES && fit.count && fit.loss > 0 && size > coarseness / 48; i++)
        if (!try_each_way(&fit, size))
            size /= 2;
    return fit.loss;
}

void sconce_descend_from(search *state, mistake *made, size_t count, double coarseness) {
    hypothesis trial = sconce_base_with(state, made);
    memset(trial.parts[0].kinds, 0, state->base.count * sizeof trial.parts[0].kinds);
    sconce_descend(state, &trial, count, coarseness);
    *made = *last_part(&trial);
}

/* --- Round numbers --- */

enum { ROUNDNESSES = 5 };

static double nearest_multiple(double value, double parts) {
    return floor(value * parts + 0.5) / parts;
}

/* A round number near the value. A `roundness` of 0 gives the roundest. */
static double round_number(value_kind kind, double value, int32_t roundness) {
    static const double of_places[ROUNDNESSES] = {1, 2, 4, 10, 100};
    static const double of_amounts[ROUNDNESSES] = {1, 10, 20, 100, 1000};
    if (kind == PIXELS || kind == DEGREES || kind == AMOUNT)
        return nearest_multiple(value, (kind == AMOUNT ? of_amounts : of_places)[roundness]);
    if (roundness == 0)
        return value < 1 ? 1 / nearest_multiple(1 / value, 1) : nearest_multiple(value, 2);
    if (roundness == 1 && value > 0.1)
        return nearest_multiple(value, 20);
    return nearest_multiple(value, pow(10, greater(roundness - 1, 1) - floor(log10(value))));
}

double sconce_prefer_round_numbers(search *state, hypothesis *supposed, size_t count) {
    fitting fit = start_fitting(state, supposed, count);
    const double enough = 1.03 * fit.loss + 0.01;
    bool settled[MOST_FITTED] = {0};
    for (int32_t roundness = 0; roundness < ROUNDNESSES; roundness++)
        for (size_t i = 0; i < fit.count; i++) {
            double *value = fit.values[i].value;
            const double before = *value;
            if (settled[i])
                continue;
            *value = round_number(*fit.values[i].kind, before, roundness);
            const double loss = sconce_loss_below(state, supposed, count, enough);
            settled[i] = loss <= enough;
            if (settled[i])
                fit.loss = loss;
            else
                *value = before;
        }
    return fit.loss;
}
