/* The light pass on the article's lights, beside the last release's. Each side is its own `sconce
 * bench`, and they take turns. bench/run sets SCONCE_RELEASED. */
#include "cli/output.h"
#include "race.h"
#include "sections.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 4 };

/* The 10th percentile of the light pass's times. `program` names a variable of the environment. */
static double light_ms(const char *program, const workload *recipe, sconce_isa isa,
                       int32_t threads) {
    char line[160];
    snprintf(line, sizeof line,
             "\"$%s\" bench --workload %s --isa %s --threads %d --seconds 0.3 --json >bench.json",
             program, recipe->name, sconce_isa_name(isa), threads);
    json_t *said = system(line) == 0 ? json_load_file("bench.json", 0, NULL) : NULL;
    double ms = 0;
    if (json_unpack(said, "{s[{s{s{sF}}}]}", "workloads", "spread", "light", "low_ms", &ms) != 0)
        exit(TROUBLE("'%s' gave no time", line));
    json_decref(said);
    return ms;
}

static void print_row(const workload *recipe, sconce_isa isa, int32_t threads) {
    double now = HUGE_VAL, released = HUGE_VAL;
    for (int32_t round = 0; round < ROUNDS; round++) {
        now = fmin(now, light_ms("SCONCE", recipe, isa, threads));
        released = fmin(released, light_ms("SCONCE_RELEASED", recipe, isa, threads));
    }
    printf("| %s | %s | %.3g ms | %.3g ms | %.2fx the time |\n", recipe->name, sconce_isa_name(isa),
           now, released, now / released);
}

void bench_release(int32_t threads) {
    const sconce_isa widest = sconce_options_resolve(NULL).isa;
    printf("\n| Light pass | Kernel | Now | The release | Result |\n| --- | --- | --- | --- | --- "
           "|\n");
    for (const workload *recipe = WORKLOADS; recipe < WORKLOADS + PLAIN_WORKLOAD_COUNT; recipe++) {
        print_row(recipe, widest, threads);
        if (widest == SCONCE_ISA_AVX512) /* most users have the narrower one */
            print_row(recipe, SCONCE_ISA_AVX2, threads);
    }
}
