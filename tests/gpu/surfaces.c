/* The normals stage, and the mistakes in surfaces that need a scene of their own, on real drivers.
 */
#include "gpu/surface_plants.h"
#include "gpu/trial.h"
#include "support/support.h"

static const char *const DRIVERS[] = {"llvmpipe", "softpipe"};

static port *new_port(uint64_t seed, level_kind kind) {
    port *made = kept(calloc(1, sizeof *made));
    make_level(seed, kind, &made->drawn);
    return made;
}

static sconce_image capture_of(const port *drawing, sconce_stage stage) {
    const sconce_image capture = new_image(LEVEL_WIDTH, LEVEL_HEIGHT, 0);
    draw_on_gpu(&drawing->drawn.frame, &drawing->edits, stage, &capture);
    return capture;
}

static sconce_verdict judged(const port *right, sconce_image capture, sconce_stage stage) {
    sconce_verify_options wanted = sconce_verify_options_default();
    wanted.stage = stage;
    return verdict_on(&right->drawn.frame, capture, &wanted);
}

static void assert_named(const port *right, const port *wrong, sconce_stage stage,
                         const char *cause, const char *words) {
    const sconce_verdict verdict = judged(right, capture_of(wrong, stage), stage);
    ck_assert_msg(!verdict.pass, "%s passes", cause);
    ck_assert_msg(verdict.cause_count == 1 && strcmp(verdict.cause, cause) == 0,
                  "%s is called %s: %s", cause, verdict.cause, verdict.detail);
    assert_contains(verdict.detail, words);
}

/* Tiles take each of their eight turns and mirrors. */
static void flip_tiles(level *made) {
    for (uint32_t i = 0; i < LEVEL_QUADS; i++)
        made->quads[i].flips = made->quads[i].image == &made->tiles ? i % 8 : 0;
}

START_TEST(a_correct_normal_buffer_passes) {
    static const port_edits PORTS[] = {
        {.shaders = {{NORMALS, .after = ""}}},
        {.shaders = {{NORMALS, "precision highp", "precision mediump"}}},
        {.shaders = {
             {NORMALS,
              .after = "gl_FragColor.rgb = normalize(gl_FragColor.rgb - 0.5) * 0.5 + 0.5;"}}}};
    open_driver(DRIVERS[_i]);
    for (int32_t seed = 0; seed < 4 * LENGTH(PORTS); seed++) {
        port *right = new_port((uint64_t)seed, NORMAL_MAPS);
        (seed % 2 ? flip_tiles : mirror_some_quads)(&right->drawn);
        right->drawn.quads[LEVEL_QUADS - 1].normals = NULL;
        right->edits = PORTS[seed % LENGTH(PORTS)];
        const sconce_verdict verdict =
            judged(right, capture_of(right, SCONCE_STAGE_NORMALS), SCONCE_STAGE_NORMALS);
        ck_assert_msg(verdict.pass, "seed %d: %d pixels: %s", seed, (int)verdict.pixels_outside,
                      verdict.detail);
    }
}
END_TEST

START_TEST(each_mistake_in_normals_is_named_in_their_buffer) {
    open_driver(DRIVERS[_i]);
    for (const plant *which = PLANTS; which < PLANTS + PLANT_COUNT; which++) {
        if (!strstr(which->cause, "-normals"))
            continue;
        const uint64_t seed = 2 * (uint64_t)(which - PLANTS) + (uint64_t)_i;
        port *right = new_port(seed, NORMAL_MAPS), *wrong = new_port(seed, NORMAL_MAPS);
        if (which->set_up) {
            which->set_up(&right->drawn);
            which->set_up(&wrong->drawn);
        }
        wrong->drawn.frame.draws_normals = true;
        make_mistake(which, seed, wrong);
        assert_named(right, wrong, SCONCE_STAGE_NORMALS, which->cause, "");
    }
}
END_TEST

START_TEST(a_given_buffer_does_not_vouch_for_itself) {
    open_driver("llvmpipe");
    port *right = new_port(1, NORMAL_MAPS), *wrong = new_port(1, NORMAL_MAPS);
    misturn_normals(wrong, NOT_AT_ALL, 0);
    const sconce_image given = capture_of(wrong, SCONCE_STAGE_NORMALS);
    right->drawn.frame.normals = &given;
    assert_named(right, wrong, SCONCE_STAGE_NORMALS, "unturned-normals", "not turned");
}
END_TEST

