/* Each row of the table of a light's fields holds in the frame's check, the readers and the schema.
 */
#include "core/light_fields.h"
#include "core/frame_check.h"
#include "scene/scenes.h"

#include <math.h>

/* The field's JSON with this number in each place. */
static const char *value_of(const light_field *key, double number) {
    const char *one = text_of("%.17g", number);
    const size_t count = number_count(key);
    return count == 1 ? one : text_of("[%s]", repeated(one, text_of(", %s", one), count - 1, ""));
}

/* A scene file whose one light has this value, or none, and whatever else is required. */
static const char *scene_of(const char *path, const light_field *key, const char *value) {
    const char *keys = value ? text_of(", '%s': %s", key->name, value) : "";
    const bool of_sun = value && key->in_maps == ON_SUNS_OF_MAPS;
    if (of_sun && key->type != FIELD_POINT)
        keys = text_of("%s, 'direction': [1, 0]", keys);
    for (const light_field *other = LIGHT_FIELDS; other < LIGHT_FIELDS + LIGHT_FIELD_COUNT; other++)
        if (other->required && other != key && !of_sun)
            keys = text_of("%s, '%s': %s", keys, other->name, value_of(other, 1));
    return written(path, text_of("{'size': [1, 1], 'lights': [{'meta': 0%s}]}", keys));
}

static bool loads(const char *path) {
    sconce_scene *scene = sconce_scene_load(path, NULL);
    const bool accepted = scene != NULL;
    sconce_scene_free(scene);
    return accepted;
}

static void assert_numbers(const sconce_light *light, const light_field *key, float expected) {
    for (size_t n = 0; n < number_count(key); n++)
        ck_assert_float_eq(light_number(light, key, n), expected);
}

START_TEST(the_frames_check_refuses_each_number_outside_its_bounds) {
    const light_field *key = &LIGHT_FIELDS[_i];
    for (size_t n = 0; n < number_count(key); n++) {
        const float low = (float)key->allowed->low, high = (float)key->allowed->high;
        const float tried[] = {low, high, nextafterf(low, -INFINITY), nextafterf(high, INFINITY),
                               NAN};
        for (int32_t i = 0; i < LENGTH(tried); i++) {
            sconce_light light = sconce_light_default();
            light.has_cone = key->type == FIELD_CONE;
            light.direction.x = key->in_maps == ON_SUNS_OF_MAPS ? 1 : 0;
            float numbers[COUNT_OF(key->initial)];
            memcpy(numbers, key->initial, sizeof numbers);
            numbers[n] = tried[i];
            if (key->type == FIELD_CONE && i < 2) /* its angles must stay in order */
                numbers[1 - n] = tried[i];
            sconce_set_light_numbers(&light, key, numbers);
            sconce_error error = {0};
            ck_assert_int_eq(sconce_check_light(&light, &error), i < 2);
            if (i >= 2)
                assert_contains(error.message, text_of("%s: ", key->name));
        }
    }
}
END_TEST

START_TEST(a_zeroed_stretch_and_an_unused_cone_pass_the_frames_check) {
    sconce_light light = {.attenuation = 1, .cone = {NAN, -1}};
    ck_assert(sconce_check_light(&light, NULL));
    light.stretch.y = 1;
    ck_assert(!sconce_check_light(&light, NULL));
}
END_TEST

START_TEST(a_scene_file_sets_it) {
    const light_field *key = &LIGHT_FIELDS[_i];
    if (!number_count(key))
        return;
    assert_numbers(frame_at(scene_of("a.json", key, value_of(key, 0.25)), 0)->lights, key, 0.25F);
    const char *moving =
        text_of("{'keys': [[0, %s], [2, %s]]}", value_of(key, 0.25), value_of(key, 0.75));
    if (key->may_be_track)
        assert_numbers(frame_at(scene_of("a.json", key, moving), 1)->lights, key, 0.5F);
    for (size_t n = 0; !key->required && n < number_count(key); n++)
        ck_assert_float_eq(light_number(frame_at(scene_of("a.json", key, NULL), 0)->lights, key, n),
                           key->initial[n]);
}
END_TEST

