/* A verdict as text, for the terminal. */
#ifndef SCONCE_CLI_VERIFY_WORDS_H
#define SCONCE_CLI_VERIFY_WORDS_H

#include "report/verdict.h"

void describe_verdict(const report_verdict *result);

/* The same words for a page, as an array of [label, text]. NULL if memory ran out. */
json_t *verdict_rows(const report_verdict *result);

#endif
