/* Any bytes as a formula. The parser and the frame's check agree on it, and the widest kernel draws
 * it as the model does. */
#include "light/formula.h"

#include <sconce/render.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 19, HEIGHT = 5, BYTES = 4 * WIDTH * HEIGHT };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void require(bool holds, const char *message) {
    if (holds)
        return;
    fprintf(stderr, "wrong: %s\n", message);
    abort();
}

static bool draw(const char *text, sconce_isa isa, const sconce_image *target,
                 sconce_error *error) {
    sconce_light light = sconce_light_default();
    light.position = (sconce_vec2){6.5F, 2.5F}; /* so that d is 0 at one pixel, and 1 at another */
    light.radius = 10;
    light.attenuation = 1.5F;
    light.height = 3;
    light.falloff = text;
    sconce_frame frame = sconce_frame_default(WIDTH, HEIGHT);
    frame.lights = &light;
    frame.light_count = 1;
    sconce_options options = sconce_options_default();
    options.threads = 1;
    options.isa = isa;
    return sconce_render(&frame, &options, SCONCE_STAGE_LIGHT, target, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = calloc(size + 1, 1);
    require(text != NULL, "out of memory");
    memcpy(text, bytes, size);
    sconce_error error = {0};
    formula *parsed = sconce_formula_parse(text, &error);
    require(parsed || (error.code != SCONCE_ERROR_NONE && !strchr(error.message, '\n')),
            error.message);
    uint8_t plain[BYTES], fast[BYTES];
    const sconce_image of_model = {plain, WIDTH, HEIGHT, BYTES / HEIGHT};
    const sconce_image of_kernel = {fast, WIDTH, HEIGHT, BYTES / HEIGHT};
    require(draw(text, SCONCE_ISA_SCALAR, &of_model, &error) == (parsed != NULL),
            "the parser and the frame's check disagree");
    require(!parsed || (draw(text, SCONCE_ISA_AUTO, &of_kernel, &error) &&
                        memcmp(plain, fast, BYTES) == 0),
            "the kernel and the model disagree");
    free(parsed);
    free(text);
    return 0;
}
