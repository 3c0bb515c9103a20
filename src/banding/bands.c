#include "banding/bands.h"

#include "core/memory.h"
#include "core/progress.h"

#include <sconce/banding.h>

enum { LINES_PER_TASK = 256 };

bool sconce_band_map_create(const sconce_frame *frame, band_map *map, sconce_error *error) {
    const size_t pixels = (size_t)box_area(frame_box(frame));
    *map = (band_map){.width = frame->width, .height = frame->height};
    uint8_t *links = map->first.links[0] = sconce_allocate(3 * pixels, 1, error);
    uint16_t *directions = map->first.directions[0] =
        sconce_allocate(3 * pixels, sizeof *directions, error);
    map->first.marks = sconce_allocate(pixels, 1, error);
    if (!links || !directions || !map->first.marks)
        return false;
    for (size_t c = 1; c < 3; c++) {
        map->first.links[c] = links + c * pixels;
        map->first.directions[c] = directions + c * pixels;
    }
    return true;
}

void sconce_band_map_free(band_map *map) {
    free(map->first.links[0]);
    free(map->first.directions[0]);
    free(map->first.marks);
    *map = (band_map){0};
}

link_row sconce_link_row(const band_map *map, int32_t y) {
    link_row row = map->first;
    row.marks += y * map->width;
    for (int32_t c = 0; c < 3; c++) {
        row.links[c] += y * map->width;
        row.directions[c] += y * map->width;
    }
    return row;
}

int32_t sconce_percentile(const int64_t *counts, int32_t size, int32_t percent) {
    int64_t total = 0;
    for (int32_t value = 0; value < size; value++)
        total += counts[value];
    int32_t value = 0;
    for (int64_t reached = counts[0]; 100 * reached < percent * total;)
        reached += counts[++value];
    return value;
}

/* One channel's rows, or its columns. Pixels are numbered row by row. */
typedef struct line_set {
    const uint8_t *links;
    const uint16_t *directions;
    uint8_t *marks;
    bool in_columns, whole_stairs_only;
    int32_t stride;  /* from a pixel to the next on its line */
    int64_t *widths; /* how many crossings found each width */
} line_set;

/* A pixel's links along these lines. Before the first line begins there is no pixel, which reads
 * as it does at a line's end. */
static inline int32_t links_at(const line_set *lines, int32_t pixel) {
    return pixel < 0 ? LINK_CHANGES : lines->links[pixel] >> lines->in_columns * LINK_DOWN_SHIFT;
}

/* A band's width, from the length of a run that crosses it at a slant. A band is crossed by both
 * rows and columns, so this gives 0 for whichever of them crosses it less squarely. */
static inline int32_t width_across(const line_set *lines, int32_t length, int32_t direction) {
    const double ahead = lines->in_columns ? DIRECTION_RANGE + 1 - direction : direction - 1;
    const double aside = DIRECTION_RANGE - ahead;
    const double width = length * ahead / sqrt(ahead * ahead + aside * aside);
    return (ahead >= aside) * (int32_t)(width + 0.5 + TIE_MARGIN);
}

static inline void mark_band(const line_set *lines, int32_t first, int32_t length) {
    const int32_t last = first + (length - 1) * lines->stride;
    const int32_t before = links_at(lines, first - lines->stride) & LINK_CHANGES;
    /* A run crosses its band, and does not just graze it, if it leads from a lower value to a
     * higher. */
    const bool crosses =
        (before != LINK_CHANGES) & (before == (links_at(lines, last) & LINK_CHANGES));
    if (lines->whole_stairs_only && !(crosses && links_at(lines, last) & LINK_ENDS_BAND))
        return;
    bool whole = true;
    for (int32_t pixel = first; pixel <= last; pixel += lines->stride) {
        const bool is_banded = lines->whole_stairs_only | (lines->directions[pixel] != 0);
        lines->marks[pixel] |= (uint8_t)(is_banded * SCONCE_MARK_BAND);
        whole &= is_banded;
    }
    const int32_t middle = first + (length - 1) / 2 * lines->stride;
    const int32_t width = width_across(lines, length, lines->directions[middle]);
    lines->widths[whole && crosses ? width : 0]++; /* a width of 0 is not counted in the end */
}

