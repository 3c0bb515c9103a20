/* Tiled's colours and custom properties. */
#ifndef SCONCE_SCENE_TILED_PROPERTIES_H
#define SCONCE_SCENE_TILED_PROPERTIES_H

#include "scene/field.h"

/* A map may use a name such as "height" for its own ends, so most of our properties count only
 * in a map that has this one. */
#define OPT_IN_PROPERTY "sconce_lighting"

/* 1 or 0 for true or false, also as a number or as text, and -1 for anything else. */
int32_t sconce_truth_of(const json_t *value);

/* A new real if `text` is a string that holds one finite number, or NULL. */
json_t *sconce_number_from_text(const json_t *text);

/* "#aarrggbb" or "#rrggbb" as red, green, blue and alpha. Tiled writes "" for one that is not set.
 */
bool sconce_read_tiled_color(field at, tuple *color);

/* The `transparentcolor` of a tileset, a tile or an image layer, for sconce_read_texture. */
bool sconce_read_color_key(const field *owner, int32_t *color_key);

/* Leaves a map, object or tile with just the properties that mean something here, by their names in
 * lower case. The functions below need it done. */
bool sconce_index_properties(const field *owner);

bool sconce_has_property(const field *owner, const char *name);
bool sconce_read_number_property(const field *owner, const char *name, const bounds *allowed,
                                 float *number);

/* A colour, whose alpha is ignored, or one number for all three channels. */
bool sconce_read_color_property(const field *owner, const char *name, sconce_color *color);

/* Warns if the owner lacks this property but has one that is spelt nearly like it. */
bool sconce_warn_of_near_miss(const field *owner, const char *known);

/* Anything but true or false gets a warning, and leaves the flag alone. */
bool sconce_read_flag_property(const field *owner, const char *name, bool *flag);

/* These two do nothing unless the map opts in. The second indexes the properties, and lists the
 * images that they name, whether or not those will be drawn. */
bool sconce_read_normals_property(const field *owner, const sconce_image *image,
                                  const sconce_image **normals);
bool sconce_list_property_files(const field *owner);

#endif
