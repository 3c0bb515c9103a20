#include "platform/program.h"

#include <signal.h>
#include <stdio.h>
#include <sys/utsname.h>
#include <unistd.h>

#ifdef __APPLE__
#include <sys/sysctl.h>
#endif

void sconce_prepare_output(void) {
    signal(SIGXFSZ, SIG_IGN);
    setvbuf(stdout, NULL, _IOLBF, 0);
}

bool sconce_errors_go_to_terminal(void) {
    return isatty(STDERR_FILENO);
}

cpu_name name_of_cpu(void) {
    cpu_name name = {""};
    struct utsname system;
    if (uname(&system) == 0)
        snprintf(name.text, sizeof name.text, "%s", system.machine);
#ifdef __APPLE__
    size_t size = sizeof name.text - 1;
    sysctlbyname("machdep.cpu.brand_string", name.text, &size, NULL, 0);
#else
    FILE *info = fopen("/proc/cpuinfo", "r");
    char line[256];
    while (info && fgets(line, sizeof line, info) &&
           sscanf(line, "model name : %127[^\n]", name.text) != 1)
        continue;
    if (info)
        fclose(info);
#endif
    return name;
}
