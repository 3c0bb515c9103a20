#include "light/evaluate.h"

light_factors sconce_light_at(const prepared_light *light, point at) {
    if (light->radius == 0)
        return (light_factors){0};
    light_run run = {.x = {at.x}, .y = at.y, .count = 1};
    evaluate_light(light, &run);
    return (light_factors){
        run.distance[0],
        run.falloff[0],
        {product_at(&run, 0, 0), product_at(&run, 0, 1), product_at(&run, 0, 2)}};
}
