#include "core/pool.h"

#include "core/memory.h"

#include <string.h>

typedef struct pooled_block {
    void *bytes;
    void (*clean_up)(void *block); /* may be NULL */
} pooled_block;

bool sconce_pool_adopt(pool *memory, void *block, sconce_error *error) {
    pooled_block *blocks =
        sconce_grow(memory->blocks, &memory->capacity, memory->count + 1, sizeof *blocks, error);
    if (!blocks) {
        free(block);
        return false;
    }
    memory->blocks = blocks;
    blocks[memory->count++] = (pooled_block){block, NULL};
    return true;
}

void *sconce_pool_allocate(pool *memory, size_t count, size_t size, sconce_error *error) {
    void *block = sconce_allocate(count, size, error);
    return block && sconce_pool_adopt(memory, block, error) ? block : NULL;
}

char *sconce_pool_copy(pool *memory, const char *text, sconce_error *error) {
    const size_t size = strlen(text) + 1;
    char *copy = sconce_pool_allocate(memory, size, 1, error);
    return copy ? memcpy(copy, text, size) : NULL;
}

void sconce_pool_set_clean_up(pool *memory, void (*clean_up)(void *block)) {
    memory->blocks[memory->count - 1].clean_up = clean_up;
}

void sconce_pool_free(pool *memory) {
    while (memory->count > 0) {
        const pooled_block block = memory->blocks[--memory->count];
        if (block.clean_up)
            block.clean_up(block.bytes);
        free(block.bytes);
    }
    free(memory->blocks);
    *memory = (pool){0};
}
