/* A frame and its goldens as raw memory, for a renderer-only build on a CPU that lays structs out
 * the same way. In order: the frame, its lights, its quads and its occluders, each followed by what
 * it points to, and then the three goldens. An image is its struct and its rows. One of the frame's
 * follows a flag, and only if that says that it differs from the last of its kind. */
#ifndef SCONCE_TESTS_GOLDEN_FROZEN_H
#define SCONCE_TESTS_GOLDEN_FROZEN_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static inline void require(bool holds, const char *message) {
    if (holds)
        return;
    fprintf(stderr, "failed: %s\n", message);
    exit(EXIT_FAILURE);
}

#endif
