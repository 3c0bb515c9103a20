#include "cli/capture/play.h"

#include "cli/capture/engines.h"
#include "cli/capture/frame_folder.h"
#include "cli/capture/godot_import.h"
#include "cli/capture/program_run.h"
#include "cli/capture/steady_scripts.h"
#include "cli/capture/tree.h"
#include "cli/exporters.h"
#include "cli/own_files.h"
#include "platform/folders.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

enum { SECONDS_FOR_A_DISPLAY = 60, SECONDS_TO_PLAY = 120, SLOWEST_FRAME_RATE = 5 };

/* A window, and no thread for drawing: each as Godot 3 says it, and then as Godot 4 does. The
 * exporter is not held to the warnings that the game makes errors, and its errors are printed. */
static const char PLAIN_SETTINGS[] = "\n[display]\n"
                                     "window/size/fullscreen=false\n"
                                     "window/size/mode=0\n"
                                     "[rendering]\n"
                                     "threads/thread_model=1\n"
                                     "driver/threads/thread_model=1\n"
                                     "[application]\n"
                                     "run/disable_stderr=false\n"
                                     "[debug]\n"
                                     "gdscript/warnings/enable=false\n";

/* --- What the engine finds around it --- */

static bool set(const char *name, const char *value) {
    return sconce_set_variable(name, value) ||
           REFUSE("cannot set %s: %s", name, sconce_system_reason().text);
}

/* Godot 3.2 garbles a variable's letters past ASCII, so its exporter takes them as in a URL. */
static bool set_path(const capture_session *session, const char *name, const char *value) {
    if (session->engine != ENGINE_GODOT_3)
        return set(name, value);
    char encoded[3 * sizeof(path)] = "";
    size_t length = 0;
    for (const uint8_t *byte = (const uint8_t *)value; *byte; byte++)
        length += (size_t)snprintf(encoded + length, sizeof encoded - length,
                                   *byte > INT8_MAX || *byte == '%' ? "%%%02x" : "%c", *byte);
    return set(name, encoded);
}

/* A saved game must neither change the frame nor be changed by it, and the same goes for the
 * editor's settings. */
static bool hide_users_data(const capture_session *session) {
    path data;
    return join_path(&data, session->temporary.text, "data") && make_folder(data.text) &&
           set("XDG_DATA_HOME", data.text) && set("XDG_CONFIG_HOME", data.text) &&
           set("APPDATA", data.text) && (!ONLY_HOME_MOVES_DATA || set("HOME", data.text)) &&
           set("SDL_AUDIODRIVER", "dummy") && set("ALSOFT_DRIVERS", "null");
}

static const char *display_number(const program_run *xvfb) {
    for (int32_t age = 0; line_of_age(xvfb, age); age++) {
        const char *line = line_of_age(xvfb, age);
        if (!line[strspn(line, "0123456789")])
            return line;
    }
    return NULL;
}

static bool is_ready(const program_run *xvfb) {
    return display_number(xvfb) != NULL;
}

/* Xvfb picks a number that is free, and prints it when it is ready. */
static bool open_display(const capture_session *session, child *server) {
    if (!sconce_lacks_display())
        return true;
    if (session->asked.waits_for_key)
        return REFUSE("--key needs a display to play on, and DISPLAY is not set");
    program_run xvfb = {.session = session,
                        .words =
                            (const char *[]){"Xvfb", "-displayfd", "1", "-screen", "0",
                                             "1920x1080x24", "-nolisten", "tcp", "-noreset", NULL},
                        .seconds = SECONDS_FOR_A_DISPLAY,
                        .activity = "opening a display",
                        .is_done = is_ready};
    start_and_watch(&xvfb);
    *server = xvfb.process;
    if (xvfb.result == RUN_NOT_STARTED && xvfb.reason == ENOENT)
        return REFUSE("there is no display, and Xvfb is not on the PATH; install it (the package "
                      "xvfb), or set DISPLAY");
    if (xvfb.result != RUN_DONE)
        return refuse_run(&xvfb, "Xvfb");
    path display;
    return make_path(&display, ":%s", display_number(&xvfb)) && set("DISPLAY", display.text) &&
           set("WAYLAND_DISPLAY", NULL);
}

/* For LÖVE, a scene is a script of the user's that leads the game past its menu. */
static bool name_script(const char *script) {
    path file;
    if (sconce_file_kind(script) != FILE_REGULAR || !sconce_absolute_path(script, file.text))
        return REFUSE("%s: no such file; for LÖVE, --scene names a Lua script", script);
    return set("SCONCE_SCENE", file.text);
}

/* Godot's scenes may be named as files in the project too. */
static bool name_scene(const capture_session *session) {
    static const char IN_PROJECT[] = "res://";
    const char *scene = session->asked.scene;
    if (scene && session->engine == ENGINE_LOVE)
        return name_script(scene);
    if (!scene || strncmp(scene, "uid://", 6) == 0)
        return set("SCONCE_SCENE", scene);
    if (strncmp(scene, IN_PROJECT, strlen(IN_PROJECT)) == 0)
        scene += strlen(IN_PROJECT);
    path file;
    if (!join_path(&file, session->game.text, scene))
        return false;
    if (sconce_file_kind(file.text) != FILE_REGULAR)
        return REFUSE("%s has no scene %s%s", session->asked.game, IN_PROJECT, scene);
    return make_path(&file, "%s%s", IN_PROJECT, scene) &&
           set_path(session, "SCONCE_SCENE", file.text);
}

