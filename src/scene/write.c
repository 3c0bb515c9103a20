/* From a frame to the text of a scene file. As in Jansson, a value of NULL means a failure. */
#include "scene/write.h"

#include "core/error.h"
#include "core/light_fields.h"
#include "platform/process.h"
#include "platform/text.h"

#include <jansson.h>
#include <string.h>

typedef struct scene_writer {
    sconce_image_namer *name_image;
    void *context;
    const sconce_frame *frame;
    sconce_error error; /* a lack of memory, until another cause is found */
} scene_writer;

static json_t *number(float value) {
    return json_real(strtod(sconce_fewest_digits(value).text, NULL));
}

/* These two add a value and return the container, or release both and return NULL. */

static json_t *with_item(json_t *list, json_t *item) {
    if (json_array_append_new(list, item) == 0)
        return list;
    json_decref(list);
    return NULL;
}

static json_t *with_key(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *pair(sconce_vec2 v) {
    return json_pack("[oo]", number(v.x), number(v.y));
}

static json_t *pixel_rect(sconce_rect box) {
    return json_pack("[iiii]", box.x, box.y, box.width, box.height);
}

static json_t *color(sconce_color c) {
    return json_pack("[ooo]", number(c.r), number(c.g), number(c.b));
}

static json_t *text(scene_writer *writer, const char *string) {
    json_error_t problem;
    json_t *value = json_pack_ex(&problem, 0, "s", string);
    if (!value && json_error_code(&problem) == json_error_invalid_utf8)
        sconce_error_set(&writer->error, SCONCE_ERROR_INPUT, "expected UTF-8 text, got \"%.80s\"",
                         string);
    return value;
}

static json_t *image_path(scene_writer *writer, const sconce_image *image) {
    const char *path = writer->name_image ? writer->name_image(writer->context, image) : NULL;
    if (path)
        return text(writer, path);
    sconce_error_set(&writer->error, SCONCE_ERROR_INPUT, "an image was given no path");
    return NULL;
}

/* Whether a field must be written: the reader needs it, or would take something else for it. */
static bool is_worth_writing(const sconce_light *light, const light_field *key) {
    const void *member = light_member(light, key);
    switch (key->type) {
    case FIELD_TEXT:
    case FIELD_FORMULA:
        return *(const char *const *)member != NULL;
    case FIELD_IMAGE:
        return *(const sconce_image *const *)member != NULL;
    case FIELD_SOURCE:
        return light->image && ((const sconce_rect *)member)->width;
    case FIELD_FILTER:
        return light->image && *(const sconce_filter *)member;
    case FIELD_EDGE:
        return light->image && *(const sconce_edge *)member;
    case FIELD_FLAG:
        return light->image && *(const bool *)member;
    case FIELD_LAYERS:
        return light->skipped_layers != 0;
    case FIELD_CONE:
    case FIELD_BLEND:
        return is_in_use(light, key);
    default:
        if (key->required)
            return !is_sun(light);
        return is_in_use(light, key) &&
               memcmp(member, key->initial, number_count(key) * sizeof(float)) != 0;
    }
}

static json_t *reached_layers(scene_writer *writer, uint32_t skipped) {
    const sconce_frame *frame = writer->frame;
    json_t *names = json_array();
    for (size_t k = 0; k <= frame->layer_count; k++)
        if (!(skipped >> k & 1))
            names =
                with_item(names, text(writer, k ? frame->layers[k - 1].name : SCONCE_MAIN_LAYER));
    return names;
}

static json_t *field_value(scene_writer *writer, const sconce_light *light,
                           const light_field *key) {
    const void *member = light_member(light, key);
    if (key->type == FIELD_TEXT || key->type == FIELD_FORMULA)
        return text(writer, *(const char *const *)member);
    if (key->type == FIELD_IMAGE)
        return image_path(writer, *(const sconce_image *const *)member);
    if (key->type == FIELD_FILTER)
        return json_string(sconce_filter_name(*(const sconce_filter *)member));
    if (key->type == FIELD_EDGE)
        return json_string(sconce_edge_name(*(const sconce_edge *)member));
    if (key->type == FIELD_BLEND)
        return json_string(sconce_blend_name(light->blend));
    if (key->type == FIELD_FLAG)
        return json_true();
    if (key->type == FIELD_LAYERS)
        return reached_layers(writer, light->skipped_layers);
    if (key->type == FIELD_SOURCE)
        return pixel_rect(*(const sconce_rect *)member);
    if (number_count(key) == 1)
        return number(light_number(light, key, 0));
    json_t *numbers = json_array();
    for (size_t i = 0; i < number_count(key); i++)
        numbers = with_item(numbers, number(light_number(light, key, i)));
    return numbers;
}

static json_t *light_object(scene_writer *writer, const sconce_light *light) {
    json_t *object = json_object();
    for (const light_field *key = LIGHT_FIELDS; key < LIGHT_FIELDS + LIGHT_FIELD_COUNT; key++)
        if (is_worth_writing(light, key))
            object = with_key(object, key->name, field_value(writer, light, key));
    return object;
}

static json_t *with_outline(json_t *object, const sconce_occluder *occluder) {
    const sconce_area box = occluder->rect;
    if (occluder->shape == SCONCE_SHAPE_RECT)
        return with_key(object, "rect",
                        json_pack("[oooo]", number(box.x), number(box.y), number(box.width),
                                  number(box.height)));
    json_t *points = json_array();
    for (size_t i = 0; i < occluder->point_count; i++)
        points = with_item(points, pair(occluder->points[i]));
    return with_key(object, occluder->shape == SCONCE_SHAPE_LINE ? "line" : "polygon", points);
}

static json_t *occluder_object(scene_writer *writer, const sconce_occluder *occluder) {
    json_t *object = json_object();
    if (occluder->name)
        object = with_key(object, "name", text(writer, occluder->name));
    object = with_key(with_outline(object, occluder), "position", pair(occluder->position));
    if (occluder->rotation != 0)
        object = with_key(object, "rotation", number(occluder->rotation));
    if (occluder->faces != SCONCE_FACES_BOTH && occluder->shape != SCONCE_SHAPE_LINE)
        object = with_key(object, "faces", json_string(sconce_faces_name(occluder->faces)));
    return object;
}

static json_t *light_buffer_object(const sconce_light_buffer *buffer) {
    json_t *object =
        json_pack("{ss so sb ss ss}", "format", sconce_format_name(buffer->format), "scale",
                  number(buffer->scale), "dither", buffer->dither, "filter",
                  sconce_filter_name(buffer->filter), "blend", sconce_blend_name(buffer->blend));
    const sconce_size size = buffer->size;
    return size.width ? with_key(object, "size", json_pack("[ii]", size.width, size.height))
                      : object;
}

static json_t *layer_object(scene_writer *writer, const sconce_layer *layer) {
    json_t *object = with_key(json_object(), "name", text(writer, layer->name));
    object = with_key(object, "diffuse", image_path(writer, layer->diffuse));
    object = with_key(object, "ambient", color(layer->ambient));
    if (layer->light_only)
        object = with_key(object, "light_only", json_true());
    if (object && layer->specular)
        object = with_key(object, "shininess",
                          layer->shininess_map ? image_path(writer, layer->shininess_map)
                                               : number(layer->shininess));
    return object;
}

static json_t *with_layers_and_gamma(scene_writer *writer, json_t *scene) {
    const sconce_frame *frame = writer->frame;
    if (frame->linear_light && frame->gamma != 0)
        scene = with_key(scene, "gamma", number(frame->gamma));
    if (!scene || !frame->layer_count)
        return scene;
    json_t *layers = json_array();
    for (size_t i = 0; layers && i < frame->layer_count; i++)
        layers = with_item(layers, layer_object(writer, &frame->layers[i]));
    return with_key(scene, "layers", layers);
}

static json_t *scene_object(scene_writer *writer, const sconce_frame *frame) {
    json_t *buffers = json_object(), *lights = json_array(), *occluders = json_array();
    if (frame->diffuse)
        buffers = with_key(buffers, "diffuse", image_path(writer, frame->diffuse));
    if (buffers && frame->normals)
        buffers = with_key(buffers, "normals", image_path(writer, frame->normals));
    if (buffers && frame->emissive)
        buffers = with_key(buffers, "emissive", image_path(writer, frame->emissive));
    for (size_t i = 0; buffers && lights && i < frame->light_count; i++)
        lights = with_item(lights, light_object(writer, &frame->lights[i]));
    for (size_t i = 0; occluders && i < frame->occluder_count; i++)
        occluders = with_item(occluders, occluder_object(writer, &frame->occluders[i]));
    /* clang-format off */
    return json_pack("{s[ii] so so sb so s{so so so so} so so so}",
        "size", frame->width, frame->height,
        "background", color(frame->background),
        "ambient", color(frame->ambient),
        "linear_light", frame->linear_light,
        "light_buffer", light_buffer_object(&frame->light_buffer),
        "camera",
            "position", pair(frame->camera.position),
            "offset", pair(frame->camera.offset),
            "zoom", number(frame->camera.zoom),
            "rotation", number(frame->camera.rotation),
        "buffers", buffers,
        "lights", lights,
        "occluders", occluders);
    /* clang-format on */
}

static json_t *left_out_object(scene_writer *writer, const sconce_left_out_light *light) {
    json_t *object = json_pack("{so sb}", "area", pixel_rect(light->area), "switched_off",
                               light->is_switched_off);
    if (light->name)
        object = with_key(object, "name", text(writer, light->name));
    return light->reason ? with_key(object, "reason", text(writer, light->reason)) : object;
}

static json_t *verify_object(scene_writer *writer, const sconce_verify_options *wanted) {
    json_t *ignore = json_array(), *left_out = json_array(), *calibration = json_array();
    for (size_t i = 0; ignore && i < wanted->ignore_count; i++)
        ignore = with_item(ignore, pixel_rect(wanted->ignore[i]));
    if (wanted->ignore_mask)
        ignore = with_item(ignore, image_path(writer, wanted->ignore_mask));
    for (size_t i = 0; left_out && i < wanted->left_out_count; i++)
        left_out = with_item(left_out, left_out_object(writer, &wanted->left_out[i]));
    for (size_t i = 0; calibration && i < wanted->calibration_count; i++) {
        const sconce_calibration *step = &wanted->calibration[i];
        calibration =
            with_item(calibration, json_pack("{so so}", "level", number(step->level), "picture",
                                             image_path(writer, step->picture)));
    }
    /* clang-format off */
    return json_pack("{ss* sb so so so so so}",
        "profile", sconce_profile_name(wanted->profile),
        "byte_color", wanted->byte_color,
        "shadow_margin", number(wanted->shadow_margin),
        "min_judged", number(wanted->min_judged),
        "ignore", ignore,
        "left_out", left_out,
        "calibration", calibration);
    /* clang-format on */
}

/* The reader takes a list of warnings to mean that an exporter chose what is ignored. */
static json_t *as_exported(scene_writer *writer, json_t *scene,
                           const sconce_verify_options *wanted) {
    json_t *meta = json_pack("{ss}", "engine", "C");
    if (wanted->ignored_by_exporter)
        meta = with_key(meta, "warnings", json_array());
    return with_key(with_key(scene, "meta", meta), "verify", verify_object(writer, wanted));
}

/* A scene's sprites cannot hold all that a quad can, so the writer takes finished buffers only. */
static bool check_writable(const sconce_frame *frame, sconce_error *error) {
    sconce_options options = sconce_options_default();
    options.unlimited_work = true;
    if (!sconce_frame_check(frame, &options, error))
        return false;
    if (frame->quad_count && !frame->diffuse)
        return FAIL(error, SCONCE_ERROR_UNSUPPORTED,
                    "quads cannot be written; draw them into the frame's `diffuse` first");
    return frame->normals || !sconce_frame_has_normals(frame) ||
           FAIL(error, SCONCE_ERROR_UNSUPPORTED,
                "normal maps cannot be written; draw them into the frame's `normals` first");
}

/* In our own memory, since a program may have given Jansson another allocator. */
static char *dump(const json_t *scene, size_t *size) {
    const size_t flags = JSON_INDENT(1) | JSON_REAL_PRECISION(FLT_DECIMAL_DIG);
    *size = json_dumpb(scene, NULL, 0, flags);
    char *dumped = *size ? sconce_allocate(*size + 1, 1, NULL) : NULL;
    if (dumped && json_dumpb(scene, dumped, *size, flags) == *size)
        return dumped;
    free(dumped);
    return NULL;
}

uint8_t *sconce_encode_with_options(const sconce_frame *frame, const sconce_verify_options *wanted,
                                    sconce_image_namer *name_image, void *context, size_t *size,
                                    sconce_error *error) {
    if (!REQUIRE(size, error) || !check_writable(frame, error))
        return NULL;
    scene_writer writer = {.name_image = name_image, .context = context, .frame = frame};
    (void)FAIL_MEMORY(&writer.error);
    char *encoded = NULL;
    hosts_locale hosts;
    if (sconce_enter_c_locale(&hosts)) {
        json_t *scene = with_layers_and_gamma(&writer, scene_object(&writer, frame));
        if (scene && wanted)
            scene = as_exported(&writer, scene, wanted);
        encoded = dump(scene, size);
        json_decref(scene);
        sconce_leave_c_locale(&hosts);
    }
    if (!encoded && error)
        *error = writer.error;
    return (uint8_t *)encoded;
}

uint8_t *sconce_scene_encode(const sconce_frame *frame, sconce_image_namer *name_image,
                             void *context, size_t *size, sconce_error *error) {
    return sconce_encode_with_options(frame, NULL, name_image, context, size, error);
}
