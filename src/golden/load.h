/* A golden's folder. */
#ifndef SCONCE_GOLDEN_LOAD_H
#define SCONCE_GOLDEN_LOAD_H

#include "platform/paths.h"

#include <sconce/base.h>

enum { MAX_GOLDEN_TEXT_BYTES = 64 << 20 };

bool sconce_path_in_golden(char path[LONGEST_PATH], const char *folder, const char *name,
                           sconce_error *error);

/* The version that a golden's text states, or 0 if the text is no golden's. The rest of the text
 * may be damaged, as by a merge. */
int32_t sconce_golden_version(const char *text);

#endif
