#include "verify/ranges/coverage.h"

#include "core/memory.h"
#include "light/factors/table.h"
#include "verify/ranges/profiles.h"

/* Cells grow until the lists hold no more than the budget, or four entries a box. */
enum { MOST_ENTRIES = 1 << 18, ENTRIES_PER_LOOKUP = 8 };

static pixel_box cells_of(pixel_box box, int32_t shift) {
    if (box_is_empty(box))
        return (pixel_box){0};
    return (pixel_box){box.left >> shift, box.top >> shift, ((box.right - 1) >> shift) + 1,
                       ((box.bottom - 1) >> shift) + 1};
}

static size_t entries_at(const pixel_box *boxes, size_t count, int32_t shift) {
    size_t entries = 0;
    for (size_t i = 0; i < count; i++)
        entries += (size_t)box_area(cells_of(boxes[i], shift));
    return entries;
}

/* Advances each covered cell's cursor, and writes the box's index there if `items` is given. */
static void visit_cells(const coverage *pass, size_t count, size_t *cursors, uint32_t *items) {
    for (size_t i = 0; i < count; i++) {
        const pixel_box cells = cells_of(pass->boxes[i], pass->shift);
        for (int32_t row = cells.top; row < cells.bottom; row++)
            for (int32_t column = cells.left; column < cells.right; column++) {
                const size_t at = cursors[row * pass->columns + column]++;
                if (items)
                    items[at] = (uint32_t)i;
            }
    }
}

static bool fill_cells(coverage *pass, size_t count, size_t pixels, sconce_error *error) {
    const size_t budget = (size_t)lesser(MOST_ENTRIES, ENTRIES_PER_LOOKUP * (double)pixels);
    int32_t shift = LEAST_CELL_SHIFT;
    while (box_area(cells_of(frame_box(pass->prepared->frame), shift)) > (int64_t)budget)
        shift++;
    size_t entries = entries_at(pass->boxes, count, shift);
    while (entries > budget && entries > 4 * count)
        entries = entries_at(pass->boxes, count, ++shift);
    const pixel_box all = cells_of(frame_box(pass->prepared->frame), shift);
    const size_t cells = (size_t)box_area(all);
    size_t *starts = sconce_allocate(cells + 2, sizeof *starts, error);
    uint32_t *items = sconce_allocate_raw(entries, sizeof *items, error);
    *pass = (coverage){pass->prepared, pass->magnitudes, pass->boxes, {starts, items},
                       shift,          all.right,        all.bottom};
    if (!starts || !items)
        return false;
    visit_cells(pass, count, starts + 2, NULL);
    for (size_t i = 0; i < cells; i++)
        starts[i + 2] += starts[i + 1];
    visit_cells(pass, count, starts + 1, items);
    return true;
}

static double magnitude_at(const prepared_frame *prepared, double world_size) {
    const view *eye = &prepared->eye;
    return (world_size + size_of(eye->position)) * eye->zoom + size_of(eye->offset) +
           greater_int(prepared->frame->width, prepared->frame->height);
}

/* The pixels within the corners' bounds, and past what any profile lets a vertex move. */
static pixel_box box_past(const prepared_frame *prepared, const point corners[4], double magnitude,
                          double margin) {
    return sconce_box_of_corners(corners, 1 + magnitude * 0x1p-20 + margin,
                                 frame_box(prepared->frame));
}

void sconce_corners_of_quad(const prepared_frame *prepared, size_t index, point corners[4]) {
    sconce_quad_corners(&prepared->frame->quads[index], corners);
    for (int32_t i = 0; i < 4; i++)
        corners[i] = to_screen(&prepared->eye, corners[i]);
}

void sconce_corners_of_light(const prepared_frame *prepared, size_t index, point corners[4]) {
    const prepared_light *light = &prepared->lights[index];
    /* A round light's quad turns with the camera. */
    const point level = turned(prepared->eye.to_screen, (point){1, 0});
    const own_axes sides = light->shape ? light->shape->sides : (own_axes){level, square_to(level)};
    /* The corners of a mirrored light still run the same way round. */
    const double down = copysign(light->radius, cross_product(sides.x, sides.y));
    for (int32_t i = 0; i < 4; i++)
        corners[i] =
            moved_along(moved_along(light->centre, sides.x, i & 1 ? light->radius : -light->radius),
                        sides.y, i & 2 ? down : -down);
}

