/* What bench counts. Nothing here depends on how long anything takes. */
#include "cli/workloads.h"
#include "support/support.h"

#include <inttypes.h>

static double number_at(const json_t *object, const char *key) {
    ck_assert_msg(json_is_number(json_object_get(object, key)), "no number at %s", key);
    return json_number_value(json_object_get(object, key));
}

static uint64_t fnv1a(sconce_image image) {
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < image.stride * (size_t)image.height; i++)
        hash = i % 4 == 3 ? hash : (hash ^ image.pixels[i]) * 0x100000001b3;
    return hash;
}

/* A quad of 20x20 pixels, a quarter of another, and one off screen. */
START_TEST(a_scene_is_counted_and_summed) {
    write_text("a.json",
               "{\"size\": [50, 40], \"background\": \"#806040\", \"lights\": ["
               "{\"position\": [25, 20], \"radius\": 10}, {\"position\": [0, 0], \"radius\": 10},"
               "{\"position\": [-30, 0], \"radius\": 10}]}");
    json_t *result =
        run_for_json(0, "sconce render a.json -o a.png && "
                        "sconce bench a.json --seconds 0.01 --threads 2 --isa scalar --json");
    assert_json(result, "isa", "\"scalar\"");
    assert_json(result, "threads", "2");
    assert_json(result, "overdraw", "0.25");
    assert_json(result, "checksum", text_of("\"%016" PRIx64 "\"", fnv1a(loaded("a.png"))));
    const double light_seconds = number_at(result, "light_ms") / 1000;
    ck_assert_double_eq_tol(number_at(result, "fragments_per_second") * light_seconds, 500, 0.01);
    ck_assert_double_eq_tol(number_at(result, "lights_per_second") * light_seconds, 3, 0.01);
    ck_assert(number_at(result, "diffuse_ms") > 0 && number_at(result, "composite_ms") > 0 &&
              number_at(result, "frame_ms") > 0);
    json_decref(result);
}
END_TEST

START_TEST(a_workload_is_picked_by_name) {
    json_t *result = run_for_json(0, "sconce bench --workload game --seconds 0.01 --json");
    const json_t *workloads = json_object_get(result, "workloads");
    ck_assert_uint_eq(json_array_size(workloads), 1);
    assert_json(json_array_get(workloads, 0), "name", "\"game\"");
    assert_json(json_array_get(workloads, 0), "lights", "64");
    json_decref(result);
    const char *said = run_expecting(2, "sconce bench --workload tiny").err;
    for (int32_t i = 0; i < WORKLOAD_COUNT; i++)
        assert_contains(said, WORKLOADS[i].name);
    assert_contains(run_expecting(2, "sconce bench a.json --workload hd").err, "not both");
}
END_TEST

START_TEST(the_workloads_are_those_of_the_docs) {
    static const char *const names[] = {"game",  "hd",      "sparks", "huge",    "rgb16f",
                                        "ideal", "formula", "image",  "normals", "shadows",
                                        "lamps", "turned",  "level",  "haze",    "dusk"};
    static const size_t lights[] = {64,   1000, 100000, 32, 1000, 1000, 1000, 1000,
                                    1000, 200,  24,     24, 24,   24,   24};
    ck_assert_int_eq(LENGTH(names), WORKLOAD_COUNT);
    sconce_frame *frames = kept(calloc(WORKLOAD_COUNT, sizeof *frames));
    for (int32_t i = 0; i < WORKLOAD_COUNT; i++) {
        sconce_error error;
        kept(make_workload(&WORKLOADS[i], &frames[i]));
        assert_ok(sconce_frame_check(&frames[i], NULL, &error), error);
        ck_assert_str_eq(WORKLOADS[i].name, names[i]);
        ck_assert_uint_eq(frames[i].light_count, lights[i]);
    }
    for (int32_t i = WORKLOAD_RGB16F; i <= WORKLOAD_NORMALS; i++)
        ck_assert(frames[i].lights[999].radius == frames[WORKLOAD_HD].lights[999].radius);
    ck_assert_int_eq(frames[WORKLOAD_RGB16F].light_buffer.format, SCONCE_FORMAT_RGB16F);
    ck_assert_int_eq(frames[WORKLOAD_IDEAL].light_buffer.format, SCONCE_FORMAT_IDEAL);
    ck_assert_ptr_nonnull(frames[WORKLOAD_FORMULA].lights[0].falloff);
    ck_assert_int_eq(frames[WORKLOAD_IMAGE].lights[0].image->width, 64);
    ck_assert(frames[WORKLOAD_NORMALS].normals && frames[WORKLOAD_NORMALS].lights[0].height == 30);
    ck_assert(frames[WORKLOAD_SHADOWS].lights[0].shadow == 1);
    ck_assert_double_eq_tol((double)frames[WORKLOAD_SHADOWS].occluder_count, 0.05 * 120 * 68, 40);
    const sconce_frame *lamps = &frames[WORKLOAD_LAMPS], *level = &frames[WORKLOAD_LEVEL];
    const sconce_color color = lamps->lights[5].color;
    ck_assert(color.r == 1 || color.g == 1 || color.b == 1);
    ck_assert(lamps->diffuse && lamps->light_buffer.scale == 1 && lamps->lights[5].rotation == 0);
    ck_assert(frames[WORKLOAD_TURNED].lights[5].rotation != 0);
    ck_assert(level->light_buffer.format == SCONCE_FORMAT_IDEAL && level->occluder_count == 160);
    ck_assert(frames[WORKLOAD_HAZE].normals && frames[WORKLOAD_HAZE].lights[5].shadow_blur > 0);
    const sconce_frame *dusk = &frames[WORKLOAD_DUSK];
    ck_assert(dusk->layer_count == 2 && dusk->emissive && dusk->lights[0].direction.x != 0);
    ck_assert_int_eq(dusk->lights[3].blend, SCONCE_BLEND_MIX);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_scene_is_counted_and_summed);
    tcase_add_test(tests, a_workload_is_picked_by_name);
    tcase_add_test(tests, the_workloads_are_those_of_the_docs);
}
