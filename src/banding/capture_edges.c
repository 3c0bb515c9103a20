#include "banding/capture_edges.h"

#include "banding/capture.h"
#include "core/image.h"
#include "core/progress.h"
#include "raster/composite.h"
#include "raster/model.h"

#include <stdlib.h>

/* A light's image climbs in stairs, because it has only so many levels. A jump by more than this
 * share of full brightness is no such stair, but an edge that the artist drew. */
#define HIGHEST_STAIR 0.125

/* The shortest level run that shows a band in light that is not smooth. */
enum { LEVEL_RUN_PIXELS = 3 };

/* A strip is linked this many columns at a time. */
enum { PART_WIDTH = 64 };

typedef struct place {
    int32_t x, y;
} place;

/* The light under which art of this diffuse value, which is not 0, gives `output`. */
static double light_behind(const capture_search *search, int32_t diffuse, double output) {
    const color_curve curve = curve_of(search->measured.prepared.frame);
    return amount_of_code(curve, output) / amount_of_code(curve, diffuse);
}

static double output_of(const capture_search *search, int32_t diffuse, double light) {
    return unrounded_output(diffuse, light, 1, curve_of(search->measured.prepared.frame));
}

/* What art of value `diffuse` would show under the light in which art of value `source` shows
 * `output`. */
static int32_t relit(const capture_search *search, int32_t diffuse, int32_t source, double output) {
    return (int32_t)rounded_up_to(output_of(search, diffuse, light_behind(search, source, output)),
                                  255);
}

/* The least change to the darker of two arts that their outputs prove. */
static int32_t rise_over_other_art(const capture_search *search, const int32_t art[2],
                                   const int32_t shown[2]) {
    const int32_t dark = art[1] < art[0], bright = !dark;
    const int32_t least = relit(search, art[dark], art[bright], greater(shown[bright] - 0.5, 0));
    const int32_t most =
        shown[bright] == 255 ? 255 : relit(search, art[dark], art[bright], shown[bright] + 0.5);
    const int32_t excess = shown[dark] - lesser_int(greater_int(shown[dark], least), most);
    return dark ? excess : -excess;
}

static inline int32_t channel_at(const uint8_t *row, int32_t x, int32_t channel) {
    return (int32_t)(load_word(row, x) >> 8 * channel & 255);
}

/* How far the output rises, for a change of light, from each of `count` pixels of a row to the
 * pixel that lies this `way` from it. */
static inline void find_rises(const capture_search *search, place from, place way, int32_t channel,
                              int32_t count, int16_t *rises) {
    const place to = {from.x + way.x, from.y + way.y};
    const uint8_t *arts[2] = {sconce_image_at(&search->art, from.x, from.y),
                              sconce_image_at(&search->art, to.x, to.y)};
    const uint8_t *outputs[2] = {sconce_image_at(search->capture, from.x, from.y),
                                 sconce_image_at(search->capture, to.x, to.y)};
    /* This loop works in vectors, and over flat art it is the only one. */
    uint32_t differences = 0;
    for (int32_t i = 0; i < count; i++) {
        differences |= load_word(arts[0], i) ^ load_word(arts[1], i);
        rises[i] =
            (int16_t)(channel_at(outputs[1], i, channel) - channel_at(outputs[0], i, channel));
    }
    for (int32_t i = 0; differences && i < count; i++) {
        const int32_t art[2] = {channel_at(arts[0], i, channel), channel_at(arts[1], i, channel)};
        if (art[0] != art[1])
            rises[i] =
                (int16_t)rise_over_other_art(search, art,
                                             (const int32_t[]){channel_at(outputs[0], i, channel),
                                                               channel_at(outputs[1], i, channel)});
    }
}

/* How the lights change from one pixel to the next. */
typedef struct light_change {
    double all, stairs; /* the second is the part that stairs in their images make */
    int64_t light;      /* the one with the highest of those stairs, or -1 */
    double one_code;    /* what a code of that light's image is worth */
} light_change;