static bool instruct_exporter(const capture_session *session) {
    const capture_request *asked = &session->asked;
    path folder, frame;
    if (!sconce_absolute_path(asked->folder, folder.text))
        return REFUSE("%s: %s", asked->folder, sconce_system_reason().text);
    return name_scene(session) && set_path(session, "SCONCE_FOLDER", folder.text) &&
           make_path(&frame, "%d", asked->frame) &&
           set("SCONCE_FRAME", asked->frame ? frame.text : NULL) &&
           set("SCONCE_KEY", asked->waits_for_key ? "F12" : NULL);
}

/* --- The copy --- */

static bool append_to(const capture_session *session, const char *name, const char *more) {
    path file;
    if (!join_path(&file, session->copy.text, name))
        return false;
    char *old = read_old_text(file.text);
    const size_t size = (old ? strlen(old) : 0) + strlen(more);
    char *text = malloc(size + 1);
    if (text)
        snprintf(text, size + 1, "%s%s", old ? old : "", more);
    const bool written = text ? write_file_in("", file.text, text, size) : REFUSE("out of memory");
    free(old);
    free(text);
    return written;
}

static bool prepare_copy(capture_session *session) {
    if (sconce_file_kind(session->game.text) != FILE_FOLDER) { /* nothing writes into a .love */
        session->copy = session->game;
        return true;
    }
    if (!join_path(&session->copy, session->temporary.text, "game") ||
        !copy_tree(session, session->game.text, session->copy.text))
        return false;
    if (session->engine == ENGINE_LOVE)
        return true;
    if (session->asked.waits_for_key)
        return import_art(session);
    return steady_scripts(session) && import_art(session) &&
           append_to(session, "override.cfg", PLAIN_SETTINGS);
}

/* --- Playing --- */

/* Gives what the engine is started on: Godot's script, or the folder of LÖVE's launcher. */
static bool write_exporter(const capture_session *session, path *start) {
    const exporter *chosen = exporter_for(engine_key(session->engine));
    path folder;
    if (!chosen)
        return REFUSE("there is no exporter for %s", engine_name(session->engine));
    if (!join_path(&folder, session->temporary.text, EXPORTER_FOLDER) ||
        !write_file_in(folder.text, chosen->file, chosen->text, strlen(chosen->text)))
        return false;
    if (session->engine != ENGINE_LOVE)
        return join_path(start, folder.text, chosen->file);
    for (const embedded_file *file = love_launcher(); file->name; file++)
        if (!write_file_in(folder.text, file->name, file->text, strlen(file->text)))
            return false;
    *start = folder;
    return set("SCONCE_GAME", session->copy.text);
}

/* Engines often crash or hang as they quit, so the frame is not made to wait for that. */
static bool has_saved_or_failed(const program_run *run) {
    return *run->errors.of_exporter || holds_new_frame(run->session->asked.folder);
}

/* Many games print errors and play well, so the game's own are only a warning. */
static bool accept_frame(const program_run *run) {
    const capture_session *session = run->session;
    if (*run->errors.of_game)
        warn("the game has an error, and --verbose shows any more: %s", run->errors.of_game);
    return (!*run->errors.of_exporter && holds_new_frame(session->asked.folder)) ||
           refuse_run(run, engine_name(session->engine));
}

static bool run_engine(const capture_session *session, const path *start) {
    const capture_request *asked = &session->asked;
    const char *program = session->program.text, *copy = session->copy.text;
    const char *const love[] = {program, start->text, NULL};
    const char *const godot_by_hand[] = {program, "--path", copy, "-s", start->text, NULL};
    const char *const godot[] = {program, "--path",         copy,    "--windowed", "--fixed-fps",
                                 "60",    "--audio-driver", "Dummy", "-s",         start->text,
                                 NULL};
    const double seconds = SECONDS_TO_PLAY + floor((double)asked->frame / SLOWEST_FRAME_RATE);
    program_run run = {.session = session,
                       .words = session->engine == ENGINE_LOVE ? love
                                : asked->waits_for_key         ? godot_by_hand
                                                               : godot,
                       .folder = sconce_file_kind(copy) == FILE_FOLDER ? copy : NULL,
                       .seconds = time_limit(session, asked->waits_for_key ? INFINITY : seconds),
                       .activity = "playing the game",
                       .is_done = has_saved_or_failed};
    if (asked->waits_for_key)
        say("press F12 in the game to save a frame");
    run_program(&run);
    if (run.result == RUN_NOT_STARTED && run.reason == ENOENT && !asked->program)
        return REFUSE("%s needs %s, which is not on the PATH; name the program with --with",
                      asked->game, engine_name(session->engine));
    return accept_frame(&run);
}

bool play_game(capture_session *session) {
    child display = {0};
    path start;
    const bool played = find_game_and_engine(session) && instruct_exporter(session) &&
                        (session->asked.waits_for_key || hide_users_data(session)) &&
                        open_display(session, &display) && prepare_copy(session) &&
                        write_exporter(session, &start) && run_engine(session, &start);
    sconce_child_stop(&display);
    return played;
}
