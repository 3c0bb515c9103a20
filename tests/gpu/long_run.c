/* The long run of verify on a real driver: long_run DRIVER FIRST_SEED COUNT [layers]
 *
 * Each seed is a level, drawn correctly and with a mistake, or for every fourth with two. It prints
 * what went wrong, and a table. It fails on a false alarm, a pass, a wrong name, or under 95%
 * named.
 */
#include "gpu/trial.h"
#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct tally {
    int32_t correct, false_alarms, inconclusive;
    int32_t findings[2][FINDING_COUNT]; /* of single mistakes, and of pairs */
} tally;

static sconce_verdict judged(const trial *made, uint8_t *pixels) {
    const sconce_image capture = level_image(pixels);
    sconce_verdict verdict;
    sconce_error error;
    if (sconce_verify(&made->right.frame, &(sconce_options){.threads = 1}, &capture, NULL, &verdict,
                      &error))
        return verdict;
    fprintf(stderr, "long_run: %s\n", error.message);
    exit(2);
}

static int32_t count_plants(level_kind among) {
    int32_t count = 0;
    for (int32_t i = 0; i < PLANT_COUNT; i++)
        count += (PLANTS[i].kinds & among) != 0;
    if (!count)
        abort();
    return count;
}

/* The mistakes that can be made in such levels take turns. */
static const plant *plant_for(uint64_t turn, level_kind among) {
    for (uint64_t i = 0;; i++) {
        const plant *next = &PLANTS[i % (uint64_t)PLANT_COUNT];
        if (next->kinds & among && turn-- == 0)
            return next;
    }
}

static const plant *random_plant(uint64_t *choice, level_kind among) {
    return plant_for((uint64_t)random_int(choice, 0, count_plants(among) - 1), among);
}

static void run_seed(uint64_t seed, level_kind among, tally *counts) {
    static trial made;
    const plant *first = plant_for(seed - seed / 4, among), *second = NULL;
    for (uint64_t choice = seed; seed % 4 == 3 && !(second && can_pair(among, first, second));) {
        first = random_plant(&choice, among);
        second = random_plant(&choice, among);
    }
    const bool visible = draw_trial(seed, among, first, second, &made);
    sconce_verdict verdict = judged(&made, made.right_pixels);
    counts->correct++;
    counts->inconclusive += verdict.inconclusive;
    counts->false_alarms += !verdict.pass && !verdict.inconclusive;
    if (!verdict.pass)
        printf("false alarm, before %s\n", describe_trial(&made, &verdict));
    sconce_verdict_free(&verdict);
    if (!visible)
        return;
    verdict = judged(&made, made.wrong_pixels);
    static const char *const WORDS[] = {NULL, "partly named", "unnamed", "misnamed", "passed"};
    const finding found = grade(&made, &verdict);
    counts->findings[second != NULL][found]++;
    if (found != NAMED)
        printf("%s: %s\n", WORDS[found], describe_trial(&made, &verdict));
    fflush(stdout);
    sconce_verdict_free(&verdict);
}

int main(int argc, char **argv) {
    if (argc != 4 && (argc != 5 || strcmp(argv[4], "layers") != 0)) {
        fputs("usage: long_run DRIVER FIRST_SEED COUNT [layers]\n", stderr);
        return 2;
    }
    open_driver(argv[1]);
    const uint64_t first = strtoull(argv[2], NULL, 10), count = strtoull(argv[3], NULL, 10);
    tally counts = {0};
    for (uint64_t seed = first; seed < first + count; seed++)
        run_seed(seed, argc == 5 ? LAYERS : ANY_KIND, &counts);
    printf("\n%s: %d correct captures, %d false alarms, %d inconclusive\n\n", argv[1],
           counts.correct, counts.false_alarms, counts.inconclusive);
    puts("| Mistakes | Visible | Named | Partly | Unknown | Misnamed | Passed |");
    int32_t visible = 0, named = 0, wrong = counts.false_alarms + counts.inconclusive;
    for (int32_t pairs = 0; pairs < 2; pairs++) {
        const int32_t *row = counts.findings[pairs];
        const int32_t all =
            row[NAMED] + row[PARTLY_NAMED] + row[UNNAMED] + row[MISNAMED] + row[PASSED];
        printf("| %s | %d | %d | %d | %d | %d | %d |\n", pairs ? "two" : "one", all, row[NAMED],
               row[PARTLY_NAMED], row[UNNAMED], row[MISNAMED], row[PASSED]);
        visible += all;
        named += row[NAMED];
        wrong += row[MISNAMED] + row[PASSED];
    }
    return wrong || named < 0.95 * visible ? EXIT_FAILURE : EXIT_SUCCESS;
}