START_TEST(the_normal_buffer_is_told_from_the_other_stages) {
    open_driver("llvmpipe");
    const port *right = new_port(1, NORMAL_MAPS);
    assert_contains(
        judged(right, capture_of(right, SCONCE_STAGE_NORMALS), SCONCE_STAGE_FINAL).detail,
        "of the normals stage");
    assert_contains(
        judged(right, capture_of(right, SCONCE_STAGE_FINAL), SCONCE_STAGE_NORMALS).detail,
        "of the final stage");
}
END_TEST

static const struct misturn {
    void (*set_up)(level *made);
    shader_edit edit;
    const char *cause, *words;
} MISTURNS[] = {{flip_tiles,
                 {NORMALS, "own.x * v_axes.xy + own.y * v_axes.zw", "own"},
                 "unturned-normals",
                 "not turned with the sprite or the camera, and not mirrored in x or y"},
                {mirror_some_quads,
                 {NORMALS, .after = "gl_FragColor.g = 1.0 - gl_FragColor.g;"},
                 "flipped-normals",
                 "in the normal buffer"},
                {cut_sprites_out,
                 {NORMALS, .after = "gl_FragColor.a = 1.0;"},
                 "wrong-normals",
                 "clear texels"}};

START_TEST(a_mistake_is_named_under_a_turned_camera) {
    open_driver(DRIVERS[_i % 2]);
    port *ports[] = {new_port(2, NORMAL_MAPS), new_port(2, NORMAL_MAPS)};
    for (int32_t i = 0; i < 2; i++) {
        MISTURNS[_i].set_up(&ports[i]->drawn);
        const sconce_vec2 middle = {LEVEL_WIDTH / 2.0F, LEVEL_HEIGHT / 2.0F};
        ports[i]->drawn.frame.camera = (sconce_camera){middle, middle, 1.3F, 37};
    }
    ports[1]->edits.shaders[0] = MISTURNS[_i].edit;
    assert_named(ports[0], ports[1], SCONCE_STAGE_FINAL, MISTURNS[_i].cause, MISTURNS[_i].words);
    assert_named(ports[0], ports[1], SCONCE_STAGE_NORMALS, MISTURNS[_i].cause, MISTURNS[_i].words);
}
END_TEST

/* The tile lies from (48, 32) to (64, 48). It lacks its map in the scene, or else in the port.
 */
START_TEST(one_tile_with_wrong_normals_is_placed) {
    enum { TILE = 23 };
    open_driver("llvmpipe");
    port *right = new_port(3, NORMAL_MAPS), *wrong = new_port(3, NORMAL_MAPS);
    right->drawn.frame.camera = wrong->drawn.frame.camera = sconce_frame_default(1, 1).camera;
    (_i ? wrong : right)->drawn.quads[TILE].normals = NULL;
    assert_named(right, wrong, SCONCE_STAGE_NORMALS, "wrong-normals",
                 "1 of the sprites and tiles, at (56, 40), has");
}
END_TEST

START_TEST(a_normal_pass_that_ignores_flips_is_named) {
    open_driver("llvmpipe");
    port *right = new_port(3, NORMAL_MAPS), *wrong = new_port(3, NORMAL_MAPS);
    flip_tiles(&right->drawn);
    assert_named(right, wrong, SCONCE_STAGE_NORMALS, "unturned-normals", "read with no flips");
}
END_TEST

START_TEST(a_flat_normal_buffer_lacks_its_normals) {
    const sconce_image flat = new_image(LEVEL_WIDTH, LEVEL_HEIGHT, 0xff);
    for (int32_t i = 0; i < LEVEL_WIDTH * LEVEL_HEIGHT; i++)
        memcpy(flat.pixels + 4 * i, (const uint8_t[]){128, 128, 255}, 3);
    ck_assert_pstr_eq(judged(new_port(1, NORMAL_MAPS), flat, SCONCE_STAGE_NORMALS).cause,
                      "missing-normals");
}
END_TEST

