#include "core/error.h"

void sconce_error_set(sconce_error *error, sconce_error_code code, const char *format, ...) {
    if (!error)
        return;
    va_list values;
    va_start(values, format);
    error->code = code;
    sconce_print_line_v(error->message, sizeof error->message, format, values);
    va_end(values);
}

void sconce_error_prefix(sconce_error *error, const char *format, ...) {
    if (!error)
        return;
    const sconce_error inner = *error;
    char context[sizeof inner.message];
    va_list values;
    va_start(values, format);
    sconce_print_line_v(context, sizeof context, format, values);
    va_end(values);
    sconce_error_set(error, inner.code, "%s%s", context, inner.message);
}
