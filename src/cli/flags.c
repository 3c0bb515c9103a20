#include "cli/flags.h"

#include "cli/guard.h"
#include "cli/output.h"
#include "platform/files.h"
#include "platform/options.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool parse_integers(const char *text, char separator, int32_t *values, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        char *end = NULL;
        const int64_t value = strtoll(text, &end, 10);
        if (end == text || *end != (i + 1 < count ? separator : '\0') || value < -INT32_MAX ||
            value > INT32_MAX)
            return false;
        values[i] = (int32_t)value;
        text = end + 1;
    }
    return true;
}

static bool parse_switch(const char *text, void *target) {
    (void)text;
    return *(bool *)target = true;
}

static bool parse_text(const char *text, void *target) {
    *(const char **)target = text;
    return *text != '\0';
}

static bool parse_output(const char *text, void *target) {
    return parse_text(strcmp(text, "-") == 0 ? STANDARD_OUTPUT : text, target);
}

static bool parse_count(const char *text, void *target) {
    return parse_integers(text, '\0', target, 1) && *(int32_t *)target >= 0;
}

static bool parse_positive_int(const char *text, void *target) {
    return parse_count(text, target) && *(int32_t *)target > 0;
}

/* It is read as a double and then narrowed, as a scene's numbers are, so that the same digits give
 * the same float. */
static bool parse_number(const char *text, void *target) {
    char *end = NULL;
    *(float *)target = (float)strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*(float *)target);
}

static bool parse_not_negative(const char *text, void *target) {
    return parse_number(text, target) && *(float *)target >= 0;
}

static bool parse_positive(const char *text, void *target) {
    return parse_number(text, target) && *(float *)target > 0;
}

static bool parse_percentage(const char *text, void *target) {
    return parse_not_negative(text, target) && *(float *)target <= 100;
}

static bool parse_stage(const char *text, void *target) {
    sconce_stage *stage = target;
    for (*stage = 0; *stage <= SCONCE_STAGE_NORMALS; ++*stage)
        if (sconce_stage_name(*stage) && strcmp(text, sconce_stage_name(*stage)) == 0)
            return true;
    return false;
}

static bool parse_format(const char *text, void *target) {
    int32_t *format = target;
    for (*format = 0; sconce_format_name((sconce_format)*format); ++*format)
        if (strcmp(text, sconce_format_name((sconce_format)*format)) == 0)
            return true;
    return false;
}

static bool parse_isa(const char *text, void *target) {
    sconce_isa *isa = target;
    for (*isa = 0; sconce_isa_name(*isa); ++*isa)
        if (strcmp(text, sconce_isa_name(*isa)) == 0)
            return true;
    return false;
}

const flag_type AS_SWITCH = {parse_switch, NULL};
const flag_type AS_JSON_SWITCH = {parse_switch, NULL};
const flag_type AS_INPUT = {parse_text, "a path"};
const flag_type AS_OUTPUT = {parse_output, "a path"};
const flag_type AS_DESTINATION = {parse_output, "a path"};
const flag_type AS_COUNT = {parse_count, "a whole number of 0 or more"};
const flag_type AS_POSITIVE_INT = {parse_positive_int, "a whole number of 1 or more"};
const flag_type AS_NUMBER = {parse_number, "a finite number such as 1.5"};
const flag_type AS_NOT_NEGATIVE = {parse_not_negative, "a finite number of 0 or more"};
const flag_type AS_POSITIVE = {parse_positive, "a finite number above 0"};
const flag_type AS_PERCENT = {parse_percentage, "a number from 0 to 100"};
const flag_type AS_STAGE = {parse_stage, "final, light, diffuse or normals"};
const flag_type AS_FORMAT = {parse_format, "rgb8, rgb4, rgb565, rgb10, rgb16f or ideal"};
const flag_type AS_ISA = {parse_isa, "auto, scalar, sse2, avx2, avx512 or neon"};

static bool is_output(const flag *entry) {
    return strcmp(entry->name, "output") == 0;
}

_Noreturn static void exit_with_help(const command_help *help, const flag *flags) {
    printf("Usage: %s %s\n\n%s\nOptions:\n", help->name, help->usage, help->about);
    for (; flags->name; flags++) {
        char spelling[64];
        snprintf(spelling, sizeof spelling, "%s--%s %s", is_output(flags) ? "-o, " : "",
                 flags->name, flags->value ? flags->value : "");
        printf("  %-23s %s\n", spelling, flags->help);
    }
    printf("\nExamples:\n%s", help->examples);
    exit(end_output(STATUS_PASSED));
}

_Noreturn static void exit_with_usage(const command_help *help) {
    fprintf(stderr, "Usage: %s %s\nSee '%s --help'.\n", help->name, help->usage, help->name);
    exit(STATUS_TROUBLE);
}

static bool check_operands(const command_help *help, char **operands, int32_t count) {
    if (count < help->least_operands)
        return REFUSE("expected %d argument%s, got %d", help->least_operands,
                      plural(help->least_operands), count);
    return count <= help->most_operands ||
           REFUSE("unexpected argument '%s'", operands[help->most_operands]);
}

static const char *path_given(const flag *entry, const flag_type *type) {
    return entry->type == type ? *(const char **)entry->target : NULL;
}

static bool declare_files(const flag *flags) {
    for (const flag *entry = flags; entry->name; entry++) {
        const char *input = path_given(entry, &AS_INPUT), *output = path_given(entry, &AS_OUTPUT);
        const bool json = entry->type == &AS_JSON_SWITCH && *(const bool *)entry->target;
        if ((input && !will_read(input)) || (output && !will_write(output)) ||
            (json && !will_print_json()))
            return false;
    }
    return true;
}

static bool refuse_option(option_read option) {
    if (option.result == OPTION_LACKS_VALUE)
        return REFUSE("%s needs a value", option.text);
    if (option.result == OPTION_TAKES_NO_VALUE)
        return REFUSE("%s: this option takes no value", option.text);
    return REFUSE("unknown option %s", option.text);
}

static bool take_value(const flag *entry, const char *text) {
    return entry->type->parse(text, entry->target) ||
           REFUSE("--%s: expected %s, got '%s'", entry->name, entry->type->expected, text);
}

static const char *typed_name;
static char *const *typed_words;

json_t *typed_command(void) {
    json_t *words = json_array();
    for (char *const *word = typed_words; *word; word++)
        words = report_append(words, report_text(*word));
    return json_pack("{ss so}", "name", typed_name, "words", words);
}

char **parse_flags(const command_help *help, const flag *flags, int argc, char **argv) {
    typed_name = help->name;
    typed_words = argv + 1;
    option_name names[MOST_OPTIONS + 1] = {{"help", 'h', false}};
    for (int32_t i = 0; flags[i].name; i++) {
        assert(i + 1 < MOST_OPTIONS);
        names[i + 1] = (option_name){flags[i].name, is_output(&flags[i]) ? 'o' : 0, flags[i].value};
    }
    option_read option;
    while ((option = sconce_next_option(names, argc, argv)).result != OPTIONS_END) {
        if (option.result == OPTION_FOUND && option.index == 0)
            exit_with_help(help, flags);
        if (option.result == OPTION_FOUND ? !take_value(&flags[option.index - 1], option.text)
                                          : !refuse_option(option))
            exit_with_usage(help);
    }
    if (!check_operands(help, argv + option.index, argc - option.index))
        exit_with_usage(help);
    if (!declare_files(flags))
        exit(STATUS_TROUBLE);
    return argv + option.index;
}