static light_change change_after(const prepared_frame *prepared, place from, place way,
                                 int32_t channel) {
    const point size = prepared->light_pixel;
    const pixel_box buffer = prepared->light_buffer;
    const place second = {
        lesser_int(frame_pixel((from.x + 0.5 + 0.5 * way.x) / size.x + 0.5 * way.x),
                   buffer.right - 1),
        lesser_int(frame_pixel((from.y + 0.5 + 0.5 * way.y) / size.y + 0.5 * way.y),
                   buffer.bottom - 1)};
    const point ends[2] = {light_point(prepared, second.x - way.x, second.y - way.y),
                           light_point(prepared, second.x, second.y)};
    const index_list lights = bin_of(&prepared->light_bins, (size_t)second.y / STRIP_ROWS);
    double change = 0, stairs = 0, highest = 0, one_code = 0;
    int64_t found = -1;
    for (const uint32_t *index = lights.items; index < lights.items + lights.count; index++) {
        if (!box_holds_pixel(prepared->light_boxes[*index], second.x, second.y))
            continue;
        const light_factors a = sconce_light_in_frame_quickly(prepared, *index, ends[0]);
        const light_factors b = sconce_light_in_frame_quickly(prepared, *index, ends[1]);
        const prepared_light *light = &prepared->lights[*index];
        const bool subtracts =
            blend_of_light(light, prepared->coding.blend) == SCONCE_BLEND_SUBTRACT;
        const double color = subtracts ? -light->color[channel] : light->color[channel];
        const double jump = b.picture[channel] - a.picture[channel];
        change += color * (b.product[channel] - a.product[channel]);
        if (jump == 0 || fabs(jump) > HIGHEST_STAIR)
            continue;
        const light_factors *lit = jump > 0 ? &b : &a;
        const double stair = color * lit->product[channel] / lit->picture[channel] * jump;
        stairs += stair;
        if (fabs(stair) > highest) {
            highest = fabs(stair);
            found = *index;
            one_code = fabs(stair / jump / 255);
        }
    }
    return (light_change){change, stairs, found, one_code};
}

/* One channel of a row or a column, seen from one of its pixels. */
typedef struct line {
    place at, way;
    int32_t channel, before, after; /* the last two count its pixels on each side */
} line;

static place along(const line *on, int32_t pixels) {
    return (place){on->at.x + pixels * on->way.x, on->at.y + pixels * on->way.y};
}

/* From the line's pixel `first` to the next. */
static int32_t rise_after(const capture_search *search, const line *on, int32_t first) {
    int16_t rise;
    find_rises(search, along(on, first), on->way, on->channel, 1, &rise);
    return rise;
}

/* Whether the capture holds its value over LEVEL_RUN_PIXELS, from pixel `first` on. */
static bool is_level(const capture_search *search, const line *on, int32_t first) {
    if (first < -on->before || first + LEVEL_RUN_PIXELS - 1 > on->after)
        return false;
    for (int32_t i = first; i < first + LEVEL_RUN_PIXELS - 1; i++)
        if (rise_after(search, on, i))
            return false;
    return true;
}

/* The light that a step of this height lies in, from pixel `first` to the next. Both pixels count,
 * since an engine may put a shadow's edge one pixel over. */
static step_ground ground_of(const capture_search *search, const line *on, int32_t first,
                             int32_t height) {
    const place from = along(on, first), to = along(on, first + 1);
    const int32_t change =
        greater_int(sconce_image_at(&search->change, from.x, from.y)[on->channel],
                    sconce_image_at(&search->change, to.x, to.y)[on->channel]);
    if (change <= CHANGE_UNITS)
        return IN_SMOOTH_LIGHT;
    const bool is_terrace = change <= height && change < 255 &&
                            is_level(search, on, first + 1 - LEVEL_RUN_PIXELS) &&
                            is_level(search, on, first + 1);
    return is_terrace ? ON_TERRACE : IN_STEEP_LIGHT;
}

/* How many codes of output a little more light is worth at the line's pixel. */
static double worth_of(const capture_search *search, const line *on, double light) {
    const int32_t diffuse = sconce_image_at(&search->art, on->at.x, on->at.y)[on->channel];
    const int32_t shown = sconce_image_at(search->capture, on->at.x, on->at.y)[on->channel];
    return diffuse
               ? output_of(search, diffuse, light_behind(search, diffuse, shown) + light) - shown
               : 0;
}