bool sconce_lifts_to_zero(const prepared_frame *prepared, size_t light) {
    return may_go_below_zero(prepared) &&
           blend_of_light(&prepared->lights[light], prepared->coding.blend) == SCONCE_BLEND_MAX;
}

typedef pixel_box box_finder(const prepared_frame *prepared, size_t index, double *magnitude);

static pixel_box find_quad(const prepared_frame *prepared, size_t index, double *magnitude) {
    if (is_flat(&prepared->frame->quads[index]))
        return (pixel_box){0};
    point corners[4];
    double world_size = 0;
    sconce_corners_of_quad(prepared, index, corners);
    for (int32_t i = 0; i < 4; i++)
        world_size = greater(world_size, size_of(to_world(&prepared->eye, corners[i])));
    *magnitude = magnitude_at(prepared, world_size);
    return box_past(prepared, corners, *magnitude, 0);
}

/* A light's box holds its whole quad, since some mistakes light its corners, and as far again as
 * binary16 may carry its rim. */
static pixel_box find_light(const prepared_frame *prepared, size_t index, double *magnitude) {
    const sconce_light *given = &prepared->frame->lights[index];
    const prepared_light *light = &prepared->lights[index];
    if (light->radius == 0)
        return (pixel_box){0};
    point corners[4];
    sconce_corners_of_light(prepared, index, corners);
    const double longest = light->radius * longest_of(shape_of(light)->sides) / prepared->eye.zoom;
    const double place = is_placed_sun(light)
                             ? size_of(light->shape->source.position)
                             : size_of(widened(given->position)) + size_of(widened(given->offset));
    *magnitude = magnitude_at(prepared, place + longest);
    if (sconce_lifts_to_zero(prepared, index))
        return frame_box(prepared->frame);
    const double snap = greater(prepared->light_pixel.x, prepared->light_pixel.y) / 8;
    const double subtracted =
        has_codes(&prepared->coding)
            ? 0
            : LARGEST_POSITION_ERROR *
                  position_sizes(prepared, index, prepared->lights[index].centre);
    return box_past(prepared, corners, *magnitude,
                    longest * prepared->eye.zoom * 0x1p-7 + snap + subtracted);
}

static bool cover(coverage *made, const prepared_frame *prepared, size_t count, box_finder *find,
                  size_t pixels, sconce_error *error) {
    *made = (coverage){.prepared = prepared,
                       .magnitudes = sconce_allocate(count, sizeof *made->magnitudes, error)};
    made->boxes = made->magnitudes ? sconce_allocate(count, sizeof *made->boxes, error) : NULL;
    for (size_t i = 0; made->boxes && i < count; i++)
        made->boxes[i] = find(prepared, i, &made->magnitudes[i]);
    return made->boxes && fill_cells(made, count, pixels, error);
}

bool sconce_cover_quads(coverage *made, const prepared_frame *prepared, size_t pixels,
                        sconce_error *error) {
    return cover(made, prepared, prepared->quad_count, find_quad, pixels, error);
}

bool sconce_cover_lights(coverage *made, const prepared_frame *prepared, size_t pixels,
                         sconce_error *error) {
    return cover(made, prepared, prepared->frame->light_count, find_light, pixels, error);
}

void sconce_coverage_free(coverage *made) {
    free(made->magnitudes);
    free(made->boxes);
    sconce_bins_free(&made->cells);
    *made = (coverage){0};
}

void sconce_start_covering(const coverage *pass, world_box box, covering_walk *walk) {
    const int32_t right = cell_along(pass, box.high.x, pass->columns),
                  bottom = cell_along(pass, box.high.y, pass->rows);
    walk->count = 0;
    for (int32_t row = cell_along(pass, box.low.y, pass->rows); row <= bottom; row++)
        for (int32_t column = cell_along(pass, box.low.x, pass->columns); column <= right; column++)
            walk->left[walk->count++] = covering_cell(pass, column, row);
}

