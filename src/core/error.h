/* Filling in errors. Messages are one line of plain text, the same in every locale. */
#ifndef SCONCE_CORE_ERROR_H
#define SCONCE_CORE_ERROR_H

#include "platform/text.h"

#include <sconce/base.h>

PRINTF_LIKE(3)
void sconce_error_set(sconce_error *error, sconce_error_code code, const char *format, ...);

/* Puts context, such as "level.json: ", in front of the message. */
PRINTF_LIKE(2) void sconce_error_prefix(sconce_error *error, const char *format, ...);

/* The same two as expressions that are false, for `return FAIL(...)`. */
#define FAIL(...) (sconce_error_set(__VA_ARGS__), false)
#define FAIL_WITHIN(...) (sconce_error_prefix(__VA_ARGS__), false)
#define FAIL_MEMORY(error) FAIL(error, SCONCE_ERROR_MEMORY, "out of memory")

/* Whether a required argument was given. */
#define REQUIRE(argument, error)                                                                   \
    ((argument) || FAIL(error, SCONCE_ERROR_INPUT, #argument ": expected a pointer, got NULL"))

#endif