/* The light whose image makes the edge from pixel `first` to the next, or -1. A smooth image in a
 * coarse buffer shows edges too, and must not be blamed for them. So either the edge is just as
 * high as one level of the image, or else the image makes over half of it and is level beside it.
 */
static int64_t light_with_stair(const capture_search *search, const line *on, int32_t first,
                                int32_t height) {
    const prepared_frame *prepared = &search->measured.prepared;
    const light_change jump = change_after(prepared, along(on, first), on->way, on->channel);
    if (fabs(jump.stairs) <= fabs(jump.all - jump.stairs))
        return -1;
    const double code = worth_of(search, on, jump.one_code);
    if (code > 1 + TIE_MARGIN && fabs(height - code) < greater(code / 4, 1))
        return jump.light;
    const double rise = worth_of(search, on, fabs(jump.stairs));
    if (rise <= 1 + TIE_MARGIN || 2 * rise <= height)
        return -1;
    const light_change beside = change_after(prepared, along(on, -1 - first), on->way, on->channel);
    return 2 * fabs(beside.stairs) < fabs(jump.stairs) ? jump.light : -1;
}

/* Whether search->cause made an edge of this height, from pixel `first` to the next. */
static bool is_edge(const capture_search *search, const line *on, int32_t first, int32_t height,
                    capture_counts *counts) {
    if (height <= search->noise)
        return false;
    const bool smooth = ground_of(search, on, first, height) != IN_STEEP_LIGHT;
    if (search->cause == SCONCE_BANDS_OUTPUT)
        return smooth && height == 1;
    if (height < VISIBLE_STEP || search->cause == SCONCE_BANDS_LIGHT_BUFFER)
        return smooth && height >= VISIBLE_STEP;
    const int64_t light = light_with_stair(search, on, first, height);
    if (light >= 0) {
        counts->stairs[height] += !smooth; /* the others are among the steps */
        search->lights[light].stairs++;
    }
    return light >= 0;
}

/* The links of the line's pixel, given the rises into it and out of it, which are 0 past the line's
 * ends. It counts the steps too, on the pass for the light buffer. */
static int32_t links_on(const capture_search *search, const line *on, int32_t in, int32_t out,
                        capture_counts *counts) {
    if (search->cause == SCONCE_BANDS_LIGHT_BUFFER && out)
        counts
            ->steps[ground_of(search, on, 0, abs(out))][abs(out) > search->noise ? abs(out) : 1]++;
    if (!on->after)
        return LINK_CHANGES;
    if (!out)
        return in && is_edge(search, on, -1, abs(in), counts) ? LINK_STARTS_BAND : 0;
    const bool ends_band = on->before && !in && is_edge(search, on, 0, abs(out), counts);
    return (out > 0 ? LINK_RISES : LINK_FALLS) | (ends_band ? LINK_ENDS_BAND : 0);
}

/* The rises around part of one channel of a row. Pixel i lies between across[i] and the next. */
typedef struct rises_around {
    int16_t across[PART_WIDTH + 1];
    int16_t down[2][PART_WIDTH]; /* out of row y, in place y % 2 */
} rises_around;

