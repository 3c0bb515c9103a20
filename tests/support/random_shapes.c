#include "support/random_shapes.h"

#include "light/formula.h"
#include "support/random.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define PICK(seed, list) ((list)[random_int(seed, 0, (int32_t)(sizeof(list) / sizeof *(list)) - 1)])

static void append(char *text, const char *more) {
    snprintf(text + strlen(text), SCONCE_MAX_FORMULA_LENGTH + 1 - strlen(text), "%s", more);
}

static void append_formula(uint64_t *seed, int32_t depth, char *text) { /* NOLINT(*-recursion) */
    static const char *const leaves[] = {"d",  "d",   "(1.0 - d)", "p", "h",    "angle", "n_dot_l",
                                         "0.", ".25", "1",         "2", "3.5f", "1e30"};
    if (depth == 0) {
        append(text, PICK(seed, leaves));
        return;
    }
    const formula_op op = (formula_op)random_int(seed, OP_NEGATE, OP_COUNT - 1);
    const formula_op_info *info = &sconce_formula_ops[op];
    const bool is_infix = op > OP_NEGATE && op <= OP_DIVIDE;
    append(text, is_infix ? "" : info->name);
    for (int32_t i = 0; i < info->operands; i++) {
        append(text, i == 0 ? "(" : is_infix ? info->name : ", ");
        append_formula(seed, random_int(seed, 0, depth - 1), text);
    }
    append(text, ")");
}

void write_random_formula(uint64_t *seed, char text[SCONCE_MAX_FORMULA_LENGTH + 1]) {
    *text = 0;
    append_formula(seed, 3, text);
}

static float random_angle(uint64_t *seed, int32_t most) {
    return one_in(seed, 2) ? 45.0F * (float)random_int(seed, 0, most / 45)
                           : random_float(seed, 0, most);
}

static float random_stretch(uint64_t *seed) {
    return one_in(seed, 20) ? ldexpf(1, random_int(seed, -100, 8)) : random_float(seed, 0.2, 2);
}

static void shape_light(uint64_t *seed, const sconce_image *texture, char *formula_text,
                        sconce_light *light) {
    if (one_in(seed, 3)) {
        write_random_formula(seed, formula_text);
        light->falloff = formula_text;
    }
    if (one_in(seed, 3)) {
        light->image = texture;
        light->filter = one_in(seed, 3) ? SCONCE_FILTER_NEAREST : SCONCE_FILTER_LINEAR;
        const int32_t width = random_int(seed, 1, 9), height = random_int(seed, 1, 9);
        if (one_in(seed, 2))
            light->source =
                (sconce_rect){texture->width - width, texture->height - height, width, height};
    }
    light->rotation = one_in(seed, 2) ? 0 : random_angle(seed, 720) - 360;
    if (one_in(seed, 3)) {
        light->stretch.x = random_stretch(seed);
        light->stretch.y = random_stretch(seed);
    }
    light->has_cone = one_in(seed, 4);
    const float a = random_angle(seed, 360), b = one_in(seed, 3) ? a : random_angle(seed, 360);
    light->cone = (sconce_cone){fminf(a, b), fmaxf(a, b)};
    light->height = one_in(seed, 3) ? random_float(seed, 0, 60) : 0;
}

/* Half are upright, as the short cuts like them, and a few have next to no area. */
static sconce_matrix random_matrix(uint64_t *seed) {
    sconce_matrix matrix = {{0, 0}, {0, 0}};
    matrix.x_axis.x = random_float(seed, -2, 2);
    matrix.y_axis.y = random_float(seed, -2, 2);
    if (one_in(seed, 2))
        return matrix;
    matrix.x_axis.y = one_in(seed, 3) ? 0 : random_float(seed, -2, 2);
    matrix.y_axis.x = random_float(seed, -2, 2);
    if (one_in(seed, 10))
        matrix.y_axis =
            (sconce_vec2){matrix.x_axis.x, matrix.x_axis.y + ldexpf(1, random_int(seed, -40, -4))};
    return matrix;
}

