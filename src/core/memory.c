#include "core/memory.h"

#include "core/error.h"
#include "platform/process.h"

enum { VECTOR_ALIGNMENT = 64 };

static void *ready(void *memory, size_t bytes, sconce_error *error) {
    if (!memory)
        (void)FAIL_MEMORY(error);
    return sconce_prefer_large_pages(memory, bytes);
}

static bool fits(size_t count, size_t size) {
    return count <= SIZE_MAX / 4 / size;
}

void *sconce_allocate(size_t count, size_t size, sconce_error *error) {
    return ready(calloc(count ? count : 1, size), count * size, error);
}

void *sconce_allocate_raw(size_t count, size_t size, sconce_error *error) {
    return ready(fits(count, size) ? malloc(count ? count * size : 1) : NULL, count * size, error);
}

void *sconce_allocate_vectors(size_t count, size_t size, sconce_error *error) {
    const size_t bytes = (count * size / VECTOR_ALIGNMENT + 1) * VECTOR_ALIGNMENT;
    return ready(fits(count, size) ? sconce_aligned_alloc(VECTOR_ALIGNMENT, bytes) : NULL, bytes,
                 error);
}

void sconce_free_vectors(void *memory) {
    sconce_aligned_free(memory);
}

void *sconce_grow(void *items, size_t *capacity, size_t count, size_t size, sconce_error *error) {
    if (items && count <= *capacity)
        return items;
    const size_t room = count + count / 2 + 8;
    void *grown = fits(count, size) ? realloc(items, room * size) : NULL;
    if (grown)
        *capacity = room;
    return ready(grown, 0, error);
}
