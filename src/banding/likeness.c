#include "banding/likeness.h"

#include "core/error.h"
#include "raster/composite.h"

#include <stdlib.h>

/* Rounding to as few as two levels keeps a correlation above this. */
#define LEAST_CORRELATION 0.5

/* A capture has been cut to few levels if the ideal picture has this many times as many. */
enum { LEVELS_RATIO = 3 };

/* So few of the lit pixels say nothing about the picture as a whole. */
enum { STRAY_PERCENT = 5 };

/* How far an output is from the ideal one. Any engine may clip the light past 1, so a value between
 * the art's and a brighter ideal one has no error. */
static inline int16_t error_of(uint16_t output, uint16_t art, uint16_t ideal) {
    const int16_t low = (int16_t)lesser_int((int16_t)art, (int16_t)ideal);
    const int16_t error = (int16_t)greater_int((int16_t)(low - output), (int16_t)(output - ideal));
    return (int16_t)greater_int(error, 0);
}

/* The sums of one row fit in 32 bits, which lets the compiler work in vectors. */
static int32_t sum_of_products(const uint16_t *a, const uint16_t *b, int32_t count) {
    int32_t sum = 0;
    for (int32_t x = 0; x < count; x++)
        sum += (int16_t)a[x] * (int16_t)b[x];
    return sum;
}

static int32_t sum_of(const uint16_t *values, int32_t count) {
    int32_t sum = 0;
    for (int32_t x = 0; x < count; x++)
        sum += values[x];
    return sum;
}

static int32_t squared_error(const row_view *row, int32_t channel, const uint16_t *shown) {
    const uint16_t *arts = row->diffuse[channel], *ideals = row->ideal_output[channel];
    int32_t sum = 0;
    for (int32_t x = 0, width = frame_width(row); x < width; x++) {
        const int16_t error = error_of(shown[x], arts[x], ideals[x]);
        sum += error * error;
    }
    return sum;
}

static void add_sums(likeness *sum, const row_view *row, int32_t channel, const uint16_t *shown) {
    const int32_t width = frame_width(row);
    const uint16_t *const values[VALUE_COUNT] = {
        [ART] = row->diffuse[channel], [IDEAL] = row->ideal_output[channel], [SHOWN] = shown};
    sum->products[channel][ONE][ONE] += width;
    for (int32_t i = ART; i < VALUE_COUNT; i++) {
        sum->products[channel][ONE][i] += sum_of(values[i], width);
        for (int32_t j = i; j < VALUE_COUNT; j++)
            sum->products[channel][i][j] += sum_of_products(values[i], values[j], width);
    }
    for (int32_t x = 0; x < width; x++)
        sum->is_shown[shown[x]] = sum->is_wanted[values[IDEAL][x]] = true;
}

/* One channel of the picture in the scene's own buffer. It may be put into `room`. */
static const uint16_t *own_outputs(const row_view *row, const trial_buffer *own, int32_t channel,
                                   uint16_t *room) {
    if (own->repeats_ideal)
        return row->ideal_output[channel];
    const color_curve curve = curve_of(row->set->prepared->frame);
    const double *light = light_along(row, MIDDLE, own, channel);
    for (int32_t x = 0, width = frame_width(row); x < width; x++)
        room[x] = (uint16_t)rounded_up_to(
            unrounded_output(row->diffuse[channel][x], light[x], own->coding.scale, curve), 255);
    return room;
}

/* Adds to each pixel's flags a bit for each trait that this channel gives it. */
static void find_traits(const row_view *row, int32_t channel, const uint16_t *shown,
                        const uint16_t *in_own, uint16_t *restrict flags) {
    const uint16_t *arts = row->diffuse[channel], *ideals = row->ideal_output[channel];
    const uint16_t *changes = row->change[channel];
    for (int32_t x = 0, width = frame_width(row); x < width; x++) {
        const int16_t error = error_of(shown[x], arts[x], ideals[x]);
        const int16_t from_own = error_of(shown[x], in_own[x], in_own[x]);
        /* An engine may draw an edge one pixel over. */
        const int16_t room = (int16_t)(2 * LEAST_ALLOWED_ERROR + changes[x] / CHANGE_UNITS);
        flags[x] |=
            (uint16_t)((arts[x] > 0) << HAS_ART | (error > 2 * LEAST_ALLOWED_ERROR) << IS_OFF |
                       (error > room) << IS_FAR |
                       ((error > room) & (from_own > room)) << IS_FAR_FROM_OWN |
                       (error_of(in_own[x], arts[x], ideals[x]) > room) << OWN_IS_FAR);
    }
}

