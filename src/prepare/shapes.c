#include "prepare/shapes.h"

#include "core/error.h"
#include "core/frame_check.h"
#include "core/light_fields.h"
#include "core/memory.h"
#include "light/factors/table.h"
#include "platform/hash.h"

#include <string.h>

static const formula *compiled(shape_store *store, const char *text, sconce_error *error) {
    const size_t places = 2 * store->light_count;
    if (!store->formulas)
        store->formulas = sconce_allocate(places, sizeof *store->formulas, error);
    if (!store->formulas)
        return NULL;
    size_t at = (size_t)(hash_with_text(HASH_START, text) % places);
    while (store->formulas[at].parsed && strcmp(store->formulas[at].text, text) != 0)
        at = (at + 1) % places;
    if (!store->formulas[at].parsed)
        store->formulas[at] = (compiled_formula){text, sconce_formula_parse(text, error)};
    return store->formulas[at].parsed;
}

static sconce_image picture_of(const sconce_light *light) {
    const sconce_rect source = light->source;
    if (!light->image)
        return (sconce_image){0};
    if (!source.width && !source.height)
        return *light->image;
    return (sconce_image){sconce_image_at(light->image, source.x, source.y), source.width,
                          source.height, light->image->stride};
}

static picture_border border_of(const sconce_light *light) {
    const sconce_rect source = light->source;
    if (!light->image || light->edge == SCONCE_EDGE_CLAMP)
        return (picture_border){0};
    if (light->edge == SCONCE_EDGE_CLEAR)
        return (picture_border){1, 1, 1, 1};
    return (picture_border){source.x > 0, source.y > 0,
                            source.width && source.x + source.width < light->image->width,
                            source.height && source.y + source.height < light->image->height};
}

/* The shape's axes undo the rotation and the stretch. This has them undo the matrix too. */
static void undo_matrix(own_axes matrix, light_shape *shape) {
    const point x = shape->x_axis, y = shape->y_axis;
    const double area = cross_product(matrix.x, matrix.y);
    shape->x_axis = (point){(matrix.y.y * x.x - matrix.y.x * y.x) / area,
                            (matrix.y.y * x.y - matrix.y.x * y.y) / area};
    shape->y_axis = (point){(matrix.x.x * y.x - matrix.x.y * x.x) / area,
                            (matrix.x.x * y.y - matrix.x.y * x.y) / area};
    if (dot(shape->sides.x, shape->sides.y) != 0)
        shape->features |= HAS_SHEAR;
}

static bool place_lamp(const sconce_light *light, const view *eye, light_shape *shape,
                       sconce_error *error) {
    const point stretch = stretch_of(light);
    const point along = turned(eye->to_screen, turned(sconce_turn(light->rotation), (point){1, 0}));
    const own_axes axes = axes_in_world(light);
    shape->x_axis = (point){along.x / stretch.x, along.y / stretch.x};
    shape->y_axis = (point){-along.y / stretch.y, along.x / stretch.y};
    shape->sides = (own_axes){turned(eye->to_screen, axes.x), turned(eye->to_screen, axes.y)};
    if (has_matrix(light) && !is_flattened(light))
        undo_matrix(matrix_of(light), shape);
    if (shape->x_axis.y != 0 || shape->y_axis.x != 0)
        shape->features |= HAS_TURN;
    shape->source.position = widened(light->position);
    shape->to_source =
        difference(to_screen(eye, shape->source.position), to_screen(eye, centre_in_world(light)));
    shape->height = light->height * eye->zoom;
    const bool by_matrix = has_matrix(light);
    const double longest =
        light->radius * (by_matrix ? longest_of(axes) : greater(stretch.x, stretch.y));
    return check_distance(longest, by_matrix ? "radius times matrix" : "radius times stretch",
                          error) &&
           check_distance(longest * eye->zoom,
                          by_matrix ? "radius times matrix on screen"
                                    : "radius times stretch on screen",
                          error) &&
           check_distance(shape->height, "height on screen", error);
}

static void place_sun(const sconce_light *sun, const view *eye, point centre, light_shape *shape) {
    shape->x_axis = shape->sides.x = (point){1, 0};
    shape->y_axis = shape->sides.y = (point){0, 1};
    shape->is_square = true;
    shape->source.position = to_world(eye, centre);
    shape->source.direction = direction_in_world(sun);
    shape->source.length = sun->shadow_length;
    const point way = turned(eye->to_screen, shape->source.direction);
    shape->to_source = (point){-way.x, -way.y};
    shape->height = sun->height;
}

static void part_colors(const sconce_light *light, light_shape *shape) {
    for (int32_t c = 0; c < 3; c++) {
        const double peak = peak_color(light, c);
        shape->lit_part[c] = peak > 0 ? lit_color(light, c) / peak : 1;
        shape->shade_part[c] = peak > 0 ? shade_color(light, c) / peak : 0;
    }
}

static bool make_room(shape_store *store, sconce_error *error) {
    if (!store->shapes)
        store->shapes = sconce_allocate_raw(store->light_count, sizeof *store->shapes, error);
    if (!store->numbers)
        store->numbers =
            sconce_allocate_raw(store->light_count, FACTOR_COUNT * sizeof *store->numbers, error);
    return store->shapes && store->numbers;
}

bool sconce_add_shape(shape_store *store, const sconce_light *light, const view *eye,
                      bool has_edges, feature_set of_frame, prepared_light *placed,
                      sconce_error *error) {
    const turn half_blur = sconce_turn(light->shadow_blur / 2.0);
    light_shape shape = {
        .features = features_of_given(light, has_edges) | of_frame,
        .blend = light->blend,
        .opacity = opacity_of(light),
        .shadow_opacity = light->shadow_opacity,
        .is_square = light->image != NULL,
        .picture = picture_of(light),
        .filter = light->filter,
        .edge = light->edge,
        .border = border_of(light),
        .premultiplied = light->premultiplied,
        .shadow = has_edges ? light->shadow : 0,
        .source = {.radius = light->source_radius, .spread = half_blur.sine / half_blur.cosine}};
    part_colors(light, &shape);
    if (is_sun(light))
        place_sun(light, eye, placed->centre, &shape);
    else if (!place_lamp(light, eye, &shape, error))
        return false;
    if (!check_distance(light->source_radius * eye->zoom, "source_radius on screen", error))
        return false;
    if (light->falloff)
        shape.falloff = compiled(store, light->falloff, error);
    if (light->falloff && !shape.falloff)
        return FAIL_WITHIN(error, "falloff: ");
    if (!make_room(store, error))
        return false;
    factor_numbers *numbers = store->numbers + store->shape_count * FACTOR_COUNT;
    shape.numbers = numbers;
    store->shapes[store->shape_count] = shape;
    placed->shape = &store->shapes[store->shape_count++];
    for (factor_id id = 0; id < FACTOR_COUNT; id++)
        numbers[id] = find_numbers(id, light, placed);
    return true;
}

void sconce_shape_store_free(shape_store *store) {
    for (size_t i = 0; store->formulas && i < 2 * store->light_count; i++)
        free(store->formulas[i].parsed);
    free(store->formulas);
    free(store->shapes);
    free(store->numbers);
    *store = (shape_store){0};
}
