#ifndef SCONCE_SCENE_WRITE_H
#define SCONCE_SCENE_WRITE_H

#include <sconce/scene.h>

/* As sconce_scene_encode. If `wanted` is not NULL, the scene is an exported frame's, and has those
 * options for verify. */
uint8_t *sconce_encode_with_options(const sconce_frame *frame, const sconce_verify_options *wanted,
                                    sconce_image_namer *name_image, void *context, size_t *size,
                                    sconce_error *error);

#endif
