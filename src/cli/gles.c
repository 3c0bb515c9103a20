/* The sconce-gles program. The drawing is in gles/draw.c. */
#include "cli/guard.h"
#include "cli/layer_flag.h"
#include "cli/scene_input.h"
#include "cli/stage_output.h"
#include "gles/context.h"
#include "gles/draw.h"

#include <string.h>

static const command_help HELP = {
    .name = "sconce-gles",
    .usage = "SCENE [-o OUT.png] [--stage STAGE] [--time T]",
    .about = "Draws a scene with OpenGL ES 2 and prints the driver: a hardware GPU if there is\n"
             "one, else Mesa's software. GALLIUM_DRIVER=llvmpipe or softpipe picks one of those.\n",
    .examples = "  sconce-gles scenes/dungeon.json -o gpu.png && sconce verify scenes/dungeon.json "
                "gpu.png\n"
                "  GALLIUM_DRIVER=softpipe sconce-gles scenes/dungeon.json --stage all\n",
    .least_operands = 1,
    .most_operands = 1};

typedef struct drawing {
    gles_passes loaded;
    size_t layer;
} drawing;

static bool capture_stage(const void *context, sconce_stage stage, const sconce_image *image,
                          sconce_error *error) {
    const drawing *drawn = context;
    return gles_read_layer(&drawn->loaded, sconce_stage_name(stage),
                           is_of_one_layer(stage) ? drawn->layer : 0, image, error);
}

static bool draw(const scene_input *input, const stage_output *output, size_t layer) {
    sconce_error error;
    if (!succeeded(gles_open_context(&error), &error))
        return false;
    say("%s; %s", gles_renderer(), gles_version());
    drawing gl = {.layer = layer};
    sconce_passes *passes = sconce_passes_create(input->frame, &error);
    bool drawn = succeeded(passes && gles_load(&gl.loaded, passes, &error), &error);
    if (drawn)
        gles_draw(&gl.loaded);
    drawn = drawn && save_stages(output, input->path, input->frame, capture_stage, &gl);
    gles_unload(&gl.loaded);
    sconce_passes_free(passes);
    gles_close_context();
    return drawn;
}

int main(int argc, char **argv) {
    begin_output();
    if (argc == 2 && strcmp(argv[1], "--version") == 0) {
        say("sconce-gles %s", sconce_version());
        return end_output(STATUS_PASSED);
    }
    stage_output output = default_stage_output();
    scene_flags given = no_scene_flags();
    const char *layer_name = NULL;
    size_t layer = 0;
    const flag flags[] = {
        STAGE_OUTPUT_FLAGS(&output),
        LAYER_FLAG(&layer_name, "whose diffuse and light stages to save (default main)"),
        SCENE_FLAGS(&given),
        {0}};
    char **operands = parse_flags(&HELP, flags, argc, argv);
    scene_input input = {0};
    const bool drawn =
        check_layer_stage(layer_name, output.stage) && open_scene(&input, operands[0], &given) &&
        find_layer(layer_name, input.path, input.frame, &layer) &&
        declare_stages(&output, input.path) && confirm_outputs() && draw(&input, &output, layer);
    close_scene(&input);
    return end_output(drawn ? STATUS_PASSED : STATUS_TROUBLE);
}
