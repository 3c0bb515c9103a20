/* Each field of a light, once. The frame's check, sconce_light_default, the readers of scene files
 * and of maps, the writer, sampling and the schema's test all walk this table. It is in a header so
 * that the compiler folds those walks into straight code. */
#ifndef SCONCE_CORE_LIGHT_FIELDS_H
#define SCONCE_CORE_LIGHT_FIELDS_H

#include "core/bounds.h"
#include "core/memory.h"

#include <sconce/frame.h>

typedef enum light_field_type {
    FIELD_NUMBER,   /* float */
    FIELD_ROTATION, /* float; `y_up` negates it */
    FIELD_POINT,    /* sconce_vec2; `y_up` negates its y */
    FIELD_STRETCH,  /* sconce_vec2; in a frame, all zero stands for the default */
    FIELD_CONE,     /* sconce_cone; it counts only with has_cone */
    FIELD_COLOR,    /* sconce_color */
    FIELD_OPACITY,  /* float; 0 counts only with has_opacity */
    FIELD_MATRIX,   /* sconce_matrix; in a frame, all zero stands for the default */
    /* These hold no floats, and are zero by default. */
    FIELD_TEXT,
    FIELD_FORMULA,
    FIELD_IMAGE,
    FIELD_SOURCE, /* sconce_rect, of the image */
    FIELD_FILTER, /* of the image */
    FIELD_EDGE,   /* of the image */
    FIELD_FLAG,   /* bool, of the image */
    FIELD_BLEND,  /* ADD counts only with has_blend */
    FIELD_LAYERS  /* a file names those that it reaches, and a frame has bits for the others */
} light_field_type;

/* Maps have properties of their own, so a name means nothing there unless its row says so. */
typedef enum light_field_in_maps {
    NOT_IN_MAPS,
    IN_ALL_MAPS,
    IN_MAPS_THAT_OPT_IN,
    ON_SUNS_OF_MAPS /* on a light with a radius, it is the map's own */
} light_field_in_maps;

typedef struct light_field {
    const char *name; /* its member of sconce_light, its key and its property */
    size_t offset;    /* in sconce_light */
    light_field_type type;
    float initial[4];      /* the default of each of its numbers */
    const bounds *allowed; /* for each of its numbers */
    bool required;         /* in a scene file, of a light that is no sun */
    bool may_be_track;
    light_field_in_maps in_maps;
} light_field;

#define LIGHT_FIELD(member, its_type)                                                              \
    .name = #member, .offset = offsetof(sconce_light, member), .type = (its_type)

static const light_field LIGHT_FIELDS[] = {
    {LIGHT_FIELD(name, FIELD_TEXT)},
    {LIGHT_FIELD(position, FIELD_POINT), .allowed = &COORDINATE, .required = true,
     .may_be_track = true},
    {LIGHT_FIELD(radius, FIELD_NUMBER), .allowed = &DISTANCE, .required = true,
     .may_be_track = true, .in_maps = IN_ALL_MAPS},
    {LIGHT_FIELD(color, FIELD_COLOR), .allowed = &NOT_NEGATIVE, .initial = {1, 1, 1},
     .may_be_track = true, .in_maps = IN_ALL_MAPS},
    {LIGHT_FIELD(intensity, FIELD_NUMBER), .allowed = &NOT_NEGATIVE, .initial = {1},
     .may_be_track = true, .in_maps = IN_ALL_MAPS},
    {LIGHT_FIELD(attenuation, FIELD_NUMBER), .allowed = &ATTENUATION, .initial = {1},
     .may_be_track = true, .in_maps = IN_ALL_MAPS},

    {LIGHT_FIELD(falloff, FIELD_FORMULA), .in_maps = IN_MAPS_THAT_OPT_IN},
    {LIGHT_FIELD(image, FIELD_IMAGE), .in_maps = IN_MAPS_THAT_OPT_IN},
    {LIGHT_FIELD(source, FIELD_SOURCE), .may_be_track = true, .in_maps = IN_MAPS_THAT_OPT_IN},
    {LIGHT_FIELD(filter, FIELD_FILTER), .in_maps = IN_MAPS_THAT_OPT_IN},
    {LIGHT_FIELD(rotation, FIELD_ROTATION), .allowed = &FINITE, .may_be_track = true,
     .in_maps = IN_MAPS_THAT_OPT_IN},
    {LIGHT_FIELD(stretch, FIELD_STRETCH), .allowed = &POSITIVE, .initial = {1, 1},
     .may_be_track = true, .in_maps = IN_MAPS_THAT_OPT_IN},
    {LIGHT_FIELD(cone, FIELD_CONE), .allowed = &CONE_ANGLE, .may_be_track = true,
     .in_maps = IN_MAPS_THAT_OPT_IN},
    {LIGHT_FIELD(height, FIELD_NUMBER), .allowed = &DISTANCE, .may_be_track = true,
     .in_maps = IN_MAPS_THAT_OPT_IN},
    {LIGHT_FIELD(shadow, FIELD_NUMBER), .allowed = &UNIT, .may_be_track = true,
     .in_maps = IN_MAPS_THAT_OPT_IN},
    {LIGHT_FIELD(source_radius, FIELD_NUMBER), .allowed = &DISTANCE, .may_be_track = true,
     .in_maps = IN_MAPS_THAT_OPT_IN},

    {LIGHT_FIELD(blend, FIELD_BLEND), .in_maps = IN_MAPS_THAT_OPT_IN},
    {LIGHT_FIELD(opacity, FIELD_OPACITY), .allowed = &UNIT, .initial = {1}, .may_be_track = true,
     .in_maps = IN_MAPS_THAT_OPT_IN},
    {.name = "layers", .offset = offsetof(sconce_light, skipped_layers), .type = FIELD_LAYERS},
    {LIGHT_FIELD(shadow_opacity, FIELD_NUMBER), .allowed = &UNIT, .may_be_track = true,
     .in_maps = IN_MAPS_THAT_OPT_IN},
    {LIGHT_FIELD(shadow_color, FIELD_COLOR), .allowed = &NOT_NEGATIVE, .may_be_track = true,
     .in_maps = IN_MAPS_THAT_OPT_IN},
    {LIGHT_FIELD(shadow_blur, FIELD_NUMBER), .allowed = &BLUR_ANGLE, .may_be_track = true,
     .in_maps = IN_MAPS_THAT_OPT_IN},
    {LIGHT_FIELD(direction, FIELD_POINT), .allowed = &COORDINATE, .may_be_track = true,
     .in_maps = ON_SUNS_OF_MAPS},
    {LIGHT_FIELD(shadow_length, FIELD_NUMBER), .allowed = &DISTANCE, .may_be_track = true,
     .in_maps = ON_SUNS_OF_MAPS},
    {LIGHT_FIELD(matrix, FIELD_MATRIX), .allowed = &COORDINATE, .initial = {1, 0, 0, 1},
     .may_be_track = true},
    {LIGHT_FIELD(offset, FIELD_POINT), .allowed = &COORDINATE, .may_be_track = true},
    {LIGHT_FIELD(edge, FIELD_EDGE)},
    {LIGHT_FIELD(premultiplied, FIELD_FLAG)},
};

