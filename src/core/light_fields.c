#include "core/light_fields.h"

#include "core/error.h"

#include <string.h>

void sconce_set_light_numbers(sconce_light *light, const light_field *key, const float *numbers) {
    memcpy((char *)light + key->offset, numbers, number_count(key) * sizeof *numbers);
    /* A matrix of zeros has no area. In a frame it would stand for the default. */
    if (key->type == FIELD_MATRIX && !is_in_use(light, key))
        light->matrix.x_axis.x = FLT_MIN;
}

sconce_light sconce_light_default(void) {
    sconce_light light = {.has_opacity = true};
#pragma GCC unroll 32
    for (size_t i = 0; i < LIGHT_FIELD_COUNT; i++)
        sconce_set_light_numbers(&light, &LIGHT_FIELDS[i], LIGHT_FIELDS[i].initial);
    return light;
}

bool sconce_check_cone(sconce_cone cone, sconce_error *error) {
    return cone.inner <= cone.outer ||
           FAIL(error, SCONCE_ERROR_INPUT,
                "expected the inner angle first, and no wider than the outer, got [%g, %g]",
                cone.inner, cone.outer);
}
