/* A page from an earlier run must never stand for this one, however this one ends: with bad input,
 * a full disk or a kill. So a command withdraws its old page before it begins to work. */
#ifndef SCONCE_CLI_OLD_PAGES_H
#define SCONCE_CLI_OLD_PAGES_H

#include <stdbool.h>

/* If the file is a page of Sconce's, replaces it by one that says `why` there is no result, or
 * removes it if even that cannot be written. Any other file stays. The file must be declared to the
 * guard. Prints why if it fails. */
bool withdraw_page(const char *file, const char *why);

/* The same, for a page that this run is going to write. */
bool withdraw_old_page(const char *file);

#endif