/* A round light needs only the first rows. */
enum { ROUND_FIELD_COUNT = 6, LIGHT_FIELD_COUNT = COUNT_OF(LIGHT_FIELDS) };

/* How many floats the field is made of. */
static inline size_t number_count(const light_field *key) {
    static const size_t counts[] = {[FIELD_NUMBER] = 1,  [FIELD_ROTATION] = 1, [FIELD_POINT] = 2,
                                    [FIELD_STRETCH] = 2, [FIELD_CONE] = 2,     [FIELD_COLOR] = 3,
                                    [FIELD_OPACITY] = 1, [FIELD_MATRIX] = 4,   [FIELD_LAYERS] = 0};
    return counts[key->type];
}

/* Where a light has the field. Its type says what lies there. */
static inline const void *light_member(const sconce_light *light, const light_field *key) {
    return (const char *)light + key->offset;
}

static inline void *light_member_to_set(sconce_light *light, const light_field *key) {
    return (char *)light + key->offset;
}

static inline float light_number(const sconce_light *light, const light_field *key, size_t index) {
    return ((const float *)light_member(light, key))[index];
}

/* False where the field's value stands for its default, whatever that value is. */
static inline bool is_in_use(const sconce_light *light, const light_field *key) {
    if (key->type == FIELD_CONE)
        return light->has_cone;
    if (key->type == FIELD_BLEND)
        return light->has_blend || light->blend != SCONCE_BLEND_ADD;
    if (key->type == FIELD_OPACITY)
        return light->has_opacity || light->opacity != 0;
    bool in_use = key->type != FIELD_STRETCH && key->type != FIELD_MATRIX;
    for (size_t i = 0; i < number_count(key); i++)
        in_use |= light_number(light, key, i) != 0;
    return in_use;
}

static inline double opacity_of(const sconce_light *light) {
    return light->has_opacity || light->opacity != 0 ? light->opacity : 1;
}

static inline sconce_blend blend_of(const sconce_light *light, sconce_blend of_buffer) {
    return light->has_blend || light->blend != SCONCE_BLEND_ADD ? light->blend : of_buffer;
}

static inline bool is_sun(const sconce_light *light) {
    return light->direction.x != 0 || light->direction.y != 0;
}

static inline bool has_shadow_color(const sconce_light *light) {
    const sconce_color color = light->shadow_color;
    return light->shadow > 0 && (color.r > 0 || color.g > 0 || color.b > 0);
}

/* One channel of its colour, times its intensity and its opacity. */
static inline double lit_color(const sconce_light *light, int32_t channel) {
    const float color[3] = {light->color.r, light->color.g, light->color.b};
    return color[channel] * (light->intensity * opacity_of(light));
}

/* The same for the colour of its shadows, which has no intensity. */
static inline double shade_color(const sconce_light *light, int32_t channel) {
    const sconce_color color = light->shadow_color;
    const float channels[3] = {color.r, color.g, color.b};
    return light->shadow > 0 ? channels[channel] * opacity_of(light) : 0;
}

/* The greater of those two. Every share is this colour times a product. */
static inline double peak_color(const sconce_light *light, int32_t channel) {
    const double lit = lit_color(light, channel), shade = shade_color(light, channel);
    return lit < shade ? shade : lit;
}

/* Takes number_count(key) of the numbers. */
void sconce_set_light_numbers(sconce_light *light, const light_field *key, const float *numbers);

/* The order of its angles. */
bool sconce_check_cone(sconce_cone cone, sconce_error *error);

#endif
