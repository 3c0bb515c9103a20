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
 * the deviation of the one at the upper. Noise that comes with each light is roughly in proportion
 * to the picture too, so more is asked of noise that is said to be so. */
static const double LEAST_EVENNESS = 0.45, LEAST_SCALED_EVENNESS = 0.75;

/* Even the tails of normal noise stay within so many deviations, in a picture of any size. */
static const double REACH = 6;

/* Errors with more than this correlation are one and the same, as in one speck or one row. */
static const double SHARED = 0.8;

/* Specks of noise are square, and up to so many pixels wide. */
enum { WIDEST_SPECK = 4 };

/* Below this code, rounding outweighs noise that is a share of the value. */
enum { DARKEST_SCALED = 16 };

/* Noise is added to the picture, multiplies it, or is added to the light buffer. */
typedef enum noise_place { ADDED_TO_PICTURE, SCALES_PICTURE, ADDED_TO_LIGHT, PLACES } noise_place;

/* Sums for the correlation of two series. */
typedef struct paired_sums {
    double products, squares[2];
} paired_sums;

/* Errors and values are in the units of what the noise is added to: the picture's codes, their
 * logarithms, or the light buffer's stored values. */
typedef struct survey {
    noise_place place;
    int32_t speck; /* a tile takes one pixel from each square of this width */
    int32_t grain; /* pixels this far apart share no noise */
    size_t tile_count;
    double deviations[TILES];
    double count, errors, squared_means, log_units;
    double squares, squares_in_codes; /* of the errors, about each tile's mean */
    paired_sums neighbours[2], equals, detail, channels;
    paired_sums corners; /* the opposite ones of each speck */
    bool is_noise;
} survey;

typedef struct noisy_value {
    bool counts;
    double expected, error;
    double unit; /* in the picture's codes */
} noisy_value;

