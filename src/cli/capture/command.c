#include "cli/capture/frame_folder.h"
#include "cli/capture/play.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/progress.h"
#include "platform/child.h"
#include "platform/folders.h"

static const command_help HELP = {
    .name = "sconce capture",
    .usage = "GAME -o FOLDER [--scene SCENE] [--frame N] [--with PROGRAM]",
    .about = "Plays an unmodified game of Godot 4, Godot 3 or LOVE, and saves a frame for 'sconce\n"
             "verify FOLDER'. GAME is the project's folder, or a .love file. It plays at a fixed\n"
             "time step with seeded randomness, needs no display, and changes none of the game's\n"
             "files.\n",
    .examples = "  sconce capture my-game -o frame && sconce verify frame\n"
                "  sconce capture my-game -o cave --scene res://cave.tscn --frame 120\n",
    .least_operands = 1,
    .most_operands = 1};

static bool parse_name(const char *text, void *target) {
    *(const char **)target = text;
    return *text != '\0';
}

static const flag_type AS_NAME = {parse_name, "a name"};

static bool is_sound(const capture_request *asked) {
    if (!CAN_START_PROGRAMS)
        return REFUSE("this build cannot start a game's engine; use a native build of sconce");
    if (!asked->folder)
        return REFUSE("capture needs -o FOLDER");
    if (asked->frame && asked->waits_for_key)
        return REFUSE("give --frame or --key, not both");
    const file_kind kind = sconce_file_kind(asked->folder);
    return ((kind == FILE_MISSING || kind == FILE_FOLDER) &&
            !sconce_names_open_file(asked->folder)) ||
           REFUSE("%s is not a folder", asked->folder);
}

static bool play_in_temporary_folder(capture_session *session) {
    if (!sconce_make_temporary_folder(session->temporary.text))
        return REFUSE("cannot make a temporary folder: %s", sconce_system_reason().text);
    const bool played = play_game(session);
    if (!sconce_remove_tree(session->temporary.text))
        warn("%s: cannot remove it: %s", session->temporary.text, sconce_system_reason().text);
    return played;
}

exit_status run_capture(int argc, char **argv) {
    capture_session session = {0};
    capture_request *asked = &session.asked;
    const flag flags[] = {
        {"output", "FOLDER", &AS_DESTINATION, &asked->folder, "made if it is missing"},
        {"scene", "SCENE", &AS_NAME, &asked->scene,
         "in Godot, play this scene; in LOVE, run this Lua script"},
        {"frame", "N", &AS_POSITIVE_INT, &asked->frame,
         "save this frame, at 60 a second; by default, wait for light"},
        {"key", NULL, &AS_SWITCH, &asked->waits_for_key, "play by hand, and press F12 to save"},
        {"with", "PROGRAM", &AS_NAME, &asked->program, "the engine, if it is not on the PATH"},
        {"timeout", "SECONDS", &AS_POSITIVE, &asked->seconds,
         "stop the engine after this long; by default 120 to play, 600 to import"},
        {"verbose", NULL, &AS_SWITCH, &asked->is_verbose, "show all that the engine prints"},
        {0}};
    asked->game = parse_flags(&HELP, flags, argc, argv)[0];
    if (!is_sound(asked) || !mark_refused(asked->folder, "it did not finish"))
        return STATUS_TROUBLE;

    begin_progress();
    session.interrupts =
        sconce_hold_interrupts(); /* until the engine is stopped, and all is tidy */
    const bool saved = play_in_temporary_folder(&session);
    if (!saved && *last_complaint())
        mark_refused(asked->folder, last_complaint());
    sconce_release_interrupts(&session.interrupts);
    if (!saved)
        return STATUS_TROUBLE;
    say("saved a frame of %s in %s; judge it with 'sconce verify'", asked->game, asked->folder);
    return STATUS_PASSED;
}