#ifdef SCONCE_HAS_TILED
START_TEST(a_map_sets_it_only_if_its_row_says_so) {
    const light_field *key = &LIGHT_FIELDS[_i];
    for (int32_t opts_in = 0; opts_in < 2; opts_in++) {
        const char *map = map_with(
            1, 1, "",
            text_of("<properties><property name='sconce_lighting' value='%d'/></properties>"
                    "<objectgroup><object type='light' x='-1' y='-1' width='2' height='2'>"
                    "<ellipse/><properties><property name='%s' value='0.25'/></properties>"
                    "</object></objectgroup>",
                    opts_in, key->name));
        const bool counts =
            key->in_maps == IN_ALL_MAPS || (key->in_maps == IN_MAPS_THAT_OPT_IN && opts_in);
        if (!counts)
            ck_assert_uint_eq(frame_at(map, 0)->light_count, 1);
        for (size_t n = 0; n < number_count(key); n++)
            ck_assert_float_eq(light_number(frame_at(map, 0)->lights, key, n),
                               counts ? 0.25F : key->initial[n]);
    }
}
END_TEST
#endif

typedef struct verdicts {
    const char *all, *refused; /* the names of files */
    int32_t count;
} verdicts;

static void try_value(verdicts *so_far, const light_field *key, const char *value, bool valid) {
    const char *path = scene_of(text_of("%s-%d", key->name, so_far->count++), key, value);
    ck_assert_msg(loads(path) == valid, "%s", read_text(path));
    so_far->all = text_of("%s %s", so_far->all, path);
    if (!valid)
        so_far->refused = text_of("%s%s\n", so_far->refused, path);
}

static void try_number(verdicts *so_far, const light_field *key, double number, bool valid) {
    const char *value = value_of(key, number);
    try_value(so_far, key, value, valid);
    try_value(so_far, key, text_of("{'value': %s}", value), valid && key->may_be_track);
    try_value(so_far, key, text_of("{'keys': [[0, %s]]}", value), valid && key->may_be_track);
}

START_TEST(the_schema_and_the_reader_admit_what_the_table_does) {
    verdicts found = {"", "", 0};
    for (const light_field *key = LIGHT_FIELDS; key < LIGHT_FIELDS + LIGHT_FIELD_COUNT; key++) {
        try_value(&found, key, NULL, !key->required);
        if (key->type != FIELD_IMAGE) /* a schema cannot look for a file */
            try_value(&found, key, "'1'", key->type == FIELD_TEXT || key->type == FIELD_FORMULA);
        if (!number_count(key))
            continue;
        const double low = key->allowed->low, high = key->allowed->high;
        try_number(&found, key, low, true);
        try_number(&found, key, high, true);
        try_number(&found, key, low - fmax(fabs(low) * 1e-6, FLT_TRUE_MIN), false);
        try_number(&found, key, high * (1 + 1e-6), false);
    }
    ck_assert_str_eq(rejected_by_schema(found.all), found.refused);
}
END_TEST

void add_tests(TCase *tests) {
    use_scene_data(tests);
    tcase_add_loop_test(tests, the_frames_check_refuses_each_number_outside_its_bounds, 0,
                        LIGHT_FIELD_COUNT);
    tcase_add_test(tests, a_zeroed_stretch_and_an_unused_cone_pass_the_frames_check);
    tcase_add_loop_test(tests, a_scene_file_sets_it, 0, LIGHT_FIELD_COUNT);
#ifdef SCONCE_HAS_TILED
    tcase_add_loop_test(tests, a_map_sets_it_only_if_its_row_says_so, 0, LIGHT_FIELD_COUNT);
#endif
    tcase_add_test(tests, the_schema_and_the_reader_admit_what_the_table_does);
}