/* Often along the lattice that occluders lie on, and now and then along the nudge. */
static void make_sun(uint64_t *seed, sconce_light *light) {
    static const sconce_vec2 ways[] = {{1, 0}, {0, -3}, {1, 1}, {-2, 1}, {100, 1}, {-0.3F, -0.71F}};
    const sconce_light lamp = *light, plain = sconce_light_default();
    light->position = light->offset = plain.position;
    light->radius = 0;
    light->falloff = NULL;
    light->image = NULL;
    light->source = plain.source;
    light->filter = plain.filter;
    light->edge = plain.edge;
    light->premultiplied = light->has_cone = false;
    light->stretch = plain.stretch;
    light->matrix = plain.matrix;
    light->direction = PICK(seed, ways);
    light->height = lamp.height / 20;
    const float lengths[] = {0, 0, 8, random_float(seed, 0, 40)};
    light->shadow_length = PICK(seed, lengths);
}

/* What engines' lights have, beyond a shape. */
static void place_as_engines_do(uint64_t *seed, sconce_light *light) {
    if (one_in(seed, 4))
        light->matrix = random_matrix(seed);
    if (one_in(seed, 5)) {
        light->offset.x = random_float(seed, -20, 20);
        light->offset.y = (float)random_int(seed, -20, 20);
    }
    if (!light->image)
        return;
    light->edge = one_in(seed, 2) ? SCONCE_EDGE_CLAMP : (sconce_edge)random_int(seed, 1, 2);
    light->premultiplied = one_in(seed, 5);
    if (light->source.width && one_in(seed, 2)) {
        light->source.x = one_in(seed, 3) ? 0 : random_int(seed, 0, light->source.x);
        light->source.y = one_in(seed, 3) ? 0 : random_int(seed, 0, light->source.y);
    }
}

static void vary_shadows(uint64_t *seed, sconce_light *light) {
    const float blurs[] = {90, 1e-5F, random_float(seed, 0, 3), random_float(seed, 0, 30)};
    light->shadow_blur = one_in(seed, 4) ? PICK(seed, blurs) : 0;
    if (one_in(seed, 4))
        make_sun(seed, light);
}

static void color_shadows(uint64_t *seed, sconce_light *light) {
    light->shadow_color.r = random_float(seed, 0, 2);
    light->shadow_color.b = one_in(seed, 2) ? 0 : random_float(seed, 0, 2);
    light->shadow_opacity = one_in(seed, 2) ? (float)one_in(seed, 2) : random_float(seed, 0, 1);
}

static void add_normals(uint64_t *seed, random_frame *made, random_shapes *shapes) {
    sconce_frame *frame = &made->frame;
    const size_t map_stride = 4 * RANDOM_TEXTURE_SIDE + 4, stride = 4 * (size_t)frame->width;
    const size_t used = (size_t)fmax((double)(stride * (size_t)frame->height),
                                     (double)(map_stride * RANDOM_TEXTURE_SIDE));
    for (size_t i = 0; i < used; i += 4) {
        const uint64_t bits = one_in(seed, 9) ? 0 : random_bits(seed);
        memcpy(shapes->normal_bytes + i, &bits, 4);
    }
    shapes->normal_map =
        (sconce_image){shapes->normal_bytes, RANDOM_TEXTURE_SIDE, RANDOM_TEXTURE_SIDE, map_stride};
    shapes->normals = (sconce_image){shapes->normal_bytes, frame->width, frame->height, stride};
    frame->normals = one_in(seed, 3) ? &shapes->normals : NULL;
    frame->diffuse = one_in(seed, 6) ? &shapes->normals : NULL;
    for (size_t i = 0; i < frame->quad_count; i++)
        made->quads[i].normals = one_in(seed, 4) ? NULL : &shapes->normal_map;
}

/* Mostly on a coarse lattice, through pixel centres or corners, so that much is in line. */
static sconce_vec2 random_point(uint64_t *seed, const sconce_frame *frame, float step,
                                float shift) {
    const float x = random_float(seed, -8, frame->width + 8);
    const float y = random_float(seed, -8, frame->height + 8);
    if (one_in(seed, 12)) /* the nudge runs along such a line */
        return (sconce_vec2){shift + 100 * floorf(y / 16), shift + floorf(y / 16)};
    return one_in(seed, 5)
               ? (sconce_vec2){x, y}
               : (sconce_vec2){step * floorf(x / step) + shift, step * floorf(y / step) + shift};
}

