/* Keeps a command from harming its own files. It declares all that it reads and writes, in any
 * order, before its first write. A declaration is refused, and prints why, if a file would be both
 * read and written, or written twice, under any names.
 *
 * A scene's files, load_picture and each AS_INPUT or AS_OUTPUT flag declare themselves. Once the
 * writes are known, several threads may declare reads at once. */
#ifndef SCONCE_CLI_GUARD_H
#define SCONCE_CLI_GUARD_H

#include <stdbool.h>

bool will_read(const char *file);

/* For a file that is an input only perhaps. `role` finishes "FILE is ...". */
bool may_read(const char *file, const char *role);

/* Refuses a read-only file too. If it is standard output, results move to standard error. */
bool will_write(const char *file);

/* For a file that is written or removed only perhaps, so that it need not be writable. */
bool may_write(const char *file);

/* Keeps standard output for the results. */
bool will_print_json(void);

/* Whether a declaration was refused. Then write nothing. */
bool any_was_refused(void);

/* Ask before the first write, since a file that is replaced is another file. */
bool is_declared(const char *file);

#endif
