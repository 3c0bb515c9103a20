/* Allocation that reports its own failure. Release it with free, unless told otherwise. */
#ifndef SCONCE_CORE_MEMORY_H
#define SCONCE_CORE_MEMORY_H

#include <sconce/base.h>

#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed. A count of 0 succeeds. */
void *sconce_allocate(size_t count, size_t size, sconce_error *error);

/* Not zeroed: for large buffers that are written before they are read. */
void *sconce_allocate_raw(size_t count, size_t size, sconce_error *error);

/* The same, and aligned for any vector. On Windows, free cannot release it. */
void *sconce_allocate_vectors(size_t count, size_t size, sconce_error *error);
void sconce_free_vectors(void *memory);

/* Returns `items` with room for `count` of them, moved if need be. On failure returns NULL and
 * leaves `items` valid. */
void *sconce_grow(void *items, size_t *capacity, size_t count, size_t size, sconce_error *error);

/* For skipping work on what has not changed. Equal values may differ in their padding, or in the
 * sign of a zero, so false must cost only time. */
static inline bool have_same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

#endif