static sconce_occluder random_occluder(uint64_t *seed, const sconce_frame *frame, float step,
                                       float shift, sconce_vec2 points[RANDOM_POINTS]) {
    sconce_occluder occluder = sconce_occluder_default();
    for (int32_t i = 0; i < RANDOM_POINTS; i++)
        points[i] = i && one_in(seed, 6) ? points[i - 1] : random_point(seed, frame, step, shift);
    occluder.shape = one_in(seed, 2) ? SCONCE_SHAPE_RECT : (sconce_shape)random_int(seed, 1, 2);
    occluder.rect = (sconce_area){points[0].x, points[0].y, one_in(seed, 8) ? 0 : step, step};
    occluder.points = points;
    const bool is_line = occluder.shape == SCONCE_SHAPE_LINE;
    occluder.point_count = (size_t)random_int(seed, is_line ? 2 : 3, is_line ? 3 : RANDOM_POINTS);
    occluder.faces = is_line ? SCONCE_FACES_BOTH : (sconce_faces)random_int(seed, 0, 2);
    if (one_in(seed, 6)) {
        occluder.position = random_point(seed, frame, step, 0);
        occluder.rotation = random_angle(seed, 360);
    }
    return occluder;
}

void add_random_occluders(uint64_t seed, random_frame *made, random_shapes *shapes) {
    sconce_frame *frame = &made->frame;
    const float step = (float)(2 << random_int(&seed, 0, 3)), shift = one_in(&seed, 2) ? 0.5F : 0;
    const int32_t count = random_int(&seed, 1, one_in(&seed, 4) ? RANDOM_OCCLUDERS : 4);
    for (int32_t i = 0; i < count; i++)
        shapes->occluders[i] = random_occluder(&seed, frame, step, shift, shapes->points[i]);
    frame->occluders = shapes->occluders;
    frame->occluder_count = (size_t)count;
    for (size_t i = 0; i < frame->light_count; i++) {
        sconce_light *light = &made->lights[i];
        const sconce_vec2 *near = shapes->points[random_int(&seed, 0, count - 1)];
        const sconce_vec2 places[] = {light->position,
                                      random_point(&seed, frame, step, shift),
                                      near[0],
                                      {near[0].x, near[0].y + step / 2},
                                      {(near[0].x + near[1].x) / 2, (near[0].y + near[1].y) / 2}};
        const float strengths[] = {0, 1, 1, random_float(&seed, 0, 1)};
        const float radii[] = {0, 0, 0, 0, step, random_float(&seed, 0, 9)};
        light->position = PICK(&seed, places);
        light->shadow = PICK(&seed, strengths);
        light->source_radius = PICK(&seed, radii);
    }
    for (size_t i = 0; i < frame->light_count; i++)
        vary_shadows(&seed, &made->lights[i]);
}

void add_random_shapes(uint64_t seed, random_frame *made, random_shapes *shapes) {
    sconce_frame *frame = &made->frame;
    sconce_light_buffer *buffer = &frame->light_buffer;
    seed = ~seed;
    for (size_t i = 0; i < frame->light_count; i++)
        if (!one_in(&seed, 5))
            shape_light(&seed, &made->texture, shapes->formulas[i], &made->lights[i]);
    if (one_in(&seed, 3)) {
        buffer->size.width =
            one_in(&seed, 2) ? (frame->width + 1) / 2 : random_int(&seed, 1, frame->width);
        buffer->size.height =
            one_in(&seed, 2) ? (frame->height + 1) / 2 : random_int(&seed, 1, frame->height);
        buffer->filter = one_in(&seed, 3) ? SCONCE_FILTER_NEAREST : SCONCE_FILTER_LINEAR;
    }
    if (!buffer->dither && one_in(&seed, 3))
        buffer->blend = one_in(&seed, 2) ? SCONCE_BLEND_MAX : SCONCE_BLEND_SCREEN;
    if (one_in(&seed, 5)) /* it shows every bit of every factor */
        buffer->format = SCONCE_FORMAT_IDEAL;
    frame->linear_light = one_in(&seed, 6);
    if (one_in(&seed, 2))
        add_normals(&seed, made, shapes);
    const uint64_t occluders = one_in(&seed, 2) ? random_bits(&seed) : 0;
    for (size_t i = 0; i < frame->light_count; i++) {
        place_as_engines_do(&seed, &made->lights[i]);
        if (one_in(&seed, 4))
            color_shadows(&seed, &made->lights[i]);
        if (!occluders && one_in(&seed, 16))
            make_sun(&seed, &made->lights[i]);
    }
    if (occluders)
        add_random_occluders(occluders, made, shapes);
}

