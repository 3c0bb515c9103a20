/* Tells a file that Sconce wrote, and that nobody has edited since, from one of the user's. Line
 * ends and a byte order mark are no edit, since git and editors change them unasked. */
#ifndef SCONCE_CLI_OWN_FILES_H
#define SCONCE_CLI_OWN_FILES_H

#include <stdbool.h>
#include <stddef.h>

/* The file that a write to this name would replace, as text, with plain line ends. Free it. NULL if
 * there is none, or it cannot be read. */
char *read_old_text(const char *file);

/* Whether nothing of the user's would be lost if the file were replaced: it is missing, or it
 * proves that it is ours and unedited. */
bool is_missing_or_ours(const char *file);

/* The same for a file that cannot carry a proof, but whose bytes are known. */
bool is_missing_or_holds(const char *file, const void *bytes, size_t size);

#endif
