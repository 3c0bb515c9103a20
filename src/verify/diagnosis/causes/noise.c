#include "verify/diagnosis/causes/noise.h"

#include <float.h>
#include <stdlib.h>

/* The capture is looked at in square tiles, spread evenly over it. A few are enough to rule out
 * most mistakes. A tile counts if enough of its values could show noise. */
enum { SIDE = 8, FEW_TILES = 4, TILES = 48, LEAST_VALUES = SIDE * SIDE * 3 / 4 };

/* Noise has less than this correlation with that of its neighbours, with that of pixels of the same
 * value, and with the picture's detail. */
static const double MOST_CORRELATION = 0.2;

/* The mean of white noise over a tile has an eighth of the noise's deviation, if the channels share
 * it. The tiles' means may scatter by this share of that deviation. */
static const double MOST_DRIFT = 0.3;

/* Noise is about as strong everywhere: the tile at the lower quartile has at least this share of
 * the deviation of the one at the upper. */
static const double LEAST_EVENNESS = 0.45;

/* Even the tails of normal noise stay within so many deviations, in a picture of any size. */
static const double REACH = 6;

/* Sums for the correlation of two series. */
typedef struct paired_sums {
    double products, squares[2];
} paired_sums;

/* Errors and values are in the units of what the noise is added to: the picture's codes, or the
 * light buffer's stored values. */
typedef struct survey {
    bool in_light;
    int32_t grain; /* pixels this far apart share no noise */
    size_t tile_count;
    double deviations[TILES];
    double count, errors, squared_means, log_units;
    paired_sums neighbours[2], equals, detail, channels;
} survey;

typedef struct noisy_value {
    bool counts;
    double expected, error;
} noisy_value;

typedef struct tile {
    noisy_value values[SIDE][SIDE][3];
    double count, errors, log_units;
} tile;

static void add_pair(paired_sums *sums, double first, double second) {
    sums->products += first * second;
    sums->squares[0] += first * first;
    sums->squares[1] += second * second;
}

static double correlation_of(const paired_sums *sums) {
    return sums->products / (sqrt(sums->squares[0] * sums->squares[1]) + DBL_MIN);
}

/* Noise may come with the lights' own draws, so the light buffer counts only where they reach. */
static void read_pixel(const search *state, bool in_light, const sampled_pixel *at, tile *into,
                       noisy_value values[3]) {
    float errors[3];
    light_reading readings[3];
    sconce_sketch_errors(&state->quick, at, errors);
    sconce_read_light(&state->quick, at, readings);
    for (int32_t c = 0; c < 3; c++) {
        const double unit = in_light ? readings[c].weight : 1;
        const double shown = (double)at->seen[c] - errors[c];
        if (readings[c].weight <= 0 || shown < 1 || shown > 245)
            continue;
        const double error = errors[c] / unit;
        const double expected = in_light ? readings[c].light - error : shown;
        if (in_light && (readings[c].saturated || expected < readings[c].ambient + 1 / 1024.0))
            continue;
        values[c] = (noisy_value){true, expected, error};
        into->count++;
        into->errors += error;
        into->log_units += log(unit);
    }
}

/* A mistake in the art or the normals loses or moves the picture's detail, so its steps from pixel
 * to pixel follow the picture's own. Those of noise do not. */
static void add_neighbours(survey *found, int32_t direction, double mean, const noisy_value *here,
                           const noisy_value *other) {
    if (!other->counts)
        return;
    add_pair(&found->neighbours[direction], here->error - mean, other->error - mean);
    add_pair(&found->detail, here->error - other->error, here->expected - other->expected);
}

/* Rounding to coarse steps can be as rough as noise, but it gives like values like errors. */
static void add_equals(survey *found, const tile *read, double mean, double tolerance) {
    for (int32_t i = 0; i < SIDE * SIDE; i++)
        for (int32_t k = i + found->grain * SIDE; k < SIDE * SIDE; k++) {
            const noisy_value *first = &read->values[i / SIDE][i % SIDE][i % 3],
                              *second = &read->values[k / SIDE][k % SIDE][i % 3];
            if (first->counts && second->counts &&
                fabs(first->expected - second->expected) < tolerance)
                add_pair(&found->equals, first->error - mean, second->error - mean);
        }
}

static void add_tile(survey *found, const tile *read) {
    const double mean = read->errors / read->count;
    const int32_t grain = found->grain;
    double squares = 0;
    for (int32_t y = 0; y < SIDE; y++)
        for (int32_t x = 0; x < SIDE; x++)
            for (int32_t c = 0; c < 3; c++) {
                const noisy_value *here = &read->values[y][x][c];
                if (!here->counts)
                    continue;
                squares += (here->error - mean) * (here->error - mean);
                if (x >= grain)
                    add_neighbours(found, 0, mean, here, &read->values[y][x - grain][c]);
                if (y >= grain)
                    add_neighbours(found, 1, mean, here, &read->values[y - grain][x][c]);
                if (c > 0 && here[-1].counts)
                    add_pair(&found->channels, here->error - mean, here[-1].error - mean);
            }
    const double deviation = sqrt(squares / read->count);
    add_equals(found, read, mean, deviation / 2);
    found->deviations[found->tile_count++] = deviation;
    found->count += read->count;
    found->errors += read->errors;
    found->squared_means += read->count * mean * mean;
    found->log_units += read->log_units;
}

