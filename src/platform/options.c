#include "platform/options.h"

#include <getopt.h>
#include <stddef.h>

enum { FIRST_WORD_CODE = 256 };

static option_read mistake(int code, const char *typed) {
    static char letter[] = "-?";
    letter[1] = (char)optopt;
    if (code == ':')
        return (option_read){OPTION_LACKS_VALUE, 0, typed};
    if (optopt >= FIRST_WORD_CODE)
        return (option_read){OPTION_TAKES_NO_VALUE, 0, typed};
    return (option_read){OPTION_UNKNOWN, 0, optopt ? letter : typed};
}

option_read sconce_next_option(const option_name *names, int argc, char **argv) {
    struct option words[MOST_OPTIONS + 1] = {{0}};
    char letters[2 * MOST_OPTIONS + 2] = ":", *next = letters + 1;
    for (int32_t i = 0; names[i].word; i++) {
        words[i] =
            (struct option){names[i].word, names[i].takes_value ? required_argument : no_argument,
                            NULL, FIRST_WORD_CODE + i};
        if (names[i].letter)
            *next++ = names[i].letter;
        if (names[i].letter && names[i].takes_value)
            *next++ = ':';
    }
    const int code = getopt_long(argc, argv, letters, words, NULL);
    if (code == -1)
        return (option_read){OPTIONS_END, optind, NULL};
    for (int32_t i = 0; names[i].word; i++)
        if (code == FIRST_WORD_CODE + i || code == names[i].letter)
            return (option_read){OPTION_FOUND, i, optarg};
    return mistake(code, argv[optind - 1]);
}