/* Each colour is tried alone, and then with a bar across the top. */
START_TEST(a_blank_capture_is_called_blank) {
    static const uint8_t COLORS[][3] = {{0, 0, 0}, {255, 255, 255}, {255, 0, 255}};
    const uint8_t *color = COLORS[_i / 2], bar[3] = {20, 20, 20};
    const sconce_image capture = new_image(LEVEL_WIDTH, LEVEL_HEIGHT, 0xff);
    for (int32_t i = 0; i < LEVEL_WIDTH * LEVEL_HEIGHT; i++)
        memcpy(capture.pixels + 4 * i, _i % 2 && i < 12 * LEVEL_WIDTH ? bar : color, 3);
    const sconce_verdict verdict = judged(new_port(1, ROUND_LIGHTS), capture, SCONCE_STAGE_FINAL);
    ck_assert_pstr_eq(verdict.cause, "unknown");
    ck_assert_pstr_eq(verdict.guess.cause, NULL);
    ck_assert_pstr_eq(verdict.difference.tone, "blank");
    assert_contains(verdict.detail, text_of("%d%% of it is the one colour #%02x%02x%02x",
                                            _i % 2 ? 87 : 100, color[0], color[1], color[2]));
}
END_TEST

/* Dark, flat art, on which the steps of 10 linear bits are as high as those of 4 bits of light. */
static port *dark_port(void) {
    port *made = new_port(1, ROUND_LIGHTS);
    sconce_frame *frame = &made->drawn.frame;
    frame->quad_count = 0;
    frame->background = (sconce_color){0.16F, 0.15F, 0.16F};
    frame->light_buffer = (sconce_light_buffer){SCONCE_FORMAT_RGB16F, .scale = 1};
    frame->light_count = 1;
    made->drawn.lights[0].radius = 160;
    made->drawn.lights[0].intensity = 0.6F;
    return made;
}

START_TEST(a_linear_target_of_ten_bits_is_named) {
    open_driver(DRIVERS[_i]);
    port *wrong = dark_port();
    store_linear_picture(wrong, 1023, 0);
    assert_named(dark_port(), wrong, SCONCE_STAGE_FINAL, "low-bit-buffer", "linear with 10 bits");
}
END_TEST

/* Both captures are the ambient's colour nearly all over. */
START_TEST(a_cause_that_truly_explains_a_flat_capture_is_named) {
    open_driver("llvmpipe");
    port *right = dark_port(), *wrong = dark_port();
    right->drawn.lights[0].position = wrong->drawn.lights[0].position = (sconce_vec2){80, 48};
    wrong->drawn.lights[0].radius = 16;
    wrong->drawn.frame.light_count = (size_t)_i;
    assert_named(right, wrong, SCONCE_STAGE_FINAL, _i ? "light-transform" : "missing-light",
                 _i ? "scaled by 0.1" : "not drawn");
}
END_TEST

#define WHITE_NOISE(at) "(fract(sin(dot(" at ", vec2(12.9898, 78.233))) * 43758.5453) - 0.5)"

START_TEST(noise_in_specks_in_lines_or_in_proportion_is_named) {
    static const struct {
        const char *edit, *words;
    } KINDS[] = {{"+= 0.05 * " WHITE_NOISE("floor(p / 2.0)"), "in specks 2 pixels wide"},
                 {"+= 0.05 * " WHITE_NOISE("floor(p / 3.0)"), "in specks 3 pixels wide"},
                 {"+= 0.03 * (mod(floor(p.y), 2.0) - 0.5)", "to the picture, row by row"},
                 {"+= 0.05 * " WHITE_NOISE("p.xx"), "to the picture, column by column"},
                 {"*= 1.0 + 0.2 * " WHITE_NOISE("p"), "in proportion to its brightness"}};
    open_driver("llvmpipe");
    port *wrong = new_port(1, ROUND_LIGHTS);
    edit_shader(wrong, COMPOSITE, NULL, "highp vec2 p = gl_FragCoord.xy; gl_FragColor.rgb %s;",
                KINDS[_i].edit);
    assert_named(new_port(1, ROUND_LIGHTS), wrong, SCONCE_STAGE_FINAL, "dither", KINDS[_i].words);
}
END_TEST

START_TEST(noise_is_placed) {
    open_driver("llvmpipe");
    port *wrong = new_port(1, ROUND_LIGHTS);
    add_noise(wrong, _i ? LIGHT : COMPOSITE, 1);
    assert_named(new_port(1, ROUND_LIGHTS), wrong, SCONCE_STAGE_FINAL, "dither",
                 _i ? "to the light" : "to the picture");
}
END_TEST