static inline void follow_from_start(const line_set *lines, int32_t first) {
    int32_t length = 2;
    while (!(links_at(lines, first + (length - 1) * lines->stride) & LINK_CHANGES))
        length++;
    mark_band(lines, first, length);
}

/* A band with a visible step at both ends is left to follow_from_start, so that it counts once. */
static inline void follow_from_end(const line_set *lines, int32_t last) {
    int32_t length = 2;
    while (!(links_at(lines, last - length * lines->stride) & LINK_CHANGES))
        length++;
    const int32_t first = last - (length - 1) * lines->stride;
    if (!(links_at(lines, first) & LINK_STARTS_BAND))
        mark_band(lines, first, length);
}

static bool starts_or_ends_any(const line_set *lines, int32_t first, int32_t end) {
    uint8_t links = 0;
    for (int32_t pixel = first; pixel < end; pixel++)
        links |= lines->links[pixel];
    return links >> lines->in_columns * LINK_DOWN_SHIFT & (LINK_STARTS_BAND | LINK_ENDS_BAND);
}

static void search_pixels(line_set lines, int32_t first, int32_t end) {
    if (!starts_or_ends_any(&lines, first, end))
        return;
    for (int32_t pixel = first; pixel < end; pixel++) {
        const int32_t links = links_at(&lines, pixel);
        if (links & LINK_STARTS_BAND)
            follow_from_start(&lines, pixel);
        if (links & LINK_ENDS_BAND && !lines.whole_stairs_only)
            follow_from_end(&lines, pixel);
    }
}

typedef struct band_search {
    const band_map *map;
    bool in_columns, whole_stairs_only;
    int32_t width_limit; /* no band is this wide */
    int64_t *widths;     /* width_limit counts for each thread */
} band_search;

static void search_lines(void *context, size_t task, int32_t worker) {
    const band_search *search = context;
    const band_map *map = search->map;
    const int32_t first = (int32_t)task * LINES_PER_TASK, end = first + LINES_PER_TASK;
    const pixel_box box = box_overlap((pixel_box){0, 0, map->width, map->height},
                                      search->in_columns ? (pixel_box){first, 0, end, map->height}
                                                         : (pixel_box){0, first, map->width, end});
    for (int32_t y = box.top; y < box.bottom; y++)
        for (int32_t c = 0; c < 3; c++)
            search_pixels((line_set){map->first.links[c], map->first.directions[c],
                                     map->first.marks, search->in_columns,
                                     search->whole_stairs_only, search->in_columns ? map->width : 1,
                                     search->widths + worker * search->width_limit},
                          y * map->width + box.left, y * map->width + box.right);
}

static bool search_all(band_search search, bool in_columns, const sconce_options *options,
                       sconce_error *error) {
    search.in_columns = in_columns;
    const int32_t lines = in_columns ? search.map->width : search.map->height;
    const watched_loop loop = {in_columns ? "finding bands in columns" : "finding bands in rows",
                               (size_t)(lines + LINES_PER_TASK - 1) / LINES_PER_TASK, search_lines,
                               &search};
    return sconce_run_watched(loop, options, error);
}

bool sconce_find_bands(const band_map *map, bool whole_stairs_only, const sconce_options *options,
                       band_figures *found, sconce_error *error) {
    const int32_t limit = greater_int(map->width, map->height) + 1, threads = options->threads;
    int64_t *widths = sconce_allocate((size_t)threads, (size_t)limit * sizeof *widths, error);
    const band_search search = {map, false, whole_stairs_only, limit, widths};
    if (!widths || !search_all(search, false, options, error) ||
        !search_all(search, true, options, error)) {
        free(widths);
        return false;
    }
    for (int32_t i = limit; i < threads * limit; i++)
        widths[i % limit] += widths[i];
    widths[0] = 0;
    const int32_t pixels = map->width * map->height;
    int32_t banded = 0;
    for (int32_t i = 0; i < pixels; i++)
        banded += (map->first.marks[i] & SCONCE_MARK_BAND) != 0;
    *found = (band_figures){100.0 * banded / pixels, sconce_percentile(widths, limit, 50),
                            sconce_percentile(widths, limit, 100)};
    free(widths);
    return true;
}
