#include "core/light_fields.h"

#include <string.h>

void sconce_set_light_numbers(sconce_light *light, const light_field *key, const float *numbers) {
    memcpy((char *)light + key->offset, numbers, number_count(key) * sizeof *numbers);
}

void sconce_set_light_text(sconce_light *light, const light_field *key, const char *text) {
    memcpy((char *)light + key->offset, &text, sizeof text);
}

sconce_light sconce_light_default(void) {
    sconce_light light = {0};
#pragma GCC unroll 32
    for (size_t i = 0; i < LIGHT_FIELD_COUNT; i++)
        sconce_set_light_numbers(&light, &LIGHT_FIELDS[i], LIGHT_FIELDS[i].initial);
    return light;
}
