/* Other programs, which a command starts, listens to and stops. No shell is involved. A function
 * that returns false leaves the reason in errno. */
#ifndef SCONCE_PLATFORM_CHILD_H
#define SCONCE_PLATFORM_CHILD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __EMSCRIPTEN__
enum { CAN_START_PROGRAMS = false };
#else
enum { CAN_START_PROGRAMS = true };
#endif

/* Whether programs keep their users' data under $HOME, with no other variable to move it. */
#ifdef __APPLE__
enum { ONLY_HOME_MOVES_DATA = true };
#else
enum { ONLY_HOME_MOVES_DATA = false };
#endif

/* A running program, with all that it starts in turn. Zeroed, it stands for none. */
typedef struct child {
    intptr_t process, group, output;
} child;

typedef struct child_end {
    bool has_crashed;
    uint32_t code; /* its exit status, or after a crash the signal or the exception */
} child_end;

/* `words` ends with NULL. The first is an absolute path, or a name to look for on the PATH. The
 * program starts in `folder`, with this process's variables and with nothing to read. */
bool sconce_child_start(child *started, const char *const *words, const char *folder);

/* The next of what it has printed to either stream. Returns 0 after a short wait for more. */
size_t sconce_child_read(const child *running, char *text, size_t size);

bool sconce_child_has_ended(const child *running, child_end *end);

/* Ends it and all that it started, and zeroes it. Call this for one that has ended, too. */
void sconce_child_stop(child *running);

/* Sets a variable for the programs that start from now on. A NULL value removes it. */
bool sconce_set_variable(const char *name, const char *value);

/* Whether windows need an X server here, and none is named. */
bool sconce_lacks_display(void);

#endif
