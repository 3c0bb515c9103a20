/* What a factor is. A light's share of a pixel is its colour times a product of factors, and each
 * factor has one file in this folder that says all there is to say about it. */
#ifndef SCONCE_LIGHT_FACTORS_FACTOR_H
#define SCONCE_LIGHT_FACTORS_FACTOR_H

#include "light/footprint.h"
#include "light/formula_value.h"
#include "light/ranges.h"

/* --- Values --- */

/* A real for each place in a span. */
typedef real span_row[SPAN_LENGTH];

/* Points of the screen that are lit together, in any order. `count` is the number of reals in use,
 * and each real holds one point in each of its lanes. */
typedef struct lit_span {
    span_row x, y;   /* the caller fills these in, and `count` */
    span_row hidden; /* with has_hidden: how much of the source, from 0 to 1 */
    span_row distances, factor[3], products[3]; /* light_shares works in these */
    span_row alpha;                /* the picture's, from 0 to 1; its value leaves it here */
    span_row weight;               /* w, a result, for a light with HAS_WEIGHT */
    real_word normal[SPAN_LENGTH]; /* with has_normals: the normal buffer's pixels */
    int32_t count;

    /* A caller that knows what the frame has at the points may give it, and set these. Otherwise it
     * is looked up in `around`, and with none the points are flat and in the open. */
    bool has_hidden, has_normals;
    bool is_in_open; /* nothing is hidden from any point, and `hidden` is not filled in */
    /* If not NULL, the picture's value in each channel. A light with HAS_WEIGHT needs `alpha` too.
     */
    const real *picture[3];
    bool has_distances;
    const light_surroundings *around;

    const real *product[3]; /* the result, for each channel; they may share a row */
    real (*record)[3];      /* if not NULL, receives each factor at x[0], y[0], by factor_id */
    formula_stack *stack;
    footprint space; /* the light's, for in_own_space */
} lit_span;

/* `stack` is needed only by lights with a formula. */
static inline void open_span(lit_span *span, const light_surroundings *around, void *stack) {
    span->count = 0;
    span->has_hidden = span->has_normals = span->is_in_open = false;
    span->picture[0] = span->picture[1] = span->picture[2] = NULL;
    span->around = around;
    span->record = NULL;
    span->stack = stack;
}

#define FOR_SPAN(span) for (int32_t i = 0, span_count = (span)->count; i < span_count; i++)

/* d at each point. The first factor to ask works it out for the others. */
REAL_INLINE const real *distances_in(lit_span *span) {
    const footprint space = span->space;
    if (!span->has_distances)
        FOR_SPAN(span) {
            span->distances[i] = real_length(in_own_space(&space, span->x[i], span->y[i]));
        }
    span->has_distances = true;
    return span->distances;
}

/* --- Ranges --- */

/* The point u of a light's own space, and how far off a shader may have each of its coordinates. */
typedef struct uncertain_point {
    real_point u, error;
    real most; /* the furthest that it may be off in any direction */
} uncertain_point;

/* A point of the screen in each lane, as a factor gets it. */
typedef struct range_point {
    real_point at;
    real moved;            /* pixels by which a shader may misplace it */
    uncertain_point place; /* in the light's own space */
    const shader_errors *errors;
    const surface_intervals *surface;
    const layer_gloss *gloss; /* NULL unless the layer is specular */
    light_intervals *found;   /* its distance, `outward` and `hidden` are ready */
} range_point;

/* --- GLSL --- */

/* How one draw call gives a light its shadows. */
typedef enum shadow_drawing {
    SHADOWS_NONE,    /* no pixel of this draw is in shadow */
    SHADOWS_STENCIL, /* every pixel is: the stencil keeps it inside a hard source's shadows */
    SHADOWS_MASKS    /* four masks hold how much of a soft source is hidden */
} shadow_drawing;

/* What a shader depends on, besides the light. */
typedef struct draw_setting {
    bool has_normal_buffer;
    shadow_drawing shadows;
    bool is_weighed; /* the shader has the float `weight` */
    bool has_shininess_map;
} draw_setting;

enum { MOST_SHARED_PARTS = 10 };

/* A factor's part of a fragment shader. It may read v_local, which is u, and v_color. */
typedef struct factor_glsl {
    const char *shared[MOST_SHARED_PARTS]; /* the parts of gpu/shaders/parts.glsl that it uses */
    const char *reads; /* the attribute that it reads, its own or another factor's; may be NULL */
    const char *declarations; /* may be NULL */
    const char *statements;   /* these multiply the vec3 `light` */
    const char *weighs;       /* and these the float `weight`, if there is one; may be NULL */
} factor_glsl;

/* The last two members, for a factor that multiplies both by one value. */
#define COVERING_BY(value) .statements = "light *= " value ";\n", .weighs = "weight *= " value ";\n"

/* --- The factor --- */

/* A factor's part in how much a light covers, which light/weight.h explains. */
typedef enum cover_part { NO_COVER, COVERS_BY_VALUE, COVERS_BY_ALPHA } cover_part;

typedef struct light_factor {
    const char *key;   /* the field of sconce_light that turns it on */
    const char *name;  /* of its value, in probe's JSON */
    const char *label; /* of its line in probe's text; NULL for none */
    bool is_colored;   /* it has a value for each channel, and not one for all three */
    cover_part cover;

    /* Whether a light has it. `has_edges` says whether anything in the frame casts shadows. */
    bool (*is_in)(const sconce_light *given, bool has_edges);

    /* Works out, once for each light, the numbers that the other functions get as `own`. It is
     * asked about lights without the factor too. May be NULL. */
    factor_numbers (*numbers)(const sconce_light *given, const prepared_light *light);

    /* Its value at each point of the span, in out[0] or in all three rows. This is its definition:
     * it is compiled for one number in the plain model, and for vectors in each kernel. */
    void (*value)(const prepared_light *light, const double own[4], lit_span *span, span_row *out);

    /* All that a correct shader may make of that value, in out[0] or in all three. It must hold the
     * value at every point within `moved` of this one, and have no end below 0. It too is compiled
     * for one number and for vectors. */
    void (*range)(const prepared_light *light, const double own[4], const range_point *here,
                  interval *out);
    /* How often a shader rounds in multiplying the light by it, beyond what `range` allows for. */
    int32_t roundings;

    /* Its part of the shader, or NULL if this draw needs none. Lights that get the same pointers
     * share a program. */
    const factor_glsl *(*glsl)(const prepared_light *light, const double own[4],
                               draw_setting setting);

    /* If this is "x", shaders have its numbers as the vec4 v_x. May be NULL. */
    const char *attribute;
    const char *attribute_holds; /* the comment on that in the shader */
} light_factor;

#endif
