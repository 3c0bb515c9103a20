/* The parser, by recursive descent:
 *
 *   sum     = product { ("+" | "-") product }
 *   product = factor { ("*" | "/") factor }
 *   factor  = ("-" | "+") factor | "(" sum ")" | number | name [ "(" sum { "," sum } ")" ] */
#include "light/formula.h"

#include "core/error.h"
#include "core/memory.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const formula_op_info sconce_formula_ops[OP_COUNT] = {
    [OP_NUMBER] = {NULL, 0, 0},   [OP_D] = {"d", 0, 0},
    [OP_P] = {"p", 0, 0},         [OP_H] = {"h", 0, 0},
    [OP_ANGLE] = {"angle", 0, 0}, [OP_N_DOT_L] = {"n_dot_l", 0, 0},
    [OP_NEGATE] = {"-", 1, 1},    [OP_ADD] = {"+", 2, 1},
    [OP_SUBTRACT] = {"-", 2, 1},  [OP_MULTIPLY] = {"*", 2, 1},
    [OP_DIVIDE] = {"/", 2, 4},    [OP_ABS] = {"abs", 1, 1},
    [OP_MIN] = {"min", 2, 1},     [OP_MAX] = {"max", 2, 1},
    [OP_CLAMP] = {"clamp", 3, 2}, [OP_SATURATE] = {"saturate", 1, 2},
    [OP_MIX] = {"mix", 3, 2},     [OP_SMOOTHSTEP] = {"smoothstep", 3, 6},
    [OP_STEP] = {"step", 2, 1},   [OP_FLOOR] = {"floor", 1, 1},
    [OP_SQRT] = {"sqrt", 1, 4},   [OP_POW] = {"pow", 2, 16},
    [OP_EXP] = {"exp", 1, 8},     [OP_EXP2] = {"exp2", 1, 8},
    [OP_SIN] = {"sin", 1, 8},     [OP_COS] = {"cos", 1, 8},
};

static const char DIGITS[] = "0123456789";
static const char NAME_CHARACTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

typedef struct parser {
    const char *text, *next;
    formula *parsed;
    int16_t waiting[FORMULA_SLOTS]; /* the node whose value is in each slot */
    int16_t waiting_count;
    int32_t nesting;
    sconce_error *error;
} parser;

static int32_t column_of(const parser *in, const char *at) {
    return (int32_t)(at - in->text) + 1;
}

static char peek(parser *in) {
    in->next += strspn(in->next, " \t\r\n");
    return *in->next;
}

static bool accept(parser *in, char wanted) {
    if (peek(in) != wanted)
        return false;
    in->next++;
    return true;
}

static bool refuse(parser *in, const char *expected) {
    const char found = peek(in);
    char shown[32] = "a character that is not ASCII";
    if ((unsigned char)found < 0x7f)
        snprintf(shown, sizeof shown, found ? "'%c'" : "the end", found);
    return FAIL(in->error, SCONCE_ERROR_INPUT, "column %d: expected %s, got %s",
                column_of(in, in->next), expected, shown);
}

static bool emit(parser *in, formula_op op, float number) {
    formula *parsed = in->parsed;
    const int32_t operands = sconce_formula_ops[op].operands;
    formula_node node = {op, number, {0}, (int16_t)(in->waiting_count - operands)};
    for (int32_t i = 0; i < operands; i++)
        node.operands[i] = in->waiting[node.slot + i];
    in->waiting[node.slot] = (int16_t)parsed->count;
    in->waiting_count = (int16_t)(node.slot + 1);
    parsed->nodes[parsed->count++] = node;
    if (parsed->slots < in->waiting_count)
        parsed->slots = in->waiting_count;
    parsed->cost += sconce_formula_ops[op].cost;
    parsed->ops_used |= 1U << op;
    return true;
}

/* strtof is given digits and an exponent but no point, which is the locale's to spell. */
static bool parse_number(parser *in) {
    const char *start = in->next;
    const int32_t whole = (int32_t)strspn(start, DIGITS);
    const char *fraction = start + whole + (start[whole] == '.');
    const int32_t places = (int32_t)strspn(fraction, DIGITS);
    if (whole + places == 0)
        return refuse(in, "a number, a name or '('");
    in->next = fraction + places;
    double exponent = 0;
    if (*in->next == 'e' || *in->next == 'E') {
        const char *sign = ++in->next;
        in->next += *sign == '+' || *sign == '-';
        if (!strspn(in->next, DIGITS))
            return refuse(in, "the digits of an exponent");
        exponent = fmax(fmin((double)strtol(sign, NULL, 10), 1e6), -1e6);
        in->next += strspn(in->next, DIGITS);
    }
    in->next += *in->next == 'f' || *in->next == 'F';
    char plain[SCONCE_MAX_FORMULA_LENGTH + 16];
    snprintf(plain, sizeof plain, "%.*s%.*se%d", whole, start, places, fraction,
             (int32_t)exponent - places);
    const float number = strtof(plain, NULL);
    if (isinf(number))
        return FAIL(in->error, SCONCE_ERROR_INPUT, "column %d: the number is too large for a float",
                    column_of(in, start));
    return emit(in, OP_NUMBER, number);
}