/* On art that is itself like noise, these errors too average out and are unlike their neighbours'.
 */
START_TEST(lost_detail_is_not_noise) {
    static const shader_edit EDITS[] = {
        {COMPOSITE, "texture2D(u_diffuse, v_local).rgb",
         "mix(texture2D(u_diffuse, v_local), texture2D(u_diffuse, v_local + 0.01), 0.2).rgb"},
        {COMPOSITE, "u_diffuse, v_local).rgb", "u_diffuse, v_local).gbr"},
        {NORMALS, .after = "gl_FragColor.rg = gl_FragColor.gr;"},
        {NORMALS, .after = "gl_FragColor.rg = 0.1 + 0.8 * gl_FragColor.rg;"}};
    open_driver("llvmpipe");
    port *wrong = new_port((uint64_t)_i, NORMAL_MAPS);
    wrong->edits.shaders[0] = EDITS[_i];
    const sconce_verdict verdict =
        judged(new_port((uint64_t)_i, NORMAL_MAPS), capture_of(wrong, SCONCE_STAGE_FINAL),
               SCONCE_STAGE_FINAL);
    ck_assert_pstr_eq(verdict.cause, "unknown");
}
END_TEST

START_TEST(stepped_light_is_not_noise) {
    static const int32_t STEPS[] = {5, 12, 23};
    const level_kind kind = _i ? ROUND_LIGHTS : SMALL_BUFFER;
    open_driver("llvmpipe");
    port *wrong = new_port(1, kind);
    edit_shader(wrong, COMPOSITE, "diffuse * light * u_scale",
                "diffuse * floor(light * u_scale * %d.0 + %s) / %d.0", STEPS[_i],
                _i ? "0.5" : "0.999", STEPS[_i]);
    const sconce_verdict verdict =
        judged(new_port(1, kind), capture_of(wrong, SCONCE_STAGE_FINAL), SCONCE_STAGE_FINAL);
    ck_assert_pstr_eq(verdict.cause, "unknown");
}
END_TEST

/* Six levels of red and blue and seven of green make 252 colours. */
START_TEST(a_palette_is_named) {
    open_driver("llvmpipe");
    port *wrong = new_port(1, ROUND_LIGHTS);
    edit_shader(wrong, COMPOSITE, NULL,
                "highp vec2 p = gl_FragCoord.xy; vec3 steps = vec3(5.0, 6.0, 5.0); "
                "gl_FragColor.rgb = floor(gl_FragColor.rgb * steps + %s) / steps;",
                _i ? "fract(sin(dot(p, vec2(12.9898, 78.233))) * 43758.5453)" : "0.5");
    assert_named(new_port(1, ROUND_LIGHTS), wrong, SCONCE_STAGE_FINAL, "palette",
                 "saved with a palette");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_correct_normal_buffer_passes, 0, LENGTH(DRIVERS));
    tcase_add_loop_test(tests, each_mistake_in_normals_is_named_in_their_buffer, 0,
                        LENGTH(DRIVERS));
    tcase_add_test(tests, a_given_buffer_does_not_vouch_for_itself);
    tcase_add_test(tests, the_normal_buffer_is_told_from_the_other_stages);
    tcase_add_loop_test(tests, a_mistake_is_named_under_a_turned_camera, 0, LENGTH(MISTURNS));
    tcase_add_loop_test(tests, one_tile_with_wrong_normals_is_placed, 0, 2);
    tcase_add_loop_test(tests, a_linear_target_of_ten_bits_is_named, 0, LENGTH(DRIVERS));
    tcase_add_test(tests, a_normal_pass_that_ignores_flips_is_named);
    tcase_add_test(tests, a_flat_normal_buffer_lacks_its_normals);
    tcase_add_loop_test(tests, a_blank_capture_is_called_blank, 0, 6);
    tcase_add_loop_test(tests, a_cause_that_truly_explains_a_flat_capture_is_named, 0, 2);
    tcase_add_loop_test(tests, noise_in_specks_in_lines_or_in_proportion_is_named, 0, 5);
    tcase_add_loop_test(tests, noise_is_placed, 0, 2);
    tcase_add_loop_test(tests, lost_detail_is_not_noise, 0, 4);
    tcase_add_loop_test(tests, stepped_light_is_not_noise, 0, 3);
    tcase_add_loop_test(tests, a_palette_is_named, 0, 2);
}
