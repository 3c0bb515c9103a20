#include "banding/likeness.h"

#include "banding/walk.h"
#include "core/error.h"
#include "raster/composite.h"

#include <stdlib.h>

/* Rounding to as few as two levels keeps a correlation above this. */
#define LEAST_CORRELATION 0.5

/* A capture has been cut to few levels if the ideal picture has this many times as many. */
enum { LEVELS_RATIO = 3 };

/* So few of the lit pixels say nothing about the picture as a whole. */
enum { STRAY_PERCENT = 5 };

static int32_t distance_outside(int32_t value, int32_t one_end, int32_t other_end) {
    return greater_int(greater_int(lesser_int(one_end, other_end) - value,
                                   value - greater_int(one_end, other_end)),
                       0);
}

static void add_channel(likeness *sum, const row_view *row, const layer *own, int32_t channel,
                        const uint8_t *pixels, uint16_t *flags) {
    const bool linear_light = row->stack->prepared.frame->linear_light;
    const double *own_light = light_on_row(row, own, channel, row->spare_values);
    channel_products *products = &sum->products[channel];
    for (int32_t x = 0; x < frame_width(row); x++) {
        const int32_t art = row->diffuse[channel][x], ideal = row->wanted[channel][x];
        const int32_t shown = pixels[4 * x + channel];
        products->art_art += art * art;
        products->art_ideal += art * ideal;
        products->art_shown += art * shown;
        products->ideal_ideal += ideal * ideal;
        products->ideal_shown += ideal * shown;
        products->shown_shown += shown * shown;
        sum->is_shown[shown] = sum->is_wanted[ideal] = true;

        /* An engine may clip any light past 1, and may draw an edge one pixel over. */
        const int32_t error = distance_outside(shown, lesser_int(art, ideal), ideal);
        const int32_t room = 2 * LEAST_ALLOWED_ERROR + row->change[channel][x] / CHANGE_UNITS;
        sum->squared_error += error * error;
        const int32_t in_own = (int32_t)rounded_up_to(
            unrounded_output(art, own_light[x], own->coding.scale, linear_light), 255);
        flags[x] |= (uint16_t)((art > 0) << HAS_ART | (error > 2 * LEAST_ALLOWED_ERROR) << IS_OFF |
                               (error > room) << IS_FAR |
                               (error > room && abs(shown - in_own) > room) << IS_FAR_FROM_OWN |
                               (distance_outside(in_own, lesser_int(art, ideal), ideal) > room)
                                   << OWN_IS_FAR);
    }
}

void sconce_likeness_add_row(likeness *sum, const row_view *row, const layer *own,
                             const uint8_t *shown) {
    uint16_t *is_reached = row->spare[0], *flags = row->spare[1];
    sconce_mark_reached(row, is_reached);
    memset(flags, 0, (size_t)frame_width(row) * sizeof *flags);
    for (int32_t c = 0; c < 3; c++)
        add_channel(sum, row, own, c, shown, flags);
    for (int32_t x = 0; x < frame_width(row); x++) {
        int64_t *counts = is_reached[x] ? sum->reached : sum->ambient_only;
        for (int32_t trait = 0; flags[x] & 1 << HAS_ART && trait < TRAIT_COUNT; trait++)
            counts[trait] += flags[x] >> trait & 1;
    }
}

void sconce_likeness_add(likeness *sum, const likeness *part) {
    for (int32_t trait = 0; trait < TRAIT_COUNT; trait++) {
        sum->reached[trait] += part->reached[trait];
        sum->ambient_only[trait] += part->ambient_only[trait];
    }
    sum->squared_error += part->squared_error;
    for (int32_t c = 0; c < 3; c++) {
        sum->products[c].art_art += part->products[c].art_art;
        sum->products[c].art_ideal += part->products[c].art_ideal;
        sum->products[c].art_shown += part->products[c].art_shown;
        sum->products[c].ideal_ideal += part->products[c].ideal_ideal;
        sum->products[c].ideal_shown += part->products[c].ideal_shown;
        sum->products[c].shown_shown += part->products[c].shown_shown;
    }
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

/* Whether the capture is bright where the scene's light is. Two pictures of the same art correlate
 * under any light, so what the art under an even light explains is taken out of both first. */
static bool follows_the_light(const likeness *sum) {
    double ideal = 0, shown = 0, both = 0;
    for (const channel_products *of = sum->products; of < sum->products + 3; of++) {
        const double art = greater((double)of->art_art, 1);
        const double art_ideal = (double)of->art_ideal, art_shown = (double)of->art_shown;
        ideal += (double)of->ideal_ideal - art_ideal * art_ideal / art;
        shown += (double)of->shown_shown - art_shown * art_shown / art;
        both += (double)of->ideal_shown - art_ideal * art_shown / art;
    }
    return ideal >= 1 && shown >= 1 && both > LEAST_CORRELATION * sqrt(ideal * shown);
}

#define UNLIKE "the capture is too unlike the scene to find its bands: "
#define NEXT_STEP "; is it of another scene or time, or flipped? verify can say why"

bool sconce_check_likeness(const likeness *sum, double high_band_pixels, sconce_error *error) {
    int64_t squared_ideal = 0, squared_shown = 0;
    for (int32_t c = 0; c < 3; c++) {
        squared_ideal += sum->products[c].ideal_ideal;
        squared_shown += sum->products[c].shown_shown;
    }
    if (!squared_ideal)
        return FAIL(error, SCONCE_ERROR_INPUT,
                    "the scene's own picture is all black, so it has no light to judge");
    if (!squared_shown)
        return FAIL(error, SCONCE_ERROR_INPUT, UNLIKE "it is all black");
    if (sconce_far_percent(sum) <= MOST_FAR_PERCENT) /* a dim scene has no pixel that is far */
        return 2 * sum->squared_error <= squared_ideal ||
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
