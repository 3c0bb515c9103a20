#include "gpu/plants.h"

#include "gpu/light_plants.h"
#include "gpu/surface_plants.h"
#include "support/random.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static shader_edit *next_edit(port *wrong) {
    shader_edit *edit = wrong->edits.shaders;
    while (*edit->after)
        edit++;
    return edit;
}

void edit_shader(port *wrong, shader_name shader, const char *before, const char *after, ...) {
    shader_edit *edit = next_edit(wrong);
    *edit = (shader_edit){shader, .before = before};
    va_list values;
    va_start(values, after);
    vsnprintf(edit->after, sizeof edit->after, after, values);
    va_end(values);
}

#define end_with(wrong, shader, ...) edit_shader(wrong, shader, NULL, __VA_ARGS__)

/* From 1 / most to most, and not near 1. */
static float random_factor(uint64_t *choice, double most) {
    const float factor = random_float(choice, 1.15, most);
    return one_in(choice, 2) ? factor : 1 / factor;
}

static sconce_vec2 random_step(uint64_t *choice, double least, double most) {
    const float length = random_float(choice, least, most),
                angle = random_float(choice, 0, 2 * M_PI);
    return (sconce_vec2){length * cosf(angle), length * sinf(angle)};
}

static sconce_light *blame_light(port *wrong, uint64_t *choice) {
    const int32_t index = random_int(choice, 0, (int32_t)wrong->drawn.frame.light_count - 1);
    wrong->lights |= 1U << index;
    return &wrong->drawn.lights[index];
}

/* Its variant is how far at most, or 0 for half a pixel. */
static void shift_lights(port *wrong, int32_t most, uint64_t choice) {
    wrong->offset = most ? random_step(&choice, most / 2.0, most) : (sconce_vec2){0.5F, 0.5F};
    end_with(wrong, LIGHT_VERTEX, "gl_Position.xy += vec2(%f, %f);",
             2 * wrong->offset.x / LEVEL_WIDTH, -2 * wrong->offset.y / LEVEL_HEIGHT);
}

static void shift_sprites(port *wrong, int32_t most, uint64_t choice) {
    wrong->offset.x = (float)random_int(&choice, 1, most);
    wrong->offset.y = (float)random_int(&choice, -most, most);
    end_with(wrong, SPRITE_VERTEX, "gl_Position.xy += vec2(%f, %f);",
             2 * wrong->offset.x / LEVEL_WIDTH, -2 * wrong->offset.y / LEVEL_HEIGHT);
}

static void move_light_camera(port *wrong, int32_t most, uint64_t choice) {
    const sconce_vec2 step = random_step(&choice, 1, most);
    EACH_LIGHT(light, wrong) {
        light->position = (sconce_vec2){light->position.x + step.x, light->position.y + step.y};
    }
    for (sconce_occluder *shape = wrong->drawn.occluders;
         shape < wrong->drawn.occluders + wrong->drawn.frame.occluder_count; shape++)
        shape->position = (sconce_vec2){shape->position.x + step.x, shape->position.y + step.y};
}

enum { ZOOMED, SQUASHED, FROM_CORNER };

static void scale_lights(port *wrong, int32_t how, uint64_t choice) {
    const float factor = wrong->factor = random_factor(&choice, 2);
    const double corner = how == FROM_CORNER;
    end_with(wrong, LIGHT_VERTEX, "gl_Position.xy = (gl_Position.xy + %f) * vec2(%f, %f) - %f;",
             corner, factor, how == SQUASHED ? 1 : factor, corner);
}

static void amplify(port *wrong, int32_t shader, uint64_t choice) {
    wrong->factor = random_factor(&choice, 1.9);
    end_with(wrong, (shader_name)shader, "gl_FragColor.rgb *= %f;", wrong->factor);
}

enum { RADII, ATTENUATIONS, HEIGHTS, ELLIPSES };

