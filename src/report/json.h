/* Values for results and pages. As in Jansson, NULL means that memory ran out. */
#ifndef SCONCE_REPORT_JSON_H
#define SCONCE_REPORT_JSON_H

#include <sconce/image.h>

#include <jansson.h>

/* Any text, or null for NULL. A path that is not UTF-8 gets '?' for its bytes past ASCII. */
json_t *report_text(const char *text);

/* A number, or null if it is not finite. */
json_t *report_number(double value);

/* data: URLs, of bytes with a media type and of an image as a PNG. */
json_t *report_data_url(const char *type, const uint8_t *bytes, size_t size);
json_t *report_image(const sconce_image *image);

/* Bytes that a page must read exactly, for unpack() in page.js. A picture will not do for those,
 * since private windows add noise to what is read from a canvas. */
json_t *report_packed(const uint8_t *bytes, size_t size);

/* Sets a key and returns the object, or releases both and returns NULL. */
json_t *report_with(json_t *object, const char *key, json_t *value);

/* The same, for each key of the object `more`. */
json_t *report_with_all(json_t *object, json_t *more);

/* Two strings with a text between them. It releases both. */
json_t *report_joined(json_t *first, const char *between, json_t *second);

/* Appends `item` and returns the array, or releases both and returns NULL. */
json_t *report_append(json_t *array, json_t *item);

#endif
