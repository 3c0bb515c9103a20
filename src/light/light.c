#include "light/evaluate.h"

point sconce_light_extent(const prepared_light *light) {
    if (!light->shape)
        return (point){light->radius, light->radius};
    /* The axes are square to each other, so each one's inverse lies along it. */
    const point x = light->shape->x_axis, y = light->shape->y_axis;
    const double x_length = light->radius / (x.x * x.x + x.y * x.y);
    const double y_length = light->radius / (y.x * y.x + y.y * y.y);
    const point a = {x.x * x_length, x.y * x_length}, b = {y.x * y_length, y.y * y_length};
    return light->shape->picture.pixels
               ? (point){fabs(a.x) + fabs(b.x), fabs(a.y) + fabs(b.y)}
               : (point){sqrt(a.x * a.x + b.x * b.x), sqrt(a.y * a.y + b.y * b.y)};
}

light_factors sconce_light_on(const prepared_light *light, point at, light_surface surface) {
    if (light->radius == 0)
        return (light_factors){0};
    light_run run;
    formula_stack stack;
    run.count = 1;
    run.x[0] = at.x;
    run.y[0] = at.y;
    run.hidden[0] = surface.hidden;
    run.has_normals = surface.normal != NULL;
    run.normal[0] = surface.normal ? gather_words(surface.normal, 0) : 0;
    run.cone[0] = run.n_dot_l[0] = run.picture[0][0] = run.picture[1][0] = run.picture[2][0] = 1;
    evaluate_light(light, &run, &stack);
    return (light_factors){.distance = run.distance[0],
                           .falloff = run.falloff[0],
                           .cone = run.cone[0],
                           .n_dot_l = run.n_dot_l[0],
                           .picture = {run.picture[0][0], run.picture[1][0], run.picture[2][0]},
                           .hidden = surface.hidden,
                           .product = {run.product[0][0], run.product[1][0], run.product[2][0]}};
}
