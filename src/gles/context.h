/* An OpenGL ES 2 context with no window. An engine has its own. */
#ifndef SCONCE_GLES_CONTEXT_H
#define SCONCE_GLES_CONTEXT_H

#include <sconce/base.h>

#include <stdio.h>

/* Fills the error with what a driver lacks, as an expression that is false. */
#define GLES_FAIL(error, ...)                                                                      \
    ((error)->code = SCONCE_ERROR_UNSUPPORTED,                                                     \
     snprintf((error)->message, sizeof(error)->message, __VA_ARGS__), false)

/* Makes one current: on a hardware GPU if there is one and GALLIUM_DRIVER does not name a software
 * driver, else on Mesa's software drivers. */
bool gles_open_context(sconce_error *error);
void gles_close_context(void);

/* The current context's driver. */
const char *gles_renderer(void);
const char *gles_version(void);

#endif
