#include "cli/capture/script_errors.h"

#include "cli/capture/session.h"

#include <stdio.h>
#include <string.h>

/* NULL if the line starts otherwise. */
static const char *after(const char *start, const char *line) {
    line += strspn(line, " ");
    return strncmp(line, start, strlen(start)) == 0 ? line + strlen(start) : NULL;
}

/* Godot 3.2 writes "At: FILE:LINE.", and later ones "at: FUNCTION (FILE:LINE)". The backtrace that
 * may follow is no guide, since it is the exporter that loads the game's scripts. */
static void place_error(script_errors *errors, const char *place) {
    const char *in_game = strstr(place, "res://");
    const char *in_exporter = in_game ? NULL : strstr(place, EXPORTER_FOLDER "/sconce.gd");
    const char *file = in_exporter ? in_exporter : in_game ? in_game : place;
    char *first = in_exporter ? errors->of_exporter : errors->of_game;
    size_t length = strlen(file);
    length -= length > 0 && strchr(").", file[length - 1]);
    if (!*first)
        snprintf(first, LONGEST_SCRIPT_ERROR, "%.*s: %.300s", length < 200 ? (int)length : 200,
                 file, errors->awaiting_place);
}

void note_script_errors(script_errors *errors, const char *line) {
    const char *script_error = after("SCRIPT ERROR: ", line), *error = after("ERROR: ", line);
    const char *place = after("at: ", line) ? after("at: ", line) : after("At: ", line);
    if (script_error) {
        snprintf(errors->awaiting_place, LONGEST_SCRIPT_ERROR, "%s", script_error);
    } else if (place && *errors->awaiting_place) {
        place_error(errors, place);
        *errors->awaiting_place = '\0';
    } else if (error && strstr(error, "res://") && !*errors->of_game) { /* such as missing art */
        snprintf(errors->of_game, LONGEST_SCRIPT_ERROR, "%s", error);
    }
}
