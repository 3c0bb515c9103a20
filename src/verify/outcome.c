#include "verify/outcome.h"

#include "platform/text.h"

#include <string.h>

void sconce_be_inconclusive(sconce_verdict *verdict, const char *why, const char *fix) {
    verdict->pass = false;
    verdict->inconclusive = true;
    verdict->cause = "inconclusive";
    verdict->fix = fix;
    sconce_print_line(verdict->detail, sizeof verdict->detail, "%s", why);
}

void sconce_name_cause(sconce_verdict *verdict, const char *cause, const char *fix) {
    sconce_finding *only = verdict->causes;
    verdict->cause = only->cause = cause;
    verdict->fix = only->fix = fix;
    memcpy(only->detail, verdict->detail, sizeof only->detail);
    verdict->cause_count = 1;
    verdict->guess = (sconce_finding){0};
    verdict->guess_explains = 0;
    verdict->difference = (sconce_difference){0};
}
