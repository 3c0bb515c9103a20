#include "banding/bands.h"

#include "core/memory.h"
#include "platform/parallel.h"

#include <sconce/banding.h>

enum { LINES_PER_TASK = 256 };

bool sconce_band_map_create(const sconce_frame *frame, band_map *map, sconce_error *error) {
    const size_t pixels = (size_t)box_area(frame_box(frame));
    *map = (band_map){.width = frame->width, .height = frame->height};
    uint8_t *links = map->first.links[0] = sconce_allocate(3 * pixels + sizeof(uint64_t), 1, error);
    uint16_t *slants = map->first.slants[0] = sconce_allocate(3 * pixels, sizeof *slants, error);
    map->first.marks = sconce_allocate(pixels, 1, error);
    if (!links || !slants || !map->first.marks)
        return false;
    for (size_t c = 1; c < 3; c++) {
        map->first.links[c] = links + c * pixels;
        map->first.slants[c] = slants + c * pixels;
    }
    return true;
}

void sconce_band_map_free(band_map *map) {
    free(map->first.links[0]);
    free(map->first.slants[0]);
    free(map->first.marks);
    *map = (band_map){0};
}

link_row sconce_link_row(const band_map *map, int32_t y) {
    link_row row = map->first;
    row.marks += y * map->width;
    for (int32_t c = 0; c < 3; c++) {
        row.links[c] += y * map->width;
        row.slants[c] += y * map->width;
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
    const uint16_t *slants;
    uint8_t *marks;
    bool upright, stairs_only;
    int32_t stride;  /* from a pixel to the next on its line */
    int64_t *widths; /* how many crossings found each width */
} line_set;

/* Before the first pixel there is none, as after the last. */
static inline int32_t links_at(const line_set *lines, int32_t pixel) {
    return pixel < 0 ? LINK_CHANGES : lines->links[pixel] >> lines->upright * LINK_DOWN_SHIFT;
}

/* A run's length, foreshortened to the direction in which the light changes. It is 0 if a line at
 * right angles to this one would cross more squarely. */
static inline int32_t width_across(const line_set *lines, int32_t length, int32_t slant) {
    const double ahead = lines->upright ? SLANT_RANGE + 1 - slant : slant - 1;
    const double aside = SLANT_RANGE - ahead;
    const double width = length * ahead / sqrt(ahead * ahead + aside * aside);
    return (ahead >= aside) * (int32_t)(width + 0.5 + TIE_MARGIN);
}

static inline void mark_band(const line_set *lines, int32_t first, int32_t length) {
    const int32_t last = first + (length - 1) * lines->stride;
    const int32_t before = links_at(lines, first - lines->stride) & LINK_CHANGES;
    /* It lies between a lower value and a higher, and does not just graze its band. */
    const bool crosses =
        (before != LINK_CHANGES) & (before == (links_at(lines, last) & LINK_CHANGES));
    if (lines->stairs_only && !(crosses && links_at(lines, last) & LINK_ENDS_BAND))
        return;
    bool whole = true;
    for (int32_t pixel = first; pixel <= last; pixel += lines->stride) {
        const bool counts = lines->stairs_only | (lines->slants[pixel] != 0);
        lines->marks[pixel] |= (uint8_t)(counts * SCONCE_MARK_BAND);
        whole &= counts;
    }
    const int32_t middle = first + (length - 1) / 2 * lines->stride;
    const int32_t width = width_across(lines, length, lines->slants[middle]);
    lines->widths[(whole & crosses) * width]++;
}

/* A band with a visible step at both ends is taken from its start. */
static inline void follow_band(const line_set *lines, int32_t pixel) {
    int32_t length = 2;
    if (links_at(lines, pixel) & LINK_STARTS_BAND) {
        while (!(links_at(lines, pixel + (length - 1) * lines->stride) & LINK_CHANGES))
            length++;
        mark_band(lines, pixel, length);
    } else if (!lines->stairs_only) {
        while (!(links_at(lines, pixel - length * lines->stride) & LINK_CHANGES))
            length++;
        const int32_t first = pixel - (length - 1) * lines->stride;
        if (!(links_at(lines, first) & LINK_STARTS_BAND))
            mark_band(lines, first, length);
    }
}

/* Most pixels are no band's end, so it looks at eight at a time. */
static void search_pixels(const line_set *given, int32_t first, int32_t end) {
    const line_set lines = *given;
    const uint64_t ends = UINT64_C(0x0101010101010101) * (LINK_STARTS_BAND | LINK_ENDS_BAND)
                          << lines.upright * LINK_DOWN_SHIFT;
    for (; first < end; first += 8) {
        uint64_t found;
        memcpy(&found, lines.links + first, sizeof found);
        for (found &= ends; found; found &= found - 1) {
            const int32_t pixel = first + __builtin_ctzll(found) / 8;
            if (pixel < end)
                follow_band(&lines, pixel);
        }
    }
}

typedef struct band_search {
    const band_map *map;
    bool upright, stairs_only;
    int32_t width_limit; /* no band is this wide */
    int64_t *widths;     /* so many for each thread */
} band_search;

static void search_lines(void *context, size_t task, int32_t worker) {
    const band_search *search = context;
    const band_map *map = search->map;
    const int32_t first = (int32_t)task * LINES_PER_TASK, end = first + LINES_PER_TASK;
    const pixel_box box = box_overlap((pixel_box){0, 0, map->width, map->height},
                                      search->upright ? (pixel_box){first, 0, end, map->height}
                                                      : (pixel_box){0, first, map->width, end});
    for (int32_t y = box.top; y < box.bottom; y++)
        for (int32_t c = 0; c < 3; c++)
            search_pixels(&(line_set){map->first.links[c], map->first.slants[c], map->first.marks,
                                      search->upright, search->stairs_only,
                                      search->upright ? map->width : 1,
                                      search->widths + worker * search->width_limit},
                          y * map->width + box.left, y * map->width + box.right);
}

static void search_all(band_search search, bool upright, int32_t threads) {
    search.upright = upright;
    const int32_t lines = upright ? search.map->width : search.map->height;
    sconce_parallel_for((size_t)(lines + LINES_PER_TASK - 1) / LINES_PER_TASK, threads,
                        search_lines, &search);
}

bool sconce_find_bands(const band_map *map, bool stairs_only, int32_t threads, band_figures *found,
                       sconce_error *error) {
    const int32_t limit = greater_int(map->width, map->height) + 1;
    int64_t *widths = sconce_allocate((size_t)threads, (size_t)limit * sizeof *widths, error);
    if (!widths)
        return false;
    const band_search search = {map, false, stairs_only, limit, widths};
    search_all(search, false, threads);
    search_all(search, true, threads);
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
