#include "gpu/formula_glsl.h"

#include "platform/text.h"

#include <string.h>

/* WebGL refuses a deep expression, so a part that gets this deep is given a variable. */
enum { DEEPEST = 32 };

typedef struct printer {
    glsl_text *out;
    const formula_node *nodes;
    bool replaced[OP_COUNT]; /* by a function of formula.glsl */
    bool has_variable[SCONCE_MAX_FORMULA_LENGTH];
} printer;

typedef enum binding { BINDS_SUM, BINDS_PRODUCT, BINDS_SIGN, BINDS_WHOLE } binding;

static binding binding_of(formula_op op) {
    return op == OP_ADD || op == OP_SUBTRACT      ? BINDS_SUM
           : op == OP_MULTIPLY || op == OP_DIVIDE ? BINDS_PRODUCT
           : op == OP_NEGATE                      ? BINDS_SIGN
                                                  : BINDS_WHOLE;
}

/* Nine digits give the same float back. */
static void print_number(glsl_text *out, float number) {
    char text[32];
    sconce_print_line(text, sizeof text, "%.9g", number);
    sconce_glsl_add(out, text);
    sconce_glsl_add(out, strpbrk(text, ".e") ? "" : ".0");
}

static void print_variable(glsl_text *out, int32_t index) {
    char name[16];
    sconce_print_line(name, sizeof name, "part%d", index);
    sconce_glsl_add(out, name);
}

/* NOLINTBEGIN(misc-no-recursion): DEEPEST bounds it. */

static void print_node(const printer *to, int32_t index);

/* In brackets, if it binds less tightly than this. */
static void print_operand(const printer *to, int32_t index, binding least) {
    if (to->has_variable[index]) {
        print_variable(to->out, index);
        return;
    }
    const bool bracketed = binding_of(to->nodes[index].op) < least;
    sconce_glsl_add(to->out, bracketed ? "(" : "");
    print_node(to, index);
    sconce_glsl_add(to->out, bracketed ? ")" : "");
}

static void print_call(const printer *to, const formula_node *node) {
    const formula_op_info *info = &sconce_formula_ops[node->op];
    sconce_glsl_add(to->out, to->replaced[node->op] ? "sconce_" : "");
    sconce_glsl_add(to->out, info->name);
    for (int32_t i = 0; i < info->operands; i++) {
        sconce_glsl_add(to->out, i ? ", " : "(");
        print_operand(to, node->operands[i], BINDS_SUM);
    }
    sconce_glsl_add(to->out, info->operands ? ")" : "");
}

static void print_node(const printer *to, int32_t index) {
    const formula_node *node = &to->nodes[index];
    const binding own = binding_of(node->op);
    if (node->op == OP_NUMBER) {
        print_number(to->out, node->number);
    } else if (own == BINDS_WHOLE) {
        print_call(to, node);
    } else if (own == BINDS_SIGN) {
        sconce_glsl_add(to->out, "-");
        print_operand(to, node->operands[0], BINDS_WHOLE);
    } else {
        print_operand(to, node->operands[0], own);
        sconce_glsl_add(to->out, (char[]){' ', *sconce_formula_ops[node->op].name, ' ', '\0'});
        print_operand(to, node->operands[1], own + 1);
    }
}

/* NOLINTEND(misc-no-recursion) */

static void print_deep_parts(printer *to, int32_t count) {
    int32_t depths[SCONCE_MAX_FORMULA_LENGTH] = {0};
    for (int32_t i = 0; i < count; i++) {
        const formula_node *node = &to->nodes[i];
        for (int32_t k = 0; k < sconce_formula_ops[node->op].operands; k++)
            depths[i] = greater_int(depths[i], depths[node->operands[k]] + 1);
        if (depths[i] < DEEPEST)
            continue;
        sconce_glsl_add(to->out, "    float ");
        print_variable(to->out, i);
        sconce_glsl_add(to->out, " = ");
        print_node(to, i);
        sconce_glsl_add(to->out, ";\n");
        to->has_variable[i] = true;
        depths[i] = 0;
    }
}

void sconce_glsl_add_formula(glsl_text *out, const formula *parsed) {
    printer to = {.out = out, .nodes = parsed->nodes};
    for (formula_op op = OP_ABS; op < OP_COUNT; op++) {
        char part[32];
        sconce_print_line(part, sizeof part, "sconce_%s", sconce_formula_ops[op].name);
        to.replaced[op] = formula_uses(parsed, op) && sconce_glsl_add_part(out, part);
    }
    sconce_glsl_add_part(out, "sconce_limit");
    sconce_glsl_add(out,
                    "float falloff(float d, float p, float h, float angle, float n_dot_l) {\n");
    print_deep_parts(&to, parsed->count);
    sconce_glsl_add(out, "    return sconce_limit(");
    print_operand(&to, parsed->count - 1, BINDS_SUM);
    sconce_glsl_add(out, ");\n}\n\n");
}
