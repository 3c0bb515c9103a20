/* The keys of a scene file. docs/scene.schema.json must say the same. */
#include "scene/scene_file.h"

#include "scene/diffuse_read.h"
#include "scene/exported.h"
#include "scene/layer_read.h"
#include "scene/light_read.h"
#include "scene/occluder_read.h"
#include "scene/pictures.h"
#include "scene/track_read.h"
#include "scene/verify_read.h"

enum { NEWEST_VERSION = 1, MAX_GOLDEN_TIMES = 1000 };

static bool read_version(field at) {
    static const bounds versions = {1, INT32_MAX, .expected = "a whole number of 1 or more"};
    int32_t version = NEWEST_VERSION;
    return sconce_read_integer(at, &versions, &version) &&
           (version <= NEWEST_VERSION ||
            FAIL_AT(at, SCONCE_ERROR_UNSUPPORTED,
                    "version %d needs a newer Sconce; this one (%s) reads version %d", version,
                    SCONCE_VERSION, NEWEST_VERSION));
}

static bool read_buffer_size(field at, sconce_size *size) {
    const sconce_size most = size_of_frame(at.load->scene);
    tuple sides = {0};
    if (!sconce_read_tuple(at, SHAPE_SIZE, &SIDE, &sides))
        return false;
    *size = (sconce_size){(int32_t)sides.at[0], (int32_t)sides.at[1]};
    return (size->width <= most.width && size->height <= most.height) ||
           FAIL_AT(at, SCONCE_ERROR_INPUT, "expected no more than the frame's %dx%d, got %dx%d",
                   most.width, most.height, size->width, size->height);
}

static bool read_light_buffer(field object, sconce_light_buffer *buffer) {
    LIST_NAMES(formats, sconce_format_name, sconce_format);
    LIST_NAMES(blends, sconce_blend_name, sconce_blend);
    int32_t format = (int32_t)buffer->format, blend = (int32_t)buffer->blend;
    if (!sconce_allow_keys(object, WORDS("format", "scale", "dither", "size", "filter", "blend")) ||
        !sconce_read_choice(member(&object, "format"), formats, &format) ||
        !sconce_read_choice(member(&object, "blend"), blends, &blend) ||
        !sconce_read_flag(member(&object, "dither"), &buffer->dither))
        return false;
    buffer->format = (sconce_format)format;
    buffer->blend = (sconce_blend)blend;
    if (buffer->dither && buffer->blend != SCONCE_BLEND_ADD)
        return FAIL_AT(member(&object, "dither"), SCONCE_ERROR_INPUT,
                       "this needs the blend \"add\", not \"%s\"", blends[blend]);
    return sconce_read_number(member(&object, "scale"), &POSITIVE, &buffer->scale) &&
           read_buffer_size(member(&object, "size"), &buffer->size) &&
           sconce_read_filter(member(&object, "filter"), &buffer->filter);
}

static bool read_buffers(field object, sconce_frame *settings) {
    return sconce_allow_keys(object, WORDS("diffuse", "normals", "emissive")) &&
           sconce_read_frame_picture(member(&object, "emissive"), &settings->emissive) &&
           sconce_read_frame_picture(member(&object, "diffuse"), &settings->diffuse) &&
           sconce_read_frame_picture(member(&object, "normals"), &settings->normals);
}

static bool read_gamma(field at, sconce_frame *settings) {
    if (at.value && !settings->linear_light)
        return FAIL_AT(at, SCONCE_ERROR_INPUT, "this needs \"linear_light\": true");
    return sconce_read_number(at, &GAMMA, &settings->gamma);
}

static bool read_camera(field object, sconce_scene *scene) {
    tuple offset = {{0, object.load->y_up ? (float)scene->settings.height : 0}};
    if (!sconce_allow_keys(object, WORDS("position", "offset", "zoom", "rotation")) ||
        !sconce_read_tuple(member(&object, "offset"), SHAPE_PAIR, &COORDINATE, &offset))
        return false;
    scene->settings.camera.offset = vec2_of(offset);
    return sconce_read_track(member(&object, "position"), SHAPE_POINT, &COORDINATE,
                             &scene->camera_position) &&
           sconce_read_track(member(&object, "zoom"), SHAPE_NUMBER, &POSITIVE,
                             &scene->camera_zoom) &&
           sconce_read_track(member(&object, "rotation"), SHAPE_ROTATION, &FINITE,
                             &scene->camera_rotation);
}

static bool read_golden_times(field list, sconce_scene *scene) {
    if (!sconce_expect_list(list))
        return false;
    if (item_count(&list) > MAX_GOLDEN_TIMES)
        return FAIL_AT(list, SCONCE_ERROR_LIMIT, "%zu times is past the golden time limit of %d",
                       item_count(&list), MAX_GOLDEN_TIMES);
    float *times = scene_allocate(list.load, item_count(&list), sizeof *times);
    if (!times)
        return false;
    scene->golden_times = times;
    scene->golden_time_count = item_count(&list);
    for (size_t i = 0; i < item_count(&list); i++) {
        if (!sconce_read_number(item(&list, i), &FINITE, &times[i]))
            return false;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (times[earlier] == times[i])
                return FAIL_EXPECTING(item(&list, i), "a time that is not yet in the list");
    }
    return true;
}

bool sconce_read_scene_file(field top) {
    sconce_scene *scene = top.load->scene;
    tuple size = {0}, background = {0};
    /* The version comes first, since a newer file may have keys that are unknown here. */
    if (!read_version(member(&top, "version")) || !sconce_check_not_a_refusal(top) ||
        !sconce_allow_keys(top, WORDS("version", "size", "background", "ambient", "light_buffer",
                                      "camera", "diffuse", "lights", "occluders", "buffers",
                                      "layers", "linear_light", "gamma", "y_up", "verify",
                                      "golden_times", "$schema")) ||
        !sconce_require_keys(top, WORDS("size")) ||
        !sconce_read_tuple(member(&top, "size"), SHAPE_SIZE, &SIDE, &size) ||
        !sconce_read_tuple(member(&top, "background"), SHAPE_COLOR, &UNIT, &background))
        return false;
    scene->settings.width = (int32_t)size.at[0];
    scene->settings.height = (int32_t)size.at[1];
    scene->settings.background = color_of(background);
    return sconce_read_flag(member(&top, "y_up"), &top.load->y_up) &&
           sconce_read_flag(member(&top, "linear_light"), &scene->settings.linear_light) &&
           read_gamma(member(&top, "gamma"), &scene->settings) &&
           sconce_read_track(member(&top, "ambient"), SHAPE_COLOR, &NOT_NEGATIVE,
                             &scene->ambient) &&
           read_light_buffer(member(&top, "light_buffer"), &scene->settings.light_buffer) &&
           read_camera(member(&top, "camera"), scene) &&
           read_golden_times(member(&top, "golden_times"), scene) &&
           read_buffers(member(&top, "buffers"), &scene->settings) &&
           sconce_read_layers(member(&top, "layers")) &&
           sconce_read_verify(member(&top, "verify")) && sconce_read_exporter_notes(top) &&
           sconce_read_lights(member(&top, "lights")) &&
           sconce_read_occluders(member(&top, "occluders")) &&
           sconce_read_diffuse(member(&top, "diffuse"));
}
