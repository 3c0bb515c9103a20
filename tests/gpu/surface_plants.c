#include "gpu/surface_plants.h"

#include "support/random.h"

#include <math.h>

void mirror_some_quads(level *made) {
    for (int32_t i = 0; i < LEVEL_QUADS; i++) {
        sconce_quad *quad = &made->quads[i];
        if (quad->image == &made->smoke && i % 2)
            quad->scale.x = -1;
        else if (i % 5 == 0)
            quad->flips = SCONCE_FLIP_X;
    }
}

void cut_sprites_out(level *made) {
    for (int32_t y = 0; y < made->smoke.height; y++)
        for (int32_t x = 0; x < made->smoke.width; x++)
            sconce_image_at(&made->smoke, x, y)[3] =
                hypot(x % LEVEL_TILE - 7.5, y - 7.5) < 6 ? 255 : 0;
}

void misturn_normals(port *wrong, int32_t how, uint64_t choice) {
    (void)choice;
    /* The quads are mirrored in x alone, so this is the sign of their scale. */
#define MIRROR "sign(v_axes.x * v_axes.w - v_axes.y * v_axes.z)"
    static const char *const TURNED[] = {
        [NOT_AT_ALL] = "own",
        [NOT_MIRRORED] = "own.x * v_axes.xy * " MIRROR " + own.y * v_axes.zw",
        [NOT_TURNED] = "vec2(own.x * " MIRROR ", own.y)",
        [TURNED_BACKWARDS] =
            "own.x * vec2(v_axes.x, -v_axes.y) + own.y * vec2(-v_axes.z, v_axes.w)"};
    edit_shader(wrong, NORMALS, "own.x * v_axes.xy + own.y * v_axes.zw", "%s", TURNED[how]);
}

/* They read the atlas one, two or three cells further on. */
void give_other_maps(port *wrong, int32_t how, uint64_t choice) {
    static uint8_t pixels[sizeof wrong->drawn.atlases[0]];
    static sconce_image moved;
    level *drawn = &wrong->drawn;
    const int32_t shift = LEVEL_TILE * random_int(&choice, 1, 3);
    moved = drawn->normals;
    moved.pixels = pixels;
    for (int32_t y = 0; y < moved.height; y++)
        for (int32_t i = 0; i < 4 * moved.width; i++)
            sconce_image_at(&moved, 0, y)[i] =
                sconce_image_at(&drawn->normals, 0, y)[(i + 4 * shift) % (4 * moved.width)];
    for (sconce_quad *quad = drawn->quads; quad < drawn->quads + LEVEL_QUADS; quad++)
        if (how == OF_SPRITES ? quad->image == &drawn->smoke
                              : quad->image == &drawn->tiles && one_in(&choice, 6))
            quad->normals = &moved;
}

void add_noise(port *wrong, int32_t shader, uint64_t choice) {
    /* White noise, and Jimenez's interleaved gradient noise. */
    static const char *const PATTERNS[] = {
        "sin(dot(p, vec2(12.9898, 78.233))) * 43758.5453",
        "52.9829189 * fract(dot(p, vec2(0.06711056, 0.00583715)))"};
    const char *pattern = PATTERNS[random_int(&choice, 0, 1)];
    const char *phases = one_in(&choice, 2) ? "vec3(0.0)" : "vec3(0.0, 0.37, 0.71)";
    const float codes = random_float(&choice, 8, 24) /
                        (shader == COMPOSITE ? 1 : wrong->drawn.frame.light_buffer.scale);
    edit_shader(wrong, (shader_name)shader, NULL,
                "highp vec2 p = gl_FragCoord.xy; gl_FragColor.rgb += (fract(%s + %s) - 0.5) * %f;",
                pattern, phases, codes / 255);
}

void store_linear_picture(port *wrong, int32_t largest, uint64_t choice) {
    (void)choice;
    edit_shader(wrong, COMPOSITE, NULL,
                "vec3 c = gl_FragColor.rgb; c = mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / "
                "12.92, step(c, vec3(0.04045))); c = floor(c * %d.0 + 0.5) / %d.0;",
                largest, largest);
    edit_shader(wrong, COMPOSITE, NULL,
                "gl_FragColor.rgb = mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, "
                "step(c, vec3(0.0031308)));");
}
