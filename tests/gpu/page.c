/* The exported WebGL page, in headless Chromium. */
#include "support/support.h"

static const char *const SCENES[] = {"dungeon", "dither", "format-rgb565"};

/* With this the page times its lights only once. */
#define HURRIED_CLOCK "let now = 0; performance.now = () => (now = 2 * now + 100);"

/* Runs the page, saves its captures as its links would, and returns what it shows. */
static const char *save_captures(const char *page) {
    const char *shown = dump_page(page);
    assert_contains(shown, "role=\"status\">Done.<");
    write_text("drawn.html", shown);
    run_expecting(0, "grep -o 'download=\"[^\"]*\" href=\"[^\"]*' drawn.html | "
                     "while IFS='\"' read -r _ name _ url; do "
                     "echo \"${url#*,}\" | base64 -d >\"$name\" || exit; done");
    return shown;
}

/* The page with a script of ours ahead of its own. */
static const char *page_after(const char *script) {
    const char *page = read_text("out/index.html"), *own = strstr(page, "<script>");
    write_text("changed.html",
               text_of("%.*s<script>%s</script>%s", (int)(own - page), page, script, own));
    return "changed.html";
}

START_TEST(the_page_draws_captures_that_pass) {
    run_expecting(0, text_of("sconce export \"$SOURCE/scenes/%s.json\" -o out && "
                             "mv out/index.html alone.html && rm -r out",
                             SCENES[_i]));
    assert_contains(save_captures("alone.html"), "SwiftShader");
    for (sconce_stage stage = 0; sconce_stage_name(stage); stage++)
        run_expecting(0, text_of("sconce verify \"$SOURCE/scenes/%s.json\" %s.%s.png", SCENES[_i],
                                 SCENES[_i], sconce_stage_name(stage)));
}
END_TEST

static const char *const KINDS[] = {"cones",           "formulas",      "given-buffers",
                                    "hard-shadows",    "images",        "max",
                                    "normal-maps",     "screen",        "screen-float",
                                    "shadows-of-all",  "small-float",   "small-nearest",
                                    "soft-shadows",    "tile-shadows",  "blends",
                                    "below-zero",      "layers",        "light-only",
                                    "specular",        "gamma",         "many-layers",
                                    "blurred-shadows", "highlights",    "matrices",
                                    "picture-edges",   "shadow-colors", "suns"};

START_TEST(every_kind_of_light_and_shadow_passes) {
    const char *scene = text_of("\"$SOURCE/tests/gpu/scenes/%s.json\"", KINDS[_i]);
    run_expecting(0, text_of("sconce export %s -o out", scene));
    save_captures(page_after(HURRIED_CLOCK));
    run_expecting(0, text_of("sconce verify %s %s.light.png && sconce verify %s %s.final.png",
                             scene, KINDS[_i], scene, KINDS[_i]));
}
END_TEST

START_TEST(the_page_saves_each_layers_stages) {
    run_expecting(0, "sconce export \"$SOURCE/tests/gpu/scenes/layers.json\" -o out");
    assert_contains(save_captures(page_after(HURRIED_CLOCK)), "of the layer blue");
    run_expecting(0, "sconce render \"$SOURCE/tests/gpu/scenes/layers.json\" --stage all --layer "
                     "unlit -o cpu.png && "
                     "sconce compare cpu.diffuse.png layers.layer-2.diffuse.png && "
                     "sconce compare cpu.light.png layers.layer-2.light.png --max-diff 1");
}
END_TEST

START_TEST(a_missing_extension_is_named) {
    run_expecting(0, "sconce export \"$SOURCE/tests/gpu/scenes/max.json\" -o out");
    const char *shown =
        dump_page(page_after("WebGLRenderingContext.prototype.getExtension = () => null;"));
    assert_contains(shown, ">This browser cannot blend by max: it lacks EXT_blend_minmax.<");
    ck_assert_ptr_null(strstr(shown, "download=\""));
}
END_TEST

/* WebGL 2 always restarts the primitive at index 65535, so the page is handed such a context. */
START_TEST(the_last_of_16384_quads_is_whole) {
    run_expecting(0, "{ echo '{\"size\": [16, 16], \"lights\": ['; "
                     "yes '{\"position\": [-9, 0], \"radius\": 1},' | head -n 16383; "
                     "echo '{\"position\": [8, 8], \"radius\": 7}]}'; } >a.json && "
                     "sconce export a.json -o out");
    save_captures(page_after("const get = HTMLCanvasElement.prototype.getContext;"
                             "HTMLCanvasElement.prototype.getContext = function (kind, options) {"
                             "  return get.call(this, kind === 'webgl' ? 'webgl2' : kind, options);"
                             "};" HURRIED_CLOCK));
    run_expecting(0, "sconce verify a.json a.light.png");
}
END_TEST

START_TEST(the_pages_own_command_passes_its_capture) {
    write_text("it's a.json",
               "{\"size\": [16, 16], \"lights\": [{\"position\": [8, 8], \"radius\": 7}]}");
    save("own $art.png", new_image(16, 16, 0xc0a080ff));
    run_expecting(0, "sconce export \"it's a.json\" -o out --time 0.1 --light-scale 0.5 "
                     "--light-format rgb565 --diffuse 'own $art.png'");
    const char *command = strstr(save_captures("out/index.html"), "sconce verify ");
    command = text_of("%.*s", (int)strcspn(command, "<"), command);
    assert_contains(command, "--time 0.1 --light-scale 0.5 --light-format rgb565 --diffuse ");
    run_expecting(0, command);
}
END_TEST

/* By this clock the lights' call takes 3 ms, a composite 70 and a read-back 500. */
START_TEST(the_light_time_is_of_the_lights_alone) {
    write_text("a.json",
               "{\"size\": [16, 16], \"lights\": [{\"position\": [8, 8], \"radius\": 7}]}");
    run_expecting(0, "sconce export a.json -o out");
    const char *shown = dump_page(page_after(
        "let now = 0; performance.now = () => now;"
        "for (const [name, cost] of [['drawElements', 3], ['drawArrays', 70], ['readPixels', "
        "500]]) {"
        "  const calls = WebGLRenderingContext.prototype, real = calls[name];"
        "  calls[name] = function (...given) { now += cost; return real.apply(this, given); };"
        "}"));
    assert_contains(shown, ">3.000 ms for 1 light (the mean of 64)<");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_page_draws_captures_that_pass, 0, LENGTH(SCENES));
    tcase_add_loop_test(tests, every_kind_of_light_and_shadow_passes, 0, LENGTH(KINDS));
    tcase_add_test(tests, the_page_saves_each_layers_stages);
    tcase_add_test(tests, a_missing_extension_is_named);
    tcase_add_test(tests, the_last_of_16384_quads_is_whole);
    tcase_add_test(tests, the_pages_own_command_passes_its_capture);
    tcase_add_test(tests, the_light_time_is_of_the_lights_alone);
}
