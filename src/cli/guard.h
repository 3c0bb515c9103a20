/* Keeps a command from harming the user's files. A command declares all that it reads and writes,
 * in any order, before its first write. A declaration is refused, and prints why, if a file would
 * be both read and written, or written twice, under any names.
 *
 * A name that the user typed may be replaced. A name that we chose may be replaced only if the file
 * there is ours and unedited.
 *
 * A scene's files, load_picture and each AS_INPUT or AS_OUTPUT flag declare themselves. Once the
 * writes are known, several threads may declare reads at once. */
#ifndef SCONCE_CLI_GUARD_H
#define SCONCE_CLI_GUARD_H

#include <stdbool.h>

bool will_read(const char *file);

/* For a file that might be an input. `role` finishes "FILE is ...". */
bool may_read(const char *file, const char *role);

/* For a name that the user typed. A read-only file is refused too. If the file is standard output,
 * results move to standard error. */
bool will_write(const char *file);

/* For a name that we chose. The first asks the file itself whether it is ours; the second is for a
 * caller that knows better. A file of the user's is only noted here, so that confirm_outputs can
 * name them all at once. */
bool will_write_chosen(const char *file);
bool will_write_chosen_if(const char *file, bool is_ours);

/* Call it after the last declaration. It refuses if a chosen name is a file of the user's. */
bool confirm_outputs(void);

/* For a file that might be written or removed, and so need not be writable. */
bool may_write(const char *file);

/* Keeps standard output for the results. */
bool will_print_json(void);

/* Whether a declaration was refused, or confirm_outputs is going to refuse. Then write nothing. */
bool any_was_refused(void);

/* Ask before the first write to the file, since a file that is replaced is another file. */
bool is_declared(const char *file);

#endif
