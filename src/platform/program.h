/* What the commands need of the system, and the library does not. In a program that links this,
 * main gets its arguments in UTF-8, and the standard streams change no byte. */
#ifndef SCONCE_PLATFORM_PROGRAM_H
#define SCONCE_PLATFORM_PROGRAM_H

#include <stdbool.h>

/* After this, a write past the limit on file size fails with an error, and does not end the
 * program. Standard output may be buffered, so flush a line that must be seen. */
void sconce_prepare_output(void);

/* Whether standard error is a terminal, which takes escape sequences. */
bool sconce_errors_go_to_terminal(void);

typedef struct cpu_name {
    char text[128];
} cpu_name;

cpu_name name_of_cpu(void);

#endif
