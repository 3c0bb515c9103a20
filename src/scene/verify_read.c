#include "scene/verify_read.h"

#include "scene/pictures.h"
#include "scene/track_read.h"

static bool read_pixel_rect(field at, sconce_rect *rect) {
    tuple numbers = {0};
    const bool read = sconce_read_tuple(at, SHAPE_SOURCE, &TEXELS, &numbers);
    *rect = rect_of(numbers);
    return read;
}

static bool is_picture(field at) {
    return json_is_string(at.value) || json_is_object(at.value);
}

static bool read_ignore(field at, sconce_verify_options *options) {
    if (!at.value || is_picture(at))
        return sconce_read_frame_picture(at, &options->ignore_mask);
    if (!json_is_array(at.value))
        return FAIL_EXPECTING(at, "a list of [x, y, width, height], or the path of a mask");
    sconce_rect *boxes = scene_allocate(at.load, item_count(&at), sizeof *boxes);
    options->ignore = boxes;
    for (size_t i = 0; boxes && i < item_count(&at); i++) {
        const field entry = item(&at, i);
        if (!(is_picture(entry) ? sconce_read_mask(entry, &options->ignore_mask)
                                : read_pixel_rect(entry, &boxes[options->ignore_count++])))
            return false;
    }
    return boxes != NULL;
}

static bool read_left_out_light(field object, sconce_left_out_light *light) {
    return sconce_allow_keys(object, WORDS("name", "reason", "area", "switched_off")) &&
           sconce_read_flag(member(&object, "switched_off"), &light->is_switched_off) &&
           sconce_require_keys(object, WORDS("area")) &&
           sconce_keep_string(member(&object, "name"), &light->name) &&
           sconce_keep_string(member(&object, "reason"), &light->reason) &&
           read_pixel_rect(member(&object, "area"), &light->area);
}

static bool read_left_out(field list, sconce_verify_options *options) {
    if (item_count(&list) == 0)
        return sconce_expect_list(list);
    sconce_left_out_light *lights = scene_allocate(list.load, item_count(&list), sizeof *lights);
    options->left_out = lights;
    options->left_out_count = item_count(&list);
    for (size_t i = 0; lights && i < item_count(&list); i++)
        if (!read_left_out_light(item(&list, i), &lights[i]))
            return false;
    return lights != NULL;
}

static bool read_calibration_step(field object, float level_before, sconce_calibration *step) {
    const field level = member(&object, "level");
    return sconce_allow_keys(object, WORDS("level", "picture")) &&
           sconce_require_keys(object, WORDS("level", "picture")) &&
           sconce_read_number(level, &POSITIVE, &step->level) &&
           (step->level > level_before ||
            FAIL_EXPECTING(level, "a higher level than the one before")) &&
           sconce_read_engine_draw(member(&object, "picture"), &step->picture);
}

static bool read_calibration(field list, sconce_verify_options *options) {
    if (item_count(&list) == 0)
        return sconce_expect_list(list);
    sconce_calibration *levels = scene_allocate(list.load, item_count(&list), sizeof *levels);
    options->calibration = levels;
    options->calibration_count = item_count(&list);
    for (size_t i = 0; levels && i < item_count(&list); i++)
        if (!read_calibration_step(item(&list, i), i ? levels[i - 1].level : 0, &levels[i]))
            return false;
    return levels != NULL;
}

static bool read_profile(field at, sconce_profile *profile) {
    enum { MOST_PROFILES = 64 };
    const char *names[MOST_PROFILES + 1] = {0};
    for (size_t i = 0; i < MOST_PROFILES; i++)
        names[i] = sconce_profile_name(sconce_profile_at(i));
    int32_t chosen = -1;
    const bool read = sconce_read_choice(at, names, &chosen);
    if (chosen >= 0)
        *profile = sconce_profile_at((size_t)chosen);
    return read;
}

bool sconce_read_verify(field object) {
    static const bounds margins = {0, SCONCE_MAX_SIDE, .expected = "a number of 0 or more",
                                   .limit = "side"};
    static const bounds percentages = {0, 100, .expected = "a number from 0 to 100"};
    sconce_verify_options *options = &object.load->scene->verify;
    return sconce_allow_keys(object, WORDS("profile", "byte_color", "shadow_margin", "ignore",
                                           "min_judged", "left_out", "calibration", "capture")) &&
           sconce_read_engine_draw(member(&object, "capture"), &object.load->scene->capture) &&
           read_calibration(member(&object, "calibration"), options) &&
           read_profile(member(&object, "profile"), &options->profile) &&
           sconce_read_flag(member(&object, "byte_color"), &options->byte_color) &&
           sconce_read_number(member(&object, "shadow_margin"), &margins,
                              &options->shadow_margin) &&
           read_ignore(member(&object, "ignore"), options) &&
           sconce_read_number(member(&object, "min_judged"), &percentages, &options->min_judged) &&
           read_left_out(member(&object, "left_out"), options);
}
