#include "gpu/light_plants.h"

#include "support/random.h"

void screen_squared(port *wrong, int32_t variant, uint64_t choice) {
    (void)variant;
    const bool by_factor = one_in(&choice, 2);
    enum { GL_SRC_COLOR = 0x300 };
    wrong->edits.light_blend =
        (sconce_gpu_blend){SCONCE_GL_FUNC_ADD, by_factor ? GL_SRC_COLOR : SCONCE_GL_ONE,
                           SCONCE_GL_ONE_MINUS_SRC_COLOR};
    if (!by_factor)
        edit_shader(wrong, LIGHT, NULL, "gl_FragColor.rgb *= gl_FragColor.rgb;");
}

/* The shader adds the ambient itself, and nothing is blended. */
void overwrite_lights(port *wrong, int32_t variant, uint64_t choice) {
    (void)variant;
    const sconce_frame *frame = &wrong->drawn.frame;
    wrong->edits.light_blend =
        (sconce_gpu_blend){SCONCE_GL_FUNC_ADD, SCONCE_GL_ONE, SCONCE_GL_ZERO};
    edit_shader(wrong, LIGHT, NULL,
                "%s gl_FragColor.rgb += floor(vec3(%f, %f, %f) * %f + 0.5) / 255.0;",
                one_in(&choice, 2) ? "if (length(v_local) >= 1.0) discard;" : "", frame->ambient.r,
                frame->ambient.g, frame->ambient.b, 255 / frame->light_buffer.scale);
}

/* It is of the same kind as the third light, which adds in every level. */
void add_stray_light(port *wrong, int32_t variant, uint64_t choice) {
    (void)variant;
    sconce_light light = wrong->drawn.lights[2];
    light.position.x = random_float(&choice, 10, LEVEL_WIDTH - 10);
    light.position.y = random_float(&choice, 10, LEVEL_HEIGHT - 10);
    light.radius = random_float(&choice, 15, 45);
    light.color.r = random_float(&choice, 0.2, 1);
    light.color.b = random_float(&choice, 0.2, 1);
    wrong->drawn.lights[wrong->drawn.frame.light_count++] = light;
}

void switch_a_light_off(level *made) {
    made->lights[1].radius = 0;
}

void switch_light_on(port *wrong, int32_t variant, uint64_t choice) {
    (void)variant;
    wrong->drawn.lights[1].radius = random_float(&choice, 15, 45);
    wrong->lights |= 1U << 1;
}

/* The lights take turns at the two kinds of softness. */
static void soften_level(level *made, float radius, float blur) {
    for (size_t i = 0; i < made->frame.light_count; i++) {
        made->lights[i].source_radius = i % 2 ? radius : 0;
        made->lights[i].shadow_blur = i % 2 ? 0 : blur;
    }
}

void soften_a_little(level *made) {
    soften_level(made, 1.5F, 3);
}

void soften_much(level *made) {
    soften_level(made, 6, 14);
}

void soften_shadows(port *wrong, int32_t variant, uint64_t choice) {
    (void)variant;
    const bool is_blur = one_in(&choice, 2);
    const float size = random_float(&choice, 4, 12);
    EACH_LIGHT(light, wrong) {
        *(is_blur ? &light->shadow_blur : &light->source_radius) = is_blur ? 2 * size : size;
    }
}

void scale_softness(port *wrong, int32_t factor, uint64_t choice) {
    (void)choice;
    EACH_LIGHT(light, wrong) {
        light->source_radius *= (float)factor;
        light->shadow_blur *= (float)factor;
    }
}

/* The port tests rays in a shader only for soft shadows, so they are given a blur, which the shader
 * then leaves out. Its `s` runs from the light to the pixel. */
void leak_shadows(port *wrong, int32_t how, uint64_t choice) {
    static const char *const FIRST_LINE = "vec2 across = ";
    const float size = random_float(&choice, 3, 10);
    EACH_LIGHT(light, wrong) {
        light->shadow_blur = 12;
    }
    edit_shader(wrong, PENUMBRA, "u_source.w * across", "vec2(0.0)");
    if (how == BIASED)
        edit_shader(wrong, PENUMBRA, FIRST_LINE, "s *= max(1.0 - %f / length(s), 0.001); %s", size,
                    FIRST_LINE);
    else if (how == FEW_DEPTHS)
        edit_shader(wrong, PENUMBRA, FIRST_LINE, "s *= 1.001 - mod(length(s), %f) / length(s); %s",
                    size, FIRST_LINE);
    else
        edit_shader(wrong, PENUMBRA, FIRST_LINE,
                    "float turn = (floor(atan(s.y, s.x) / %f) + 0.5) * %f; "
                    "s = (length(s) - 1.0) * vec2(cos(turn), sin(turn)); %s",
                    size / 80, size / 80, FIRST_LINE);
}
