/* What every other header needs: the version, errors and the limits.
 *
 * A function that can fail returns false or NULL and fills its last argument, which may be NULL.
 * The library keeps no global state and never prints or exits, so any function may run on several
 * threads at once as long as they write to different memory. */
#ifndef SCONCE_BASE_H
#define SCONCE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define SCONCE_BEGIN_DECLS extern "C" {
#define SCONCE_END_DECLS }
#else
#define SCONCE_BEGIN_DECLS
#define SCONCE_END_DECLS
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define SCONCE_API __attribute__((visibility("default")))
#else
#define SCONCE_API /* a DLL's exports are listed from these marks */
#endif

#define SCONCE_VERSION "0.3.0"

/* Limits of a frame. A later release may raise them. */
#define SCONCE_MAX_SIDE 8192 /* pixels, of a frame or an image */
#define SCONCE_MAX_LIGHTS 1000000
#define SCONCE_MAX_LAYERS 32 /* main among them */
#define SCONCE_MAX_QUADS 4000000
#define SCONCE_MAX_COORDINATE 1048576 /* positions and radii, in the world and on screen */
#define SCONCE_MAX_ATTENUATION 1048576
#define SCONCE_MAX_FORMULA_LENGTH 1000     /* characters */
#define SCONCE_MAX_FORMULA_NESTING 32      /* brackets, calls and signs */
#define SCONCE_MAX_OCCLUDER_POINTS 4000000 /* of all occluders; a rect has four */
#define SCONCE_MAX_WORK 10000000000 /* pixels under all lights and quads; see sconce_options */

SCONCE_BEGIN_DECLS

typedef enum sconce_error_code {
    SCONCE_ERROR_NONE,
    SCONCE_ERROR_INPUT,       /* a malformed file or a value out of range */
    SCONCE_ERROR_LIMIT,       /* well formed, but past a stated limit */
    SCONCE_ERROR_UNSUPPORTED, /* well formed, but this build or CPU cannot do it */
    SCONCE_ERROR_IO,
    SCONCE_ERROR_MEMORY,
    SCONCE_ERROR_CANCELLED /* by the progress callback of sconce_options */
} sconce_error_code;

typedef struct sconce_error {
    sconce_error_code code;
    char message[1024]; /* one line: the file, the place and what was expected */
} sconce_error;

/* The version of the library that is linked, which may be newer than SCONCE_VERSION. */
SCONCE_API const char *sconce_version(void);

SCONCE_END_DECLS

#endif
