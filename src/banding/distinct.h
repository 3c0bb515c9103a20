/* Counting the distinct ones among millions of 64-bit keys. */
#ifndef SCONCE_BANDING_DISTINCT_H
#define SCONCE_BANDING_DISTINCT_H

#include <sconce/base.h>

/* No key is 0, and there are at most 2^28. It overwrites them. */
bool sconce_count_distinct(uint64_t *keys, size_t count, int64_t *distinct, sconce_error *error);

#endif
