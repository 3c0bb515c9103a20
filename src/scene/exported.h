/* What an exporter tells the reader, beside the scene itself. See docs/reference/exporters.md. */
#ifndef SCONCE_SCENE_EXPORTED_H
#define SCONCE_SCENE_EXPORTED_H

#include "scene/field.h"

/* A frame's folder or archive stands for the scene.json in it. Any other path is returned as it is.
 */
const char *sconce_scene_file_of(loader *load, const char *path);

/* An exporter writes PATH.refused before it starts, and removes it once the frame is whole. While
 * that file exists the scene at `path` is an earlier frame's, so this fails with its text. */
bool sconce_check_export_finished(loader *load, const char *path);

/* An exporter in a browser can remove no file, so it gives a refusal as the scene, with the reason
 * under the key "refused". This fails with that reason. */
bool sconce_check_not_a_refusal(field top);

/* Reads an exporter's `meta`. Any scene may have a `meta` of its own, so nothing in it is an error.
 */
bool sconce_read_exporter_notes(field top);

#endif
