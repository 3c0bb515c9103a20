/* Mistakes in the lights' blends and number, and in their shadows' edges, for the table of plants.
 */
#ifndef SCONCE_TESTS_GPU_LIGHT_PLANTS_H
#define SCONCE_TESTS_GPU_LIGHT_PLANTS_H

#include "gpu/plants.h"

void screen_squared(port *wrong, int32_t variant, uint64_t choice);
void overwrite_lights(port *wrong, int32_t variant, uint64_t choice);

void add_stray_light(port *wrong, int32_t variant, uint64_t choice);
void switch_a_light_off(level *made);
void switch_light_on(port *wrong, int32_t variant, uint64_t choice);

void soften_a_little(level *made);
void soften_much(level *made);
void soften_shadows(port *wrong, int32_t variant, uint64_t choice);
void scale_softness(port *wrong, int32_t factor, uint64_t choice);

enum { BIASED, FEW_DEPTHS, FEW_ANGLES };
void leak_shadows(port *wrong, int32_t how, uint64_t choice);

#endif