typedef struct tile {
    noisy_value values[SIDE][SIDE][3];
    noisy_value far_corners[SIDE][SIDE][3]; /* of the same specks, if those are wide */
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
static void read_pixel(const search *state, noise_place place, int32_t x, int32_t y,
                       noisy_value values[3]) {
    if (x >= state->capture->width || y >= state->capture->height ||
        sconce_is_ignored(state->request.correct, x, y))
        return;
    const sampled_pixel at = sconce_sample_at(state->request.correct, state->capture, x, y);
    float errors[3];
    light_reading readings[3];
    sconce_sketch_errors(&state->quick, &at, errors);
    sconce_read_light(&state->quick, &at, readings);
    for (int32_t c = 0; c < 3; c++) {
        const light_reading *light = &readings[c];
        const double error = errors[c], shown = at.seen[c] - error;
        if (light->weight <= 0 || shown < 1 || shown > 245)
            continue;
        const double stored = light->light - error / light->weight;
        if (place == ADDED_TO_PICTURE)
            values[c] = (noisy_value){true, shown, error, 1};
        else if (place == SCALES_PICTURE && shown >= DARKEST_SCALED)
            values[c] = (noisy_value){true, log(shown), error / shown, shown};
        else if (place == ADDED_TO_LIGHT && !light->saturated &&
                 stored >= light->ambient + 1 / 1024.0)
            values[c] = (noisy_value){true, stored, error / light->weight, light->weight};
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
                const double square = (here->error - mean) * (here->error - mean);
                squares += square;
                found->squares_in_codes += square * here->unit * here->unit;
                if (x >= grain)
                    add_neighbours(found, 0, mean, here, &read->values[y][x - grain][c]);
                if (y >= grain)
                    add_neighbours(found, 1, mean, here, &read->values[y - grain][x][c]);
                if (read->far_corners[y][x][c].counts)
                    add_pair(&found->corners, here->error - mean,
                             read->far_corners[y][x][c].error - mean);
                if (c > 0 && here[-1].counts)
                    add_pair(&found->channels, here->error - mean, here[-1].error - mean);
            }
    const double deviation = sqrt(squares / read->count);
    add_equals(found, read, mean, deviation / 2);
    found->deviations[found->tile_count++] = deviation;
    found->squares += squares;
    found->count += read->count;
    found->errors += read->errors;
    found->squared_means += read->count * mean * mean;
    found->log_units += read->log_units;
}

static void look_at_tile(const search *state, survey *found, pixel_place centre) {
    const int32_t speck = found->speck;
    const int32_t left = greater_int(lesser_int(centre.x, state->capture->width - SIDE * speck), 0);
    const int32_t top = greater_int(lesser_int(centre.y, state->capture->height - SIDE * speck), 0);
    tile read = {0};
    for (int32_t j = 0; j < SIDE; j++)
        for (int32_t i = 0; i < SIDE; i++) {
            const int32_t x = (left / speck + i) * speck, y = (top / speck + j) * speck;
            read_pixel(state, found->place, x, y, read.values[j][i]);
            if (speck > 1)
                read_pixel(state, found->place, x + speck - 1, y + speck - 1,
                           read.far_corners[j][i]);
            for (const noisy_value *value = read.values[j][i]; value < read.values[j][i] + 3;
                 value++)
                if (value->counts) {
                    read.count++;
                    read.errors += value->error;
                    read.log_units += log(value->unit);
                }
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

/* Whether whole rows share their errors (0), or whole columns (1). */
static bool runs_along(const survey *found, int32_t direction) {
    return found->speck == 1 && correlation_of(&found->neighbours[direction]) > SHARED;
}

/* `slack` multiplies what chance may do. Noise that is only ever added has a mean, of up to about
 * twice its deviation. Only a store that rounds down gives it a mean below 0. */
static bool is_like_noise(survey *found, double slack) {
    if (found->tile_count < FEW_TILES)
        return false;
    qsort(found->deviations, found->tile_count, sizeof *found->deviations, rising);
    const double usual = deviation_at(found, 0.5), mean = mean_of(found);
    const double drift = sqrt(greater(found->squared_means / found->count - mean * mean, 0));
    const bool differs_across = correlation_of(&found->neighbours[0]) < slack * MOST_CORRELATION;
    const bool differs_down = correlation_of(&found->neighbours[1]) < slack * MOST_CORRELATION;
    const bool is_in_lines =
        (differs_down && runs_along(found, 0)) || (differs_across && runs_along(found, 1));
    const double evenness = found->place == SCALES_PICTURE ? LEAST_SCALED_EVENNESS : LEAST_EVENNESS;
    /* A tile has few lines, so chance does more to its mean and to its likeness to the detail. */
    const double lines = is_in_lines ? 2 : 1;
    const double most_drift = MOST_DRIFT * greater(found->grain, lines);
    const double half_code =
        0.5 / (found->place == ADDED_TO_LIGHT ? 255 : exp(found->log_units / found->count));
    return ((differs_across && differs_down) || is_in_lines) &&
           (found->speck == 1 || correlation_of(&found->corners) > SHARED) &&
           correlation_of(&found->equals) < slack * MOST_CORRELATION &&
           fabs(correlation_of(&found->detail)) < slack * lines * MOST_CORRELATION &&
           drift < slack * most_drift * usual && mean < slack * 2 * usual &&
           mean > -slack * (MOST_DRIFT * usual + half_code) &&
           slack * deviation_at(found, 0.25) > evenness * deviation_at(found, 0.75);
}

/* The picture's errors are those that the buffer's rounding does not account for. Noise in the
 * buffer spreads that rounding out, so its errors are from the unrounded light. */
static bool finds_noise(search *state, survey *found) {
    hypothesis supposed = state->base;
    const bool in_light = found->place == ADDED_TO_LIGHT;
    supposed.rounding = in_light ? ASSUME_NO_ROUNDING : supposed.rounding;
    if (!sconce_suppose(state, &supposed))
        return false;
    const point pixel = state->quick.placed.light_pixel;
    const bool is_enlarged = in_light && stage_of(state) == SCONCE_STAGE_FINAL &&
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

/* Wider specks are tried only if neighbours are alike, and not for a light buffer's own pixels. */
static survey survey_of(search *state, noise_place place) {
    survey found = {.place = place, .speck = 1};
    found.is_noise = finds_noise(state, &found);
    const bool may_be_specks = !found.is_noise && found.grain == 1 &&
                               correlation_of(&found.neighbours[0]) > MOST_CORRELATION &&
                               correlation_of(&found.neighbours[1]) > MOST_CORRELATION;
    for (int32_t speck = 2; may_be_specks && speck <= WIDEST_SPECK; speck++) {
        survey wider = {.place = place, .speck = speck};
        wider.is_noise = finds_noise(state, &wider);
        if (wider.is_noise)
            return wider;
    }
    return found;
}

/* The logarithm of the noise's typical size in the picture, over that of noise with one strength in
 * codes. Both are of the same values, since each place has its own. The likelier has the lesser. */
static double spread_of(const survey *found) {
    return log(found->squares / found->squares_in_codes) / 2 + found->log_units / found->count;
}

static void add_noise(draft *wrong, const mistake *made) {
    pipeline_quirks *quirks = &wrong->quirks;
    if (made->variant == SCALES_PICTURE) {
        quirks->output_grain = lesser(made->values[0], 1);
        quirks->output_noise = 0.5; /* the picture may have been rounded before */
    } else {
        *(made->variant == ADDED_TO_LIGHT ? &quirks->light_noise : &quirks->output_noise) =
            made->values[0];
    }
}

static void propose(search *state, const survey *found) {
    static const char *const WHERE[PLACES] = {
        "the picture", "the picture in proportion to its brightness", "the light"};
    static const char *const UNITS[PLACES] = {" codes", "%", " of a white light"};
    const double scales[PLACES] = {1, 100, prepared_of(state)->coding.scale};
    const double reach = fabs(mean_of(found)) + REACH * deviation_at(found, 0.9);
    char specks[48] = "";
    if (found->speck > 1)
        sconce_print_line(specks, sizeof specks, ", in specks %d pixels wide", found->speck);
    sconce_propose(state, (mistake){add_noise, (int32_t)found->place, .values = {reach}},
                   "%s " NOISE_IS_ADDED " to %s%s, with a deviation of about %.2g%s",
                   correlation_of(&found->channels) > 0.5 ? "grey" : "coloured",
                   WHERE[found->place],
                   runs_along(found, 0)   ? ", row by row"
                   : runs_along(found, 1) ? ", column by column"
                                          : specks,
                   deviation_at(found, 0.5) * scales[found->place], UNITS[found->place]);
}

/* An earlier place is preferred unless a later one is clearly likelier. NULL if none has noise. */
static survey *likeliest_of(survey surveys[PLACES]) {
    survey *best = NULL;
    for (survey *other = surveys; other < surveys + PLACES; other++)
        if (other->is_noise && (!best || spread_of(other) < spread_of(best) - 0.005))
            best = other;
    return best;
}

/* A driver's own errors are like noise too, so a capture that fits a profile is left alone. */
void sconce_propose_noise(search *state) {
    if (state->request.fitted || state->base.count)
        return;
    survey surveys[PLACES] = {[ADDED_TO_LIGHT] = survey_of(state, ADDED_TO_LIGHT)};
    /* On busy art, only the light shows that like values have like errors, as its steps do. */
    const bool is_stepped = correlation_of(&surveys[ADDED_TO_LIGHT].equals) > 2 * MOST_CORRELATION;
    if (stage_of(state) == SCONCE_STAGE_FINAL && !is_stepped) {
        surveys[ADDED_TO_PICTURE] = survey_of(state, ADDED_TO_PICTURE);
        surveys[SCALES_PICTURE] = survey_of(state, SCALES_PICTURE);
    }
    for (survey *next; (next = likeliest_of(surveys)); next->is_noise = false)
        propose(state, next);
}