bool sconce_next_covering(covering_walk *walk, size_t *index) {
    index_list *const end = walk->left + walk->count;
    *index = SIZE_MAX;
    for (const index_list *list = walk->left; list < end; list++)
        if (list->count && list->items[0] < *index)
            *index = list->items[0];
    for (index_list *list = walk->left; list < end; list++)
        if (list->count && list->items[0] == *index) {
            list->items++;
            list->count--;
        }
    return *index != SIZE_MAX;
}

/* The frame's corners, and both ends of what is left of each side and diagonal. */
enum { MOST_VERTICES = 4 + 2 * 6 };

/* Narrows the part of a segment that lies from 0 to `size` along one axis. */
static void clip_along(double start, double change, double size, double *from, double *to) {
    if (change == 0) {
        *to = start < 0 || start > size ? -1 : *to;
        return;
    }
    const double at_zero = -start / change, at_size = (size - start) / change;
    *from = greater(*from, lesser(at_zero, at_size));
    *to = lesser(*to, greater(at_zero, at_size));
}

static bool crosses_edge(const point corners[4], pixel_box frame) {
    bool crosses = false;
    for (const point *p = corners; p < corners + 4; p++)
        crosses |= p->x < 0 || p->y < 0 || p->x > frame.right || p->y > frame.bottom;
    return crosses;
}

/* A quad that is not cut has none. */
static int32_t list_vertices(const point corners[4], pixel_box frame, point *vertices) {
    if (!crosses_edge(corners, frame))
        return 0;
    int32_t count = 0;
    for (int32_t i = 0; i < 4; i++) {
        vertices[count++] = (point){i & 1 ? frame.right : 0, i & 2 ? frame.bottom : 0};
        for (int32_t j = 0; j < i; j++) {
            const point start = corners[i],
                        change = {corners[j].x - start.x, corners[j].y - start.y};
            double ends[2] = {0, 1};
            clip_along(start.x, change.x, frame.right, &ends[0], &ends[1]);
            clip_along(start.y, change.y, frame.bottom, &ends[0], &ends[1]);
            for (int32_t k = 0; k < 2 && ends[0] <= ends[1]; k++)
                vertices[count++] =
                    (point){start.x + ends[k] * change.x, start.y + ends[k] * change.y};
        }
    }
    return count;
}

/* The ends of the line are given from the point. */
static bool passes_near(point a, point b, double tolerance) {
    return a.x * b.x + a.y * b.y < 0 &&
           fabs(a.x * b.y - a.y * b.x) < tolerance * (fabs(a.x - b.x) + fabs(a.y - b.y));
}

bool sconce_is_on_cut(const point corners[4], pixel_box frame, point at, double tolerance) {
    point vertices[MOST_VERTICES];
    const int32_t count = list_vertices(corners, frame, vertices);
    for (int32_t i = 0; i < count; i++)
        for (int32_t j = 0; j < i; j++)
            if (passes_near(difference(vertices[i], at), difference(vertices[j], at), tolerance))
                return true;
    return false;
}

static void flag_near_line(point a, point b, pixel_box row, double tolerance, bool *flags) {
    const double y = row.top + 0.5, margin = 2 * tolerance;
    if (y < lesser(a.y, b.y) - margin || y > greater(a.y, b.y) + margin)
        return;
    double from = 0, to = 1;
    clip_along(a.y - y + margin, b.y - a.y, 2 * margin, &from, &to);
    const double ends[] = {a.x + from * (b.x - a.x), a.x + to * (b.x - a.x)};
    const double last = lesser(greater(ends[0], ends[1]) + margin, row.right);
    for (int32_t x = (int32_t)greater(lesser(ends[0], ends[1]) - margin, row.left); x < last; x++) {
        const point at = {x + 0.5, y};
        flags[x - row.left] |= passes_near(difference(a, at), difference(b, at), tolerance);
    }
}

void sconce_flag_cuts(const coverage *lights, size_t index, pixel_box row, double tolerance,
                      bool *flags) {
    point corners[4], vertices[MOST_VERTICES];
    sconce_corners_of_light(lights->prepared, index, corners);
    const int32_t count = list_vertices(corners, frame_box(lights->prepared->frame), vertices);
    for (int32_t i = 0; i < count; i++)
        for (int32_t j = 0; j < i; j++)
            flag_near_line(vertices[i], vertices[j], row, tolerance, flags);
}
