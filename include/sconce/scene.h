/* Scene files and Tiled maps. Not in a renderer-only build. */
#ifndef SCONCE_SCENE_H
#define SCONCE_SCENE_H

#include <sconce/file.h>
#include <sconce/verify.h>

SCONCE_BEGIN_DECLS

/* A loaded file with its images. It never changes, so threads may share it. A NULL scene cannot be
 * sampled, and has no warnings, files or times. */
typedef struct sconce_scene sconce_scene;

/* Reads a scene file, a Tiled map, or an exported frame's folder or .tar archive. */
SCONCE_API sconce_scene *sconce_scene_load(const char *path, sconce_error *error);

/* The same, telling the options' callback how far it is. It reads on one thread. */
SCONCE_API sconce_scene *sconce_scene_load_with(const char *path, const sconce_options *options,
                                                sconce_error *error);
SCONCE_API void sconce_scene_free(sconce_scene *scene);

/* The scene at a time in seconds. The frame borrows the scene's images and names, so release it
 * first, with sconce_frame_free. Its fields may be changed, but it holds only the tiles near the
 * scene's own view, and those that could shade it from the scene's own lights. */
SCONCE_API sconce_frame *sconce_scene_sample(const sconce_scene *scene, float time,
                                             sconce_error *error);
SCONCE_API void sconce_frame_free(sconce_frame *frame);

/* What looked like a mistake but could be drawn: one line each, NULL past the last. */
SCONCE_API const char *sconce_scene_warning(const sconce_scene *scene, size_t index);

/* What an engine's exporter left out: each text in `meta.warnings`, NULL past the last. */
SCONCE_API const char *sconce_scene_exporter_warning(const sconce_scene *scene, size_t index);

/* The path of each file that the scene is made of, NULL past the last: itself first, then its maps,
 * tilesets, templates and images. Those that a map names but does not draw are listed if they
 * exist. A file that is named by two paths is listed under both. */
SCONCE_API const char *sconce_scene_file(const sconce_scene *scene, size_t index);

/* The scene's `golden_times`, *count of them; none if it lists none. */
SCONCE_API const float *sconce_scene_golden_times(const sconce_scene *scene, size_t *count);

/* The defaults, changed as the scene's `verify` says. They borrow its rectangles and its mask. */
SCONCE_API sconce_verify_options sconce_scene_verify_options(const sconce_scene *scene);

/* What the scene's `meta` says of its game, and what its `verify` ignores. It borrows from the
 * scene. */
SCONCE_API sconce_game sconce_scene_game(const sconce_scene *scene);

/* The picture that `verify.capture` names, or NULL. It lasts as long as the scene. */
SCONCE_API const sconce_image *sconce_scene_capture(const sconce_scene *scene);

/* What an exporter says of the game that a frame came from. Zero, or NULL, is not known. */
typedef struct sconce_origin {
    const char *engine;   /* with its version */
    const char *renderer; /* if the engine has several */
    int32_t frame_number;
    const char *main_layer; /* what the game calls the art of the layer "main" */
    /* The game's point (x, y) is the frame's view_offset + x * view.x_axis + y * view.y_axis. */
    sconce_matrix view;
    sconce_vec2 view_offset;
    /* The art with no light on it, if the layers lack some because its pixels are ignored. */
    const sconce_image *unlit;
} sconce_origin;

/* From the scene's `meta`. It lasts as long as the scene. */
SCONCE_API sconce_origin sconce_scene_origin(const sconce_scene *scene);

/* Gives the path by which a scene is to name an image, or NULL to make the call fail. It is asked
 * at each use of the image. The path is copied at once, and saving the image there is up to it. */
typedef const char *sconce_image_namer(void *context, const sconce_image *image);

/* The text of a scene file that draws the same bytes as the frame: *size bytes of UTF-8, and then a
 * zero. Release it with sconce_encoded_free. Quads are not written, so a frame that has any must
 * also have its finished `diffuse`, and its `normals` if it has normal maps. `name_image` may be
 * NULL for a frame with no image. */
SCONCE_API uint8_t *sconce_scene_encode(const sconce_frame *frame, sconce_image_namer *name_image,
                                        void *context, size_t *size, sconce_error *error);

/* Saves a frame, and the final picture that an engine drew of it, as the folder that an exporter
 * writes, for `sconce verify FOLDER` and the other commands. Quads are drawn into buffers, and
 * `wanted` becomes the scene's `verify`; either options may be NULL. The folder is made if it is
 * missing. Only files that an exporter wrote there, and that have not changed since, are replaced:
 * any other in the way is an error. After a failure, `verify` refuses the folder's last frame. */
SCONCE_API bool sconce_frame_save(const char *folder, const sconce_frame *frame,
                                  const sconce_options *options, const sconce_image *capture,
                                  const sconce_verify_options *wanted, sconce_error *error);

SCONCE_END_DECLS

#endif
