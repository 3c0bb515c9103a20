#include "scene/layer_read.h"

#include "scene/pictures.h"
#include "scene/track_read.h"

/* The names of the layers that have been read, main first, as a list of words. */
typedef struct layer_names {
    const char *words[SCONCE_MAX_LAYERS + 1];
} layer_names;

static layer_names names_so_far(const sconce_scene *scene) {
    layer_names names = {{SCONCE_MAIN_LAYER}};
    for (size_t i = 0; i < scene->light_layer_count; i++)
        names.words[i + 1] = scene->light_layers[i].steady.name;
    return names;
}

static bool read_name(field at, const char **name) {
    return sconce_keep_string(at, name) &&
           (sconce_find_word(*name, names_so_far(at.load->scene).words) < 0 ||
            FAIL_EXPECTING(at, "a name that no other layer has, and not \"main\""));
}

static bool read_shininess(field at, sconce_layer *steady) {
    steady->specular = at.value != NULL;
    return json_is_string(at.value) || json_is_object(at.value)
               ? sconce_read_frame_picture(at, &steady->shininess_map)
               : sconce_read_number(at, &UNIT, &steady->shininess);
}

static bool read_layer(field object, light_layer *read) {
    sconce_layer *steady = &read->steady;
    if (!sconce_allow_keys(object,
                           WORDS("name", "diffuse", "ambient", "light_only", "shininess")) ||
        !sconce_require_keys(object, WORDS("name", "diffuse")) ||
        !read_name(member(&object, "name"), &steady->name) ||
        !sconce_read_frame_picture(member(&object, "diffuse"), &steady->diffuse) ||
        !sconce_read_flag(member(&object, "light_only"), &steady->light_only) ||
        !read_shininess(member(&object, "shininess"), steady))
        return false;
    read->ambient = steady->specular     ? constant(0, 0, 0, 0)
                    : steady->light_only ? constant(1, 1, 1, 0)
                                         : object.load->scene->ambient;
    const field ambient = member(&object, "ambient");
    if (ambient.value)
        read->ambient.motion = NULL;
    return sconce_read_track(ambient, SHAPE_COLOR, &NOT_NEGATIVE, &read->ambient);
}

bool sconce_read_layers(field list) {
    sconce_scene *scene = list.load->scene;
    const size_t count = item_count(&list);
    if (count == 0)
        return sconce_expect_list(list);
    if (count >= SCONCE_MAX_LAYERS)
        return FAIL_AT(list, SCONCE_ERROR_LIMIT, "%zu and main are past the layer limit of %d",
                       count, SCONCE_MAX_LAYERS);
    light_layer *layers = scene_allocate(list.load, count, sizeof *layers);
    scene->light_layers = layers;
    for (size_t i = 0; layers && i < count; scene->light_layer_count = ++i)
        if (!read_layer(item(&list, i), &layers[i]))
            return false;
    return layers != NULL;
}

bool sconce_read_skipped_layers(field list, uint32_t *skipped) {
    const sconce_scene *scene = list.load->scene;
    const layer_names names = names_so_far(scene);
    *skipped = UINT32_MAX >> (SCONCE_MAX_LAYERS - 1 - scene->light_layer_count);
    for (size_t i = 0; i < item_count(&list); i++) {
        int32_t index = 0;
        if (!sconce_read_choice(item(&list, i), names.words, &index))
            return false;
        if (!(*skipped >> index & 1))
            return FAIL_EXPECTING(item(&list, i), "a layer that is not yet in the list");
        *skipped &= ~(UINT32_C(1) << index);
    }
    return sconce_expect_list(list);
}