static void gather_crowd(uint64_t *seed, random_frame *made, random_shapes *shapes) {
    sconce_frame *frame = &made->frame;
    const size_t count = (size_t)random_int(seed, RANDOM_LIGHTS, RANDOM_CROWD);
    for (size_t i = 0; i < count; i++) {
        sconce_light *light = &shapes->crowd[i];
        *light = made->lights[random_int(seed, 0, (int32_t)frame->light_count - 1)];
        light->position.x = random_float(seed, 0, frame->width);
        light->position.y = random_float(seed, 0, frame->height);
        light->radius = random_float(seed, 1, one_in(seed, 16) ? 60 : 12);
    }
    frame->lights = shapes->crowd;
    frame->light_count = count;
}

/* Rings take a light that has few codes for its size. */
static void suit_rings(uint64_t *seed, random_frame *made) {
    sconce_frame *frame = &made->frame;
    frame->width = random_int(seed, 200, 640);
    frame->height = random_int(seed, 60, 200);
    frame->light_count = frame->light_count > 8 ? 8 : frame->light_count;
    for (size_t i = 0; i < frame->light_count; i++) {
        sconce_light *light = &made->lights[i];
        light->intensity /= 8;
        if (light->radius < 100)
            light->radius = random_float(seed, 100, 3000);
    }
    if (one_in(seed, 2)) { /* pixels lie exactly on this one's rings */
        made->lights[0] = sconce_light_default();
        made->lights[0].position = (sconce_vec2){100.5F, 30.5F};
        made->lights[0].radius = 255;
        made->lights[0].color = (sconce_color){0, 0.25F, 0};
        frame->width &= -4; /* only then are the paths counted */
        frame->height = 200;
        frame->camera = sconce_frame_default(1, 1).camera;
        frame->light_buffer = sconce_frame_default(1, 1).light_buffer;
    }
}

/* The shadow's edge runs along the nudge, so it passes through the very point at which pixel (100,
 * 1) is tested. A shadow map must leave that pixel to the plain test. */
static void graze_a_pixel(uint64_t *seed, random_frame *made, random_shapes *shapes) {
    sconce_frame *frame = &made->frame;
    frame->width = 4 * random_int(seed, 26, 40); /* the paths are counted at such widths */
    frame->height = random_int(seed, 2, 20);
    frame->camera = sconce_frame_default(1, 1).camera;
    made->lights[0] = sconce_light_default();
    made->lights[0].position = (sconce_vec2){0.5F, 0.5F};
    made->lights[0].radius = 400;
    made->lights[0].shadow = 1;
    frame->light_count = frame->light_count ? frame->light_count : 1;
    shapes->occluders[0] = (sconce_occluder){.rect = {50.5F, 1, -4, 4}};
    frame->occluders = shapes->occluders;
    frame->occluder_count = 1;
}

/* Columns take a picture that is upright, or upside down. */
static void suit_columns(uint64_t *seed, random_frame *made, random_shapes *shapes) {
    sconce_frame *frame = &made->frame;
    for (size_t i = 0; i < frame->light_count; i++) {
        sconce_light *light = &made->lights[i];
        shape_light(seed, &made->texture, shapes->formulas[i], light);
        light->image = &made->texture;
        light->falloff = NULL;
        light->has_cone = false;
        light->height = 0;
        light->rotation = frame->camera.rotation + (one_in(seed, 4) ? 180.0F : 0);
        if (one_in(seed, 2)) /* they take an upright matrix too, and must refuse the rest */
            place_as_engines_do(seed, light);
    }
    if (one_in(seed, 4))
        frame->light_buffer.size =
            (sconce_size){random_int(seed, 1, frame->width), random_int(seed, 1, frame->height)};
}

void suit_short_cuts(uint64_t seed, random_frame *made, random_shapes *shapes) {
    sconce_frame *frame = &made->frame;
    seed = ~seed;
    if (one_in(&seed, 12)) {
        suit_rings(&seed, made);
        return;
    }
    if (one_in(&seed, 16)) {
        graze_a_pixel(&seed, made, shapes);
        return;
    }
    for (size_t i = 0; i < frame->light_count; i++)
        if (one_in(&seed, 2))
            made->lights[i].radius = random_float(&seed, 16, 200);
    if (frame->light_buffer.format >= SCONCE_FORMAT_RGB16F)
        frame->light_buffer.format = SCONCE_FORMAT_RGB8;
    if (one_in(&seed, 2))
        suit_columns(&seed, made, shapes);
    if (frame->light_count > 0 && one_in(&seed, 6))
        gather_crowd(&seed, made, shapes);
}
