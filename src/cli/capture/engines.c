#include "cli/capture/engines.h"

#include "cli/capture/program_run.h"
#include "cli/own_files.h"
#include "platform/folders.h"

#include <ctype.h>
#include <stdlib.h>

/* The numbers of project.godot's format, which changes with Godot's major version. */
enum { FIRST_FORMAT_OF_GODOT_3 = 3, FORMAT_OF_GODOT_4 = 5, SECONDS_TO_ANSWER = 60 };

static const char *const GODOT_NAMES[] = {"godot4", "godot3", "godot", "godot-mono", "Godot", NULL};

/* --- The game --- */

static bool has_file(const path *folder, const char *name) {
    path file;
    return join_path(&file, folder->text, name) && sconce_file_kind(file.text) == FILE_REGULAR;
}

/* The project's own file stands for its folder. */
static bool locate_game(capture_session *session) {
    const char *given = session->asked.game, *name = given + folder_length(given);
    char *game = session->game.text;
    if (sconce_file_kind(given) == FILE_MISSING || !sconce_absolute_path(given, game))
        return REFUSE("%s: no such game; name its folder, or a .love file", given);
    if (strcmp(name, "project.godot") == 0 || strcmp(name, "main.lua") == 0)
        game[folder_length(game)] = '\0';
    return true;
}

static bool read_godot_project(capture_session *session) {
    path file;
    char *text =
        join_path(&file, session->game.text, "project.godot") ? read_old_text(file.text) : NULL;
    if (!text)
        return REFUSE("%s: cannot read: %s", file.text, sconce_system_reason().text);
    static const char KEY[] = "config_version";
    const char *key = strstr(text, KEY);
    const char *after = key ? key + strlen(KEY) : "";
    const int64_t format = strtol(after + strspn(after, " \t="), NULL, 10);
    free(text);
    session->engine = format == FORMAT_OF_GODOT_4 ? ENGINE_GODOT_4 : ENGINE_GODOT_3;
    if (!key)
        return REFUSE("%s has no config_version, which tells Godot 3 from 4; save it in Godot's "
                      "editor",
                      file.text);
    return (format >= FIRST_FORMAT_OF_GODOT_3 && format <= FORMAT_OF_GODOT_4) ||
           REFUSE("%s has config_version=%lld, which is of neither Godot 3 nor Godot 4", file.text,
                  (long long)format);
}

static bool tell_engine(capture_session *session) {
    if (has_file(&session->game, "project.godot"))
        return read_godot_project(session);
    session->engine = ENGINE_LOVE;
    return has_file(&session->game, "main.lua") || has_suffix(session->game.text, ".love") ||
           REFUSE("%s is no game of Godot or LÖVE; expected a folder with a project.godot or a "
                  "main.lua, or a .love file",
                  session->asked.game);
}

/* --- The program --- */

/* Godot prints a line such as "4.6.stable.official", and a wrapper may print more. */
static const char *version_in(const program_run *run) {
    for (int32_t age = 0; line_of_age(run, age); age++) {
        const char *line = line_of_age(run, age);
        if (isdigit((unsigned char)line[0]) && line[1] == '.')
            return line;
    }
    return NULL;
}

/* Sets the session's version, to "" if the program gives none. */
static bool is_right_godot(capture_session *session, const char *program, bool must_answer) {
    program_run run = {.session = session,
                       .words = (const char *[]){program, "--version", NULL},
                       .seconds = time_limit(session, SECONDS_TO_ANSWER),
                       .activity = "giving its version as Godot"};
    run_program(&run);
    const char *version = version_in(&run);
    snprintf(session->version, sizeof session->version, "%.100s", version ? version : "");
    if (!version)
        return must_answer && refuse_run(&run, program);
    return *version == (session->engine == ENGINE_GODOT_4 ? '4' : '3');
}

static bool find_godot(capture_session *session) {
    char other[256] = "";
    for (const char *const *name = GODOT_NAMES; *name; name++) {
        if (is_right_godot(session, *name, false))
            return make_path(&session->program, "%s", *name);
        if (sconce_interrupt_is_waiting(&session->interrupts))
            return false;
        if (*session->version)
            snprintf(other, sizeof other, " (%s is version %s)", *name, session->version);
    }
    return REFUSE("%s needs %s, which is not on the PATH%s; name the program with --with",
                  session->asked.game, engine_name(session->engine), other);
}

/* On macOS an application, such as Godot.app, is a folder that has its program deep inside. */
static bool find_in_application(const char *application, path *program) {
    path folder;
    folder_listing programs = {0};
    const bool found = join_path(&folder, application, "Contents/MacOS") &&
                       sconce_list_folder(folder.text, NULL, &programs) && programs.count == 1 &&
                       join_path(program, folder.text, programs.names[0]);
    sconce_listing_free(&programs);
    return found;
}

/* The engine starts in another folder, where a relative path would not lead to it. */
static bool take_program(capture_session *session, const char *given) {
    path inside;
    if (find_in_application(given, &inside))
        given = inside.text;
    if (folder_length(given) == 0 && sconce_file_kind(given) != FILE_REGULAR)
        return make_path(&session->program, "%s", given);
    return sconce_absolute_path(given, session->program.text) ||
           REFUSE("%s: %s", given, sconce_system_reason().text);
}

static bool find_program(capture_session *session) {
    const char *given = session->asked.program;
    if (!given)
        return session->engine == ENGINE_LOVE ? make_path(&session->program, "love")
                                              : find_godot(session);
    if (!take_program(session, given))
        return false;
    if (session->engine == ENGINE_LOVE || is_right_godot(session, session->program.text, true))
        return true;
    return *session->version && REFUSE("%s needs %s, but %s is version %s", session->asked.game,
                                       engine_name(session->engine), given, session->version);
}

bool find_game_and_engine(capture_session *session) {
    return locate_game(session) && tell_engine(session) && find_program(session);
}
