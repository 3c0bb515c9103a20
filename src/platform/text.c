#include "platform/text.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

static void replace_controls(char *line) {
    for (unsigned char *c = (unsigned char *)line; *c; c++) {
        if (c[0] == 0xc2 && c[1] >= 0x80 && c[1] < 0xa0) /* the C1 set, in UTF-8 */
            c[0] = c[1] = '?';
        else if (*c < ' ' || *c == 0x7f)
            *c = '?';
    }
}

void sconce_print_line_v(char *line, size_t size, const char *format, va_list values) {
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    const locale_t hosts = uselocale(plain);
    vsnprintf(line, size, format, values);
    uselocale(hosts);
    if (plain)
        freelocale(plain);
    replace_controls(line);
}

void sconce_print_line(char *line, size_t size, const char *format, ...) {
    va_list values;
    va_start(values, format);
    sconce_print_line_v(line, size, format, values);
    va_end(values);
}

/* Not strerror_r, which is another function wherever _GNU_SOURCE is defined. */
system_reason sconce_system_reason(void) {
    const int code = errno;
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    system_reason reason = {""};
    if (plain) {
        snprintf(reason.text, sizeof reason.text, "%s", strerror_l(code, plain));
        freelocale(plain);
    }
    return reason;
}
