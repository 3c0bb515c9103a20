#include "cli/commands.h"

#include <sconce/render.h>

#include <stdio.h>
#include <string.h>

static const struct command {
    const char *name;
    exit_status (*run)(int argc, char **argv);
    const char *summary;
} COMMANDS[] = {
    {"render", run_render, "draw a scene to a PNG"},
    {"golden", run_golden, "check or update the goldens of a game's frames, or of scenes"},
    {"compare", run_compare, "compare two images, exactly by default"},
    {"capture", run_capture, "play a game of Godot or LOVE, and save a frame to verify"},
    {"verify", run_verify, "judge a GPU's picture, and say what is wrong with it"},
    {"engine", run_engine, "write the exporter for Godot, LOVE, Phaser or PixiJS"},
    {"probe", run_probe, "trace one pixel"},
    {"export", run_export, "write a frame for a GPU, and a WebGL page that draws it"},
    {"banding", run_banding, "measure banding and clipping, and say what to change"},
    {"lights", run_lights, "list what each light costs, and what it gives"},
    {"bench", run_bench, "time a scene's passes, or the standard workloads"},
    {0},
};

static void print_help(FILE *stream) {
    fputs("Usage: sconce COMMAND [ARGUMENTS]\n\n"
          "The CPU reference for 2D deferred lighting.\n\nCommands:\n",
          stream);
    for (const struct command *command = COMMANDS; command->name; command++)
        fprintf(stream, "  %-9s %s\n", command->name, command->summary);
    fputs("\n'sconce COMMAND --help' lists a command's options; --version prints the version.\n"
          "Exit status: 0 passed, 1 the check failed, 2 bad usage or input, or an I/O error.\n\n"
          "Examples:\n"
          "  sconce render scenes/dungeon.json -o dungeon.png\n"
          "  sconce verify scenes/dungeon.json capture.png --report report.html\n",
          stream);
}

static exit_status print_version(void) {
    printf("sconce %s\nkernels:", sconce_version());
    for (sconce_isa isa = SCONCE_ISA_SCALAR; sconce_isa_name(isa); isa++)
        if (sconce_isa_available(isa))
            printf(" %s", sconce_isa_name(isa));
    printf(" (default %s)\n", sconce_isa_name(sconce_options_resolve(NULL).isa));
    return STATUS_PASSED;
}

static exit_status dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return STATUS_TROUBLE;
    }
    if (argc > 2 && strcmp(argv[1], "help") == 0) {
        argv[1] = argv[2];
        argv[2] = "--help";
    }
    for (const struct command *command = COMMANDS; command->name; command++)
        if (strcmp(argv[1], command->name) == 0)
            return command->run(argc - 1, argv + 1);
    if (strcmp(argv[1], "--version") == 0)
        return print_version();
    if (strcmp(argv[1], "--help") != 0 && strcmp(argv[1], "-h") != 0 &&
        strcmp(argv[1], "help") != 0)
        return TROUBLE("unknown command '%s'; see 'sconce --help'", argv[1]);
    print_help(stdout);
    return STATUS_PASSED;
}

int main(int argc, char **argv) {
    begin_output();
    return end_output(dispatch(argc, argv));
}