static void scale_values(port *wrong, int32_t which, uint64_t choice) {
    const float factor = wrong->factor = random_factor(&choice, 2);
    EACH_LIGHT(light, wrong) {
        light->radius *= which == RADII ? factor : 1;
        light->attenuation *= which == ATTENUATIONS ? factor : 1;
        light->height *= which == HEIGHTS ? factor : 1;
        if (which == ELLIPSES) {
            light->rotation = wrong->drawn.frame.camera.rotation;
            light->stretch = (sconce_vec2){factor, 1};
        }
    }
}

enum { FLOORED, ROUNDED, BY_CORNER, Y_UP, UNTURNED, NEAREST, OTHER_CURVE, NO_HEIGHT, NO_SHADOW };

static void change_lights(port *wrong, int32_t how, uint64_t choice) {
    const float corner = one_in(&choice, 2) ? 1 : -1;
    EACH_LIGHT(light, wrong) {
        const sconce_vec2 at = light->position;
        const float r = light->radius;
        light->position = how == FLOORED     ? (sconce_vec2){floorf(at.x), floorf(at.y)}
                          : how == ROUNDED   ? (sconce_vec2){roundf(at.x), roundf(at.y)}
                          : how == BY_CORNER ? (sconce_vec2){at.x + r, at.y + corner * r}
                          : how == Y_UP      ? (sconce_vec2){at.x, LEVEL_HEIGHT - at.y}
                                             : at;
        light->rotation *= how == Y_UP ? -1.0F : how == UNTURNED ? 0.0F : 1.0F;
        light->filter = how == NEAREST ? SCONCE_FILTER_NEAREST : light->filter;
        light->falloff = how == OTHER_CURVE ? "1.0 / (1.0 + 12.0 * d * d)" : light->falloff;
        light->height *= how == NO_HEIGHT ? 0.0F : 1.0F;
        light->shadow *= how == NO_SHADOW ? 0.0F : 1.0F;
    }
}

/* The sprites stay, so they are turned back. */
static void turn_y_up(port *wrong, int32_t variant, uint64_t choice) {
    (void)variant;
    change_lights(wrong, Y_UP, choice);
    const float turn = 2 * wrong->drawn.frame.camera.rotation, angle = turn * (float)M_PI / 180;
    EACH_LIGHT(light, wrong) {
        const float x = light->position.x - LEVEL_WIDTH / 2.0F,
                    y = light->position.y - LEVEL_HEIGHT / 2.0F;
        light->position = (sconce_vec2){LEVEL_WIDTH / 2.0F + x * cosf(angle) - y * sinf(angle),
                                        LEVEL_HEIGHT / 2.0F + x * sinf(angle) + y * cosf(angle)};
        light->rotation += turn;
    }
}

enum { DROPPED, MOVED, RESIZED, RECOLORED, DOUBLED, SHADOWLESS, SHADOWED };

static void change_one_light(port *wrong, int32_t how, uint64_t choice) {
    sconce_light *light = blame_light(wrong, &choice);
    const sconce_vec2 step = random_step(&choice, 2, 30);
    if (how == MOVED)
        light->position = (sconce_vec2){light->position.x + step.x, light->position.y + step.y};
    light->radius *= how == RESIZED ? random_factor(&choice, 1.6) : 1;
    light->opacity *= how == DROPPED ? 0.0F : 1.0F;
    if (how == RECOLORED)
        light->color = (sconce_color){light->color.g, 0.1F, 1};
    if (how == DOUBLED)
        wrong->drawn.lights[wrong->drawn.frame.light_count++] = *light;
    if (how == SHADOWLESS)
        light->shadow = 0;
    if (how == SHADOWED && light->shadow == 0)
        light->shadow = 1;
}

static void change_two_lights(port *wrong, int32_t how, uint64_t choice) {
    change_one_light(wrong, how, choice);
    change_one_light(wrong, how == DROPPED ? DROPPED : RESIZED, ~choice);
}

