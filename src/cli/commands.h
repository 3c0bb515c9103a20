/* The commands. Each takes the command line from its own name on. */
#ifndef SCONCE_CLI_COMMANDS_H
#define SCONCE_CLI_COMMANDS_H

#include "cli/output.h"

exit_status run_banding(int argc, char **argv);
exit_status run_bench(int argc, char **argv);
exit_status run_capture(int argc, char **argv);
exit_status run_compare(int argc, char **argv);
exit_status run_engine(int argc, char **argv);
exit_status run_export(int argc, char **argv);
exit_status run_golden(int argc, char **argv);
exit_status run_lights(int argc, char **argv);
exit_status run_probe(int argc, char **argv);
exit_status run_render(int argc, char **argv);
exit_status run_verify(int argc, char **argv);

#endif
