/* What each light costs, and what it gives. */
#include "support/random_layers.h"
#include "support/random_shapes.h"
#include "support/support.h"

static void write_scene(const char *lights, const char *more) {
    write_text("a.json", text_of("{\"size\": [100, 80], \"background\": \"#ffffff\", "
                                 "\"light_buffer\": {\"scale\": 1}, \"lights\": [%s]%s}",
                                 lights, more));
}

static const json_t *listed(const json_t *result, size_t place) {
    return json_array_get(json_object_get(result, "lights"), place);
}

START_TEST(quads_are_counted_and_the_dearest_is_first) {
    save("white.png", new_image(1, 1, 0xffffffff));
    write_scene("{\"name\": \"small\", \"position\": [20, 20], \"radius\": 10}, "
                "{\"name\": \"cut\", \"position\": [0, 0], \"radius\": 30}, "
                "{\"name\": \"sun\", \"direction\": [0, 1], \"intensity\": 0.1}, "
                "{\"name\": \"turned\", \"position\": [70.5, 40.5], \"radius\": 7.4, "
                "\"rotation\": 45, \"image\": \"white.png\"}, "
                "{\"name\": \"shading\", \"position\": [80, 70], \"radius\": 10, \"shadow\": 1}",
                ", \"occluders\": [{\"rect\": [83, 68, 2, 2]}, {\"rect\": [5, 70, 2, 2]}]");
    json_t *result = run_for_json(0, "sconce lights a.json --json");
    static const char *const expected[][3] = {{"\"sun\"", "8000", "0"},
                                              {"\"shading\"", "400", "4"},
                                              {"\"cut\"", "900", "0"},
                                              {"\"small\"", "400", "0"},
                                              {"\"turned\"", "221", "0"}}; /* 10^2 + 11^2 */
    for (int32_t i = 0; i < LENGTH(expected); i++) {
        assert_json(listed(result, (size_t)i), "name", expected[i][0]);
        assert_json(listed(result, (size_t)i), "covered", expected[i][1]);
        assert_json(listed(result, (size_t)i), "edges", expected[i][2]);
    }
    assert_json(result, "most_overdraw", "3");
    assert_json(result, "advice", "[]");
    json_decref(result);
}
END_TEST

#define LAMP "{\"position\": [50, 40], \"radius\": 10"

static const char *const IDLE[][3] = {
    {"{\"position\": [50, 40], \"radius\": 0}", "", "off"},
    {"{\"position\": [500, 40], \"radius\": 10}", "", "out-of-view"},
    {LAMP ", \"layers\": []}", "", "no-layer"},
    {LAMP ", \"shadow\": 1}", ", \"occluders\": [{\"rect\": [49.9, 39.9, 0.2, 0.2]}]", "shadowed"},
    {LAMP "}", ", \"ambient\": [1, 1, 1]", "drowned"},
    {LAMP ", \"intensity\": 0.001}", "", "faint"},
    {LAMP ", \"intensity\": 0.001}", ", \"verify\": {\"ignore\": [[45, 35, 9, 9]]}", "unknown"}};

START_TEST(a_light_that_does_nothing_is_named_with_the_reason) {
    write_scene(IDLE[_i][0], IDLE[_i][1]);
    json_t *result = run_for_json(0, "sconce lights a.json --json");
    assert_json(listed(result, 0), "effect", text_of("\"%s\"", IDLE[_i][2]));
    json_decref(result);
    const bool is_named = strstr(run("sconce lights a.json").out, "lights[0]: no effect") != NULL;
    ck_assert(is_named == (strcmp(IDLE[_i][2], "unknown") != 0));
}
END_TEST

START_TEST(a_mostly_empty_picture_is_named_once) {
    const sconce_image picture = new_image(32, 32, 0xffffff00);
    for (int32_t i = 0; i < 16 * 8; i++)
        sconce_image_at(&picture, 16 + i % 16, 4 + i / 16)[3] = 255;
    save("beam.png", picture);
    save("full.png", new_image(32, 32, 0xffffff40));
    write_scene(LAMP ", \"image\": \"beam.png\", \"intensity\": 0.2}, " LAMP
                     ", \"image\": \"full.png\"}, " LAMP
                     ", \"image\": \"beam.png\", \"intensity\": 0.2}",
                "");
    assert_contains(run_expecting(0, "sconce lights a.json").out,
                    "lights[0], lights[2]: the 32x32 picture is mostly empty. Crop it to the 16x8 "
                    "at (16, 4), which is 12%");
}
END_TEST

