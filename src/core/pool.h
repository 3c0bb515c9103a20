/* Memory that is released all at once, so that work can stop anywhere without cleaning up. A pool
 * of all zeros is empty and ready for use. */
#ifndef SCONCE_CORE_POOL_H
#define SCONCE_CORE_POOL_H

#include <sconce/base.h>

typedef struct pool {
    struct pooled_block *blocks;
    size_t count, capacity;
} pool;

/* Zeroed memory. A count of 0 succeeds. */
void *sconce_pool_allocate(pool *memory, size_t count, size_t size, sconce_error *error);
char *sconce_pool_copy(pool *memory, const char *text, sconce_error *error);

/* Takes over a block from malloc. On failure it is released at once. */
bool sconce_pool_adopt(pool *memory, void *block, sconce_error *error);

/* For a newest block that will own other things: `clean_up` is called on it before it is freed. */
void sconce_pool_set_clean_up(pool *memory, void (*clean_up)(void *block));

/* Frees the newest block first, and leaves the pool empty. */
void sconce_pool_free(pool *memory);

#endif