static void read_channel(const sconce_image *picture, int32_t y, int32_t channel, uint16_t *plane) {
    const uint8_t *pixels = sconce_image_at(picture, 0, y);
    for (int32_t x = 0, width = picture->width; x < width; x++)
        plane[x] = load_word(pixels, x) >> 8 * channel & 255;
}

void sconce_likeness_add_row(likeness *sum, const row_view *row, const trial_buffer *own,
                             const sconce_image *capture) {
    uint16_t *is_reached = row->spare[0], *flags = row->spare[1];
    mark_reached(row, is_reached);
    memset(flags, 0, (size_t)frame_width(row) * sizeof *flags);
    for (int32_t c = 0; c < 3; c++) {
        uint16_t *shown = row->spare[2], *other = row->spare[3];
        read_channel(capture, row->y, c, shown);
        add_sums(sum, row, c, shown);
        find_traits(row, c, shown, own_outputs(row, own, c, other), flags);
        sum->squared_error[AS_GIVEN] += squared_error(row, c, shown);
        read_channel(capture, capture->height - 1 - row->y, c, other);
        sum->squared_error[FLIPPED] += squared_error(row, c, other);
        for (int32_t x = 0, last = capture->width - 1; x <= last; x++)
            other[x] = shown[last - x];
        sum->squared_error[MIRRORED] += squared_error(row, c, other);
    }
    for (int32_t trait = 0; trait < TRAIT_COUNT; trait++) {
        const uint16_t wanted = (uint16_t)(1 << HAS_ART | 1 << trait);
        uint16_t all = 0, reached = 0;
        for (int32_t x = 0, width = frame_width(row); x < width; x++) {
            const uint16_t has = (flags[x] & wanted) == wanted;
            all = (uint16_t)(all + has);
            reached = (uint16_t)(reached + (has & is_reached[x]));
        }
        sum->reached[trait] += reached;
        sum->ambient_only[trait] += all - reached;
    }
}

void sconce_likeness_add(likeness *sum, const likeness *part) {
    for (int32_t trait = 0; trait < TRAIT_COUNT; trait++) {
        sum->reached[trait] += part->reached[trait];
        sum->ambient_only[trait] += part->ambient_only[trait];
    }
    for (int32_t way = 0; way < ORIENTATION_COUNT; way++)
        sum->squared_error[way] += part->squared_error[way];
    for (int32_t c = 0; c < 3; c++)
        for (int32_t i = 0; i < VALUE_COUNT; i++)
            for (int32_t j = i; j < VALUE_COUNT; j++)
                sum->products[c][i][j] += part->products[c][i][j];
    for (int32_t level = 0; level < 256; level++) {
        sum->is_shown[level] |= part->is_shown[level];
        sum->is_wanted[level] |= part->is_wanted[level];
    }
}

/* Where no light reaches any art, the ambient light is all there is to judge. */
static const int64_t *lit_pixels(const likeness *sum) {
    return sum->reached[HAS_ART] ? sum->reached : sum->ambient_only;
}

static double percent_with(const likeness *sum, pixel_trait trait) {
    return 100 * (double)lit_pixels(sum)[trait] / greater((double)lit_pixels(sum)[HAS_ART], 1);
}

static bool has_few_levels(const likeness *sum) {
    int32_t shown = 0, wanted = 0;
    for (int32_t level = 0; level < 256; level++) {
        shown += sum->is_shown[level];
        wanted += sum->is_wanted[level];
    }
    return LEVELS_RATIO * shown <= wanted;
}

