/* Where a light lies in the world, from its fields. */
#ifndef SCONCE_CORE_LIGHT_PLACE_H
#define SCONCE_CORE_LIGHT_PLACE_H

#include "core/coding.h"
#include "core/geometry.h"
#include "core/light_fields.h"

/* Where a step along a light's own x leads, and one along its own y. */
typedef struct own_axes {
    point x, y;
} own_axes;

static inline point stretch_of(const sconce_light *light) {
    return light->stretch.x == 0 ? (point){1, 1} : widened(light->stretch);
}

/* Whether it has one that is not the default, which all zeros stand for too. */
static inline bool has_matrix(const sconce_light *light) {
    const sconce_vec2 x = light->matrix.x_axis, y = light->matrix.y_axis;
    return x.y != 0 || y.x != 0 || x.x != y.y || (x.x != 1 && x.x != 0);
}

static inline own_axes matrix_of(const sconce_light *light) {
    return has_matrix(light)
               ? (own_axes){widened(light->matrix.x_axis), widened(light->matrix.y_axis)}
               : (own_axes){{1, 0}, {0, 1}};
}

/* Whether its matrix leaves it no area to speak of. Any other matrix can safely be inverted. */
static inline bool is_flattened(const sconce_light *light) {
    if (!has_matrix(light))
        return false;
    const own_axes matrix = matrix_of(light);
    const double squares = dot(matrix.x, matrix.x) + dot(matrix.y, matrix.y);
    return fabs(cross_product(matrix.x, matrix.y)) <= TIE_MARGIN * greater(squares, TIE_MARGIN);
}

static inline bool is_off(const sconce_light *light) {
    return !is_sun(light) && (light->radius == 0 || is_flattened(light));
}

static inline void switch_off_given(sconce_light *light) {
    light->radius = 0;
    light->direction = (sconce_vec2){0, 0};
}

/* For a radius of 1: its matrix, then its stretch, then its rotation. */
static inline own_axes axes_in_world(const sconce_light *light) {
    const own_axes matrix = matrix_of(light);
    const point stretch = stretch_of(light);
    const turn by = sconce_turn(light->rotation);
    return (own_axes){turned(by, (point){matrix.x.x * stretch.x, matrix.x.y * stretch.y}),
                      turned(by, (point){matrix.y.x * stretch.x, matrix.y.y * stretch.y})};
}

static inline double longest_of(own_axes axes) {
    return sqrt(greater(dot(axes.x, axes.x), dot(axes.y, axes.y)));
}

/* The centre of its own space. */
static inline point centre_in_world(const sconce_light *light) {
    const point position = widened(light->position), offset = widened(light->offset);
    return size_of(offset) == 0
               ? position
               : moved_along(position, turned(sconce_turn(light->rotation), offset), 1);
}

/* The way in which a sun's light travels, of length 1. */
static inline point direction_in_world(const sconce_light *sun) {
    const point given = widened(sun->direction);
    const double length = sqrt(dot(given, given));
    return turned(sconce_turn(sun->rotation), (point){given.x / length, given.y / length});
}

#endif
