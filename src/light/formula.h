/* A falloff in GLSL, parsed into a tree. docs/reference/lights.md has the language. */
#ifndef SCONCE_LIGHT_FORMULA_H
#define SCONCE_LIGHT_FORMULA_H

#include <sconce/base.h>

typedef enum formula_op {
    OP_NUMBER,
    OP_D,
    OP_P,
    OP_H,
    OP_ANGLE,
    OP_N_DOT_L,
    OP_NEGATE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_ABS,
    OP_MIN,
    OP_MAX,
    OP_CLAMP,
    OP_SATURATE,
    OP_MIX,
    OP_SMOOTHSTEP,
    OP_STEP,
    OP_FLOOR,
    OP_SQRT,
    OP_POW,
    OP_EXP,
    OP_EXP2,
    OP_SIN,
    OP_COS,
    OP_COUNT
} formula_op;

typedef struct formula_op_info {
    const char *name; /* as it is written; NULL for a number */
    int32_t operands;
    int32_t cost; /* in additions, roughly */
} formula_op_info;

extern const formula_op_info sconce_formula_ops[OP_COUNT];

/* Nodes come after their operands, so the last is the root and one pass evaluates them. Such a pass
 * finds a node's operands on a stack, from `slot` up, and leaves its value at `slot`. */
typedef struct formula_node {
    formula_op op;
    float number;
    int16_t operands[3]; /* indices of nodes */
    int16_t slot;
} formula_node;

/* Four values can wait at each level of nesting, as in clamp(a, b, c + d * (...)). A pass may
 * point at the three slots from a node's own. */
enum { FORMULA_SLOTS = 4 * (SCONCE_MAX_FORMULA_NESTING + 1) + 3 };

/* No result is larger. */
#define LARGEST_FALLOFF 0x1p20

typedef struct formula {
    int32_t cost;
    uint32_t ops_used;    /* a bit for each formula_op */
    int32_t count, slots; /* of nodes, and of the slots that they use */
    formula_node nodes[];
} formula;

static inline bool formula_uses(const formula *parsed, formula_op op) {
    return parsed->ops_used >> op & 1;
}

/* A message starts with the column. Release the result with free. */
formula *sconce_formula_parse(const char *text, sconce_error *error);

#endif
