#include "cli/flags.h"
#include "cli/output.h"
#include "gles/context.h"
#include "race.h"
#include "sections.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const command_help HELP = {
    .name = "bench/run",
    .usage = "[--threads N] [lights|frames|release|limit|passes|scaling|commands|level|plot ...]",
    .about = "Measures Sconce beside llvmpipe, with as many threads "
             "each. By default all sections run.\n",
    .examples = "  bench/run\n  bench/run --threads 2 lights\n",
    .most_operands = INT32_MAX};

static const struct section {
    const char *name;
    void (*run)(int32_t threads);
} SECTIONS[] = {{"lights", bench_lights},     {"frames", bench_frames},
                {"release", bench_release},   {"limit", bench_limit},
                {"passes", bench_passes},     {"scaling", bench_scaling},
                {"commands", bench_commands}, {"level", bench_level},
                {"plot", bench_plot},         {0}};

static const struct section *find_section(const char *name) {
    const struct section *section = SECTIONS;
    while (section->name && strcmp(section->name, name) != 0)
        section++;
    if (!section->name)
        exit(TROUBLE("there is no section '%s'; see --help", name));
    return section;
}

int main(int argc, char **argv) {
    begin_output();
    int32_t threads = 1;
    const flag flags[] = {{"threads", "N", &AS_POSITIVE_INT, &threads, "for each side (default 1)"},
                          {0}};
    char **names = parse_flags(&HELP, flags, argc, argv);
    char thread_text[16];
    snprintf(thread_text, sizeof thread_text, "%d", threads);
    setenv("LP_NUM_THREADS", thread_text, 1);
    setenv("SCONCE", SCONCE_COMMAND, 1);
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    sconce_error error;
    require(gles_open_context(&error), &error);
    const cpu_name cpu = name_of_cpu();
    say("%s, %s kernel, %d thread%s; %s, %s", cpu.text,
        sconce_isa_name(sconce_options_resolve(NULL).isa), threads, plural(threads),
        gles_renderer(), gles_version());
    for (const struct section *section = SECTIONS; !names[0] && section->name; section++)
        section->run(threads);
    for (; *names; names++)
        find_section(*names)->run(threads);
    gles_close_context();
    return end_output(STATUS_PASSED);
}
