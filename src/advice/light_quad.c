#include "advice/light_quad.h"

static void find_corners(const prepared_frame *prepared, const prepared_light *light,
                         point corners[4]) {
    const own_axes sides = shape_of(light)->sides;
    for (int32_t i = 0; i < 4; i++) {
        const point way = {i == 1 || i == 2 ? 1 : -1, i >= 2 ? 1 : -1};
        const point along_x = moved_along(light->centre, sides.x, way.x * light->radius);
        corners[i] = is_placed_sun(light) ? (point){greater(way.x, 0) * prepared->frame->width,
                                                    greater(way.y, 0) * prepared->frame->height}
                                          : moved_along(along_x, sides.y, way.y * light->radius);
    }
}

/* The pixels of row y that have their centres in the quad. */
static pixel_box row_in(const point corners[4], int32_t y, pixel_box frame) {
    const double middle = y + 0.5;
    double left = HUGE_VAL, right = -HUGE_VAL;
    for (int32_t i = 0; i < 4; i++) {
        const point a = corners[i], b = corners[(i + 1) % 4];
        if ((a.y <= middle) == (b.y <= middle))
            continue;
        const double x = a.x + (middle - a.y) / (b.y - a.y) * (b.x - a.x);
        left = lesser(left, x);
        right = greater(right, x);
    }
    return left < right ? box_between((point){left, y}, (point){right, y + 1}, frame)
                        : (pixel_box){0};
}

/* An engine draws a lamp's shadows from all the occluders round it, in view or not. */
static int64_t count_edges(const prepared_frame *prepared, const light_shape *shape,
                           const point corners[4]) {
    if (is_parallel(shape->source))
        return (int64_t)sconce_count_edges(
            &prepared->edges,
            sconce_blockers_of(prepared, shape->source, prepared->light_buffer).edges.within);
    world_box reach = box_of_points(shape->source.position, shape->source.position);
    for (int32_t i = 0; i < 4; i++) {
        const point corner = to_world(&prepared->eye, corners[i]);
        reach = box_hull(reach, box_of_points(corner, corner));
    }
    return (int64_t)sconce_count_edges(&prepared->edges, reach);
}

void sconce_measure_quad(const prepared_frame *prepared, sconce_light_cost *cost,
                         int32_t *changes) {
    const prepared_light *light = &prepared->lights[cost->light];
    const pixel_box frame = frame_box(prepared->frame);
    point corners[4];
    find_corners(prepared, light, corners);
    world_box hull = box_of_points(corners[0], corners[0]);
    for (int32_t i = 0; i < 4; i++) {
        cost->corners[i] = (sconce_vec2){(float)corners[i].x, (float)corners[i].y};
        hull = box_hull(hull, box_of_points(corners[i], corners[i]));
    }
    const pixel_box rows = box_between(hull.low, hull.high, frame);
    for (int32_t y = rows.top; y < rows.bottom; y++) {
        const pixel_box row = row_in(corners, y, frame);
        if (box_is_empty(row))
            continue;
        cost->covered += box_area(row);
        changes[y * frame.right + row.left]++;
        changes[y * frame.right + row.right]--;
    }
    for (size_t i = cost->light; i < cost->light + cost->parts; i++) {
        const light_shape *shape = shape_of(&prepared->lights[i]);
        cost->casts_shadows |= prepared->frame->lights[i].shadow > 0;
        if (shape->shadow > 0)
            cost->edges = count_edges(prepared, shape, corners);
    }
}

/* A black texel of a light that mixes still darkens. */
static bool has_effect(const uint8_t texel[4], bool premultiplied, bool mixes) {
    const int32_t brightest = greater_int(texel[0], greater_int(texel[1], texel[2]));
    return (mixes && texel[3] > 0) || 2 * brightest * (premultiplied ? 255 : texel[3]) >= 255;
}

sconce_rect sconce_used_part(const light_shape *shape, bool mixes) {
    const sconce_image *picture = &shape->picture;
    pixel_box used = {picture->width, picture->height, 0, 0};
    for (int32_t y = 0; y < picture->height; y++)
        for (int32_t x = 0; x < picture->width; x++)
            if (has_effect(sconce_image_at(picture, x, y), shape->premultiplied, mixes))
                used = (pixel_box){lesser_int(used.left, x), lesser_int(used.top, y),
                                   greater_int(used.right, x + 1), y + 1};
    return box_is_empty(used)
               ? (sconce_rect){0}
               : (sconce_rect){used.left, used.top, used.right - used.left, used.bottom - used.top};
}
