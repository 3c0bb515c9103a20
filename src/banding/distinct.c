/* A set of all the keys would be far larger than the cache. So each key first marks a place in a
 * table of bits, which fits. One that has its place to itself is distinct, and only the others go
 * into a set. */
#include "banding/distinct.h"

#include "core/memory.h"

enum { PLACES_A_KEY = 8, PLACES_A_WORD = 32 };

/* From 0 to size - 1. */
static size_t place_of(uint64_t key, size_t size) {
    const uint64_t hash = (key ^ key >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 32;
    return (size_t)(hash * size >> 32);
}

/* Moves the keys that share a place to the front, and returns how many they are. A place has one
 * bit that says it is taken, and then one that says it is shared. */
static size_t keep_sharers(uint64_t *keys, size_t count, uint64_t *marks, size_t places) {
    for (size_t i = 0; i < count; i++) {
        const size_t place = place_of(keys[i], places);
        const uint64_t taken = UINT64_C(1) << place % PLACES_A_WORD * 2;
        uint64_t *word = &marks[place / PLACES_A_WORD];
        *word |= taken | (*word & taken) << 1;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t key = keys[i];
        const size_t place = place_of(key, places);
        keys[kept] = key;
        kept += marks[place / PLACES_A_WORD] >> place % PLACES_A_WORD * 2 >> 1 & 1;
    }
    return kept;
}

/* The set has open addressing, and always an empty slot. Returns whether the key is new. */
static bool insert(uint64_t *set, size_t size, uint64_t key) {
    size_t slot = place_of(key, size);
    while (set[slot] && set[slot] != key)
        slot = slot + 1 < size ? slot + 1 : 0;
    const bool is_new = !set[slot];
    set[slot] = key;
    return is_new;
}

bool sconce_count_distinct(uint64_t *keys, size_t count, int64_t *distinct, sconce_error *error) {
    const size_t places = PLACES_A_KEY * count;
    uint64_t *marks = sconce_allocate(places / PLACES_A_WORD + 1, sizeof *marks, error);
    if (!marks)
        return false;
    const size_t sharers = keep_sharers(keys, count, marks, places);
    free(marks);
    const size_t size = sharers + sharers / 2 + 1;
    uint64_t *set = sconce_allocate(size, sizeof *set, error);
    if (!set)
        return false;
    *distinct = (int64_t)(count - sharers);
    for (size_t i = 0; i < sharers; i++)
        *distinct += insert(set, size, keys[i]);
    free(set);
    return true;
}