START_TEST(a_games_caps_and_split_lights_are_read) {
    save("wall.png", new_image(100, 80, 0x202020ff));
    save("black.png", new_image(100, 80, 0xff));
    write_scene(LAMP ", \"name\": \"Torch\", \"layers\": [\"main\"]}, " LAMP
                     ", \"name\": \"Torch on Wall\", \"layers\": [\"Wall\"]}",
                ", \"layers\": [{\"name\": \"Wall\", \"diffuse\": \"wall.png\"}], "
                "\"buffers\": {\"diffuse\": \"black.png\"}, "
                "\"meta\": {\"engine\": \"Godot 4.6\", \"light_cap\": {\"most\": 15, \"items\": ["
                "{\"name\": \"Door\", \"lights\": 11}, {\"name\": \"Rug\", \"lights\": 12}, 7, "
                "{\"name\": \"Floor\", \"lights\": 17}]}}");
    const char *said = run_expecting(0, "sconce lights a.json").out;
    assert_contains(said, "1 light;");
    assert_contains(said, "past 15, and there are 17 on Floor, 12 on Rug. Split the item");
    ck_assert_msg(!strstr(said, "Door") && !strstr(said, "no effect"), "%s", said);
}
END_TEST

static int64_t pixels_changed_by(sconce_frame frame, sconce_light *light, sconce_image with) {
    const uint32_t skipped = light->skipped_layers;
    light->skipped_layers = UINT32_MAX;
    const sconce_image without = rendered(&frame, SCONCE_STAGE_FINAL);
    light->skipped_layers = skipped;
    int64_t count = 0;
    for (int32_t i = 0; i < frame.width * frame.height; i++)
        count += memcmp(with.pixels + 4 * i, without.pixels + 4 * i, 3) != 0;
    return count;
}

/* The library draws only the part under each light. */
START_TEST(the_changed_pixels_are_those_of_the_whole_picture) {
    static random_frame made;
    static random_shapes shapes;
    static random_layers layers;
    int64_t total = 0;
    for (uint64_t seed = 1; seed <= 24; seed++) {
        sconce_frame *frame = &made.frame;
        make_random_frame(seed, &made);
        add_random_shapes(seed, &made, &shapes);
        frame->light_count = frame->light_count < 5 ? frame->light_count : 5;
        add_random_blends(seed, frame, made.lights);
        add_random_layers(seed, frame, made.lights, &layers);
        frame->light_buffer.size = (sconce_size){0};
        frame->light_buffer.dither = false;
        if (!sconce_frame_check(frame, NULL, NULL))
            continue;
        sconce_error error;
        sconce_light_costs *costs = sconce_light_costs_measure(frame, NULL, NULL, &error);
        assert_ok(costs, error);
        const sconce_image with = rendered(frame, SCONCE_STAGE_FINAL);
        for (size_t i = 0; i < costs->light_count; i++) {
            const sconce_light_cost *cost = &costs->lights[i];
            const int64_t changed = pixels_changed_by(*frame, &made.lights[cost->light], with);
            ck_assert_msg(cost->changed == changed, "seed %d, light %zu: %d, not %d", (int)seed,
                          cost->light, (int)cost->changed, (int)changed);
            total += changed;
        }
        sconce_light_costs_free(costs);
    }
    ck_assert_int_gt(total, 1000);
}
END_TEST

START_TEST(too_much_work_is_refused) {
    enum { COUNT = 2000 };
    sconce_light *lights = kept(calloc(COUNT, sizeof *lights));
    for (int32_t i = 0; i < COUNT; i++) {
        lights[i] = sconce_light_default();
        lights[i].radius = 100;
    }
    sconce_frame frame = sconce_frame_default(64, 64);
    frame.lights = lights;
    frame.light_count = COUNT;
    sconce_error error;
    ck_assert(!sconce_light_costs_measure(&frame, NULL, NULL, &error));
    ck_assert_int_eq(error.code, SCONCE_ERROR_LIMIT);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, quads_are_counted_and_the_dearest_is_first);
    tcase_add_loop_test(tests, a_light_that_does_nothing_is_named_with_the_reason, 0, LENGTH(IDLE));
    tcase_add_test(tests, a_mostly_empty_picture_is_named_once);
    tcase_add_test(tests, a_games_caps_and_split_lights_are_read);
    tcase_add_test(tests, the_changed_pixels_are_those_of_the_whole_picture);
    tcase_add_test(tests, too_much_work_is_refused);
}