static void look_at_tile(const search *state, survey *found, pixel_place centre) {
    const sconce_image *capture = state->capture;
    const int32_t left = greater_int(lesser_int(centre.x, capture->width - SIDE), 0);
    const int32_t top = greater_int(lesser_int(centre.y, capture->height - SIDE), 0);
    tile read = {0};
    for (int32_t y = top; y < lesser_int(top + SIDE, capture->height); y++)
        for (int32_t x = left; x < lesser_int(left + SIDE, capture->width); x++) {
            const sampled_pixel at = sconce_sample_at(state->request.correct, capture, x, y);
            if (!sconce_is_ignored(state->request.correct, x, y))
                read_pixel(state, found->in_light, &at, &read, read.values[y - top][x - left]);
        }
    if (read.count >= LEAST_VALUES)
        add_tile(found, &read);
}

static int rising(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The deviations have been sorted. */
static double deviation_at(const survey *found, double share) {
    return found->deviations[(size_t)(share * (double)(found->tile_count - 1) + 0.5)];
}

static double mean_of(const survey *found) {
    return found->errors / found->count;
}

/* `slack` multiplies what chance may do. Noise that is only ever added has a mean, of up to about
 * twice its deviation. Only a store that rounds down gives it a mean below 0. */
static bool is_like_noise(survey *found, double slack) {
    if (found->tile_count < FEW_TILES)
        return false;
    qsort(found->deviations, found->tile_count, sizeof *found->deviations, rising);
    const double usual = deviation_at(found, 0.5), mean = mean_of(found);
    const double drift = sqrt(greater(found->squared_means / found->count - mean * mean, 0));
    return correlation_of(&found->neighbours[0]) < slack * MOST_CORRELATION &&
           correlation_of(&found->neighbours[1]) < slack * MOST_CORRELATION &&
           correlation_of(&found->equals) < slack * MOST_CORRELATION &&
           fabs(correlation_of(&found->detail)) < slack * MOST_CORRELATION &&
           drift < slack * MOST_DRIFT * found->grain * usual && mean < slack * 2 * usual &&
           mean > -slack * (MOST_DRIFT * usual + (found->in_light ? 0.5 / 255 : 0.5)) &&
           slack * deviation_at(found, 0.25) > LEAST_EVENNESS * deviation_at(found, 0.75);
}

/* The picture's errors are those that the buffer's rounding does not account for. Noise in the
 * buffer spreads that rounding out, so its errors are from the unrounded light. */
static bool finds_noise(search *state, survey *found) {
    hypothesis supposed = state->base;
    supposed.rounding = found->in_light ? ASSUME_NO_ROUNDING : supposed.rounding;
    if (!sconce_suppose(state, &supposed))
        return false;
    const point pixel = state->quick.placed.light_pixel;
    const bool is_enlarged = found->in_light && stage_of(state) == SCONCE_STAGE_FINAL &&
                             has_smaller_light_buffer(&state->quick.placed);
    found->grain = is_enlarged ? (int32_t)lesser(2 * greater(pixel.x, pixel.y), SIDE - 2) : 1;
    for (size_t i = 0; i < state->pool_count && i < 3 * TILES && found->tile_count < TILES; i++) {
        const size_t before = found->tile_count;
        look_at_tile(state, found, state->pool[i]);
        if (before + 1 == FEW_TILES && found->tile_count == FEW_TILES && !is_like_noise(found, 2))
            return false;
    }
    return is_like_noise(found, 1);
}

/* The logarithm of the noise's typical size in the picture. The likelier place has the lesser. */
static double spread_of(const survey *found) {
    return log(deviation_at(found, 0.5)) + found->log_units / found->count;
}

static void add_noise(draft *wrong, const mistake *made) {
    *(made->variant == OUTPUT ? &wrong->quirks.output_noise : &wrong->quirks.light_noise) =
        made->values[0];
}

static void propose(search *state, const survey *found) {
    const double reach = fabs(mean_of(found)) + REACH * deviation_at(found, 0.9);
    const double deviation = deviation_at(found, 0.5);
    const char *colors = correlation_of(&found->channels) > 0.5 ? "grey" : "coloured";
    if (found->in_light)
        sconce_propose(state, (mistake){add_noise, LIGHT_BUFFER, .values = {reach}},
                       "%s " NOISE_IS_ADDED
                       " to the light, with a deviation of about %.2g of a white light",
                       colors, deviation * prepared_of(state)->coding.scale);
    else
        sconce_propose(state, (mistake){add_noise, OUTPUT, .values = {reach}},
                       "%s " NOISE_IS_ADDED " to the picture, with a deviation of about %.2g codes",
                       colors, deviation);
}

/* A driver's own errors are like noise too, so a capture that fits a profile is left alone. */
void sconce_propose_noise(search *state) {
    if (state->request.fitted || state->base.count)
        return;
    survey picture = {.in_light = false}, light = {.in_light = true};
    const bool in_picture = stage_of(state) == SCONCE_STAGE_FINAL && finds_noise(state, &picture);
    const bool in_light = finds_noise(state, &light);
    const bool light_first =
        in_light && (!in_picture || spread_of(&light) < spread_of(&picture) - 0.02);
    if (light_first)
        propose(state, &light);
    if (in_picture)
        propose(state, &picture);
    if (in_light && !light_first)
        propose(state, &light);
}
