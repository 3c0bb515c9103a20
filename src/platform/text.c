#include "platform/text.h"

#include "platform/process.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

static void replace_controls(char *line) {
    for (unsigned char *c = (unsigned char *)line; *c; c++) {
        if (c[0] == 0xc2 && c[1] >= 0x80 && c[1] < 0xa0) /* the C1 set, in UTF-8 */
            c[0] = c[1] = '?';
        else if (*c < ' ' || *c == 0x7f)
            *c = '?';
    }
}

void sconce_print_line_v(char *line, size_t size, const char *format, va_list values) {
    hosts_locale hosts;
    sconce_enter_c_locale(&hosts);
    vsnprintf(line, size, format, values);
    sconce_leave_c_locale(&hosts);
    replace_controls(line);
}

void sconce_print_line(char *line, size_t size, const char *format, ...) {
    va_list values;
    va_start(values, format);
    sconce_print_line_v(line, size, format, values);
    va_end(values);
}

/* Scenes and flags both read a number as a double, and then narrow it. */
number_text sconce_fewest_digits(float value) {
    number_text number;
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        if ((float)strtod(number.text, NULL) == value)
            break;
    }
    return number;
}
