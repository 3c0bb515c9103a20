/* The FNV-1a hash of 64 bits. It is the same on every machine, and users' stored files rely on
 * that. It guards against accidents, not against forgery. */
#ifndef SCONCE_PLATFORM_HASH_H
#define SCONCE_PLATFORM_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define HASH_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t hash_with_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

/* The zero at its end counts too, and parts it from what follows. */
static inline uint64_t hash_with_text(uint64_t hash, const char *text) {
    return hash_with_bytes(hash, text, strlen(text) + 1);
}

#endif
