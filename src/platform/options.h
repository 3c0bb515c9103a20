/* A command line's options, by GNU's rules. A process reads one command line. */
#ifndef SCONCE_PLATFORM_OPTIONS_H
#define SCONCE_PLATFORM_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

enum { MOST_OPTIONS = 48 };

typedef struct option_name {
    const char *word; /* NULL ends a list */
    char letter;      /* or 0 */
    bool takes_value;
} option_name;

typedef struct option_read {
    enum {
        OPTION_FOUND, /* `index` is its place in the list, and `text` its value */
        OPTIONS_END,  /* the operands are now argv[index] and on */
        OPTION_UNKNOWN,
        OPTION_LACKS_VALUE,
        OPTION_TAKES_NO_VALUE /* for these three, `text` is the option as typed */
    } result;
    int32_t index;
    const char *text;
} option_read;

option_read sconce_next_option(const option_name *names, int argc, char **argv);

#endif