static void cap_lights(port *wrong, int32_t cap, uint64_t choice) {
    (void)choice;
    for (size_t i = (size_t)cap; i < wrong->drawn.frame.light_count; i++) {
        wrong->drawn.lights[i].opacity = 0;
        wrong->lights |= 1U << i;
    }
}

enum { ONE_GONE, ALL_MOVED, ALL_DARK };

static void change_occluders(port *wrong, int32_t how, uint64_t choice) {
    const sconce_vec2 step = random_step(&choice, 1.5, 10);
    const int32_t gone = how == ONE_GONE ? random_int(&choice, 0, LEVEL_OCCLUDERS - 1) : -1;
    for (int32_t i = 0; i < LEVEL_OCCLUDERS; i++) {
        sconce_occluder *shape = &wrong->drawn.occluders[i];
        if (how == ALL_MOVED)
            shape->position = (sconce_vec2){shape->position.x + step.x, shape->position.y + step.y};
        shape->faces = how == ALL_DARK ? SCONCE_FACES_BOTH : shape->faces;
        shape->position.x += i == gone ? 10000.0F : 0.0F;
        wrong->occluders |= i == gone ? 1U << i : 0;
    }
}

enum { REPLACE, MAXIMUM, SCREEN, ALPHA, SPRITES_BY_ONE };

static void change_blend(port *wrong, int32_t how, uint64_t choice) {
    (void)choice;
    static const sconce_gpu_blend BLENDS[] = {
        [REPLACE] = {SCONCE_GL_FUNC_ADD, SCONCE_GL_ONE, SCONCE_GL_ZERO},
        [MAXIMUM] = {SCONCE_GL_MAX, SCONCE_GL_ONE, SCONCE_GL_ONE},
        [SCREEN] = {SCONCE_GL_FUNC_ADD, SCONCE_GL_ONE, SCONCE_GL_ONE_MINUS_SRC_COLOR},
        [ALPHA] = {SCONCE_GL_FUNC_ADD, SCONCE_GL_ONE, SCONCE_GL_ONE_MINUS_SRC_ALPHA},
        [SPRITES_BY_ONE] = {SCONCE_GL_FUNC_ADD, SCONCE_GL_ONE, SCONCE_GL_ONE_MINUS_SRC_ALPHA}};
    *(how == SPRITES_BY_ONE ? &wrong->edits.sprite_blend : &wrong->edits.light_blend) = BLENDS[how];
    if (how == ALPHA)
        end_with(wrong, LIGHT, "gl_FragColor.a = gl_FragColor.r / v_color.r;");
}

enum { NO_AMBIENT, LINEAR, GREEN_DOWN, NO_MAPS, BUFFER_NEAREST, DITHERED, SCALE_2, HALF_SIZE };

static void change_frame(port *wrong, int32_t how, uint64_t choice) {
    (void)choice;
    sconce_frame *frame = &wrong->drawn.frame;
    sconce_light_buffer *buffer = &frame->light_buffer;
    frame->ambient = how == NO_AMBIENT ? (sconce_color){0, 0, 0} : frame->ambient;
    frame->linear_light |= how == LINEAR;
    for (size_t i = 1; how == GREEN_DOWN && i < sizeof wrong->drawn.atlases[2]; i += 4)
        wrong->drawn.normals.pixels[i] ^= 255;
    for (size_t i = 0; how == NO_MAPS && i < frame->quad_count; i++)
        wrong->drawn.quads[i].normals = NULL;
    buffer->filter = how == BUFFER_NEAREST ? SCONCE_FILTER_NEAREST : buffer->filter;
    buffer->dither |= how == DITHERED;
    buffer->scale = how == SCALE_2 ? 2 : buffer->scale;
    buffer->size =
        how == HALF_SIZE ? (sconce_size){LEVEL_WIDTH / 2, LEVEL_HEIGHT / 2} : buffer->size;
}

