/* A seeded level, drawn on the current driver as it should be and with one or two mistakes. */
#ifndef SCONCE_TESTS_GPU_TRIAL_H
#define SCONCE_TESTS_GPU_TRIAL_H

#include "gpu/plants.h"

typedef uint8_t level_pixels[4 * LEVEL_WIDTH * LEVEL_HEIGHT];

/* It must not be copied. */
typedef struct trial {
    uint64_t seed;
    const plant *planted[2];
    size_t count;
    level right;
    port wrong;
    /* A bit for each wrong light that leaves no trace in the capture, as when it is moved out of
     * view. No capture could tell that from a missing one, so either name is right. */
    uint32_t unseen;
    level_pixels right_pixels, wrong_pixels;
} trial;

static inline sconce_image level_image(uint8_t *pixels) {
    return (sconce_image){pixels, LEVEL_WIDTH, LEVEL_HEIGHT, 4 * LEVEL_WIDTH};
}

/* Whether both can be made in one level of those kinds, and told apart. */
bool can_pair(level_kind among, const plant *first, const plant *second);

/* `among` is ANY_KIND or LAYERS, and both mistakes can be made in such a level. `second` may be
 * NULL. Returns whether each mistake is visible: it moves 100 pixels by 3 codes or more, also with
 * the other made. */
bool draw_trial(uint64_t seed, level_kind among, const plant *first, const plant *second,
                trial *made);

bool is_planted(const trial *made, const char *cause);

typedef enum finding {
    NAMED,
    PARTLY_NAMED, /* one of two, or without all the lights or the values */
    UNNAMED,
    MISNAMED,
    PASSED,
    FINDING_COUNT
} finding;

finding grade(const trial *made, const sconce_verdict *verdict);

/* In one line, which is valid until the next call. */
const char *describe_trial(const trial *made, const sconce_verdict *verdict);

#endif
