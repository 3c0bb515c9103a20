/* Pictures as engines hand them over: upside down, premultiplied, in floats, or as the difference
 * of two draws. A scene gives the recipe and the reader follows it, so that no exporter has to loop
 * over pixels. docs/reference/scene-format.md defines each step. */
#ifndef SCONCE_SCENE_PICTURES_H
#define SCONCE_SCENE_PICTURES_H

#include "scene/textures.h"

/* A path or a recipe. Like a texture, it has its size at once and its pixels at the end. */
bool sconce_read_picture(field at, const sconce_image **image);

/* The same, of the frame's size. */
bool sconce_read_frame_picture(field at, const sconce_image **image);

/* The same again, but counted against the limit on engines' draws and not the one on textures. */
bool sconce_read_engine_draw(field at, const sconce_image **image);

/* Adds a picture to a mask, which starts as NULL. The mask is black where all of them are. */
bool sconce_read_mask(field at, const sconce_image **mask);

/* Gives every picture that has a recipe its pixels. */
bool sconce_make_pictures(loader *load);

#endif
