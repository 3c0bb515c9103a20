/* A verdict as text, for the terminal. */
#ifndef SCONCE_CLI_VERIFY_WORDS_H
#define SCONCE_CLI_VERIFY_WORDS_H

#include "report/verdict.h"

typedef struct verdict_telling {
    const report_verdict *result;
    bool has_announced_failure;
} verdict_telling;

/* A sconce_failure_callback that prints the verdict's first line. */
void announce_failure(void *telling, const sconce_verdict *so_far);

/* Prints all that has not been announced. */
void describe_verdict(const verdict_telling *telling);

/* The same words for a page, as an array of [label, text]. NULL if memory ran out. */
json_t *verdict_rows(const report_verdict *result);

#endif