/* Steep light excuses no error in a capture that lacks the levels to show it. */
double sconce_far_percent(const likeness *sum) {
    return percent_with(sum, has_few_levels(sum) ? IS_OFF : IS_FAR);
}

static double total_product(const likeness *sum, sample_value a, sample_value b) {
    return (double)(sum->products[0][a][b] + sum->products[1][a][b] + sum->products[2][a][b]);
}

/* The same, after taking out of `a` and `b` the multiple of `base` that fits each best. */
static double product_beyond(const likeness *sum, sample_value base, sample_value a,
                             sample_value b) {
    double explained = 0;
    for (int32_t c = 0; c < 3; c++) {
        const int64_t *with_base = sum->products[c][base];
        explained +=
            (double)with_base[a] * (double)with_base[b] / greater((double)with_base[base], 1);
    }
    return total_product(sum, a, b) - explained;
}

/* Whether the capture is bright where the ideal picture is. Two pictures of the same art correlate
 * under any light, so the art is taken out of both first. Where the light is even, that would leave
 * nothing but rounding, so only their mean is taken out. */
static bool follows_the_light(const likeness *sum) {
    const bool is_even = product_beyond(sum, ART, IDEAL, IDEAL) < total_product(sum, ONE, ONE);
    const sample_value base = is_even ? ONE : ART;
    const double ideal = product_beyond(sum, base, IDEAL, IDEAL);
    const double shown = product_beyond(sum, base, SHOWN, SHOWN);
    return ideal >= 1 && shown >= 1 &&
           product_beyond(sum, base, IDEAL, SHOWN) > LEAST_CORRELATION * sqrt(ideal * shown);
}

/* Whether turning the capture this way takes most of its error away, and more than rounding could.
 */
static bool fits_better(const likeness *sum, orientation way) {
    const double gain = (double)(sum->squared_error[AS_GIVEN] - sum->squared_error[way]);
    return gain > (double)sum->squared_error[way] &&
           gain > LEAST_ALLOWED_ERROR * 3.0 * (double)lit_pixels(sum)[HAS_ART];
}

#define UNLIKE "the capture is too unlike the scene to find its bands: "
#define NEXT_STEP "; is it of another scene or time? verify can say why"

bool sconce_check_likeness(const likeness *sum, double high_band_pixels, sconce_error *error) {
    const double squared_ideal = total_product(sum, IDEAL, IDEAL);
    if (squared_ideal == 0)
        return FAIL(error, SCONCE_ERROR_INPUT,
                    "the scene's own picture is all black, so it has no light to judge");
    if (total_product(sum, SHOWN, SHOWN) == 0)
        return FAIL(error, SCONCE_ERROR_INPUT, UNLIKE "it is all black");
    if (fits_better(sum, FLIPPED))
        return FAIL(error, SCONCE_ERROR_INPUT, UNLIKE "it is upside down");
    if (fits_better(sum, MIRRORED))
        return FAIL(error, SCONCE_ERROR_INPUT, UNLIKE "it is mirrored");
    if (sconce_far_percent(sum) <= MOST_FAR_PERCENT) /* a dim scene has no pixel that is far */
        return 2 * (double)sum->squared_error[AS_GIVEN] <= squared_ideal ||
               FAIL(error, SCONCE_ERROR_INPUT, UNLIKE "it has other light" NEXT_STEP);
    const bool is_own_rounding = percent_with(sum, OWN_IS_FAR) > MOST_FAR_PERCENT &&
                                 percent_with(sum, IS_FAR_FROM_OWN) <= STRAY_PERCENT;
    /* A driver may round a coarse buffer in a way of its own, and end up further off. */
    const bool is_rounded = has_few_levels(sum) || percent_with(sum, OWN_IS_FAR) > STRAY_PERCENT ||
                            high_band_pixels >= (double)lit_pixels(sum)[IS_FAR];
    return is_own_rounding || (is_rounded && follows_the_light(sum)) ||
           FAIL(error, SCONCE_ERROR_INPUT,
                UNLIKE "%.0f%% of the lit pixels are far off, and not by rounding" NEXT_STEP,
                sconce_far_percent(sum));
}
