/* Mistakes with layers and suns that look like others. Each capture is the reference's picture of
 * an edited scene. */
#include "support/support.h"

enum { WIDTH = 48, HEIGHT = 32, STRIPES = 3 };

#define LAYERS                                                                                     \
    "'layers': [{'name': 'props', 'diffuse': '1.png'},"                                            \
    "           {'name': 'hud', 'diffuse': '2.png', 'ambient': [0.8, 0.8, 0.8]}], "
#define LAMP "{'position': [20, 12], 'radius': 30, 'color': [1, 0.6, 0.3]"
#define DARK_SUN "{'direction': [1, 1], 'color': [0.1, 0.1, 0.2]"

/* Each scene has the right text or the wrong one in place of its %s. */
static const struct {
    const char *scene, *right, *wrong, *words;
} MISTAKES[] = {
    {LAYERS "'lights': [" DARK_SUN "}, " LAMP ", 'layers': [%s]}]", "", "'props'",
     "wrong-layers: lights[1] reaches the layer \"props\", and should not\n"
     "    lights[1] at (20, 12)\n"},
    {"'lights': [" LAMP "}, " DARK_SUN ", 'layers': [%s]}]", "", "'main'",
     "wrong-layers: lights[1] reaches the layer \"main\", and should not\n"
     "    lights[1], a sun with the direction (1, 1)\n"},
    {LAYERS "'lights': [" LAMP "}], 'ambient': [%s]", "0.4, 0.3, 0.5", "0, 0, 0",
     "cause: missing-ambient: the light buffer starts black in each layer with the ambient of "
     "\"main\"\n"},
    {LAYERS "'lights': [" LAMP "}], 'ambient': [%s]", "0.4, 0.3, 0.5", "0.2, 0.15, 0.25",
     "cause: wrong-gain: the ambient is off by a factor of 0.5 in each layer with that of "
     "\"main\"\n"},
    {"'ambient': [0.2, 0.5, 0.5], 'light_buffer': {'scale': 1}, 'lights': ["
     "{'direction': [0, 1], 'color': [0.25, 0.15, 0.35], 'blend': 'screen'},"
     "{'direction': [1, 1], 'color': [0.2, 0.2, 0.3], 'blend': '%s'}]",
     "screen", "add", "cause: wrong-blend: 1 light is drawn with the blend \"add\""},
    {"'ambient': [0.5, 0.5, 0.5], 'lights': [" DARK_SUN "}, " LAMP ", 'blend': '%s'}]", "add",
     "mix", "cause: wrong-blend: 1 light is drawn with the blend \"mix\""},
    {"'occluders': [{'rect': [8, 4, 8, 8]}], 'lights': [{'direction': [-1, 2], 'shadow_length': 12,"
     " 'intensity': 0.7, 'shadow': %s}]",
     "1", "0", "cause: missing-shadows"},
    {"'y_up': %s, 'lights': [" LAMP
     ", 'image': '1.png', 'offset': [3, 9], 'matrix': [1, 0.4, 0, 0.7]}]",
     "false", "true", "cause: y-up"},
};

/* Each layer has an upright stripe of the frame. */
static void save_layers(void) {
    for (int32_t layer = 0; layer < STRIPES; layer++) {
        const sconce_image art = new_image(WIDTH, HEIGHT, 0xff);
        for (int32_t y = 0; y < HEIGHT; y++)
            for (int32_t x = layer * WIDTH / STRIPES; x < (layer + 1) * WIDTH / STRIPES; x++)
                memset(sconce_image_at(&art, x, y), 120 + (x * 7 + y * 13) % 90, 3);
        save(text_of("%d.png", layer), art);
    }
}

static void write_scene(const char *path, const char *keys, const char *value) {
    const char *gap = strstr(keys, "%s");
    char *text =
        kept(strdup(text_of("{'size': [%d, %d], 'buffers': {'diffuse': '0.png'}, %.*s%s%s}", WIDTH,
                            HEIGHT, (int)(gap - keys), keys, value, gap + 2)));
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    write_text(path, text);
}

START_TEST(the_mistake_is_named_alone) {
    save_layers();
    write_scene("right.json", MISTAKES[_i].scene, MISTAKES[_i].right);
    write_scene("wrong.json", MISTAKES[_i].scene, MISTAKES[_i].wrong);
    const char *words =
        run_expecting(1, "sconce render wrong.json -o a.png && sconce verify right.json a.png").out;
    assert_contains(words, MISTAKES[_i].words);
    ck_assert_msg(!strstr(words, "second cause"), "%s", words);
}
END_TEST

START_TEST(highlights_need_normals_with_no_height) {
    static const char scene[] =
        "{\"size\": [48, 32], \"buffers\": {\"diffuse\": \"0.png\"%s}, \"layers\": [{\"name\": "
        "\"gloss\", \"diffuse\": \"1.png\", \"shininess\": 0.2}], \"lights\": [{\"direction\": "
        "[-1, 0], \"intensity\": 0.9}]}";
    save_layers();
    save("normals.png", new_image(WIDTH, HEIGHT, 0xd080e0ff));
    write_text("right.json", text_of(scene, ", \"normals\": \"normals.png\""));
    write_text("wrong.json", text_of(scene, ""));
    assert_contains(
        run_expecting(1, "sconce render wrong.json -o a.png && sconce verify right.json a.png").out,
        "cause: missing-normals");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_mistake_is_named_alone, 0, LENGTH(MISTAKES));
    tcase_add_test(tests, highlights_need_normals_with_no_height);
}
