/* The FNV-1a hash of 64 bits, which is the same on every machine. */
#ifndef SCONCE_CLI_CAPTURE_HASH_H
#define SCONCE_CLI_CAPTURE_HASH_H

#include <stddef.h>
#include <stdint.h>

static const uint64_t FNV_START = 0xcbf29ce484222325, FNV_PRIME = 0x100000001b3;

/* The zero after the bytes counts too, and parts them from the next. */
static inline void add_to_hash(uint64_t *hash, const char *bytes, size_t size) {
    for (size_t i = 0; i <= size; i++)
        *hash = (*hash ^ (uint8_t)bytes[i]) * FNV_PRIME;
}

#endif
