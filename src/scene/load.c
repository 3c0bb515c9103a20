/* A scene's life: loading it, asking about it and releasing it. */
#include "core/memory.h"
#include "platform/process.h"
#include "scene/document.h"
#include "scene/exported.h"
#include "scene/named_files.h"
#include "scene/pictures.h"
#include "scene/scene_file.h"
#include "scene/tiled/map.h"

static bool read_file(loader *load, const char *given) {
    const char *path = sconce_scene_file_of(load, given);
    field top;
    return path && sconce_check_export_finished(load, path) && sconce_announce_file(load, path) &&
           sconce_read_document(load, path, &top) &&
           (sconce_document_kind(top) == DOCUMENT_SCENE ? sconce_read_scene_file(top)
                                                        : sconce_read_map_as_scene(top)) &&
           sconce_decode_textures(load) && sconce_make_pictures(load);
}

/* Jansson and strtod follow the thread's locale. */
static bool read_in_c_locale(loader *load, const char *path) {
    hosts_locale hosts;
    if (!sconce_enter_c_locale(&hosts))
        return FAIL_MEMORY(load->error);
    const bool read = read_file(load, path);
    sconce_leave_c_locale(&hosts);
    return read;
}

static bool fill(sconce_scene *scene, const char *path, const sconce_options *options,
                 sconce_error *error) {
    if (!path)
        return FAIL(error, SCONCE_ERROR_INPUT, "expected the path of a scene, got NULL");
    scene->settings = sconce_frame_default(0, 0);
    scene->verify = sconce_verify_options_default();
    scene->camera_zoom = constant(1, 0, 0, 0);
    scene->path = sconce_pool_copy(&scene->memory, path, error);
    loader load = {.scene = scene,
                   .error = error,
                   .documents = json_array(),
                   .file_cache = json_object(),
                   .listed_files = json_object()};
    sconce_search_begin(&load.watch, options);
    const bool read = scene->path && load.documents && load.file_cache && load.listed_files
                          ? read_in_c_locale(&load, path)
                          : FAIL_MEMORY(error);
    json_decref(load.documents);
    json_decref(load.file_cache);
    json_decref(load.listed_files);
    sconce_pool_free(&load.scratch);
    return sconce_search_end(&load.watch, error) && read;
}

sconce_scene *sconce_scene_load(const char *path, sconce_error *error) {
    return sconce_scene_load_with(path, NULL, error);
}

sconce_scene *sconce_scene_load_with(const char *path, const sconce_options *options,
                                     sconce_error *error) {
    sconce_error unwanted = {0};
    sconce_scene *scene = sconce_allocate(1, sizeof *scene, error);
    if (scene && fill(scene, path, options, error ? error : &unwanted))
        return scene;
    sconce_scene_free(scene);
    return NULL;
}

void sconce_scene_free(sconce_scene *scene) {
    if (!scene)
        return;
    free(scene->layers);
    free(scene->files);
    sconce_pool_free(&scene->memory);
    free(scene);
}

const char *sconce_scene_warning(const sconce_scene *scene, size_t index) {
    return scene && index < scene->warning_count ? scene->warnings[index] : NULL;
}

const char *sconce_scene_exporter_warning(const sconce_scene *scene, size_t index) {
    return scene && index < scene->exporter_warning_count ? scene->exporter_warnings[index] : NULL;
}

const char *sconce_scene_file(const sconce_scene *scene, size_t index) {
    return scene && index < scene->file_count ? scene->files[index] : NULL;
}

const float *sconce_scene_golden_times(const sconce_scene *scene, size_t *count) {
    if (count)
        *count = scene ? scene->golden_time_count : 0;
    return scene && count ? scene->golden_times : NULL;
}

sconce_verify_options sconce_scene_verify_options(const sconce_scene *scene) {
    return scene ? scene->verify : sconce_verify_options_default();
}

sconce_origin sconce_scene_origin(const sconce_scene *scene) {
    return scene ? scene->origin : (sconce_origin){0};
}

sconce_game sconce_scene_game(const sconce_scene *scene) {
    const sconce_verify_options verify = sconce_scene_verify_options(scene);
    sconce_game game = scene ? scene->game : (sconce_game){0};
    game.engine = verify.engine;
    game.ignore = verify.ignore;
    game.ignore_count = verify.ignore_count;
    game.ignore_mask = verify.ignore_mask;
    return game;
}

const sconce_image *sconce_scene_capture(const sconce_scene *scene) {
    return scene ? scene->capture : NULL;
}
