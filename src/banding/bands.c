/* Bands: runs of one stored value, along a row or a column, that end in a step one can see. */
#include "banding/figures.h"
#include "banding/percentile.h"
#include "core/memory.h"
#include "platform/parallel.h"

enum { VISIBLE_STEP = 2, LINES_PER_TASK = 64 };

/* One channel of a row or a column. */
typedef struct line {
    bool upright;
    int32_t number, length, channel;
} line;

typedef struct band_search {
    const trial *own;
    uint8_t *marks;
    bool upright;        /* which lines are being searched */
    int32_t width_limit; /* no band is this wide */
    int64_t *widths;     /* for each thread, how many crossings found each width */
} band_search;

/* Positions past either end give that end. */
static place place_on(line along, int32_t position) {
    const int32_t inside = lesser_int(greater_int(position, 0), along.length - 1);
    return along.upright ? (place){along.number, inside} : (place){inside, along.number};
}

static uint8_t *mark_at(const band_search *search, place at) {
    return &search->marks[at.y * search->own->ideal->frame->width + at.x];
}

/* The ideal light's gradient. */
static point slope_at(const yardstick *ideal, place at, int32_t channel) {
    place near[4];
    find_neighbours(ideal->frame, at, near);
    return (point){(ideal_light(ideal, near[1], channel) - ideal_light(ideal, near[0], channel)) /
                       greater(near[1].x - near[0].x, 1),
                   (ideal_light(ideal, near[3], channel) - ideal_light(ideal, near[2], channel)) /
                       greater(near[3].y - near[2].y, 1)};
}

static bool is_level(point slope) {
    return slope.x == 0 && slope.y == 0;
}

/* Whether a run lies between a lower value and a higher one, and does not just graze its band. */
static bool crosses_band(const trial *own, line along, int32_t first, int32_t last) {
    const double value = stored_at(own, place_on(along, first), along.channel);
    const double before = stored_at(own, place_on(along, first - 1), along.channel);
    const double after = stored_at(own, place_on(along, last + 1), along.channel);
    return (before < value && value < after) || (before > value && value > after);
}

/* The run's length, foreshortened to the direction in which the light changes. It is 0 if a line
 * at right angles to this one would cross more squarely. */
static int32_t width_across(const yardstick *ideal, line along, int32_t first, int32_t last) {
    const point slope = slope_at(ideal, place_on(along, (first + last) / 2), along.channel);
    const double ahead = fabs(along.upright ? slope.y : slope.x);
    const double aside = fabs(along.upright ? slope.x : slope.y);
    if (ahead == 0 || ahead < aside)
        return 0;
    const double drift = aside / ahead;
    return (int32_t)round_up_ties((last - first + 1) / sqrt(1 + drift * drift));
}

/* Marks the pixel at one end of a run if the step past it can be seen. */
static bool mark_edge(const band_search *search, line along, int32_t end, int32_t beyond) {
    const place at = place_on(along, end);
    if (step_towards(search->own, at, place_on(along, beyond), along.channel) < VISIBLE_STEP)
        return false;
    *mark_at(search, at) |= SCONCE_MARK_EDGE;
    return true;
}

static void examine_run(const band_search *search, line along, int32_t first, int32_t last,
                        int64_t *widths) {
    const bool starts_at_edge = mark_edge(search, along, first, first - 1);
    const bool ends_at_edge = mark_edge(search, along, last, last + 1);
    if (first == last || (!starts_at_edge && !ends_at_edge))
        return;
    const yardstick *ideal = search->own->ideal;
    bool whole = true;
    for (int32_t i = first; i <= last; i++) {
        const place at = place_on(along, i);
        /* Light that is even, or clipped, would be one value at any precision. */
        if (is_level(slope_at(ideal, at, along.channel)) || is_clipped(search->own, at))
            whole = false;
        else
            *mark_at(search, at) |= SCONCE_MARK_BAND;
    }
    if (whole && crosses_band(search->own, along, first, last)) {
        const int32_t width = width_across(ideal, along, first, last);
        widths[width] += width > 0;
    }
}

static void search_line(const band_search *search, line along, int64_t *widths) {
    for (int32_t first = 0, last = 0; first < along.length; first = ++last) {
        const double value = stored_at(search->own, place_on(along, first), along.channel);
        while (last + 1 < along.length &&
               stored_at(search->own, place_on(along, last + 1), along.channel) == value)
            last++;
        examine_run(search, along, first, last, widths);
    }
}

static int32_t line_count(const band_search *search) {
    const sconce_frame *frame = search->own->ideal->frame;
    return search->upright ? frame->width : frame->height;
}

static void search_lines(void *context, size_t task, int32_t worker) {
    const band_search *search = context;
    const sconce_frame *frame = search->own->ideal->frame;
    const int32_t length = search->upright ? frame->height : frame->width;
    const int32_t first = (int32_t)task * LINES_PER_TASK;
    for (int32_t i = first; i < lesser_int(first + LINES_PER_TASK, line_count(search)); i++)
        for (int32_t c = 0; c < 3; c++)
            search_line(search, (line){search->upright, i, length, c},
                        search->widths + worker * search->width_limit);
}

static void search_all(band_search search, bool upright, int32_t threads) {
    search.upright = upright;
    const int32_t tasks = (line_count(&search) + LINES_PER_TASK - 1) / LINES_PER_TASK;
    sconce_parallel_for((size_t)tasks, threads, search_lines, &search);
}

/* Returns how many pixels are in bands. */
static int32_t finish_marks(const band_search *search) {
    const sconce_frame *frame = search->own->ideal->frame;
    int32_t banded = 0;
    for (int32_t y = 0; y < frame->height; y++)
        for (place at = {0, y}; at.x < frame->width; at.x++) {
            if (is_clipped(search->own, at))
                *mark_at(search, at) |= SCONCE_MARK_CLIPPED;
            banded += (*mark_at(search, at) & SCONCE_MARK_BAND) != 0;
        }
    return banded;
}

bool sconce_find_bands(const trial *own, findings *found, sconce_error *error) {
    const sconce_frame *frame = own->ideal->frame;
    const int32_t pixels = frame->width * frame->height;
    const int32_t limit = greater_int(frame->width, frame->height);
    const int32_t threads = sconce_thread_count(own->ideal->options.threads, (size_t)limit);
    found->figures.marks = found->marks = sconce_allocate((size_t)pixels, 1, error);
    if (!found->marks)
        return false;
    int64_t *widths = sconce_allocate((size_t)threads, (size_t)limit * sizeof *widths, error);
    if (!widths)
        return false;
    const band_search search = {
        .own = own, .marks = found->marks, .width_limit = limit, .widths = widths};
    search_all(search, false, threads);
    search_all(search, true, threads);
    for (int32_t i = limit; i < threads * limit; i++)
        widths[i % limit] += widths[i];
    found->figures.banded_percent = 100.0 * finish_marks(&search) / pixels;
    found->figures.median_band_width = percentile(widths, limit, 50);
    found->figures.widest_band = percentile(widths, limit, 100);
    free(widths);
    return true;
}
