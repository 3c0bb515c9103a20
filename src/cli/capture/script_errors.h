/* Godot prints a script's error and plays on, and the script cannot tell. So only its output shows
 * that the game was broken, or that the exporter skipped a part of the frame. */
#ifndef SCONCE_CLI_CAPTURE_SCRIPT_ERRORS_H
#define SCONCE_CLI_CAPTURE_SCRIPT_ERRORS_H

enum { LONGEST_SCRIPT_ERROR = 512 };

/* The first error of each kind, or "". */
typedef struct script_errors {
    char of_exporter[LONGEST_SCRIPT_ERROR];
    char of_game[LONGEST_SCRIPT_ERROR];
    char awaiting_place[LONGEST_SCRIPT_ERROR];
} script_errors;

/* Takes each line that Godot prints, in order. */
void note_script_errors(script_errors *errors, const char *line);

#endif