static void link_part(const capture_search *search, pixel_box part, int32_t y, int32_t channel,
                      const rises_around *rises, capture_counts *counts) {
    const int32_t width = search->art.width, height = search->art.height;
    const link_row found = sconce_link_row(&search->map, y);
    const uint8_t image_mark =
        search->is_trusted && search->cause == SCONCE_BANDS_LIGHT_IMAGE ? MARK_IMAGE_EDGE : 0;
    const int32_t at_ends = (LINK_STARTS_BAND | LINK_ENDS_BAND) * (1 + (1 << LINK_DOWN_SHIFT));
    const int16_t *along_row = rises->across, *above = rises->down[(y + 1) % 2],
                  *below = rises->down[y % 2];
    uint8_t *row = found.links[channel];
    int16_t any = (int16_t)(part.right == width || y == height - 1);
    for (int32_t i = 0; i < part.right - part.left; i++)
        any = (int16_t)(any | along_row[i] | along_row[i + 1] | above[i] | below[i]);
    memset(row + part.left, 0, (size_t)(part.right - part.left));
    for (int32_t x = part.left, i = 0; any && x < part.right; x++, i++) {
        int32_t links = 0;
        if (along_row[i] | along_row[i + 1] || x == width - 1)
            links = links_on(search, &(line){{x, y}, {1, 0}, channel, x, width - 1 - x},
                             along_row[i], along_row[i + 1], counts);
        if (above[i] | below[i] || y == height - 1)
            links |= links_on(search, &(line){{x, y}, {0, 1}, channel, y, height - 1 - y}, above[i],
                              below[i], counts)
                     << LINK_DOWN_SHIFT;
        row[x] = (uint8_t)links;
        if (links & at_ends && search->cause != SCONCE_BANDS_OUTPUT)
            found.marks[x] |= SCONCE_MARK_EDGE | image_mark;
    }
}

static void link_rows(const capture_search *search, pixel_box part, int32_t channel,
                      capture_counts *counts) {
    const int32_t count = part.right - part.left;
    const int32_t first = greater_int(part.left - 1, 0);
    const int32_t last = lesser_int(part.right, search->art.width - 1);
    rises_around rises = {0};
    for (int32_t y = greater_int(part.top - 1, 0); y < part.bottom; y++) {
        if (y + 1 < search->art.height)
            find_rises(search, (place){part.left, y}, (place){0, 1}, channel, count,
                       rises.down[y % 2]);
        else
            memset(rises.down[y % 2], 0, sizeof *rises.down);
        if (y < part.top)
            continue;
        find_rises(search, (place){first, y}, (place){1, 0}, channel, last - first,
                   rises.across + (part.left == 0));
        link_part(search, part, y, channel, &rises, counts);
    }
}

static void link_strip(void *context, size_t index, int32_t worker) {
    const capture_search *search = context;
    const pixel_box strip = strip_box(frame_box(search->measured.prepared.frame), index);
    for (pixel_box part = strip; part.left < strip.right; part.left += PART_WIDTH) {
        part.right = lesser_int(part.left + PART_WIDTH, strip.right);
        for (int32_t c = 0; c < 3; c++)
            link_rows(search, part, c, &search->counts[worker]);
    }
}

/* In smooth light, a band's edge is seldom undone at the very next pixel. Noise is: each of its
 * steps has a correlation of -1/2 or less with the next. The light's own change may add one code to
 * a step. */
int32_t sconce_measure_noise(const capture_search *search) {
    enum { ROWS = 64, LEAST_STEPS = 256 };
    int64_t heights[256] = {0}, pixels = 0, steps = 0, products = 0, squares = 0;
    for (int32_t y = 0; y < search->art.height; y += 1 + search->art.height / ROWS)
        for (int32_t x = 1; x + 1 < search->art.width; x++) {
            const line on = {{x, y}, {1, 0}, 1, x, search->art.width - 1 - x};
            if (ground_of(search, &on, 0, 0) != IN_SMOOTH_LIGHT ||
                !sconce_image_at(&search->art, x, y)[1])
                continue;
            const int32_t in = rise_after(search, &on, -1);
            const int32_t out = rise_after(search, &on, 0);
            pixels++;
            steps += out != 0;
            products += (int64_t)in * out;
            squares += (int64_t)out * out;
            heights[lesser_int(abs(in), abs(out))] += in * out < 0;
        }
    const bool is_noise = steps >= LEAST_STEPS && 5 * steps > pixels && 5 * products < -2 * squares;
    return is_noise ? sconce_percentile(heights, 256, 100) + 1 : 0;
}

bool sconce_link_capture(capture_search *search, sconce_band_cause cause, sconce_error *error) {
    search->cause = cause;
    const watched_loop loop = {"finding edges", strip_count(search->art.height), link_strip,
                               search};
    return sconce_run_watched(loop, &search->measured.options, error);
}
