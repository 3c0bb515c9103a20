/* SHA-256, as FIPS 180-4 defines it. None of the project's dependencies has it. */
#ifndef SCONCE_CORE_SHA256_H
#define SCONCE_CORE_SHA256_H

#include <stddef.h>
#include <stdint.h>

enum { SHA256_DIGITS = 64 };

typedef struct sha256_text {
    char text[SHA256_DIGITS + 1]; /* in lower case, as sha256sum prints it */
} sha256_text;

sha256_text sconce_sha256(const uint8_t *bytes, size_t size);

#endif
