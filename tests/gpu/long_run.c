/* The long run of verify on a real driver: long_run DRIVER FIRST_SEED COUNT
 *
 * Each seed is a level, drawn correctly and then wrongly. It prints what went wrong, and the table
 * of docs/internals/verify.md. It fails on a false alarm, a pass, a wrong name, under 95% of the
 * known mistakes named, or under 80% of the guesses right.
 */
#include "gpu/trial.h"
#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>

typedef enum trial_kind {
    ONE_KNOWN,
    TWO_KNOWN,
    STRANGER,
    KNOWN_AND_STRANGER, /* which no cause explains, though a guess may name the known one */
    TRIAL_KINDS
} trial_kind;

/* The seeds go through these in turn. Every fourth round is in levels with layers, where a known
 * mistake takes the last one's place. */
static const trial_kind ROUND[] = {ONE_KNOWN, ONE_KNOWN, ONE_KNOWN, ONE_KNOWN, ONE_KNOWN,
                                   ONE_KNOWN, TWO_KNOWN, TWO_KNOWN, STRANGER,  KNOWN_AND_STRANGER};
enum { ROUND_LENGTH = sizeof ROUND / sizeof *ROUND, SINGLES_A_ROUND = 6 };

typedef struct tally {
    int32_t correct, false_alarms;
    int32_t findings[TRIAL_KINDS][FINDING_COUNT];
    int32_t layered, layered_named; /* of the known mistakes */
    int32_t guesses, right_guesses;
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

/* The mistakes of a table that can be made in such levels take turns. */
static const plant *plant_for(const plant *table, int32_t length, uint64_t turn, level_kind among) {
    uint64_t count = 0;
    for (int32_t i = 0; i < length; i++)
        count += (table[i].kinds & among) != 0;
    if (!count)
        abort();
    for (turn %= count;; table++)
        if (table->kinds & among && turn-- == 0)
            return table;
}

static const plant *random_plant(uint64_t *choice, level_kind among) {
    return plant_for(PLANTS, PLANT_COUNT, (uint64_t)random_int(choice, 0, 1 << 20), among);
}

/* Returns whether its mistakes are visible. */
static bool draw_seed(uint64_t seed, trial_kind kind, level_kind among, trial *made) {
    const uint64_t round = seed / ROUND_LENGTH,
                   turn = among == LAYERS ? round / 4 : round - round / 4;
    const plant *first =
        kind == STRANGER
            ? plant_for(STRANGERS, STRANGER_COUNT, turn, among)
            : plant_for(PLANTS, PLANT_COUNT, turn * SINGLES_A_ROUND + seed % ROUND_LENGTH, among);
    const plant *second = NULL;
    for (uint64_t choice = seed; (kind == TWO_KNOWN || kind == KNOWN_AND_STRANGER) &&
                                 !(second && can_pair(among, first, second));) {
        first = random_plant(&choice, among);
        second = kind == TWO_KNOWN ? random_plant(&choice, among) : &STRANGERS[0];
    }
    return draw_trial(seed, among, first, second, made);
}

static void count_verdict(const trial *made, trial_kind kind, const sconce_verdict *verdict,
                          tally *counts) {
    static const char *const WORDS[] = {"named", "partly named", "unnamed", "misnamed", "passed"};
    const finding found = grade(made, verdict);
    counts->findings[kind][found]++;
    if (kind < STRANGER && made->right.kind == LAYERS) {
        counts->layered++;
        counts->layered_named += found == NAMED;
    }
    const char *guess = verdict->guess.cause;
    const bool guesses_wrongly = guess && !is_planted(made, guess);
    counts->guesses += guess != NULL;
    counts->right_guesses += guess && !guesses_wrongly;
    if (guesses_wrongly || found != (kind < STRANGER ? NAMED : UNNAMED))
        printf("%s: %s\n", guesses_wrongly ? "wrong guess" : WORDS[found],
               describe_trial(made, verdict));
}

static void run_seed(uint64_t seed, tally *counts) {
    static trial made;
    const level_kind among = seed / ROUND_LENGTH % 4 == 3 ? LAYERS : ANY_KIND;
    trial_kind kind = ROUND[seed % ROUND_LENGTH];
    kind = among == LAYERS && kind == KNOWN_AND_STRANGER ? ONE_KNOWN : kind;
    const bool visible = draw_seed(seed, kind, among, &made);
    sconce_verdict verdict = judged(&made, made.right_pixels);
    counts->correct++;
    counts->false_alarms += !verdict.pass;
    if (!verdict.pass)
        printf("false alarm, before %s\n", describe_trial(&made, &verdict));
    sconce_verdict_free(&verdict);
    if (visible) {
        verdict = judged(&made, made.wrong_pixels);
        count_verdict(&made, kind, &verdict, counts);
        sconce_verdict_free(&verdict);
    }
    fflush(stdout);
}

/* Returns whether the figures are good enough. */
static bool print_table(const tally *counts) {
    int32_t all[TRIAL_KINDS] = {0}, misnamed = 0, passed = 0;
    for (int32_t kind = 0; kind < TRIAL_KINDS; kind++) {
        for (int32_t found = 0; found < FINDING_COUNT; found++)
            all[kind] += counts->findings[kind][found];
        misnamed += counts->findings[kind][MISNAMED];
        passed += counts->findings[kind][PASSED];
    }
    const int32_t *one = counts->findings[ONE_KNOWN], *two = counts->findings[TWO_KNOWN];
    const int32_t known = all[ONE_KNOWN] + all[TWO_KNOWN], named = one[NAMED] + two[NAMED];
    printf("| Correct captures that fail or are `inconclusive` | %d of %d |\n",
           counts->false_alarms, counts->correct);
    printf("| Known mistakes that are named | %d of %d, %.1f%% |\n", named, known,
           known ? 100.0 * named / known : 0);
    printf("| Of those, single ones | %d of %d |\n", one[NAMED], all[ONE_KNOWN]);
    printf("| Pairs | %d of %d |\n", two[NAMED], all[TWO_KNOWN]);
    printf("| Either, in levels with layers | %d of %d |\n", counts->layered_named,
           counts->layered);
    printf("| Of the rest: partly named, `unknown` | %d, %d |\n",
           one[PARTLY_NAMED] + two[PARTLY_NAMED], one[UNNAMED] + two[UNNAMED]);
    printf("| Captures outside the model that are `unknown` | %d of %d |\n",
           counts->findings[STRANGER][UNNAMED] + counts->findings[KNOWN_AND_STRANGER][UNNAMED],
           all[STRANGER] + all[KNOWN_AND_STRANGER]);
    printf("| Wrong names | %d |\n| Mistakes that pass | %d |\n", misnamed, passed);
    printf("| Guesses that are right | %d of %d |\n", counts->right_guesses, counts->guesses);
    return !counts->false_alarms && !misnamed && !passed && named >= 0.95 * known &&
           counts->right_guesses >= 0.8 * counts->guesses;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: long_run DRIVER FIRST_SEED COUNT\n", stderr);
        return 2;
    }
    open_driver(argv[1]);
    const uint64_t first = strtoull(argv[2], NULL, 10), count = strtoull(argv[3], NULL, 10);
    tally counts = {0};
    for (uint64_t seed = first; seed < first + count; seed++)
        run_seed(seed, &counts);
    printf("\n| %s seeds | %s, from %s |\n| --- | --- |\n", argv[3], argv[1], argv[2]);
    return print_table(&counts) ? EXIT_SUCCESS : EXIT_FAILURE;
}