static void change_format(port *wrong, int32_t format, uint64_t choice) {
    (void)choice;
    wrong->drawn.frame.light_buffer.format = (sconce_format)format;
}

enum { TOGGLED_ON_PROPS, ONE_ON_HUD, NO_MASKS };

static void change_layers(port *wrong, int32_t how, uint64_t choice) {
    if (how != NO_MASKS) {
        blame_light(wrong, &choice)->skipped_layers ^=
            1U << (how == ONE_ON_HUD ? HUD_LAYER : PROPS_LAYER);
        return;
    }
    EACH_LIGHT(light, wrong) {
        light->skipped_layers = 0;
    }
}

enum { REVERSED, ADDING_FIRST, SUN_LAST };

/* The lights are sorted by a rank, and keep their order within one. */
static void change_order(port *wrong, int32_t how, uint64_t choice) {
    (void)choice;
    sconce_light given[LEVEL_LIGHTS + 1], *next = wrong->drawn.lights;
    const int32_t count = (int32_t)wrong->drawn.frame.light_count;
    memcpy(given, wrong->drawn.lights, sizeof given);
    for (int32_t rank = 0; rank < count; rank++)
        for (int32_t i = 0; i < count; i++) {
            const int32_t ranks[] = {[REVERSED] = count - 1 - i,
                                     [ADDING_FIRST] = given[i].blend != SCONCE_BLEND_ADD,
                                     [SUN_LAST] = i == 0};
            if (ranks[how] == rank)
                *next++ = given[i];
        }
}

static void add_every_light(port *wrong, int32_t variant, uint64_t choice) {
    (void)variant, (void)choice;
    wrong->edits.light_blend = (sconce_gpu_blend){SCONCE_GL_FUNC_ADD, SCONCE_GL_ONE, SCONCE_GL_ONE};
}

static void turn_sun(port *wrong, int32_t variant, uint64_t choice) {
    (void)variant;
    wrong->lights = 1;
    wrong->drawn.lights[0].rotation = random_float(&choice, 10, 180);
}

#define OUT "gl_FragColor.rgb"
#define PRODUCT "diffuse * light * u_scale"
#define FALLOFF "pow(1.0 - d, v_color.a)"

/* Where the vertex shader alone places a light, and where its falloff is the usual one. */
enum {
    BY_VERTICES = ROUND_LIGHTS | FORMULAS | IMAGES | SMALL_BUFFER,
    USUAL = ROUND_LIGHTS | NORMAL_MAPS | SHADOWS | SMALL_BUFFER,
    PLAIN = ROUND_LIGHTS | SMALL_BUFFER
};

