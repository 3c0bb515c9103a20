#include "prepare/shapes.h"

#include "core/error.h"
#include "core/frame_check.h"
#include "core/light_fields.h"
#include "core/memory.h"
#include "light/factors/table.h"

#include <string.h>

static size_t hash_of(const char *text) {
    uint32_t hash = 0x811c9dc5; /* FNV-1a */
    for (; *text; text++)
        hash = (hash ^ (uint8_t)*text) * 0x01000193;
    return hash;
}

static const formula *compiled(shape_store *store, const char *text, sconce_error *error) {
    const size_t places = 2 * store->light_count;
    if (!store->formulas)
        store->formulas = sconce_allocate(places, sizeof *store->formulas, error);
    if (!store->formulas)
        return NULL;
    size_t at = hash_of(text) % places;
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

static bool place_axes(const sconce_light *light, const view *eye, light_shape *shape,
                       sconce_error *error) {
    const point stretch = light->stretch.x == 0 ? (point){1, 1} : widened(light->stretch);
    const double longest = light->radius * greater(stretch.x, stretch.y);
    const point along = turned(eye->to_screen, turned(sconce_turn(light->rotation), (point){1, 0}));
    shape->x_axis = (point){along.x / stretch.x, along.y / stretch.x};
    shape->y_axis = (point){-along.y / stretch.y, along.x / stretch.y};
    return check_distance(longest, "radius times stretch", error) &&
           check_distance(longest * eye->zoom, "radius times stretch on screen", error);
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
    light_shape shape = {.features = features_of_given(light, has_edges) | of_frame,
                         .blend = light->blend,
                         .opacity = opacity_of(light),
                         .shadow_opacity = light->shadow_opacity,
                         .is_square = light->image != NULL,
                         .picture = picture_of(light),
                         .filter = light->filter,
                         .height = light->height * eye->zoom,
                         .shadow = has_edges ? light->shadow : 0,
                         .source = {widened(light->position), light->source_radius}};
    if (!place_axes(light, eye, &shape, error) ||
        !check_distance(shape.height, "height on screen", error) ||
        !check_distance(light->source_radius * eye->zoom, "source_radius on screen", error))
        return false;
    if (light->falloff)
        shape.falloff = compiled(store, light->falloff, error);
    if (light->falloff && !shape.falloff)
        return FAIL_WITHIN(error, "falloff: ");
    if (!make_room(store, error))
        return false;
    if (shape.x_axis.y != 0)
        shape.features |= HAS_TURN;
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
