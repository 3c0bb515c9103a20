/* A command's flags are one table, which gives both its parser and its help. */
#ifndef SCONCE_CLI_FLAGS_H
#define SCONCE_CLI_FLAGS_H

#include "report/json.h"

#include <sconce/render.h>

typedef struct flag_type {
    bool (*parse)(const char *text, void *target);
    const char *expected; /* finishes "expected ..." */
} flag_type;

typedef struct flag {
    const char *name;  /* "output" also answers to -o */
    const char *value; /* its name in the help; NULL for a switch */
    const flag_type *type;
    void *target;
    const char *help;
} flag;

typedef struct command_help {
    const char *name;  /* "sconce render" */
    const char *usage; /* what follows the name */
    const char *about, *examples;
    int32_t least_operands, most_operands;
} command_help;

/* The types of flag. The comment on each names the type that `target` must point to. */
extern const flag_type AS_SWITCH;       /* bool */
extern const flag_type AS_JSON_SWITCH;  /* the same; it keeps standard output for the JSON */
extern const flag_type AS_INPUT;        /* const char *, a file that is declared to the guard */
extern const flag_type AS_OUTPUT;       /* the same; "-" is standard output */
extern const flag_type AS_DESTINATION;  /* the same, but the command declares what it puts there */
extern const flag_type AS_COUNT;        /* int32_t, 0 or more */
extern const flag_type AS_POSITIVE_INT; /* int32_t */
extern const flag_type AS_NUMBER;       /* float */
extern const flag_type AS_NOT_NEGATIVE; /* float */
extern const flag_type AS_POSITIVE;     /* float */
extern const flag_type AS_PERCENT;      /* float */
extern const flag_type AS_STAGE;        /* sconce_stage */
extern const flag_type AS_FORMAT;       /* int32_t, a sconce_format */
extern const flag_type AS_ISA;          /* sconce_isa */

#define JSON_FLAG(target)                                                                          \
    { "json", NULL, &AS_JSON_SWITCH, target, "print one JSON object" }
#define STRICT_FLAG(target)                                                                        \
    { "strict", NULL, &AS_SWITCH, target, "fail if anything was left unchecked" }

/* Reads exactly `count` whole numbers with `separator` between them. */
bool parse_integers(const char *text, char separator, int32_t *values, int32_t count);

/* Fills the targets of `flags`, which ends with a zeroed entry, and returns the operands, ended by
 * NULL. Exits after --help or a mistake, so call it before acquiring anything. */
char **parse_flags(const command_help *help, const flag *flags, int argc, char **argv);

/* The command that was parsed, for a page to repeat. NULL if memory ran out. */
json_t *typed_command(void);

#endif
