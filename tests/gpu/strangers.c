/* Mistakes and effects that are outside the model. Verify must fail each, and name no cause. */
#include "gpu/plants.h"
#include "support/random.h"

#include <math.h>

enum { FADING_FRAMES = 3, PILED_FRAMES = 12 };

/* Each light moves its own way. What earlier frames drew fades, or else stays whole. */
static void keep_earlier_frames(port *wrong, int32_t frames, uint64_t choice) {
    static sconce_light lights[PILED_FRAMES * LEVEL_LIGHTS];
    sconce_frame *frame = &wrong->drawn.frame;
    const bool fades = frames == FADING_FRAMES;
    const float speed = fades ? random_float(&choice, 8, 16) : 3;
    const size_t count = frame->light_count;
    frame->lights = lights;
    frame->light_count *= (size_t)frames;
    for (size_t i = 0; i < frame->light_count; i++) {
        const size_t age = i / count;
        lights[i] = wrong->drawn.lights[i % count];
        lights[i].position.x += (float)age * speed * cosf((float)(i % count));
        lights[i].position.y += (float)age * speed * sinf((float)(i % count));
        lights[i].intensity *= fades ? powf(0.3F, (float)age) : 1;
    }
    frame->ambient = fades ? frame->ambient : (sconce_color){0, 0, 0};
}

/* A panel that should be in the dark shows its art as it is. */
static void light_button(port *wrong, int32_t variant, uint64_t choice) {
    (void)variant;
    const float x = random_float(&choice, 0.1, 0.9), y = random_float(&choice, 0.1, 0.9);
    edit_shader(wrong, COMPOSITE, NULL,
                "if (all(lessThan(abs(v_local - vec2(%f, %f)), vec2(0.07, 0.05)))) "
                "gl_FragColor.rgb = texture2D(u_diffuse, v_local).rgb;",
                x, y);
}

static void darken_corners(port *wrong, int32_t variant, uint64_t choice) {
    (void)variant;
    edit_shader(wrong, COMPOSITE, NULL,
                "gl_FragColor.rgb *= 1.0 - %f * dot(v_local - 0.5, v_local - 0.5);",
                random_float(&choice, 0.5, 1.8));
}

/* Each cell takes the light at its middle. */
static void light_by_cells(port *wrong, int32_t variant, uint64_t choice) {
    (void)variant;
    const float side = (float)(2 * random_int(&choice, 3, 6) + 1);
    const float across = LEVEL_WIDTH / side, down = LEVEL_HEIGHT / side;
    edit_shader(wrong, COMPOSITE, "u_light, v_local",
                "u_light, (floor(v_local * vec2(%f, %f)) + 0.5) / vec2(%f, %f)", across, down,
                across, down);
}

#define OUT "gl_FragColor.rgb"

/* clang-format off */
const plant STRANGERS[] = {
    {"a lit button", ANY_KIND, 0, .make = light_button},
    {"a vignette", ANY_KIND | LAYERS, ALONE, .make = darken_corners},
    {"bloom", ANY_KIND, ALONE, .edit = {COMPOSITE, .after = "for (int i = 0; i < 12; i++) " OUT " += 0.04 * max(u_scale * texture2D(u_light, v_local + vec2(0.05 * cos(float(i) * 0.52), 0.08 * sin(float(i) * 0.52))).rgb - 0.3, 0.0);"}},
    {"a light grid", ANY_KIND & ~SMALL_BUFFER, ALONE, .make = light_by_cells},
    {"stepped light", ANY_KIND, ALONE, .edit = {COMPOSITE, "light * u_scale", "ceil(light * u_scale * 5.0) / 5.0"}},
    {"a colour grade", ANY_KIND | LAYERS, ALONE, .edit = {COMPOSITE, .after = OUT " = mix(" OUT ", vec3(dot(" OUT ", vec3(0.3, 0.5, 0.2))), 0.6);"}},
    {"fog", ANY_KIND | LAYERS, ALONE, .edit = {COMPOSITE, .after = OUT " = mix(" OUT ", vec3(0.6, 0.7, 0.8), 0.3 * v_local.y);"}},
    {"scanlines", ANY_KIND | LAYERS, ALONE, .edit = {COMPOSITE, .after = OUT " *= 1.0 - 0.3 * mod(floor(gl_FragCoord.y), 2.0);"}},
    {"a white frame", ANY_KIND | LAYERS, ALONE, .edit = {COMPOSITE, .after = OUT " = vec3(1.0);"}},
    {"trails", ANY_KIND, ALONE, .make = keep_earlier_frames, FADING_FRAMES},
    {"uncleared-buffer", ANY_KIND, ALONE, .make = keep_earlier_frames, PILED_FRAMES},
};
/* clang-format on */

const int32_t STRANGER_COUNT = sizeof STRANGERS / sizeof *STRANGERS;
