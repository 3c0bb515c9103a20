/* The memory that one thread needs to work lights out. */
#ifndef SCONCE_LIGHT_SCRATCH_H
#define SCONCE_LIGHT_SCRATCH_H

#include "core/geometry.h"
#include "light/formula.h"

/* Both parts are aligned for any vector. A frame of round lights needs neither. */
typedef struct light_scratch {
    void *formula_stack;        /* FORMULA_STACK_SIZE bytes */
    void *shadow_map;           /* shadow_map_size bytes */
    int64_t plain_shadow_tests; /* pixels that a shadow map left to the plain test, for tests */
} light_scratch;

enum { FORMULA_STACK_SIZE = FORMULA_SLOTS * 1088 };

/* shadow_drawing.h keeps so many edges' shadows waiting, and so many bytes for each x. */
enum { MOST_SHADOW_DOUBTS = 512, SHADOW_DOUBT_SIZE = 280, SHADOW_SIZE_AT_X = 328 };

/* For a light buffer of this width. */
static inline size_t shadow_map_size(int32_t width) {
    return (size_t)MOST_SHADOW_DOUBTS * SHADOW_DOUBT_SIZE +
           SHADOW_SIZE_AT_X * (size_t)(width / 16 * 16 + 32);
}

static inline size_t light_scratch_size(int32_t width) {
    return FORMULA_STACK_SIZE + shadow_map_size(width);
}

/* `memory` has light_scratch_size bytes, and is aligned for any vector. */
static inline light_scratch light_scratch_in(void *memory) {
    return (light_scratch){memory, (char *)memory + FORMULA_STACK_SIZE, 0};
}

#endif
