#include "verify/ranges/noise.h"

/* The capture is looked at in square tiles, spread evenly over it. */
enum { TILE_SIDE = 16, MOST_TILES = 256 };

/* The mean error, in codes, of a pattern of 4 by 4 whose levels are not centred, twice over. */
static const double PATTERN_BIAS = 1 / 16.0;

/* Neighbours' errors have a correlation of 0 or less under noise, and of 0.5 or more in bands. */
static const double MOST_CORRELATION = 0.15;

/* Noise of half the strength moves half as many pixels, and still counts. */
static const double LEAST_SHARE_MOVED = 1 / 3.0;

/* Fewer moved values than this are no sign of noise. Bright art has such wide ranges that noise
 * moves hardly any, and there it must show as roughness instead: the variance of the difference
 * from the ranges' middles, which rounding alone keeps to 1/12 and noise takes to 1/6. */
enum { LEAST_MOVED = 16 };
static const double LEAST_ROUGHNESS = 0.12;

/* Of one channel. An error is how far a captured value lies outside the unrounded range. */
typedef struct error_sums {
    double count, errors;
} error_sums;

typedef struct noise_survey {
    error_sums whole[3];
    double moved;          /* values that the pipeline cannot give without noise */
    double expected_moved; /* the fewest of those that the noise would cause, on average */
    /* For pairs of neighbours across and down: their errors' products, and their mean squares. */
    double products[2], squares[2], pairs[2];
    double roughness, rough_pairs;
    bool has_biased_tile;
} noise_survey;

/* Each error of noise lies in a range one code wide, so by Hoeffding's inequality chance takes
 * their sum past three times the root of their count less than once in ten million. */
static bool is_biased(error_sums sums) {
    return fabs(sums.errors) > PATTERN_BIAS * sums.count + 3 * sqrt(sums.count);
}

static double survey_value(noise_survey *survey, const pipeline *gpu, interval value, double seen) {
    value = interval_clamped(value, 0, 255);
    const interval codes = codes_near(value, store_reach(gpu), 255);
    survey->moved += seen < codes.low || seen > codes.high;
    survey->expected_moved +=
        greater(value.low - codes.high, 0) + greater(codes.low - value.high, 0);
    return seen - clamp(seen, value.low, value.high);
}

static void survey_pair(noise_survey *survey, int32_t direction, double error, double neighbour) {
    survey->products[direction] += error * neighbour;
    survey->squares[direction] += (error * error + neighbour * neighbour) / 2;
    survey->pairs[direction] += error != 0;
}

static void survey_step(noise_survey *survey, double step) {
    survey->roughness += lesser(step * step, 4) / 2;
    survey->rough_pairs++;
}

static void survey_tile(noise_survey *survey, const pipeline *gpu, const sconce_image *capture,
                        int32_t left, int32_t top) {
    double errors[TILE_SIDE][TILE_SIDE][3] = {{{0}}};
    double off_middle[TILE_SIDE][TILE_SIDE][3] = {{{0}}};
    error_sums tile[3] = {{0}};
    for (int32_t j = 0; j < lesser_int(TILE_SIDE, capture->height - top); j++)
        for (int32_t i = 0; i < lesser_int(TILE_SIDE, capture->width - left); i++) {
            if (sconce_is_ignored(gpu, left + i, top + j))
                continue;
            const uint8_t *seen = sconce_image_at(capture, left + i, top + j);
            interval value[3];
            sconce_unrounded_range_at(gpu, left + i, top + j, value);
            for (int32_t c = 0; c < 3; c++) {
                const double error = errors[j][i][c] = survey_value(survey, gpu, value[c], seen[c]);
                tile[c] = (error_sums){tile[c].count + 1, tile[c].errors + error};
                off_middle[j][i][c] = seen[c] - middle_of(value[c]);
                if (i > 0 && value[c].high < 255 && !sconce_is_ignored(gpu, left + i - 1, top + j))
                    survey_step(survey, off_middle[j][i][c] - off_middle[j][i - 1][c]);
                if (i > 0)
                    survey_pair(survey, 0, error, errors[j][i - 1][c]);
                if (j > 0)
                    survey_pair(survey, 1, error, errors[j - 1][i][c]);
            }
        }
    for (int32_t c = 0; c < 3; c++) {
        survey->has_biased_tile |= is_biased(tile[c]);
        survey->whole[c].count += tile[c].count;
        survey->whole[c].errors += tile[c].errors;
    }
}

/* The three channels often share their noise, so only a third of the pairs count as chances. */
static bool neighbours_are_alike(const noise_survey *survey, int32_t direction) {
    const double chance = 4 / sqrt(survey->pairs[direction] / 3 + 1);
    return survey->products[direction] > (MOST_CORRELATION + chance) * survey->squares[direction];
}

bool sconce_differs_by_noise(const pipeline *gpu, const sconce_image *capture) {
    const int32_t across = (capture->width + TILE_SIDE - 1) / TILE_SIDE;
    const int32_t tiles = across * ((capture->height + TILE_SIDE - 1) / TILE_SIDE);
    const int32_t surveyed = lesser_int(tiles, MOST_TILES);
    noise_survey survey = {0};
    for (int32_t i = 0; i < surveyed && !survey.has_biased_tile; i++) {
        const int32_t tile = (int32_t)((int64_t)i * tiles / surveyed);
        survey_tile(&survey, gpu, capture, tile % across * TILE_SIDE, tile / across * TILE_SIDE);
    }
    const bool is_unbiased = !survey.has_biased_tile && !is_biased(survey.whole[0]) &&
                             !is_biased(survey.whole[1]) && !is_biased(survey.whole[2]);
    const bool is_strong_enough =
        survey.moved >= LEAST_SHARE_MOVED * survey.expected_moved &&
        (survey.moved >= LEAST_MOVED || survey.roughness > LEAST_ROUGHNESS * survey.rough_pairs);
    return is_unbiased && is_strong_enough && !neighbours_are_alike(&survey, 0) &&
           !neighbours_are_alike(&survey, 1);
}
