/* The numbers that a field admits, for the frame's check and for the readers of files. */
#ifndef SCONCE_CORE_BOUNDS_H
#define SCONCE_CORE_BOUNDS_H

#include <sconce/base.h>

#include <float.h>

typedef struct bounds {
    double low, high;
    const char *expected; /* what a message says it expected; it starts with "a " */
    const char *limit; /* the name of the limit that a number further than `high` from 0 passes */
    const char *instead_of_zero; /* ends the message that refuses a 0 */
} bounds;

static const bounds FINITE = {-FLT_MAX, FLT_MAX, .expected = "a number"};
static const bounds UNIT = {0, 1, .expected = "a number from 0 to 1"};
static const bounds NOT_NEGATIVE = {0, FLT_MAX, .expected = "a number of 0 or more"};
static const bounds POSITIVE = {FLT_TRUE_MIN, FLT_MAX, .expected = "a number above 0"};
static const bounds COORDINATE = {-SCONCE_MAX_COORDINATE, SCONCE_MAX_COORDINATE,
                                  .expected = "a number", .limit = "coordinate"};
static const bounds DISTANCE = {0, SCONCE_MAX_COORDINATE, .expected = "a number of 0 or more",
                                .limit = "coordinate"};
static const bounds CONE_ANGLE = {0, 360, .expected = "a number from 0 to 360"};
static const bounds BLUR_ANGLE = {0, 90, .expected = "a number from 0 to 90"};
static const bounds GAMMA = {1, 4, .expected = "a number from 1 to 4"};
static const bounds ATTENUATION = {
    FLT_TRUE_MIN, SCONCE_MAX_ATTENUATION, .expected = "a number above 0", .limit = "attenuation",
    .instead_of_zero = "; GPUs do not agree on 0 to the power 0, which it gives at the rim and "
                       "beyond, so write 0.000001 for a flat disc, or 1 for an even fade"};

static inline bool admits(const bounds *allowed, double number) {
    return number >= allowed->low && number <= allowed->high;
}

/* What a message should add after it has refused this number. */
static inline const char *advice_on(const bounds *allowed, double number) {
    return number == 0 && allowed->instead_of_zero ? allowed->instead_of_zero : "";
}

#endif