static bool refuse_name(parser *in, const char *name, size_t length) {
    const bool is_call = peek(in) == '(';
    char known[256] = "";
    for (formula_op op = is_call ? OP_ABS : OP_D; op < (is_call ? OP_COUNT : OP_NEGATE); op++)
        snprintf(known + strlen(known), sizeof known - strlen(known), "%s%s", *known ? ", " : "",
                 sconce_formula_ops[op].name);
    return FAIL(in->error, SCONCE_ERROR_INPUT, "column %d: unknown %s '%.*s'; there are %s",
                column_of(in, name), is_call ? "function" : "value",
                (int32_t)(length < 40 ? length : 40), name, known);
}

/* NOLINTBEGIN(misc-no-recursion): the nesting limit bounds it. */

static bool parse_sum(parser *in);
static bool parse_factor(parser *in);

static bool parse_nested(parser *in, bool (*parse)(parser *)) {
    if (in->nesting == SCONCE_MAX_FORMULA_NESTING)
        return FAIL(in->error, SCONCE_ERROR_LIMIT,
                    "column %d: this is past the formula nesting limit of %d",
                    column_of(in, in->next), SCONCE_MAX_FORMULA_NESTING);
    in->nesting++;
    const bool parsed = parse(in);
    in->nesting--;
    return parsed;
}

static bool parse_arguments(parser *in, const formula_op_info *function) {
    for (int32_t i = 0; i <= function->operands; i++) {
        const char mark = (char)(i == 0 ? '(' : i < function->operands ? ',' : ')');
        if (!accept(in, mark)) {
            char expected[64];
            snprintf(expected, sizeof expected, "'%c', since %s takes %d argument%s", mark,
                     function->name, function->operands, function->operands > 1 ? "s" : "");
            return refuse(in, expected);
        }
        if (mark != ')' && !parse_nested(in, parse_sum))
            return false;
    }
    return true;
}

static bool parse_name(parser *in) {
    const char *name = in->next;
    const size_t length = strspn(name, NAME_CHARACTERS);
    in->next += length;
    for (formula_op op = OP_D; op < OP_COUNT; op++) {
        const formula_op_info *info = &sconce_formula_ops[op];
        if (strlen(info->name) == length && !memcmp(info->name, name, length))
            return (!info->operands || parse_arguments(in, info)) && emit(in, op, 0);
    }
    return refuse_name(in, name, length);
}

static bool parse_factor(parser *in) {
    if (accept(in, '-'))
        return parse_nested(in, parse_factor) && emit(in, OP_NEGATE, 0);
    if (accept(in, '+'))
        return parse_nested(in, parse_factor);
    if (accept(in, '('))
        return parse_nested(in, parse_sum) && (accept(in, ')') || refuse(in, "an operator or ')'"));
    const bool is_name = strspn(in->next, NAME_CHARACTERS) && !strspn(in->next, DIGITS);
    return is_name ? parse_name(in) : parse_number(in);
}

/* Terms joined, from the left, by `op` or by the one after it. */
static bool parse_chain(parser *in, bool (*parse_term)(parser *), formula_op op) {
    bool parsed = parse_term(in);
    while (parsed) {
        const bool first = accept(in, *sconce_formula_ops[op].name);
        if (!first && !accept(in, *sconce_formula_ops[op + 1].name))
            break;
        parsed = parse_term(in) && emit(in, first ? op : op + 1, 0);
    }
    return parsed;
}

static bool parse_product(parser *in) {
    return parse_chain(in, parse_factor, OP_MULTIPLY);
}

static bool parse_sum(parser *in) {
    return parse_chain(in, parse_product, OP_ADD);
}

/* NOLINTEND(misc-no-recursion) */

/* A line that was pasted from a shader may keep its semicolon. */
static bool parse_end(parser *in) {
    const bool closed = accept(in, ';');
    return !peek(in) || refuse(in, closed ? "the end" : "an operator or the end");
}

formula *sconce_formula_parse(const char *text, sconce_error *error) {
    const size_t length = strlen(text);
    if (length > SCONCE_MAX_FORMULA_LENGTH) {
        sconce_error_set(error, SCONCE_ERROR_LIMIT,
                         "column %d: %zu characters is past the formula length limit of %d",
                         SCONCE_MAX_FORMULA_LENGTH + 1, length, SCONCE_MAX_FORMULA_LENGTH);
        return NULL;
    }
    /* Every node takes a character or more. */
    parser in = {.text = text,
                 .next = text,
                 .parsed =
                     sconce_allocate(1, sizeof(formula) + length * sizeof(formula_node), error),
                 .error = error};
    if (in.parsed && parse_sum(&in) && parse_end(&in))
        return in.parsed;
    free(in.parsed);
    return NULL;
}