/* clang-format off */
const plant PLANTS[] = {
    {"flip-y", ANY_KIND | LAYERS, 0, .edit = {COMPOSITE_VERTEX, .after = "gl_Position.y *= -1.0;"}},
    {"light-flip-y", ANY_KIND, PLACES, .edit = {COMPOSITE, "u_light, v_local", "u_light, vec2(v_local.x, 1.0 - v_local.y)"}},
    {"y-up", IMAGES | NORMAL_MAPS, PLACES, .make = turn_y_up},
    {"swap-rb", ANY_KIND | LAYERS, 0, .edit = {COMPOSITE, .after = OUT " = gl_FragColor.bgr;"}},
    {"swap-rb", ANY_KIND, 0, .edit = {COMPOSITE, "u_diffuse, v_local).rgb", "u_diffuse, v_local).bgr"}},
    {"swap-rb", ANY_KIND, 0, .edit = {LIGHT, "v_color.rgb", "v_color.bgr"}},
    {"srgb", ANY_KIND | LAYERS, TONE, .edit = {COMPOSITE, .after = OUT " = mix(1.055 * pow(" OUT ", vec3(1.0 / 2.4)) - 0.055, 12.92 * " OUT ", step(" OUT ", vec3(0.0031308)));"}},
    {"srgb", ANY_KIND | LAYERS, TONE, .edit = {COMPOSITE, .after = OUT " = pow(min(" OUT ", 1.0), vec3(2.2));"}},
    {"wrong-light-space", ANY_KIND | LAYERS, TONE, .make = change_frame, LINEAR},
    {"premultiplied-alpha", ANY_KIND, 0, .make = change_blend, SPRITES_BY_ONE},
    {"premultiplied-alpha", ANY_KIND | LAYERS, 0, .edit = {SPRITE, .after = OUT " *= gl_FragColor.a;"}},
    {"missing-shadows", SHADOWS | LAYERS, OCCLUSION, .make = change_lights, NO_SHADOW},
    {"missing-shadows", SHADOWS, OCCLUSION, .make = change_one_light, SHADOWLESS},
    {"missing-occluder", SHADOWS | LAYERS, OCCLUSION, .make = change_occluders, ONE_GONE},
    {"extra-shadow", SHADOWS | LAYERS, OCCLUSION, .make = change_one_light, SHADOWED},
    {"extra-shadow", SHADOWS | LAYERS, OCCLUSION, .make = change_occluders, ALL_DARK},
    {"shadow-offset", SHADOWS | LAYERS, OCCLUSION | PLACES, .make = change_occluders, ALL_MOVED},
    {"flipped-normals", NORMAL_MAPS, OCCLUSION, .make = change_frame, GREEN_DOWN},
    {"missing-normals", NORMAL_MAPS, OCCLUSION, .make = change_frame, NO_MAPS},
    {"wrong-height", NORMAL_MAPS, SIZES, .make = scale_values, HEIGHTS},
    {"wrong-height", NORMAL_MAPS, SIZES | OCCLUSION, .make = change_lights, NO_HEIGHT},
    {"wrong-filter", IMAGES, 0, .make = change_lights, NEAREST},
    {"wrong-filter", SMALL_BUFFER, PLACES, .make = change_frame, BUFFER_NEAREST},
    {"missing-light", ANY_KIND | LAYERS, 0, .make = change_one_light, DROPPED},
    {"missing-light", ANY_KIND | LAYERS, 0, .make = change_two_lights, DROPPED},
    {"missing-light", ANY_KIND | LAYERS, 0, .make = cap_lights, 4},
    {"missing-light", ANY_KIND | LAYERS, ALONE, .make = cap_lights, 0},
    {"corner-origin", USUAL | LAYERS, PLACES | SIZES, .make = change_lights, BY_CORNER},
    {"snapped-positions", ANY_KIND | LAYERS, PLACES, .make = change_lights, FLOORED},
    {"snapped-positions", ANY_KIND, PLACES, .make = change_lights, ROUNDED},
    {"light-offset", BY_VERTICES, PLACES, .make = shift_lights, 0},
    {"light-offset", BY_VERTICES, PLACES, .make = shift_lights, 70},
    {"light-offset", ANY_KIND | LAYERS, PLACES, .make = move_light_camera, 20},
    {"diffuse-offset", (ANY_KIND & ~NORMAL_MAPS) | LAYERS, PLACES, .make = shift_sprites, 6},
    {"light-transform", BY_VERTICES, PLACES | SIZES, .make = scale_lights, ZOOMED},
    {"light-transform", BY_VERTICES, PLACES | SIZES, .make = scale_lights, FROM_CORNER},
    {"light-transform", PLAIN, PLACES | SIZES, .make = scale_lights, SQUASHED},
    {"missing-ambient", ANY_KIND | LAYERS, 0, .make = change_frame, NO_AMBIENT},
    {"clamped-gain", ROUND_LIGHTS, BRIGHTNESS | TONE, .edit = {COMPOSITE, PRODUCT, "diffuse * min(light * u_scale, 1.0)"}},
    {"wrong-blend", ANY_KIND, BLEND, .make = change_blend, MAXIMUM},
    {"wrong-blend", ANY_KIND, BLEND | BRIGHTNESS, .make = change_blend, SCREEN},
    {"wrong-blend", BY_VERTICES, BLEND | SIZES, .make = change_blend, REPLACE},
    {"wrong-blend", ANY_KIND, BLEND | BRIGHTNESS, .make = change_blend, ALPHA},
    {"byte-color", ROUND_LIGHTS, ALONE, .edit = {LIGHT_VERTEX, .after = "v_color.rgb = floor(a_color.rgb * 255.0) / 255.0;"}},
    {"wrong-gain", ANY_KIND, BRIGHTNESS | TONE, .make = amplify, COMPOSITE},
    {"wrong-gain", ANY_KIND | LAYERS, BRIGHTNESS, .make = amplify, LIGHT},
    {"wrong-gain", ANY_KIND | LAYERS, ALONE, .edit = {COMPOSITE, .after = OUT " = floor(min(" OUT ", 1.0) * 255.0 + 0.5) * (0.8 / 255.0);"}},
    {"inverted-falloff", USUAL, CURVE, .edit = {LIGHT, FALLOFF, "pow(d, v_color.a)"}},
    {"unclamped-distance", USUAL, CURVE, .edit = {LIGHT, FALLOFF, "pow(abs(1.0 - length(v_local)), v_color.a)"}},
    {"wrong-radius", ANY_KIND | LAYERS, SIZES, .make = scale_values, RADII},
    {"wrong-attenuation", USUAL | LAYERS, CURVE, .make = scale_values, ATTENUATIONS},
    {"wrong-attenuation", USUAL, CURVE, .edit = {LIGHT, FALLOFF, "(1.0 - pow(d, v_color.a))"}},
    {"wrong-attenuation", USUAL, CURVE, .edit = {LIGHT, FALLOFF, "smoothstep(0.0, 1.0, 1.0 - d)"}},
    {"wrong-attenuation", USUAL | FORMULAS, CURVE, .make = change_lights, OTHER_CURVE},
    {"wrong-shape", USUAL, CURVE, .edit = {LIGHT, FALLOFF, "pow(1.0 - min(max(abs(v_local.x), abs(v_local.y)), 1.0), v_color.a)"}},
    {"wrong-shape", USUAL, CURVE | SIZES, .make = scale_values, ELLIPSES},
    {"wrong-shape", FORMULAS | IMAGES, CURVE | PLACES, .make = change_lights, UNTURNED},
    {"low-bit-buffer", ANY_KIND | LAYERS, ALONE, .make = change_format, SCONCE_FORMAT_RGB565},
    {"low-bit-buffer", ANY_KIND, ALONE, .make = change_format, SCONCE_FORMAT_RGB4},
    {"dither", ROUND_LIGHTS, ALONE, .make = change_frame, DITHERED},
    {"other-buffer", ROUND_LIGHTS, ALONE, .make = change_frame, SCALE_2},
    {"other-buffer", ROUND_LIGHTS | IMAGES, ALONE, .make = change_frame, HALF_SIZE},
    {"other-stage", ANY_KIND, ALONE, .edit = {COMPOSITE, PRODUCT, "diffuse"}},
    {"other-stage", ROUND_LIGHTS, ALONE, .edit = {COMPOSITE, PRODUCT, "light"}},
    {"wrong-light", ANY_KIND | LAYERS, 0, .make = change_one_light, MOVED},
    {"wrong-light", ANY_KIND | LAYERS, 0, .make = change_one_light, RESIZED},
    {"wrong-light", ANY_KIND | LAYERS, 0, .make = change_one_light, RECOLORED},
    {"wrong-light", ANY_KIND, 0, .make = change_one_light, DOUBLED},
    {"wrong-light", ANY_KIND, ALONE, .make = change_two_lights, MOVED},
    {"wrong-layers", LAYERS, MASKS, .make = change_layers, TOGGLED_ON_PROPS},
    {"wrong-layers", LAYERS, MASKS, .make = change_layers, ONE_ON_HUD},
    {"wrong-layers", LAYERS, MASKS, .make = change_layers, NO_MASKS},
    {"wrong-order", LAYERS, BLEND, .make = change_order, REVERSED},
    {"wrong-order", LAYERS, BLEND, .make = change_order, ADDING_FIRST},
    {"wrong-order", LAYERS, BLEND, .make = change_order, SUN_LAST},
    {"wrong-blend", LAYERS, BLEND, .make = add_every_light},
    {"wrong-light", LAYERS, ALONE, .make = turn_sun},
    {"wrong-blend", ANY_KIND, BLEND | BRIGHTNESS | CURVE, .make = screen_squared},
    {"wrong-blend", BY_VERTICES & ~IMAGES, BLEND | SIZES, .make = overwrite_lights},
    {"extra-light", ANY_KIND | LAYERS, ALONE, .make = add_stray_light},
    {"extra-light", ANY_KIND, ALONE, .make = switch_light_on, .set_up = switch_a_light_off},
    {"wrong-softness", SHADOWS | LAYERS, ALONE, .make = soften_shadows},
    {"wrong-softness", SHADOWS, ALONE, .make = scale_softness, 6, .set_up = soften_a_little},
    {"wrong-softness", SHADOWS, ALONE, .make = scale_softness, 0, .set_up = soften_much},
    {"shadow-leak", SHADOWS, ALONE, .make = leak_shadows, BIASED},
    {"shadow-leak", SHADOWS, ALONE, .make = leak_shadows, FEW_DEPTHS},
    {"shadow-leak", SHADOWS, ALONE, .make = leak_shadows, FEW_ANGLES},
    {"unturned-normals", NORMAL_MAPS, OCCLUSION, .make = misturn_normals, NOT_AT_ALL, .set_up = mirror_some_quads},
    {"unturned-normals", NORMAL_MAPS, OCCLUSION, .make = misturn_normals, NOT_MIRRORED, .set_up = mirror_some_quads},
    {"unturned-normals", NORMAL_MAPS, OCCLUSION, .make = misturn_normals, NOT_TURNED, .set_up = mirror_some_quads},
    {"unturned-normals", NORMAL_MAPS, OCCLUSION, .make = misturn_normals, TURNED_BACKWARDS},
    {"wrong-normals", NORMAL_MAPS, OCCLUSION, .make = give_other_maps, OF_SPRITES, .set_up = cut_sprites_out},
    {"wrong-normals", NORMAL_MAPS, OCCLUSION, .make = give_other_maps, OF_SOME_TILES},
    {"wrong-normals", NORMAL_MAPS, OCCLUSION, .edit = {NORMALS, "texture2D(u_texture, v_local).a * ", "1.0 * "}, .set_up = cut_sprites_out},
    {"premultiplied-alpha", ANY_KIND, 0, .edit = {COMPOSITE, "u_diffuse, v_local).rgb", "u_diffuse, v_local).rgb * texture2D(u_diffuse, v_local).a"}},
    {"dither", ANY_KIND, ALONE, .make = add_noise, COMPOSITE},
    {"dither", USUAL & ~SMALL_BUFFER, ALONE, .make = add_noise, LIGHT},
    {"low-bit-buffer", ANY_KIND, ALONE, .make = store_linear_picture, 255},
};
/* clang-format on */

const int32_t PLANT_COUNT = sizeof PLANTS / sizeof *PLANTS;

void make_mistake(const plant *which, uint64_t seed, port *wrong) {
    if (which->make)
        which->make(wrong, which->variant, seed);
    if (*which->edit.after)
        *next_edit(wrong) = which->edit;
}
