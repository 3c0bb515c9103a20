/* Lines of text that are the same in every locale, and that a terminal only shows. */
#ifndef SCONCE_PLATFORM_TEXT_H
#define SCONCE_PLATFORM_TEXT_H

#include <stdarg.h>
#include <stddef.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* snprintf in the C locale. Control characters become '?', so users' names stay text. */
PRINTF_LIKE(3) void sconce_print_line(char *line, size_t size, const char *format, ...);
__attribute__((format(printf, 3, 0))) void sconce_print_line_v(char *line, size_t size,
                                                               const char *format, va_list values);

typedef struct number_text {
    char text[32];
} number_text;

/* The fewest digits that read back as the same binary32, so that 0.1 is written as 0.1. Call it in
 * the C locale. */
number_text sconce_fewest_digits(float value);

typedef struct system_reason {
    char text[128];
} system_reason;

/* The system's words for errno. */
system_reason sconce_system_reason(void);

#endif
