#include "cli/paths.h"

#include "cli/flags.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

__attribute__((format(printf, 2, 0))) static bool print_path(path *result, const char *format,
                                                             va_list values) {
    const int length = vsnprintf(result->text, sizeof result->text, format, values);
    return (size_t)length < sizeof result->text ||
           REFUSE("%.60s...: the path is too long", result->text);
}

bool make_path(path *result, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const bool made = print_path(result, format, values);
    va_end(values);
    return made;
}

bool join_path(path *result, const char *folder, const char *name) {
    return make_path(result, "%s%s%s", folder, folder[folder_length(folder)] ? "/" : "", name);
}

bool make_output_path(path *result, const char *folder, const char *format, ...) {
    if (sconce_file_kind(folder) == FILE_NULL)
        return make_path(result, "%s", folder);
    if (strcmp(folder, STANDARD_OUTPUT) == 0)
        return REFUSE("expected a folder for the files, got standard output");
    path name;
    va_list values;
    va_start(values, format);
    const bool made = print_path(&name, format, values);
    va_end(values);
    return made && join_path(result, folder, name.text);
}

bool make_folder(const char *name) {
    return sconce_file_kind(name) == FILE_NULL || sconce_make_folder(name) ||
           REFUSE("%s: cannot make the folder: %s", name, sconce_system_reason().text);
}

bool has_suffix(const char *name, const char *suffix) {
    const size_t length = strlen(name), suffix_length = strlen(suffix);
    return length >= suffix_length && strcasecmp(name + length - suffix_length, suffix) == 0;
}

bool list_folder(const char *folder, bool (*wanted)(const char *name), folder_listing *result) {
    return sconce_list_folder(folder, wanted, result) ||
           REFUSE("%s: cannot read the folder: %s", folder, sconce_system_reason().text);
}

path stem_of(const char *name) {
    path stem;
    snprintf(stem.text, sizeof stem.text, "%s", name);
    for (size_t end = strlen(stem.text); end > 1 && folder_length(stem.text) == end;)
        stem.text[--end] = '\0';
    const char *last = stem.text + folder_length(stem.text);
    if (last[strspn(last, ".")] == '\0' && *last) /* a frame's folder, as "." or ".." */
        return (path){"scene"};
    memmove(stem.text, last, strlen(last) + 1);
    char *dot = strrchr(stem.text, '.');
    if (dot && dot != stem.text)
        *dot = '\0';
    return stem;
}

bool timed_name(const char *scene_file, float time, path *name) {
    enum { MOST_DECIMALS = FLT_DECIMAL_DIG - FLT_MIN_10_EXP + FLT_DIG };
    char digits[FLT_MAX_10_EXP + MOST_DECIMALS + 4];
    for (int32_t decimals = 0; decimals <= MOST_DECIMALS; decimals++) {
        snprintf(digits, sizeof digits, "%.*f", decimals, time);
        if ((float)strtod(digits, NULL) == time)
            break;
    }
    const path stem = stem_of(scene_file);
    return make_path(name, "%s@%s", stem.text, digits);
}

picture_name read_picture_name(const char *file) {
    picture_name name = {.stem = stem_of(file)};
    char *dot = strrchr(name.stem.text, '.');
    name.has_stage = dot && AS_STAGE.parse(dot + 1, &name.stage);
    if (name.has_stage)
        *dot = '\0';
    const char *at = strrchr(name.stem.text, '@');
    name.has_time = at && AS_NUMBER.parse(at + 1, &name.time);
    name.scene_length = name.has_time ? (size_t)(at - name.stem.text) : strlen(name.stem.text);
    return name;
}

bool belongs_to(const picture_name *name, const char *scene_file, float *time) {
    const path scene = stem_of(scene_file);
    if (strcmp(name->stem.text, scene.text) == 0) /* the scene's own name may have an @ */
        return true;
    if (strlen(scene.text) != name->scene_length ||
        strncmp(name->stem.text, scene.text, name->scene_length) != 0)
        return false;
    *time = name->time;
    return true;
}
