#include "light/span.h"

point sconce_light_extent(const prepared_light *light) {
    if (!light->shape)
        return (point){light->radius, light->radius};
    const point a = moved_along((point){0, 0}, light->shape->sides.x, light->radius);
    const point b = moved_along((point){0, 0}, light->shape->sides.y, light->radius);
    return light->shape->is_square
               ? (point){fabs(a.x) + fabs(b.x), fabs(a.y) + fabs(b.y)}
               : (point){sqrt(a.x * a.x + b.x * b.x), sqrt(a.y * a.y + b.y * b.y)};
}

light_factors sconce_light_by_factors(const prepared_light *light, point at, light_surface surface,
                                      double each[][3]) {
    formula_stack stack;
    lit_span span;
    const light_surroundings around = {
        .gloss = {.is_specular = surface.is_specular, .shininess = surface.shininess}};
    open_span(&span, &around, &stack);
    span.count = 1;
    span.x[0] = at.x;
    span.y[0] = at.y;
    span.has_hidden = true;
    span.hidden[0] = surface.hidden;
    span.has_normals = surface.normal != NULL;
    span.normal[0] = surface.normal ? gather_words(surface.normal, 0) : 0;
    span.record = each;
    light_shares(light, &span);
    const double *picture = each[FACTOR_PICTURE];
    return (light_factors){.distance = is_placed_sun(light) ? 0 : distances_in(&span)[0],
                           .falloff = each[FACTOR_FALLOFF][0] * each[FACTOR_FORMULA][0],
                           .picture = {picture[0], picture[1], picture[2]},
                           .hidden = surface.hidden,
                           .product = {span.product[0][0], span.product[1][0], span.product[2][0]},
                           .weight = has_weight(light) ? span.weight[0] : 0};
}

light_factors sconce_light_on(const prepared_light *light, point at, light_surface surface) {
    double each[FACTOR_COUNT][3];
    return light->radius == 0 ? (light_factors){0}
                              : sconce_light_by_factors(light, at, surface, each);
}
